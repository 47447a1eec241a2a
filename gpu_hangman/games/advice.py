"""The words that fit a position of a real game, the letter to guess, and the chance to win."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.checks import core_count
from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.games.position import (
    MOST_PHRASES,
    UNDERSCORE,
    Phrase,
    Position,
    by_count,
    fitting_rows,
    read_phrase,
)
from gpu_hangman.language.lists import language_of
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.minimax.moves import first_safe_letter, safest_guess
from gpu_hangman.solvers.branch_and_bound import Memo, table_for
from gpu_hangman.solvers.optimal import GuessTask, OptimalTask
from gpu_hangman.solvers.schedule import Deadline, take_turns
from gpu_hangman.wording import counted, option, some_of
from gpu_hangman.words.frequency import frequency_weights
from gpu_hangman.words.load import load_words
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.spelling import Spelling
from gpu_hangman.words.word_list import WordList

ROUNDED = "The weights of the phrases had to be rounded for the search, which leaves it unproved."

_TABLE_BYTES = 128 << 20
_BARE = Spelling(strip_accents=True)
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
    """`safest_letter` needs one unfinished word that fits, and `winning_letter` needs `lives`."""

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
    win_chance: float | None = None  # with best play from there on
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
    show_offensive: bool = False,
    stop: Stop | None = None,
) -> Hint:
    """If another thread requests `stop`, the search raises `Cancelled`.

    Offensive words count in the advice, since a real secret may be one. They are only not named.
    """
    phrase, notes = _read(words, pattern, wrong)
    typed = [part.pattern for part in phrase.parts]
    offensive = OffensiveFilter.for_list(words, show_offensive).but_for(typed)
    phrase, on_accents = _minding_accents(words, phrase, offensive)
    notes += on_accents
    if rare := ", ".join(phrase.beyond(words)):
        notes.append(f"No likely word fits {rare}, so these are from the whole dictionary.")
    parts = [_part(position, offensive) for position in phrase.parts]
    chances, unfinished = hit_chances(phrase), phrase.unfinished
    guessed = phrase.pattern + phrase.wrong
    best = next(iter(chances), _commonest(words, guessed) if unfinished else None)
    candidates = [word for part in parts for word in part.candidates]
    advice = Hint(phrase.pattern, phrase.wrong, parts, candidates, chances, best, notes=notes)
    if not unfinished:
        advice = replace(advice, lives_needed=1, proved=True, complete=phrase.fits)
        advice = replace(advice, win_chance=1.0 if lives else None, win_proved=bool(lives))
    elif len(unfinished) == 1 and phrase.size:
        advice = _against_a_cheat(advice, unfinished[0], lives, timeout, stop)
    if lives and unfinished and not phrase.is_searchable:
        notes.append(f"A chance to win needs words that fit, and at most {MOST_PHRASES:,} phrases.")
    elif lives and not advice.win_proved:
        (odds,) = search_odds([(phrase, lives, None)], timeout, stop)
        chance, proved = odds.best
        advice = replace(advice, winning_letter=odds.letter, win_chance=chance, win_proved=proved)
        if not proved:
            notes.append(ROUNDED if odds.finished else "Time ran out, so it is not proved best.")
    letter = advice.winning_letter or advice.best_letter
    return replace(advice, recommended_letter=letter, reason=_reason(advice, lives))


def _against_a_cheat(
    advice: Hint, part: Position, lives: int | None, timeout: float, stop: Stop | None
) -> Hint:
    """Where the lives are enough for a cheat, this search shows a sure win the soonest."""
    at = part.words, len(part.pattern), part.rows
    safest = safest_guess(*at, timeout=timeout, stop=stop)
    time_for_ties = Deadline(timeout if safest.proved else 0, stop)

    def first_safe(lives: int) -> str | None:
        found = first_safe_letter(*at, advice.chances, lives, time_for_ties)
        return found or safest.letter or advice.best_letter

    letter = first_safe(safest.lives)
    advice = replace(advice, safest_letter=letter, lives_needed=safest.lives, proved=safest.proved)
    if lives and lives >= safest.lives:
        return replace(advice, winning_letter=first_safe(lives), win_chance=1.0, win_proved=True)
    return advice


def _read(words: WordList, typed: str, wrong: str) -> tuple[Phrase, list[str]]:
    """As `read_phrase`, with notes. A dash is a hyphen, unless only a blank there fits a word."""
    if not re.search(_DASH, typed):
        return read_phrase(words, typed, wrong), []
    blanks = read_phrase(words, re.sub(_DASH, UNDERSCORE, typed), wrong)
    as_blanks = [f"Each dash was read as a blank: {blanks.pattern}"]
    try:
        hyphens = read_phrase(words, re.sub(_DASH, "-", typed), wrong)
    except InputError:  # it is all dashes
        return blanks, as_blanks
    if _STRAY_DASH.search(hyphens.pattern) or (blanks.fits and not hyphens.fits):
        return blanks, as_blanks
    as_hyphens = [f"Each dash was read as a hyphen. For blanks, type {blanks.pattern}"]
    return hyphens, as_hyphens if blanks.fits else []


def _minding_accents(
    words: WordList, phrase: Phrase, offensive: OffensiveFilter
) -> tuple[Phrase, list[str]]:
    """In many games e reveals ê too. The phrase is read that way if no word fits otherwise."""
    accented = {part: found for part in phrase.unfinished if (found := _accented(part))}
    if not accented:
        return phrase, []
    kept, hidden, _ = offensive.split([word for found in accented.values() for word in found])
    named = [some_of(kept.to_list(), 5), f"{len(hidden)} offensive" if len(hidden) else ""]
    fit = f"if accents are ignored ({'; '.join(filter(None, named))})"
    if any(part.misfit for part in accented):
        pattern, wrong = _BARE.of_text(phrase.pattern), _BARE.of_text(phrase.wrong)
        bare = read_phrase(load_words(words, strip_accents=True), pattern, wrong)
        return bare, [f"A word fits only {fit}, so this advice ignores them."]
    flag = option("strip_accents", True)
    return phrase, [f"A likelier word fits {fit}. If they are, give {flag}."]


def _accented(part: Position) -> list[str]:
    """The words that fit only if accents are ignored, and are likelier than any candidate."""
    words, pattern, wrong = part.words, _BARE.of_text(part.pattern), _BARE.of_text(part.wrong)
    # If e hit and é missed, this game tells them apart.
    if set(pattern) & set(wrong) or (words.alphabet + part.pattern).isascii():
        return []
    rows = fitting_rows(_BARE.of_entries(words.of_length(len(pattern))), pattern, pattern + wrong)
    is_likelier = words.board(len(pattern)).weight[rows] > part.weights.max(initial=0)
    return Position(words, pattern, wrong, rows[is_likelier]).candidates()


def _reason(advice: Hint, lives: int | None) -> str:
    if lives and advice.winning_letter and advice.win_chance is not None:
        left = counted(lives, "life", "lives")
        if advice.win_chance == 1:
            return f"With {left} and best play, you are sure to win if the word is on the list."
        chance = chance_text(advice.win_chance, advice.win_proved)
        if advice.win_proved:
            return f"It gives the best chance to win with {left}: {chance}."
        return f"With {left}, it wins {chance} of games."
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


def _commonest(words: WordList, guessed: str) -> str | None:
    """As the strategies do when they have no candidate."""
    letters = by_count(words.alphabet, words.vocabulary.holders)
    return next((letter for letter, _ in letters if letter not in guessed), None)


def hit_chances(phrase: Phrase) -> dict[str, float]:
    """Of each letter that can hit. Their order breaks every tie: by chance, use and code point."""
    missing: dict[str, Fraction] = {}  # exact, so that equal chances compare as equal
    use: Counter[str] = Counter()
    for part in phrase.unfinished:
        words, length, total = part.words, len(part.pattern), int(part.weights.sum())
        holds = Board(words.board(length).letters[part.rows], len(words.alphabet)).presence
        for letter, weight in by_count(words.alphabet, part.weights @ holds):
            if letter not in part.guessed:
                missing[letter] = missing.get(letter, 1) * Fraction(total - weight, total)
        if len(part.rows) and (uses := _uses(words)) is not None:
            of_candidates = uses[words.places(length)[part.rows]]
            use.update(dict(by_count(words.alphabet, of_candidates @ holds)))
    in_order = sorted(missing, key=lambda letter: (missing[letter], -use[letter], letter))
    return {letter: float(1 - missing[letter]) for letter in in_order}


def likely_first(words: WordList, candidates: list[str]) -> list[str]:
    """Some of a list's words, in the order to show them: by its own weights, or else by use."""
    if words.weights is not None or len(candidates) < 2 or (uses := _uses(words)) is None:
        return candidates
    given = pl.Series(candidates)
    of_given = uses[words.sorted_words().search_sorted(given).to_numpy()]
    return given.gather(np.argsort(-of_given, kind="stable")).to_list()


