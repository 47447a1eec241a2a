"""Looking into secrets that may be phrases."""

import polars as pl

from gpu_hangman.core.secrets import GAPS


def has_phrases(names: pl.Series) -> bool:
    joined = names.str.join("").item() or ""
    return any(gap in joined for gap in GAPS)


def letter_counts(names: pl.Series) -> pl.Series:
    """A phrase's length leaves out its gaps."""
    letters = names.str.len_chars().cast(pl.Int64)
    if has_phrases(names):
        letters -= names.str.extract_many(list(GAPS)).list.len()
    return letters


def holds_any(names: pl.Series, unwanted: pl.Series) -> pl.Series:
    """bool: is each one unwanted, or a phrase that holds an unwanted word?"""
    found = names.is_in(unwanted.implode())
    if has_phrases(names):
        parts = names.str.replace_many(list(GAPS), [" "]).str.split(" ")
        found |= parts.list.eval(pl.element().is_in(unwanted.implode())).list.any()
    return found
