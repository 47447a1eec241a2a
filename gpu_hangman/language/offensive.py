"""Leaving offensive words out of what is shown or offered.

A filter is applied to results, and to the secrets that the product chooses by itself. It never
changes what a guesser knows or a setter may hold, so no figure depends on it.
"""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from gpu_hangman.language.forms import forms_of, is_ordinary
from gpu_hangman.language.lists import bundled_words, is_english, language_of
from gpu_hangman.wording import counted, option
from gpu_hangman.words.bundled import bundled_path
from gpu_hangman.words.clean import real_spellings
from gpu_hangman.words.spelling import GAP, Spelling, words_in
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)


class Filtered(NamedTuple):
    kept: pl.Series
    hidden: pl.Series
    is_hidden: pl.Series  # bool, for each word that was given


@dataclass(frozen=True, eq=False)
class OffensiveFilter:
    offensive: pl.Series
    language: str | None = None  # if the list holds base forms, whose inflections are hidden too
    lacking: str | None = None  # if there is no list to go by, a sentence that says so
    spared: tuple[str, ...] = ()

    @classmethod
    def for_list(
        cls, words: WordList, show: bool = False, secrets: pl.DataFrame | None = None
    ) -> "OffensiveFilter":
        """By its language. To judge a second list, give that list's `origins` as `secrets`."""
        if show or (language := language_of(words)) is None:
            return cls.for_words(words.spellings()["spelled"], show)
        spelling = words.spelling
        if (offensive := spelling.real.of_phrases(bundled_words("offensive", language))).is_empty():
            return _without_list(f"there is no list of them in {language}")
        # simplemma takes German `Vögel`, birds, for a form of an obscene verb.
        labels = bundled_path("harmless").with_suffix(".tsv").read_text("utf-8")
        harmless = tuple(re.findall(f"(?m)^{language}\t(.+)", labels))
        real = cls(offensive, None if language == "en" else language, spared=harmless)
        if spelling == spelling.real:
            return real
        spellings = words.spellings() if secrets is None else real_spellings(secrets, spelling)
        return real._joined(spelling, spellings, language)

    def _joined(
        self, spelling: Spelling, spellings: pl.DataFrame, language: str
    ) -> "OffensiveFilter":
        """For a list that has joined letters. A word is hidden if any real spelling of it is.

        But it stays if its first spelling is a harmless word, as `año` is beside `ano`.
        """
        is_hidden = self.split(spellings["spelled"]).is_hidden
        offensive = [spelling.of_phrases(self.offensive), spellings["word"].filter(is_hidden)]
        joined = replace(self, offensive=pl.concat(offensive))
        first = spellings.filter(spellings["word"].is_first_distinct() & ~is_hidden)
        alike = first.filter(joined.split(first["word"]).is_hidden)
        return joined.but_for(alike["word"].filter(is_ordinary(alike["spelled"], language)))

    @classmethod
    def for_words(cls, words: pl.Series, show: bool = False) -> "OffensiveFilter":
        """In another language, the words of the English list may be harmless ones."""
        if show:
            return SHOW_ALL
        if is_english(words):
            return cls(bundled_words("offensive"))
        return _without_list(f"the list's language is not known; give {option('language')}")

    def but_for(self, typed: Iterable[str]) -> "OffensiveFilter":
        """The user's own words need no hiding."""
        return replace(self, spared=(*self.spared, *typed))

    def split(self, given: pl.Series | list[str]) -> Filtered:
        """A phrase is hidden if any of its words would be."""
        words, offensive = pl.Series("word", given, dtype=pl.String), self.offensive
        if self.lacking:
            log.info("%s", self.lacking)
        if self.language:
            parts = words_in(words).explode().drop_nulls()
            offensive = pl.concat([offensive, forms_of(offensive, parts, self.language)])
        is_hidden = holds_any(words, offensive.filter(~offensive.is_in(self.spared)))
        return Filtered(words.filter(~is_hidden), words.filter(is_hidden), is_hidden)


SHOW_ALL: OffensiveFilter = OffensiveFilter(pl.Series(dtype=pl.String))


def holds_any(names: pl.Series, unwanted: pl.Series) -> pl.Series:
    """bool: is each one unwanted, or a phrase that holds an unwanted word?"""
    found = names.is_in(unwanted.implode())
    if names.str.contains(GAP).any():
        found |= words_in(names).list.eval(pl.element().is_in(unwanted.implode())).list.any()
    return found


def _without_list(cause: str) -> OffensiveFilter:
    return replace(SHOW_ALL, lacking=f"No offensive words were filtered, as {cause}.")


def left_out(count: int) -> str:
    return (
        f"Left out {counted(count, 'offensive word')}; {option('show_offensive', True)} shows all."
    )


def in_title(count: int) -> str:
    """To end a chart's title."""
    return f"; {counted(count, 'offensive word')} left out" if count else ""