@lru_cache(maxsize=1)
def _uses(words: WordList) -> Array | None:
    """None if the weights say it already. Offensive words are much used but seldom set."""
    if words.options.by_use or (language := language_of(words)) is None:
        return None
    every = words.sorted_words()
    try:
        uses = frequency_weights(every, language, words.spelling, Reading(""), words.spellings())
    except (InputError, Unreadable):  # wordfreq lacks the language, or has none of the words
        return None
    return np.where(OffensiveFilter.for_list(words).split(every).is_hidden.to_numpy(), 0, uses)


class Chance(NamedTuple):
    """To win. One that is not proved is a lower bound."""

    value: float
    proved: bool


class Odds:
    """The chance to win in a searchable position: with the best letter, and with a given guess.

    It has a board of only its own candidates, which bounds the memory. Use `search_odds`.
    """

    def __init__(
        self, phrase: Phrase, lives: int, guess: str | None, table: Memo, seed: int
    ) -> None:
        board, self._total, self._is_exact = phrase.board()
        self._alphabet = alphabet = phrase.parts[0].words.alphabet
        letters = [alphabet.index(letter) for letter in hit_chances(phrase)]
        self._best = GuessTask(board, lives, letters, table, core_count(), seed)
        self._outcomes = self._best.outcomes(alphabet.find(guess)) if guess else []
        self.tasks = [self._best, *self._outcomes]

    @property
    def finished(self) -> bool:
        """Before time ran out. If so, only rounding leaves a chance unproved."""
        return all(task.lower == task.upper for task in self.tasks)

    @property
    def letter(self) -> str:
        return self._alphabet[self._best.letter]

    @property
    def best(self) -> Chance:
        best = self._chance([self._best])
        if self._outcomes and (better := self.with_guess.value) > best.value:
            return Chance(better, proved=better == 1)  # an unfinished search can miss the guess
        return best

    @property
    def with_guess(self) -> Chance:
        return self._chance(self._outcomes)

    def _chance(self, tasks: list[OptimalTask]) -> Chance:
        lower, upper = sum(task.lower for task in tasks), sum(task.upper for task in tasks)
        # Rounding can hide a difference between two strategies, but never a loss.
        proved = upper == 0 or (lower == upper and self._is_exact)
        return Chance(max(0, 1 - upper / self._total), proved)


def search_odds(
    asked: Sequence[tuple[Phrase, int, str | None]], timeout: float, stop: Stop | None
) -> list[Odds]:
    """The one search behind `hint` and `review`, so that they agree. The time is shared."""
    table = table_for(max((phrase.size for phrase, *_ in asked), default=1), _TABLE_BYTES)
    found = [Odds(*question, table, seed) for seed, question in enumerate(asked)]
    tasks = [task for odds in found for task in odds.tasks if not task.finished]
    tasks.sort(key=lambda task: len(task.rows))  # so that the late positions are proved first
    take_turns(tasks, core_count(), timeout, lambda _: stop.check() if stop else None)
    return found


def chance_text(chance: float, proved: bool = True) -> str:
    """Only a certainty is 100% or 0%. One that is not proved is rounded down, to stay a bound."""
    if not proved:
        return f"at least {math.floor(chance * 1000) / 1000:.1%}"
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def hit_text(chance: float) -> str:
    """Only a certainty is 100%, and only an impossibility would be 0%."""
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
