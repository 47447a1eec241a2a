"""A game in progress, as the guesser sees it: a pattern, the wrong letters and the candidates."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.core.bits import MAX_LENGTH, Array
from gpu_hangman.core.board import MAX_TOTAL_WEIGHT, Board
from gpu_hangman.core.secrets import is_gap
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import among, bundled_words, speakers_words
from gpu_hangman.wording import some_of
from gpu_hangman.words.bundled import DEFAULT
from gpu_hangman.words.frequency import DEFAULT_LANGUAGE, FAMILIARITY, known_entries, language_code
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

UNDERSCORE = "_"  # a blank, as it is shown
MOST_PHRASES = 100_000  # in a position that is searched

_AS_SHOWN = str.maketrans(".?’‘‐‑–", "__''---")
_HEAVIEST = 10_000  # weights this coarse can be multiplied for a phrase, seldom with any rounding
_EVERYDAY_ODDS = 2  # that a secret is drawn evenly from `everyday`, and not by familiarity
_ENDINGS = ["d", "ll", "m", "re", "s", "t", "ve"]  # after an apostrophe, as in don't
_SELDOM = 100  # times less likely to be set than its use suggests


class LikelySecrets(WordList):
    """The English words that people set, by how likely they are. `options` are `load_words`'s.

    Running text supplies the names and weekdays that a dictionary lacks. But use alone underrates
    `kettle`, and overrates slurs and lone letters.
    """

    def __init__(self, **options: Any) -> None:
        self._options: dict[str, Any] = {"weights": FAMILIARITY, "quiet": True, **options}
        listed = known_entries("en"), bundled_words("familiar"), bundled_words("everyday")
        loaded = load_words(pl.concat(listed).to_list(), **self._options)
        words, weights = loaded.sorted_words(), loaded.weights
        if weights is not None and "weights" not in options:
            is_seldom = among(words, "offensive") | words.str.contains("^[^ai]$")
            weights = weights * _HEAVIEST / weights.max() / np.where(is_seldom, _SELDOM, 1)
            is_everyday = among(words, "everyday").to_numpy()
            weights += is_everyday * _EVERYDAY_ODDS * weights.sum() / is_everyday.sum()
            weights = np.ceil(weights).astype(np.int64)
        super().__init__(words, "the default list", loaded.spelling, loaded.reading, weights)

    @cached_property
    def dictionary(self) -> WordList:
        """For a position that none of these fits. It has the same alphabet."""
        return load_words(DEFAULT, **self._options)


_likely_secrets = cache(LikelySecrets)


def advisers_words(source: Source, **options: Any) -> WordList:
    """What `hint` and `review` take the secret to be drawn from. `options` are `load_words`'s."""
    if source is not None or language_code(options.get("language", "en")) != DEFAULT_LANGUAGE:
        return speakers_words(source, False, **options)
    return LikelySecrets(**options) if options else _likely_secrets()


class NoMatch(NamedTuple):
    """Why no word fits a position."""

    reason: str  # with {} where the words that nearly fit are to be named
    nearly: list[str]

    def sentence(self, named: list[str]) -> str:
        """`named` are those of the words that may be shown."""
        return self.reason.replace("{}", f" ({some_of(named, 5)})" if named else "")


@dataclass(frozen=True, eq=False)
class Position:
    """Of one word, which may be a part of a phrase."""

    words: WordList
    pattern: str  # "_a__"
    wrong: str  # the letters that this word lacks, in the order guessed
    rows: Array  # of the candidates
    misfit: NoMatch | None = None  # if there are none, what rules out the last of them

    @property
    def guessed(self) -> set[str]:
        return set(self.pattern + self.wrong) - {UNDERSCORE}

    @property
    def weights(self) -> Array:
        weights: Array = self.words.board(len(self.pattern)).weight[self.rows]
        return weights

    def candidates(self) -> list[str]:
        """The likeliest first, and otherwise by code point."""
        rows = self.rows[np.argsort(-self.weights, kind="stable")]
        return self.words.of_length(len(self.pattern)).gather(rows).to_list()


