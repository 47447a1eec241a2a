"""A player's game, guess by guess: what each cost, and how lucky it was.

Before a guess, w* is the best chance to win, and w is the chance with that guess and perfect play
after it. The guess costs w* - w, and its luck is the best chance after the answer, less w. So the
opening chance, less all costs, plus all luck, is the chance at the end.

Each position is judged as `hint` sees it, without knowing the secret. Against a cheat there is no
luck: a position is won if the lives left are at least the lives needed.
"""

import time
import unicodedata
from dataclasses import dataclass, field, replace

from gpu_hangman.core.secrets import is_gap
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.games.advice import ROUNDED, Chance, Odds, chance_text, hit_chances, search_odds
from gpu_hangman.games.position import (
    MOST_PHRASES,
    UNDERSCORE,
    Phrase,
    masked,
    positions_of,
    words_of,
)
from gpu_hangman.minimax.moves import first_safe_letter, safest_guess
from gpu_hangman.solvers.schedule import Deadline
from gpu_hangman.wording import counted
from gpu_hangman.words.secrets import spell_phrases
from gpu_hangman.words.word_list import WordList

_NOTICEABLE = 0.0005  # a chance to win is shown to a tenth of a per cent
_SEARCH_ERROR = 0.02  # of the chance: unfinished searches may differ by this on equal letters
_LATE = "Time ran out, so some figures are not proved."


@dataclass(frozen=True)
class ReviewedTurn:
    """A figure is None if no word fitted, or too many phrases did, or the setter was a cheat."""

    pattern: str  # before the guess, as are the next two
    lives: int
    candidates: int
    guess: str
    hit: bool
    best_letter: str | None = None  # the player's own, if none is better
    chance_before: float | None = None  # to win, with best play
    chance_after: float | None = None
    cost: float | None = None
    luck: float | None = None
    proved: bool = False  # every figure. Otherwise the cost, luck and best letter are estimates
    before_proved: bool = False  # a chance that is not proved is a lower bound
    after_proved: bool = False
    lives_needed: int | None = None  # against a cheat, before the guess. Unproved, fewer may do

    def shown(self) -> dict[str, str] | None:
        """Its chances, cost and luck as text, which marks those that are not proved."""
        if self.chance_before is None or self.cost is None:
            return None
        after, luck = self.chance_after, self.luck
        return {
            "before": chance_text(self.chance_before, self.before_proved),
            "after": "?" if after is None else chance_text(after, self.after_proved),
            "cost": _points(self.cost, self.proved),
            "luck": "?" if luck is None else _points(luck, self.proved, "+"),
        }


def _points(change: float, proved: bool = True, sign: str = "") -> str:
    """A change in a chance, in percentage points. An estimate has a * after it."""
    digits = f"{100 * change:{sign}.1f}" if abs(change) >= _NOTICEABLE else "0.0"
    return digits if proved else f"{digits}*"


@dataclass(frozen=True)
class Review:
    secret: str
    lives: int  # at the start
    turns: list[ReviewedTurn]
    pattern: str  # after the last guess, as is the next
    lives_left: int
    won: bool
    finished: bool
    opening_chance: float | None = None
    opening_proved: bool = False
    final_chance: float | None = None  # 1 for a win, 0 for a loss, or else the best chance now
    final_proved: bool = False
    turning_point: int | None = None  # the guess that mattered most, counted from 1
    costliest: int | None = None  # the guess that cost most, if any cost anything
    verdict: list[str] = field(default_factory=list)  # sentences: the result, then those two
    notes: list[str] = field(default_factory=list)  # on what is left out, or not proved


def _with_verdict(game: Review) -> Review:
    """The guess that mattered most moved the chance furthest towards the result."""
    swings, costs = {}, {}
    for number, turn in enumerate(game.turns, 1):
        if turn.cost is not None and turn.luck is not None:
            swing = turn.luck - turn.cost
            swings[number] = swing if game.won else -swing if game.finished else abs(swing)
        if turn.cost is not None:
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


