"""The words that fit a position of a real game, and the letters to guess there."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from gpu_hangman.core.stop import Stop
from gpu_hangman.cores import core_count
from gpu_hangman.games.position import UNDERSCORE, Position, by_count, read_phrase
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.solvers.schedule import Deadline, take_turns
from gpu_hangman.words.word_list import WordList

if TYPE_CHECKING:
    from gpu_hangman.solvers.worst_case.moves import Answer, Guess

Move = TypeVar("Move", "Guess", "Answer")

_TABLE_BYTES = 128 << 20
_SLICE_SECONDS = 1.0


@dataclass(frozen=True)
class Part:
    pattern: str
    candidates: list[str]  # the likeliest first
    misfit: str | None  # if there are none, why
    hidden: int = 0  # offensive words that are left out of those two


@dataclass(frozen=True)
class Hint:
    """The last six fields need a search, and so exactly one unfinished word that has candidates."""

    pattern: str
    wrong: str
    parts: list[Part]  # one for each word of the pattern
    candidates: list[str]  # theirs, joined
    chances: dict[str, float]  # to hit, going by the candidates; greatest first
    best_letter: str | None  # the likeliest to hit; None once the secret is complete
    safest_letter: str | None = None  # against a setter who cheats
    lives_needed: int | None = None  # from here on, that letter is sure to win with this many
    proved: bool = False  # that no letter needs fewer; False if the search ran out of time
    winning_letter: str | None = None  # with `lives`: the one with the best chance to win
    win_chance: float | None = None  # if she plays as well from there on
    win_proved: bool = False  # that no letter has a better chance


def advise(
    words: WordList,
    pattern: str,
    wrong: str,
    timeout: float,
    lives: int | None,
    stop: Stop | None = None,
    offensive: OffensiveFilter = SHOW_ALL,
) -> Hint:
    """If another thread requests `stop`, the search raises `Cancelled`.

    Offensive words count in the advice, since a real secret may be one. They are only not named.
    """
    pattern, wrong, positions = read_phrase(words, pattern, wrong)
    offensive = offensive.but_for(position.pattern for position in positions)
    parts = [_part(position, offensive) for position in positions]
    unfinished = [position for position in positions if UNDERSCORE in position.pattern]
    chances = _chances(unfinished)
    best = next(iter(chances), _commonest(words, pattern + wrong) if unfinished else None)
    candidates = [word for part in parts for word in part.candidates]
    advice = Hint(pattern, wrong, parts, candidates, chances, best)
    if not unfinished:
        won = {"win_chance": 1.0, "win_proved": True} if lives else {}
        return replace(advice, lives_needed=1, proved=True, **won)  # type: ignore[arg-type]
    if len(unfinished) > 1 or unfinished[0].misfit:
        return advice
    return _searched(advice, unfinished[0], timeout, lives, stop)


def _part(position: Position, offensive: OffensiveFilter) -> Part:
    misfit = position.misfit
    kept, hidden, _ = offensive.split(misfit.nearly if misfit else position.candidates())
    if misfit:
        return Part(position.pattern, [], misfit.sentence(kept.to_list()), len(hidden))
    return Part(position.pattern, kept.to_list(), None, len(hidden))


def search_in_slices(search: Callable[[float], Move], seconds: float, stop: Stop | None) -> Move:
    """`search(seconds)`, in short time slices if it may have to stop.

    Little is lost between slices, since the solver's table keeps what they have found.
    """
    if stop is None:
        return search(seconds)
    time_is_up = Deadline(seconds)
    while True:
        stop.check()
        move = search(min(seconds, _SLICE_SECONDS))
        if move.proved or time_is_up():
            return move


def _chances(unfinished: list[Position]) -> dict[str, float]:
    """A letter hits if any word holds it. The words are taken to be independent."""
    chances: dict[str, float] = {}
    for position in unfinished:
        words, weights = position.words, position.weights
        counts = weights @ words.board(len(position.pattern)).presence[position.rows]
        for letter, count in by_count(words.alphabet, counts):
            if letter not in position.guessed:
                so_far = chances.get(letter, 0.0)
                chances[letter] = so_far + (1 - so_far) * (count / int(weights.sum()))
    return dict(sorted(chances.items(), key=lambda item: (-item[1], item[0])))


def _commonest(words: WordList, guessed: str) -> str | None:
    """As the strategies do when they have no candidate."""
    letters = by_count(words.alphabet, words.vocabulary.holders)
    return next((letter for letter, _ in letters if letter not in guessed), None)


def _searched(
    advice: Hint, position: Position, timeout: float, lives: int | None, stop: Stop | None
) -> Hint:
    # These load Numba, so not before they are needed.
    from gpu_hangman.solvers.optimal.table import table_for
    from gpu_hangman.solvers.optimal.task import OptimalTask
    from gpu_hangman.solvers.worst_case.moves import safest_guess

    words, length = position.words, len(position.pattern)
    safest = search_in_slices(
        lambda t: safest_guess(words, length, position.rows, timeout=t), timeout, stop
    )
    letter = safest.letter or advice.best_letter
    advice = replace(advice, safest_letter=letter, lives_needed=safest.lives, proved=safest.proved)
    if lives is None:
        return advice
    if safest.lives <= lives:
        return replace(advice, winning_letter=letter, win_chance=1.0, win_proved=True)
    table, threads = table_for(len(position.rows), _TABLE_BYTES), core_count()
    task = OptimalTask(words.board(length), position.rows, lives, None, table, threads)
    take_turns([task], threads, timeout, lambda _: stop.check() if stop else None)
    loss, plan = task.strategy()
    letter, chance = words.alphabet[plan.letter[0]], 1 - loss / task.weight
    return replace(advice, winning_letter=letter, win_chance=chance, win_proved=task.lower == loss)
