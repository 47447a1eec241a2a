"""A cleaned word list, and its encoding as one board per word length."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import polars as pl

from gpu_hangman.core.bits import MAX_LENGTH, Array
from gpu_hangman.core.board import Board, Vocabulary
from gpu_hangman.errors import InputError
from gpu_hangman.words.clean import encode, origins, real_spellings
from gpu_hangman.words.reading import Reading, quote
from gpu_hangman.words.spelling import LETTER, Spelling, text_series

Lengths = int | str | Iterable[int] | None  # 4, "4", "4-6", "4,7-9", range(4, 7); None is all


class WordList:
    """Distinct words, grouped by length and sorted by code point. Make one with `load_words`."""

    def __init__(
        self,
        words: pl.Series,
        name: str,
        spelling: Spelling | None = None,
        reading: Reading | None = None,
        weights: Array | None = None,
        entries: pl.DataFrame | None = None,
    ) -> None:
        """`weights` has a whole number from 1 for each word, and the words are then distinct.

        `entries` are what its words were made from.
        """
        self.name = name
        self.spelling = spelling or Spelling()
        self.reading = reading or Reading(name)
        self.options = self.reading.options
        words = words.rename("word")
        if not (words.head(-1) < words.tail(-1)).all():  # most lists arrive sorted and distinct
            weights = None if weights is None else weights[words.arg_sort().to_numpy()]
            words = words.unique().sort()
        self._sorted = words
        table = words.to_frame().with_row_index("place").with_columns(length=words.str.len_chars())
        self._entries = table.select("word", written="word") if entries is None else entries
        groups = {group["length"][0]: group for group in table.partition_by("length")}
        self._places = {n: groups[n]["place"].to_numpy() for n in sorted(groups)}
        self._words = {n: groups[n]["word"] for n in sorted(groups)}
        self.alphabet, letters = encode(self._words, name)
        self.weights = weights = _in_lowest_terms(weights)  # in the order of iteration
        by_length = None if weights is None else {n: weights[at] for n, at in self._places.items()}
        self.vocabulary = Vocabulary(self.alphabet, letters, by_length)

    def __len__(self) -> int:
        return len(self._sorted)

    def __iter__(self) -> Iterator[str]:
        """Every word, sorted by code point."""
        return iter(self._sorted.to_list())

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.row(self.normalise(word)) is not None

    def __repr__(self) -> str:
        return f"<WordList {self.name}: {len(self):,} words, {len(self.alphabet)} letters>"

    @property
    def lengths(self) -> list[int]:
        return list(self._words)

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the words in UTF-8, each ended by a newline, by length then code point."""
        text = pl.concat(self._words.values()).str.join("\n").item()
        return hashlib.sha256(f"{text}\n".encode()).hexdigest()

    @cached_property
    def weights_digest(self) -> str | None:
        """SHA-256 of the weights as little-endian int64, in the same order. None if all equal."""
        if (weights := self.vocabulary.weights) is None:
            return None
        return hashlib.sha256(np.concatenate([*weights.values()], dtype="<i8").data).hexdigest()

    def entries(self) -> pl.DataFrame:
        """In the file's order: each `word`, how it was `written`, and its `category` or null.

        A word has a row for each category that it is in.
        """
        return origins(self._entries)

    def spellings(self) -> pl.DataFrame:
        return real_spellings(self._entries, self.spelling)

    def sorted_words(self) -> pl.Series:
        return self._sorted

    def places(self, length: int) -> Array:
        """Where the words of one length stand among all the words, sorted by code point."""
        return self._places[length]

    def of_length(self, length: int) -> pl.Series:
        """The words of one length, in the order of the board's rows. Empty if there are none."""
        return self._words[length] if length in self._words else self._sorted.clear()

    def board(self, length: int) -> Board:
        return self.vocabulary.board(length)

    def row(self, word: str) -> int | None:
        """A normalised word's row on the board of its length."""
        group = self.of_length(len(word))
        row = int(group.search_sorted(word)) if word.isprintable() else len(group)
        return row if row < len(group) and group[row] == word else None

    def normalise(self, text: str) -> str:
        """Spell typed text as the list's entries were spelled. Non-letters are left in place."""
        return self.spelling.of_text(text)

    def typed_letters(self, typed: str) -> str:
        """The distinct characters of some guesses, without the commas or spaces between them.

        An accent joins the letter before it. A letter of the list never does: two Bengali vowel
        signs in a row are two guesses, though Unicode would compose them into a third.
        """
        spaced = "".join(f" {c}" if c in self.alphabet else c for c in typed.replace(",", " "))
        apart = " ".join(unicodedata.normalize("NFC", spaced))  # so Σ is not final
        return "".join(dict.fromkeys(map(self.normalise, apart.split())))

    def is_letter(self, character: str) -> bool:
        return len(character) == 1 and (character.isalpha() or character in self.alphabet)

    def with_word(self, word: str) -> "WordList":
        """A new list that also holds `word`, spelled as the others are, with the least weight."""
        spelled, refusal = self.normalise(word), f"Cannot add {quote(word)}:"
        if (signs := text_series([spelled]).str.replace_all(LETTER, "").item()) or not spelled:
            fault = f"{signs[0]!r} is not one" if signs else "it has none"
            raise InputError(f"{refusal} a word is letters only, and {fault}.")
        if (length := len(spelled)) > MAX_LENGTH:
            raise InputError(f"{refusal} it has {length} letters, and the limit is {MAX_LENGTH}.")
        if word in self:
            return self
        words, weights = pl.concat([self._sorted, text_series([spelled])]), self.weights
        weights = None if weights is None else np.append(weights, weights.min())
        return WordList(words, self.name, self.spelling, self.reading, weights)

    def subset(self, keep: Array, name: str) -> "WordList":
        """A new list of some of the words. `keep` is a bool for each, in the order of iteration."""
        words, weights = self._sorted.filter(pl.Series(keep)), self.weights
        weights = None if weights is None else weights[keep]
        entries = self._entries.filter(pl.col("word").is_in(words.implode()))
        return WordList(words, name, self.spelling, self.reading, weights, entries)

    def select_lengths(self, wanted: Lengths) -> list[int]:
        """The lengths among `wanted` that have words. It is an error if none has."""
        if wanted is None:
            return self.lengths
        asked = parse_lengths(wanted)
        if found := [length for length in self.lengths if length in asked]:
            return found
        raise InputError(
            f"{self.name} has no words of length {_spans(asked)}. "
            f"Its lengths are {_spans(self.lengths)}."
        )


def parse_lengths(wanted: int | str | Iterable[int]) -> list[int]:
    given = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    lengths: set[int] = set()
    for part in ",".join(map(str, given)).split(","):
        span = re.fullmatch(r"\s*(\d{1,3})\s*(?:-\s*(\d{1,3})\s*)?", part)
        if not span or not 0 < int(span[1]) <= int(span[2] or span[1]):
            remedy = f"Give one from 1 to {MAX_LENGTH}, or a range such as 4-6."
            raise InputError(f"{wanted!r} is not a word length. {remedy}")
        lengths.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(lengths)


def _spans(numbers: list[int]) -> str:
    """[2, 3, 4, 7] as "2-4, 7"."""
    firsts = [n for n in numbers if n - 1 not in numbers]
    lasts = [n for n in numbers if n + 1 not in numbers]
    return ", ".join(f"{a}" if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))


def _in_lowest_terms(weights: Array | None) -> Array | None:
    """So that weights in the same proportions give the same games, and equal ones none at all."""
    if weights is None or weights.min() == weights.max():
        return None
    return np.asarray(weights // np.gcd.reduce(weights), dtype=np.int64)
