"""The record of a reviewed game, and what to tell the player of it."""

from dataclasses import dataclass, field, replace

from gpu_hangman.games.percent import NOTICEABLE, chance_text, points
from gpu_hangman.wording import counted


@dataclass(frozen=True)
class Turn:
    """The figures are None for a guess that was not judged, as too many phrases fitted."""

    pattern: str  # before the guess, as are the next two
    lives: int
    candidates: int
    guess: str
    hit: bool
    best_letter: str | None = None  # her own, if none is better
    chance_before: float | None = None  # to win, with best play
    chance_after: float | None = None
    cost: float | None = None
    luck: float | None = None
    proved: bool = False  # every figure. Otherwise the cost, luck and best letter are estimates
    before_proved: bool = False  # a chance that is not proved is a lower bound
    after_proved: bool = False


@dataclass(frozen=True)
class Review:
    secret: str
    lives: int  # at the start
    turns: list[Turn]
    pattern: str  # after the last guess, as is the next
    lives_left: int
    won: bool
    finished: bool
    opening_chance: float | None = None
    opening_proved: bool = False
    final_chance: float | None = None  # 1 for a win, 0 for a loss, or else her best chance now
    final_proved: bool = False
    turning_point: int | None = None  # the guess that mattered most, counted from 1
    costliest: int | None = None  # the guess that cost most, if any cost anything
    verdict: list[str] = field(default_factory=list)  # sentences: the result, then those two
    notes: list[str] = field(default_factory=list)  # on guesses left out, and words added


def with_verdict(game: Review) -> Review:
    """The guess that mattered most moved her chance furthest towards the result."""
    swings, costs = {}, {}
    for number, turn in enumerate(game.turns, 1):
        if turn.cost is not None and turn.luck is not None:
            swing = turn.luck - turn.cost
            swings[number] = swing if game.won else -swing if game.finished else abs(swing)
            costs[number] = turn.cost
    turning_point, costliest = _greatest(swings), _greatest(costs)
    verdict = [_result(game)]
    if turning_point:
        verdict.append(_turning_point(turning_point, game.turns[turning_point - 1]))
    if costliest and costliest != turning_point:
        turn = game.turns[costliest - 1]
        verdict.append(f"The costliest choice was guess {costliest}, {turn.guess}: {_cost(turn)}.")
    elif costs and not costliest:
        sure = all(turn.proved for turn in game.turns)
        verdict.append("No guess could have been better." if sure else "No better guess was found.")
    return replace(game, turning_point=turning_point, costliest=costliest, verdict=verdict)


def _greatest(figures: dict[int, float]) -> int | None:
    """Of equals, the earliest."""
    above_zero = {number: round(figure, 12) for number, figure in figures.items() if figure > 1e-12}
    return max(above_zero, key=above_zero.__getitem__, default=None)


def _result(game: Review) -> str:
    left = counted(game.lives_left, "life", "lives")
    if game.won:
        result = f"You won with {left} left."
    elif game.finished:
        result = f"You lost at {game.pattern}."
    else:
        result = f"The game stands at {game.pattern}, with {left} left."
    if not game.finished and game.final_chance is not None:
        now = chance_text(game.final_chance, game.final_proved)
        return f"{result} With best play from here, your chance to win is {now}."
    if game.opening_chance is not None:
        opening = chance_text(game.opening_chance, game.opening_proved)
        return f"{result} With best play from the start, your chance to win was {opening}."
    return result


def _turning_point(number: int, turn: Turn) -> str:
    assert turn.chance_before is not None
    assert turn.chance_after is not None
    before = chance_text(turn.chance_before, turn.before_proved)
    after = chance_text(turn.chance_after, turn.after_proved)
    cost, luck = turn.cost or 0, turn.luck or 0
    fortune = "good luck" if luck > 0 else "bad luck"
    if not cost:
        why = f"That was {fortune}, with the best letter{'' if turn.proved else ' found'}."
    elif abs(luck) < NOTICEABLE:
        why = f"That was the choice, not luck: {_cost(turn)}."
    elif luck < 0 and cost > -luck:
        why = f"That was more the choice than bad luck: {_cost(turn)}."
    elif cost > luck > 0:
        why = f"That was the choice, in spite of good luck: {_cost(turn)}."
    else:
        why = f"That was {'mostly ' * (luck < 0)}{fortune}, though {_cost(turn)}."
    return (
        f"Guess {number}, {turn.guess}, mattered most: "
        f"it took your chance from {before} to {after}. {why}"
    )


def _cost(turn: Turn) -> str:
    cost = turn.cost or 0
    size = points(cost) if cost >= NOTICEABLE else "under 0.1"
    about = "about " * (cost >= NOTICEABLE and not turn.proved)
    return f"guessing {turn.best_letter} was better by {about}{size} points"
