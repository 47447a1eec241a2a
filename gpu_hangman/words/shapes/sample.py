"""Questions about a file as a whole, answered from a sample.

The sample is spread over all of the file, since lists are usually sorted.
"""

import numpy as np
import polars as pl

from gpu_hangman.words.spelling import WORD

NUMBER = r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?%?"

_QUOTED = r"""^\s*["'“‘](.*)["'”’],?\s*$"""
_TITLE = 30  # lines
_LONGEST = 10_000  # characters of a line
_HEAD = 100
_SPREAD = 1009  # a prime, so as not to fall in step with a file that repeats a pattern


def sample_of(entries: pl.Series) -> pl.Series:
    rest = len(entries) - _HEAD
    if rest > _SPREAD:
        entries = entries.gather(np.r_[:_HEAD, _HEAD + np.arange(_SPREAD) * rest // _SPREAD])
    return entries.str.head(_LONGEST)


def share(entries: pl.Series, pattern: str) -> float:
    return int(entries.str.contains(pattern).sum()) / max(len(entries), 1)


def title_length(lines: pl.Series, in_shape: pl.Series) -> int:
    """How many lines above the first one in some shape are a title, and not a list of their own."""
    length = int(in_shape.arg_max() or 0)
    is_list = length > 1 and share(lines.head(length), WORD) > 0.5
    return 0 if is_list or length > _TITLE else length


def unquoted(entries: pl.Series) -> pl.Series:
    """Take the quotes off, if most entries have them."""
    is_quoted = share(sample_of(entries), _QUOTED) > 0.6
    return entries.str.replace(_QUOTED, "${1}") if is_quoted else entries


def stands_out(first: str, others: pl.Series) -> bool:
    """Is `first` capitalised in a way that no word below it is, as a heading would be?"""
    words = others.filter(others.str.contains(WORD))
    if len(words) < 2 or not first[:1].isupper():
        return False
    return not words.str.contains(r"^\p{Lu}\P{Ll}*$" if first.isupper() else r"^\p{Lu}\p{Ll}").any()


def in_order(entries: pl.Series) -> bool:
    """Too many words in alphabetical order for that to be chance."""
    lower = entries.str.to_lowercase()
    return len(lower) >= 8 and (lower.head(-1) < lower.tail(-1)).sum() >= 0.95 * (len(lower) - 1)
