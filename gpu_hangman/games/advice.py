"""The words that fit a position of a real game, and the letters to guess there."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.games.chances import chance_text, hit_text, least_losses
from gpu_hangman.games.position import UNDERSCORE, Position, by_count, read_phrase
from gpu_hangman.language.lists import language_of
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.solvers.schedule import Deadline
from gpu_hangman.wording import counted
from gpu_hangman.words.frequency import frequency_weights
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.word_list import WordList

if TYPE_CHECKING:
    from gpu_hangman.minimax.moves import Answer, Guess

Move = TypeVar("Move", "Guess", "Answer")

_SLICE_SECONDS = 1.0
_DASH = "[-‐‑–—−]"
# A hyphen stands between two letters, or between two spaces.
_STRAY_DASH = re.compile(r"^-|-$|--| -\S|\S- ")


@dataclass(frozen=True)
class Part:
    pattern: str
    candidates: list[str]  # the likeliest first
    misfit: str | None  # if there are none, why
    hidden: int = 0  # offensive words that are left out of those two


@dataclass(frozen=True)
class Hint:
    """The six fields from `safest_letter` need a search, and so one unfinished word that fits."""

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
    recommended_letter: str | None = None  # `winning_letter` if there is one, else `best_letter`
    reason: str = ""  # why that letter, or why there is none
    complete: bool = False  # there is no blank, and the list has every word
    notes: list[str] = field(default_factory=list)  # on how the question was understood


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
    (pattern, wrong, positions), notes = _read(words, pattern, wrong)
    offensive = offensive.but_for(position.pattern for position in positions)
    parts = [_part(position, offensive) for position in positions]
    unfinished = [position for position in positions if UNDERSCORE in position.pattern]
    chances = _chances(unfinished)
    best = next(iter(chances), _commonest(words, pattern + wrong) if unfinished else None)
    candidates = [word for part in parts for word in part.candidates]
    advice = Hint(pattern, wrong, parts, candidates, chances, best)
    if not unfinished:
        won = {"win_chance": 1.0, "win_proved": True} if lives else {}
        advice = replace(advice, lives_needed=1, proved=True, **won)  # type: ignore[arg-type]
        advice = replace(advice, complete=_all_fit(positions))
    elif len(unfinished) == 1 and not unfinished[0].misfit:
        advice = _searched(advice, unfinished[0], timeout, lives, stop)
    elif lives:
        notes.append("A chance to win needs exactly one unfinished word, which some word fits.")
    letter = advice.winning_letter or advice.best_letter
    return replace(advice, recommended_letter=letter, reason=_reason(advice, lives), notes=notes)


def _read(
    words: WordList, typed: str, wrong: str
) -> tuple[tuple[str, str, list[Position]], list[str]]:
    """As `read_phrase`, with notes. A dash is a hyphen, unless only a blank there fits a word."""
    if not re.search(_DASH, typed):
        return read_phrase(words, typed, wrong), []
    blanks = read_phrase(words, re.sub(_DASH, UNDERSCORE, typed), wrong)
    blanks_fit, as_blanks = _all_fit(blanks[2]), [f"Each dash was read as a blank: {blanks[0]}"]
    try:
        hyphens = read_phrase(words, re.sub(_DASH, "-", typed), wrong)
    except InputError:  # it is all dashes
        return blanks, as_blanks
    if _STRAY_DASH.search(hyphens[0]) or (blanks_fit and not _all_fit(hyphens[2])):
        return blanks, as_blanks
    return hyphens, [f"Each dash was read as a hyphen. For blanks, type {blanks[0]}"] * blanks_fit


def _all_fit(positions: list[Position]) -> bool:
    return not any(position.misfit for position in positions)


def _reason(advice: Hint, lives: int | None) -> str:
    if lives and advice.winning_letter and advice.win_chance is not None:
        left = counted(lives, "life", "lives")
        if advice.win_chance == 1:
            return f"With {left} and best play after it, you are sure to win."
        chance = chance_text(advice.win_chance, advice.win_proved)
        if advice.win_proved:
            return f"It gives the best chance to win with {left}: {chance}."
        return f"With {left}, it wins {chance} of games. Time ran out, so it is not proved best."
    if advice.best_letter in advice.chances:
        chance = hit_text(advice.chances[advice.best_letter])
        return f"No letter is more likely to hit: {chance}."
    if advice.best_letter:
        return "It is the commonest letter of the list that is left."
    if advice.complete:
        return f"The {'word' if len(advice.parts) == 1 else 'phrase'} is complete."
    if UNDERSCORE in advice.pattern:
        return "No word fits, and every letter of the list has been guessed."
    return "No word fits, and there is no blank to guess. Type _ for a blank."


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
    # This loads Numba, so not before it is needed.
    from gpu_hangman.minimax.moves import safest_guess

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
    (loss,) = least_losses(words.board(length), [(position.rows, lives)], timeout, stop)
    letter = letter if loss.letter is None else words.alphabet[loss.letter]
    chance = 1 - loss.upper / int(position.weights.sum())
    return replace(advice, winning_letter=letter, win_chance=chance, win_proved=loss.proved)


def likely_first(words: WordList, candidates: list[str]) -> list[str]:
    """Some of a list's words, in the order to show them. Its own weights have made that order.

    Without weights it is by use, where the language is known. Offensive words are much used but
    seldom set, and so come last.
    """
    if words.weights is not None or len(candidates) < 2 or (uses := _uses(words)) is None:
        return candidates
    given = pl.Series(candidates)
    of_given = uses[words.sorted_words().search_sorted(given).to_numpy()]
    return given.gather(np.argsort(-of_given, kind="stable")).to_list()


@lru_cache(maxsize=1)
def _uses(words: WordList) -> Array | None:
    if (language := language_of(words)) is None:
        return None
    every = words.sorted_words()
    try:
        uses = frequency_weights(every, language, words.spelling, Reading(words.name))
    except Unreadable:  # wordfreq has none of them
        return None
    return np.where(OffensiveFilter.for_list(words).split(every).is_hidden.to_numpy(), -1, uses)
