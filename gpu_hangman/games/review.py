"""A player's game, guess by guess: what each cost her, and how lucky it was.

Before a guess, w* is her best chance to win, and w is her chance if she makes that guess and plays
perfectly after it. The guess costs w* - w, and its luck is the best chance after the answer, less
w. So the opening chance, less all costs, plus all luck, is the chance at the end.
"""

import math
import unicodedata
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import MAX_TOTAL_WEIGHT, Board
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.games.chances import NOTICEABLE, Loss, chance_text, least_losses, points
from gpu_hangman.games.position import UNDERSCORE, masked
from gpu_hangman.solvers.partition import classes
from gpu_hangman.wording import counted
from gpu_hangman.words.secrets import spell_phrases
from gpu_hangman.words.word_list import WordList


@dataclass(frozen=True)
class ReviewedTurn:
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
    turns: list[ReviewedTurn]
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


def _turning_point(number: int, turn: ReviewedTurn) -> str:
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


def _cost(turn: ReviewedTurn) -> str:
    cost = turn.cost or 0
    size = points(cost) if cost >= NOTICEABLE else "under 0.1"
    about = "about " * (cost >= NOTICEABLE and not turn.proved)
    return f"guessing {turn.best_letter} was better by {about}{size} points"


MOST_PHRASES = 100_000  # in a position that is searched


class _Part(NamedTuple):
    """A word of the secret."""

    board: Board
    left: list[Array]  # its candidates' rows before each guess, and after the last


class _Chance(NamedTuple):
    value: float
    proved: bool


def review_game(
    words: WordList, secret: str, guesses: str, lives: int, timeout: float, stop: Stop | None = None
) -> Review:
    """`timeout` is for the whole game. If another thread requests `stop`, it raises `Cancelled`."""
    (secret,) = spell_phrases(words, [secret])
    texts = ["".join(run) for is_word, run in groupby(secret, words.is_letter) if is_word]
    unlisted = [text for text in dict.fromkeys(texts) if text not in words]
    words = reduce(WordList.with_word, unlisted, words)
    letters, ignored = _played(secret, _letters(words, guesses), lives)
    notes = [
        f"{text!r} is not in {words.name}, so it was added for this game." for text in unlisted
    ]

    parts = [_part(words, text, letters) for text in texts]
    sizes = [math.prod(len(part.left[t]) for part in parts) for t in range(len(letters) + 1)]
    left = [lives - sum(c not in secret for c in letters[:t]) for t in range(len(sizes))]
    turns = [
        ReviewedTurn(masked(secret, letters[:t]), left[t], sizes[t], letter, letter in secret)
        for t, letter in enumerate(letters)
    ]
    pattern = masked(secret, letters)
    won = UNDERSCORE not in pattern
    found = Review(secret, lives, turns, pattern, left[-1], won, won or not left[-1])

    first = 0 if len(parts) == 1 else sum(size > MOST_PHRASES for size in sizes)
    if first:
        early = (
            "no position is" if first == len(sizes) else f"guess {first + 1} is the first that is"
        )
        notes.append(f"The search takes at most {MOST_PHRASES:,} phrases, so {early} judged.")
    if first < len(sizes):
        found = _judged(found, _phrases(parts, first), words.alphabet, first, timeout, stop)
    return with_verdict(replace(found, notes=[*notes, *ignored]))


def _letters(words: WordList, typed: str) -> list[str]:
    """In the order guessed, repeats included."""
    letters = [c for one in unicodedata.normalize("NFC", typed) for c in words.typed_letters(one)]
    if odd := [letter for letter in letters if not words.is_letter(letter)]:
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


def _part(words: WordList, text: str, letters: list[str]) -> _Part:
    board, row = words.board(len(text)), words.row(text)
    left = [np.arange(board.size)]
    for letter in letters:
        answers = _answers(board, words.alphabet, letter)
        left.append(left[-1][answers[left[-1]] == answers[row]])
    return _Part(board, left)


def _answers(board: Board, alphabet: str, letter: str) -> Array:
    """Each word's. A letter that the list lacks misses them all."""
    if letter not in alphabet:
        return np.zeros(board.size, dtype=np.uint64)
    return board.positions[:, alphabet.index(letter)]


