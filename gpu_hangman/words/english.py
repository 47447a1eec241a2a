"""The bundled English lists as filters: which words are familiar, and which are offensive."""

from functools import cache

import polars as pl

from gpu_hangman.words.bundled import bundled_path
from gpu_hangman.words.word_list import WordList

USUAL_LENGTHS = range(4, 11)


@cache
def bundled_words(name: str) -> pl.Series:
    return pl.Series("word", bundled_path(name).read_text("ascii").split())


def among(words: pl.Series, name: str) -> pl.Series:
    """bool: is each word in that bundled list?"""
    return words.is_in(bundled_words(name).implode())


def without_offensive(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(~among(table["word"], "offensive"))


def is_english(words: WordList) -> bool:
    """It holds most familiar words, as a dictionary does, or most of its words are familiar."""
    shared = among(words.sorted_words(), "familiar").sum()
    return 2 * shared > min(len(words), len(bundled_words("familiar")))
