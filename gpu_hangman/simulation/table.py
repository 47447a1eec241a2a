"""From histograms of mistakes to the ranked table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.checks import one_of
from gpu_hangman.core.bits import Array
from gpu_hangman.simulation.significance import critical_t
from gpu_hangman.wording import option
from gpu_hangman.words.spelling import letter_counts

HARDEST = "mean_mistakes"

_STATISTICS = ("games", HARDEST, "std_mistakes", "min_mistakes", "max_mistakes")
_BLOCK = 8192  # rows: few enough to stay in the cache
_EXACT_DECIMALS = 12  # beyond these lies rounding noise, which would decide ties


def checked_sort(sort: str, lives: Sequence[int]) -> str:
    return one_of(option("sort"), sort, ["word", "length", *_statistic_names(lives)])


def _statistic_names(lives: Sequence[int]) -> list[str]:
    return [*_STATISTICS, *(f"loss_{n}" for n in lives)]


def build_table(
    words: pl.Series,
    histogram: Array,
    lives: Sequence[int],
    sort: str = HARDEST,
    by_word: Array | None = None,
    with_histogram: bool = True,
) -> pl.DataFrame:
    """One row a word. A histogram of floats holds exact chances, and its `games` is null.

    `by_word` is the rows' order by word, if that is known already.
    """
    order = ranking_order(words, histogram, lives, sort, by_word)
    rows = histogram.take(order, axis=0)
    table = figures(words.gather(order), rows, lives)
    if not with_histogram:
        return table
    counts = pl.Series(
        "histogram", rows.ravel() if _is_exact(rows) else rows.ravel().astype(np.int64)
    )
    return table.with_columns(counts.reshape((-1, rows.shape[1])).arr.to_list())


def figures(words: pl.Series, histogram: Array, lives: Sequence[int]) -> pl.DataFrame:
    """Every column but the histogram, in the order given."""
    table = pl.DataFrame({"word": words, "length": letter_counts(words)})
    table = table.hstack(_statistics(histogram, lives))
    if _is_exact(histogram):
        table = table.with_columns(games=pl.lit(None, dtype=pl.Int64))
        table = table.with_columns(pl.col(pl.Float64).round(_EXACT_DECIMALS))
    return table


def ranking_order(
    words: pl.Series,
    histogram: Array,
    lives: Sequence[int],
    sort: str,
    by_word: Array | None = None,
) -> Array:
    """The rows' numbers, greatest first, ties by word."""
    by_word = words.arg_sort().to_numpy() if by_word is None else by_word
    if sort == "word":
        return by_word
    if sort == HARDEST and not _is_exact(histogram):  # the usual case needs no other figure
        keys = _means(histogram)
    else:
        keys = figures(words, histogram, lives)[sort].fill_null(0).to_numpy()
    # Few values are distinct, and small whole numbers get a radix sort.
    values = pl.Series(keys).unique().sort().to_numpy()
    places = (len(values) - values.searchsorted(keys)).astype(np.min_scalar_type(len(values)))
    order: Array = by_word[places[by_word].argsort(kind="stable")]
    return order


def _means(histogram: Array) -> Array:
    means = np.empty(len(histogram))
    factors = np.vander(np.arange(histogram.shape[1], dtype=np.float64), 2)
    for at in range(0, len(histogram), _BLOCK // 8):
        totals, games = (histogram[at : at + _BLOCK // 8] @ factors).T
        means[at : at + _BLOCK // 8] = totals / games
    return means


def _is_exact(histogram: Array) -> bool:
    return bool(histogram.dtype.kind == "f")


def _statistics(histogram: Array, lives: Sequence[int]) -> pl.DataFrame:
    whole = ("games", "min_mistakes", "max_mistakes")
    columns = {
        name: np.zeros(len(histogram), dtype=np.int64 if name in whole else np.float64)
        for name in _statistic_names(lives)
    }
    for at in range(0, len(histogram), _BLOCK):
        found = _block_statistics(histogram[at : at + _BLOCK], lives)
        for column, values in zip(columns.values(), found, strict=True):
            column[at : at + _BLOCK] = values
    return pl.DataFrame(columns)


def _block_statistics(block: Array, lives: Sequence[int]) -> list[Array | int]:
    """Sums run in one fixed order, so a word's figures never depend on the other rows."""
    counts = np.ascontiguousarray(block.T)  # [mistakes, words]
    counts = counts[: np.flatnonzero(counts.any(axis=1)).max(initial=0) + 1]
    at_least = counts.copy()
    for mistakes in reversed(range(len(counts) - 1)):
        at_least[mistakes] += at_least[mistakes + 1]
    games = at_least[0].astype(np.float64)
    total, squares, term = np.zeros((3, len(block)))
    for tail in at_least[1:]:
        total += tail
    mean = total / games
    fewest, unseen = np.zeros(len(block), dtype=np.uint8), np.ones(len(block), dtype=bool)
    for mistakes, count in enumerate(counts):
        np.square(np.subtract(mistakes, mean, out=term), out=term)
        squares += np.multiply(term, count, out=term)
        unseen &= count == 0
        fewest += unseen
    most = (at_least[1:] != 0).sum(axis=0, dtype=np.uint8)
    losses = (at_least[n] / games if n < len(counts) else 0 for n in lives)
    return [games, mean, np.sqrt(squares / games), fewest, most, *losses]


def with_intervals(table: pl.DataFrame) -> pl.DataFrame:
    """The rows with a column `interval`. It is worked out row by row, so pass few."""
    intervals = [interval_95(row) for row in table.iter_rows(named=True)]
    return table.with_columns(pl.Series("interval", intervals, dtype=pl.List(pl.Float64)))


def interval_95(row: Mapping[str, Any]) -> tuple[float, float] | None:
    """The 95% interval of a row's mean, by Student's t. None if it is exact or of one game."""
    if (freedom := (row["games"] or 1) - 1) == 0:
        return None
    margin = critical_t(freedom) * row["std_mistakes"] / freedom**0.5
    return max(0.0, row[HARDEST] - margin), row[HARDEST] + margin