def _turning_point(number: int, turn: ReviewedTurn) -> str:
    assert turn.chance_before is not None
    assert turn.chance_after is not None
    before = chance_text(turn.chance_before, turn.before_proved)
    after = chance_text(turn.chance_after, turn.after_proved)
    cost, luck = turn.cost or 0, turn.luck or 0
    fortune = "good luck" if luck > 0 else "bad luck"
    if not cost:
        why = f"That was {fortune}, with the best letter{'' if turn.proved else ' found'}."
    elif abs(luck) < _NOTICEABLE:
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


def _cost(turn: ReviewedTurn) -> str:
    cost = turn.cost or 0
    size = _points(cost) if cost >= _NOTICEABLE else "under 0.1"
    about = "about " * (cost >= _NOTICEABLE and not turn.proved)
    return f"guessing {turn.best_letter} was better by {about}{size} points"


def review_game(
    words: WordList,
    secret: str,
    guesses: str,
    lives: int,
    timeout: float,
    evil: bool = False,
    stop: Stop | None = None,
) -> Review:
    """`timeout` is for the whole game. If another thread requests `stop`, it raises `Cancelled`."""
    (secret,) = spell_phrases(words, [secret])
    if evil and secret not in words:
        raise InputError(f"The cheat holds only words of {words.name}, and {secret!r} is not one.")
    letters, notes = _played(secret, _letters(words, guesses), lives)
    line = [_position(words, secret, letters[:t]) for t in range(len(letters) + 1)]
    left = [lives - len(phrase.wrong) for phrase in line]
    turns = [
        ReviewedTurn(phrase.pattern, left[t], phrase.size, letter, letter in secret)
        for t, (phrase, letter) in enumerate(zip(line, letters, strict=False))
    ]
    won = not line[-1].unfinished
    game = Review(secret, lives, turns, line[-1].pattern, left[-1], won, won or not left[-1])
    notes = _on_candidates(words, secret, line) + notes
    judge = _against_a_cheat if evil else _against_a_secret
    return judge(replace(game, notes=notes), line, left, timeout, stop)


def _position(words: WordList, secret: str, guessed: list[str]) -> Phrase:
    wrong = "".join(letter for letter in guessed if letter not in secret)
    pattern = masked(secret, guessed)
    return Phrase(pattern, wrong, positions_of(words, pattern, wrong))


def _on_candidates(words: WordList, secret: str, line: list[Phrase]) -> list[str]:
    notes = [
        f"{word!r} is not in {words.name}. A guess is judged only while a listed word fits."
        for word, part in dict(zip(words_of(secret), line[-1].parts, strict=True)).items()
        if word not in part.words
    ]
    if beyond := [t for t, phrase in enumerate(line[:-1], 1) if phrase.beyond(words)]:
        notes.append(f"From guess {beyond[0]} only rare words fit: the whole dictionary is used.")
    if any(phrase.size > MOST_PHRASES and not phrase.is_searchable for phrase in line):
        notes.append(f"A guess is judged only if at most {MOST_PHRASES:,} phrases fit before it.")
    return notes


def _letters(words: WordList, typed: str) -> list[str]:
    """In the order guessed, repeats included."""
    letters = [c for one in unicodedata.normalize("NFC", typed) for c in words.typed_letters(one)]
    if odd := [letter for letter in letters if is_gap(letter)]:
        raise InputError(f"The guesses must be letters, and {odd[0]!r} is not one.")
    return letters


def _played(secret: str, letters: list[str], lives: int) -> tuple[list[str], list[str]]:
    """The guesses that count, and a note on each kind that does not."""
    played: list[str] = []
    repeated, late = [], []
    for letter in letters:
        if (
            UNDERSCORE not in masked(secret, played)
            or sum(c not in secret for c in played) == lives
        ):
            late.append(letter)
        elif letter in played:
            repeated.append(letter)
        else:
            played.append(letter)
    notes = []
    if repeated:
        notes.append(f"A repeated guess costs no life, and is left out: {', '.join(repeated)}.")
    if late:
        notes.append(
            f"With {counted(lives, 'life', 'lives')}, the game was over after guess {len(played)}. "
            f"The rest is left out: {', '.join(late)}."
        )
    return played, notes


