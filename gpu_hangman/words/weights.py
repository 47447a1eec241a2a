"""One whole-number weight for each word, from the list's own entries or from a mapping."""

from collections.abc import Mapping
from numbers import Integral, Rational

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.core.vocabulary import MAX_TOTAL_WEIGHT
from gpu_hangman.wording import counted
from gpu_hangman.words.numbers import whole_numbers
from gpu_hangman.words.reading import Reading, Shape, Unreadable, quote
from gpu_hangman.words.spelling import Spelling, text_series

ZERO_SHARE = 1000  # a zero counts as the smallest other weight divided by this

_ROWS = (Shape.WORKBOOK, Shape.PARQUET, Shape.FRAME)
_ITEMS = (Shape.JSON, Shape.NDJSON, Shape.SOURCE, Shape.MAPPING)
_TYPED = (Shape.PARQUET, Shape.FRAME, *_ITEMS)  # their numbers are stored as numbers


def column_weights(entries: pl.DataFrame, shape: Shape) -> Array:
    """For the distinct words of clean entries, sorted. An entry whose place is null is a key."""
    entries = entries.sort("place", maintain_order=True)  # so that the first fault is named

    def name_of(n: int) -> str:
        place, text = entries["place"][n], quote(entries["text"][n])
        unit = "row" if shape in _ROWS else "item" if shape in _ITEMS else "line"
        return f"the key {text}" if place is None else f"{unit} {place:,} ({text})"

    numbers = whole_numbers(entries["weight"], name_of, typed=shape in _TYPED)
    return added_up(entries["word"], numbers)


def mapped_weights(words: pl.Series, mapping: Mapping[str, object], spelling: Spelling) -> Array:
    """For distinct, sorted words. Keys are spelled as the words are, and spare ones are ignored."""
    if not all(isinstance(key, str) for key in mapping):
        raise Unreadable("the keys of `weights` must be words.")
    keys = text_series(list(mapping))
    weights = text_series([as_written(value) for value in mapping.values()])
    given = pl.DataFrame({"key": keys, "word": spelling.of_entries(keys), "weight": weights})
    given = given.filter(pl.col("word").is_in(words.implode()))
    if len(missing := words.filter(~words.is_in(given["word"].implode()))):
        raise Unreadable(
            f"`weights` lacks {counted(len(missing), 'word')} of it, such as the key "
            f"{quote(missing[0])}. Give every word a number from 0 up."
        )
    numbers = whole_numbers(
        given["weight"], lambda n: f"the key {quote(given['key'][n])}", typed=True
    )
    return added_up(given["word"], numbers)


def as_written(value: object) -> str:
    """A Python value as it would stand in a file."""
    if isinstance(value, Rational) and not isinstance(value, Integral):
        return str(float(value))
    return "" if value is None else str(value)


def added_up(words: pl.Series, weights: Array) -> Array:
    """The total of each distinct word, in the order of code points."""
    ranks = words.rank("dense").to_numpy() - 1
    totals = np.zeros(ranks.max() + 1, dtype=weights.dtype)
    np.add.at(totals, ranks, weights)
    return totals


def playable(weights: Array, reading: Reading) -> Array:
    """int64 from 1, within the limit on the total, and in the same proportions if they fit it."""
    weights = weights.astype(object)
    is_zero = weights == 0
    if is_zero.all():
        raise Unreadable("every weight is zero. Give some word a weight above it.")
    if is_zero.any():
        weights = np.where(is_zero, weights[~is_zero].min(), weights * ZERO_SHARE)
    if weights.sum() > MAX_TOTAL_WEIGHT:
        weights = weights // np.gcd.reduce(weights)
    if (total := weights.sum()) > MAX_TOTAL_WEIGHT:
        room = MAX_TOTAL_WEIGHT - len(weights)  # for those that are raised to 1
        weights = np.maximum(weights * room // total, 1)
        reading.notes.append(
            "The weights are too large or too finely divided to be kept exactly, so they were "
            f"scaled to a total of about {MAX_TOTAL_WEIGHT:.1e} and rounded."
        )
    return weights.astype(np.int64)