def _phrases(parts: list[_Part], first: int) -> _Part:
    """From guess `first` on, a phrase as one long word: each choice of a candidate for each part.

    As in `hint`, its words are taken to be independent.
    """
    if len(parts) == 1:
        return parts[0]
    letters, shares = np.empty((1, 0), dtype=np.uint8), np.ones(1)
    fitting = np.ones((len(parts[0].left) - first, 1), dtype=bool)  # [positions, phrases]
    for board, left in parts:
        rows, so_far = left[first], len(letters)
        before, own = np.divmod(np.arange(so_far * len(rows)), len(rows))
        letters = np.c_[letters[before], board.letters[rows[own]]]
        shares = shares[before] * board.weight[rows[own]] / board.weight[rows].sum()
        fitting = (
            fitting[:, before] & np.array([np.isin(rows, now) for now in left[first:]])[:, own]
        )
    weights = 1 + (shares * (MAX_TOTAL_WEIGHT // 2)).astype(np.int64)
    joined = Board(letters, parts[0].board.alphabet_size, weights)
    return _Part(joined, [np.flatnonzero(fits) for fits in fitting])


def _judged(
    game: Review, secret: _Part, alphabet: str, first: int, timeout: float, stop: Stop | None
) -> Review:
    """The game with its figures, from guess `first` on."""
    board, turns = secret.board, game.turns[first:]
    line = list(zip(secret.left, [*(turn.lives for turn in turns), game.lives_left], strict=True))
    others = [
        _other_outcomes(board, alphabet, turn, secret.left[t], secret.left[t + 1])
        for t, turn in enumerate(turns)
    ]
    asked = [*line, *(position for outcomes in others for position in outcomes)]
    losses = iter(least_losses(board, asked, timeout, stop))
    best = [next(losses) for _ in line]
    unseen = [[next(losses) for _ in outcomes] for outcomes in others]

    def chance(loss: Loss, t: int) -> _Chance:
        return _Chance(1 - loss.upper / int(board.weight[secret.left[t]].sum()), loss.proved)

    # From the end backwards, since her own line may beat what an unfinished search has found.
    for t, turn in reversed(list(enumerate(turns))):
        outcomes = [best[t + 1], *unseen[t]]
        lower = max(best[t].lower, sum(loss.lower for loss in outcomes))
        hers = Loss(lower, sum(loss.upper for loss in outcomes), None)
        could_hit = turn.hit or bool(unseen[t])  # a sure miss may cost nothing, but is never best
        if could_hit and hers.upper <= best[t].upper:
            letter = turn.guess
        else:
            guessed = [earlier.guess for earlier in game.turns[: first + t]]
            letter = _best_letter(best[t], board, secret.left[t], alphabet, guessed)
        best[t] = best[t]._replace(upper=min(best[t].upper, hers.upper))
        before, chosen, after = chance(best[t], t), chance(hers, t), chance(best[t + 1], t + 1)
        turns[t] = replace(
            turn,
            best_letter=letter,
            chance_before=before.value,
            chance_after=after.value,
            cost=before.value - chosen.value,
            luck=after.value - chosen.value,
            proved=before.proved and chosen.proved and after.proved,
            before_proved=before.proved,
            after_proved=after.proved,
        )
    game = replace(game, turns=game.turns[:first] + turns)
    if not first:
        opening = chance(best[0], 0)
        game = replace(game, opening_chance=opening.value, opening_proved=opening.proved)
    final = chance(best[-1], -1)
    return replace(game, final_chance=final.value, final_proved=final.proved)


def _other_outcomes(
    board: Board, alphabet: str, turn: ReviewedTurn, before: Array, after: Array
) -> list[tuple[Array, int]]:
    """The positions that the guess would have led to, had the secret been another candidate."""
    if turn.guess not in alphabet:
        return []
    rest = np.setdiff1d(before, after, assume_unique=True)
    outcomes = classes(board.positions, rest, alphabet.index(turn.guess)) if len(rest) else []
    return [(rows, turn.lives - (answer == 0)) for answer, rows in outcomes]


def _best_letter(best: Loss, board: Board, rows: Array, alphabet: str, guessed: list[str]) -> str:
    """Where she cannot lose, the search names none, and the likeliest is as good as any."""
    if best.letter is not None:
        return alphabet[best.letter]
    held = board.weight[rows] @ board.presence[rows]
    return next(alphabet[i] for i in np.argsort(-held, kind="stable") if alphabet[i] not in guessed)