def _against_a_secret(
    game: Review, line: list[Phrase], left: list[int], timeout: float, stop: Stop | None
) -> Review:
    """`line` has the position before each guess and after the last, and `left` their lives."""
    guesses = [*(turn.guess for turn in game.turns), None]
    judged = [t for t, phrase in enumerate(line) if phrase.is_searchable and left[t]]
    asked = [(line[t], left[t], guesses[t]) for t in judged]
    odds = dict(zip(judged, search_odds(asked, timeout, stop), strict=True))
    chances = {t: found.best for t, found in odds.items()}
    if game.finished:
        chances[len(game.turns)] = Chance(float(game.won), True)
    turns = [
        _judged(turn, line[t], odds[t], chances.get(t + 1)) if t in odds else turn
        for t, turn in enumerate(game.turns)
    ]
    notes = [_LATE] * any(not found.finished for found in odds.values())
    notes += [ROUNDED] * any(found.finished and not found.best.proved for found in odds.values())
    game = replace(game, turns=turns, notes=game.notes + notes)
    if opening := chances.get(0):
        game = replace(game, opening_chance=opening.value, opening_proved=opening.proved)
    if final := chances.get(len(turns)):
        game = replace(game, final_chance=final.value, final_proved=final.proved)
    return _with_verdict(game)


def _judged(turn: ReviewedTurn, phrase: Phrase, odds: Odds, after: Chance | None) -> ReviewedTurn:
    before = odds.best
    cost = before.value - odds.with_guess.value
    if not odds.finished and cost < _SEARCH_ERROR * before.value:
        cost = 0.0
    is_best = not cost and turn.guess in hit_chances(phrase)  # a sure miss is never best
    return replace(
        turn,
        best_letter=turn.guess if is_best else odds.letter,
        chance_before=before.value,
        chance_after=after.value if after else None,
        cost=cost,
        luck=after.value - (before.value - cost) if after else None,
        proved=before.proved and odds.with_guess.proved and (not after or after.proved),
        before_proved=before.proved,
        after_proved=bool(after and after.proved),
    )


def _against_a_cheat(
    game: Review, line: list[Phrase], left: list[int], timeout: float, stop: Stop | None
) -> Review:
    """The turning point is the first guess after which more lives were needed than were left."""
    at = [(part.words, len(part.pattern), part.rows) for phrase in line for part in phrase.parts]
    deadline, safest = Deadline(timeout, stop), {}
    # Backwards, since the late positions are quick, and the others then find them in the table.
    for t in reversed(range(len(line))):
        share = (deadline.end - time.monotonic()) / (t + 1)
        safest[t] = safest_guess(*at[t], timeout=share, stop=stop)
    turns = []
    for t, turn in enumerate(game.turns):
        letter, needed, proved = None, safest[t].lives, safest[t].proved
        if needed <= turn.lives:
            own_first = sorted(hit_chances(line[t]), key=lambda letter: letter != turn.guess)
            letter = first_safe_letter(*at[t], own_first, turn.lives, deadline) or safest[t].letter
        turns.append(replace(turn, best_letter=letter, lives_needed=needed, proved=proved))
    notes = [_LATE] * any(not found.proved for found in safest.values())
    game = replace(game, turns=turns, notes=game.notes + notes, verdict=[_result(game)])

    lost = next((t for t in range(len(line)) if safest[t].lives_lower > left[t]), None)
    if lost is None:
        return replace(game, verdict=[*game.verdict, "No guess was found that lost the game."])
    needs = counted(safest[lost].lives_lower, "life", "lives")
    shortfall = f"you needed {'at least ' * (not safest[lost].proved)}{needs}, and had {left[lost]}"
    if not lost:
        finding = f"Against a perfect cheat this game could never be won: {shortfall}."
    elif safe := turns[lost - 1].best_letter:
        guess = f"Guess {lost}, {turns[lost - 1].guess}, lost the game against a perfect cheat"
        finding = f"{guess}: after it {shortfall}. The safe letter was {safe}."
    else:
        finding = f"The game was lost by guess {lost}, or even earlier: after it {shortfall}."
    return replace(game, turning_point=lost or None, verdict=[*game.verdict, finding])
