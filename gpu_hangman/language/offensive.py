"""Leaving offensive words out of what is shown or offered.

A filter is applied to results, and to the secrets that the product chooses by itself. It never
changes what a guesser knows or a setter may hold, so no figure depends on it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from gpu_hangman.language.english import bundled_words, is_english
from gpu_hangman.wording import counted
from gpu_hangman.words.phrases import holds_any
from gpu_hangman.words.word_list import WordList


class Filtered(NamedTuple):
    kept: pl.Series
    hidden: pl.Series
    is_hidden: pl.Series  # bool, for each word that was given


@dataclass(frozen=True, eq=False)
class OffensiveFilter:
    offensive: pl.Series

    @classmethod
    def for_list(cls, words: WordList, show: bool = False) -> "OffensiveFilter":
        """By the language that its weights were asked for in, or else by its words."""
        if words.options.language is None or show:
            return cls.for_words(words.sorted_words(), show)
        return cls(bundled_words("offensive")) if words.options.language == "en" else SHOW_ALL

    @classmethod
    def for_words(cls, words: pl.Series, show: bool = False) -> "OffensiveFilter":
        """The bundled list is English. In another language, its words may be harmless ones."""
        return SHOW_ALL if show or not is_english(words) else cls(bundled_words("offensive"))

    def but_for(self, typed: Iterable[str]) -> "OffensiveFilter":
        """The user's own words need no hiding."""
        return OffensiveFilter(self.offensive.filter(~self.offensive.is_in(list(typed))))

    def split(self, given: pl.Series | list[str]) -> Filtered:
        """A phrase is hidden if any of its words would be."""
        words = pl.Series("word", given, dtype=pl.String)
        is_hidden = holds_any(words, self.offensive)
        return Filtered(words.filter(~is_hidden), words.filter(is_hidden), is_hidden)


SHOW_ALL = OffensiveFilter(pl.Series(dtype=pl.String))


def left_out(count: int) -> str:
    return f"Left out {counted(count, 'offensive word')}; --show-offensive shows all."


def in_title(count: int) -> str:
    """To end a chart's title."""
    return f"; {counted(count, 'offensive word')} left out" if count else ""
