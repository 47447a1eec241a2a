"""Questions about a file as a whole, answered from a sample."""

import numpy as np
import polars as pl

from gpu_hangman.words.limits import LONGEST_LINE
from gpu_hangman.words.shapes.thresholds import (
    IN_ORDER,
    MOST,
    NEARLY_ALL,
    SAMPLE_HEAD,
    SAMPLE_SPREAD,
)
from gpu_hangman.words.spelling import WORD

NUMBER = r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?%?"

_QUOTED = r"""^\s*["'“‘](.*)["'”’],?\s*$"""


def sample_of(texts: pl.Series) -> pl.Series:
    if (rest := len(texts) - SAMPLE_HEAD) > SAMPLE_SPREAD:
        spread = SAMPLE_HEAD + np.arange(SAMPLE_SPREAD) * rest // SAMPLE_SPREAD
        texts = texts.gather(np.r_[:SAMPLE_HEAD, spread])
    return texts.str.head(LONGEST_LINE)


def share(texts: pl.Series, pattern: str) -> float:
    return int(texts.str.contains(pattern).sum()) / max(len(texts), 1)


def holds_numbers(sample: pl.Series) -> bool:
    return share(sample.filter(sample != ""), rf"^{NUMBER}$") > MOST


def unquoted(texts: pl.Series) -> pl.Series:
    """Take the quotes off, if most have them."""
    return texts.str.replace(_QUOTED, "${1}") if share(sample_of(texts), _QUOTED) > MOST else texts


def stands_out(first: str, others: pl.Series) -> bool:
    """Is `first` capitalised in a way that no word below it is, as a heading would be?"""
    words = others.filter(others.str.contains(WORD))
    if len(words) < 2 or not first[:1].isupper():
        return False
    return not words.str.contains(r"^\p{Lu}\P{Ll}*$" if first.isupper() else r"^\p{Lu}\p{Ll}").any()


def in_order(texts: pl.Series) -> bool:
    """Too many words in alphabetical order for that to be chance."""
    lower = texts.str.to_lowercase()
    rises = (lower.head(-1) < lower.tail(-1)).sum()
    return len(lower) >= IN_ORDER and rises >= NEARLY_ALL * (len(lower) - 1)