@dataclass(frozen=True, eq=False)
class Phrase:
    """The position of a whole secret, of one word or more. Its words are taken as independent."""

    pattern: str
    wrong: str
    parts: list[Position]

    @property
    def unfinished(self) -> list[Position]:
        return [part for part in self.parts if UNDERSCORE in part.pattern]

    @property
    def fits(self) -> bool:
        return not any(part.misfit for part in self.parts)

    @property
    def size(self) -> int:
        """How many ways there are to finish it."""
        return math.prod(len(part.rows) for part in self.unfinished)

    @property
    def is_searchable(self) -> bool:
        words = len(self.unfinished)
        return words > 0 and self.size > 0 and (words == 1 or self.size <= MOST_PHRASES)

    def beyond(self, words: WordList) -> list[str]:
        """The patterns that none of these words fits, but some of the whole dictionary's do."""
        return [p.pattern for p in self.unfinished if p.words.name != words.name and len(p.rows)]

    def board(self) -> tuple[Board, int, bool]:
        """Each way to finish it as one long word; their total weight; and whether that is exact.

        Weights too large for a search are scaled down and rounded up, so no loss is understated.
        """
        letters, weights = np.empty((1, 0), dtype=np.uint8), np.ones(1, dtype=object)
        for part in self.unfinished:
            own = part.words.board(len(part.pattern)).letters[part.rows]
            letters = np.c_[letters.repeat(len(own), axis=0), np.tile(own, (len(letters), 1))]
            weights = np.outer(weights, part.weights // np.gcd.reduce(part.weights)).ravel()
        total = weights.sum()
        is_exact = total <= MAX_TOTAL_WEIGHT
        if not is_exact:
            room = MAX_TOTAL_WEIGHT - len(weights)
            weights, total = -(-weights * room // total), room
        alphabet = self.parts[0].words.alphabet
        return Board(letters, len(alphabet), weights.astype(np.int64)), total, is_exact


def read_position(words: WordList, pattern: str, wrong: str = "") -> Position:
    """Check a typed position of one word, which some word of the list must fit."""
    position, *others = read_phrase(words, pattern, wrong).parts
    if others:
        raise InputError(f"{pattern!r} is more than one word.")
    if position.misfit:
        raise InputError(position.misfit.sentence([]))
    return position


def read_phrase(words: WordList, typed: str, wrong: str = "") -> Phrase:
    """Check a typed position, and find each word's candidates."""
    pattern = _closed_up(words.normalise(typed).translate(_AS_SHOWN))
    parts = words_of(pattern, blank=UNDERSCORE)
    wrong = words.typed_letters(wrong)
    # A sign is shown from the start, so a pattern may hold one. But * is a blank gone wrong.
    if not parts or "*" in pattern or not pattern.isprintable():
        raise InputError(f"{pattern!r} is not a pattern. Use letters, and _ . or ? for a blank.")
    if len(pattern) > MAX_LENGTH:
        raise InputError(
            f"The pattern has {len(pattern)} characters, and the limit is {MAX_LENGTH}."
        )
    if signs := [guess for guess in wrong if not words.is_letter(guess)]:
        raise InputError(f"The wrong guesses must be letters, not {signs[0]!r}.")
    if both := [letter for letter in wrong if letter in pattern]:
        raise InputError(f"{both[0]!r} is in the pattern, so it cannot also be a wrong guess.")
    return Phrase(pattern, wrong, positions_of(words, pattern, wrong))


def words_of(text: str, blank: str = "") -> list[str]:
    return "".join(" " if is_gap(c) and c != blank else c for c in text).split()


def positions_of(words: WordList, pattern: str, wrong: str) -> list[Position]:
    """A letter that shows in one word of a phrase is wrong for the words where it does not."""
    parts, positions = words_of(pattern, UNDERSCORE), list[Position]()
    hits = sorted(set("".join(parts)) - {UNDERSCORE})
    for part in parts:
        position = _fitted(words, part, wrong + "".join(c for c in hits if c not in part))
        before, _, pattern = pattern.partition(part)
        if isinstance(words, LikelySecrets) and positions and before == "'":
            is_ending = position.words.of_length(len(part)).gather(position.rows).is_in(_ENDINGS)
            position = (
                replace(position, rows=position.rows[is_ending]) if is_ending.any() else position
            )
        positions.append(position)
    return positions


def _closed_up(pattern: str) -> str:
    """`c _ a _ t` is one word, spaced out. In that style, a slash or a wider gap parts words."""
    spaced_out = all(len(token) == 1 for token in pattern.replace("/", " ").split())
    words = re.split(r"\s*/\s*|\s{2,}" if spaced_out else r"[\s/]+", pattern)
    return " ".join("".join(word.split()) for word in words if word)


def _fitted(words: WordList, pattern: str, wrong: str) -> Position:
    listed = words.of_length(len(pattern))
    position = Position(words, pattern, wrong, fitting_rows(listed, pattern, pattern + wrong))
    if len(position.rows):
        return position
    if isinstance(words, LikelySecrets):
        return _fitted(words.dictionary, pattern, wrong)
    fitting = f"fits {pattern}{{}}"
    if len(rows := fitting_rows(listed, pattern, pattern)):
        reason = f"Each word that {fitting} holds one of the wrong letters."
    elif len(rows := fitting_rows(listed, pattern, "")):
        reason = f"A hit shows every copy of its letter, but each word that {fitting} has more."
    elif len(listed):
        reason = f"No word of {words.name} has the letters of {pattern}."
    else:
        reason = f"{words.name} has no words of length {len(pattern)}."
    return replace(position, misfit=NoMatch(reason, replace(position, rows=rows).candidates()))


def fitting_rows(listed: pl.Series, pattern: str, guessed: str) -> Array:
    """The words that match the pattern, and have no guessed letter in a blank."""
    expression = pattern.replace(UNDERSCORE, f"[^{UNDERSCORE}{guessed}]")
    return np.flatnonzero(listed.str.contains(f"^{expression}$").to_numpy())


def masked(secret: str, guessed: Iterable[str]) -> str:
    known = set(guessed)
    return "".join(c if c in known or is_gap(c) else UNDERSCORE for c in secret)


def by_count(alphabet: str, counts: Array) -> list[tuple[str, int]]:
    """The letters whose count is not zero, commonest first and then by code point."""
    return [(alphabet[i], int(counts[i])) for i in np.argsort(-counts, kind="stable") if counts[i]]
