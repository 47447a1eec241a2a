"""The bundled lists, as things to look words up in, and whether a list is English."""

from functools import cache

import polars as pl

from gpu_hangman.words.bundled import bundled_path
from gpu_hangman.words.word_list import WordList

USUAL_LENGTHS = range(4, 11)


@cache
def bundled_words(name: str) -> pl.Series:
    return pl.Series("word", bundled_path(name).read_text("utf-8").splitlines())


def among(words: pl.Series, name: str) -> pl.Series:
    """bool: is each word in that bundled list?"""
    return words.is_in(bundled_words(name).implode())


def has_familiar_words(words: pl.Series) -> bool:
    """It holds most familiar words, as a dictionary does, or most of its words are familiar."""
    return 2 * among(words, "familiar").sum() > min(len(words), len(bundled_words("familiar")))


def is_english(words: pl.Series) -> bool:
    """A list of rare English words has few familiar ones, so the largest list has a say too."""
    if has_familiar_words(words):
        return True
    return 2 * (among(words, "scowl") | among(words, "offensive")).sum() > len(words)


def language_of(words: WordList) -> str | None:
    """The one that it was loaded with, or else English if its words are."""
    return words.options.language or ("en" if is_english(words.sorted_words()) else None)
