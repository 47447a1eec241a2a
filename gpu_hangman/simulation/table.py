"""From histograms of mistakes to the ranked table."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.checks import one_of
from gpu_hangman.core.bits import Array

HARDEST = "mean_mistakes"
DEFAULT_LIVES = (6, 8, 13)

_STATISTICS = ("games", HARDEST, "std_mistakes", "min_mistakes", "max_mistakes")
_EXACT_DECIMALS = 12  # beyond these lies rounding noise, which would decide ties


def checked_sort(sort: str, lives: Sequence[int]) -> str:
    return one_of("--sort", sort, ["word", "length", *_statistic_names(lives)])


def _statistic_names(lives: Sequence[int]) -> list[str]:
    return [*_STATISTICS, *(f"loss_{n}" for n in lives)]


def ranking_order(words: pl.Series, histogram: Array, sort: str) -> Array:
    """The rows' numbers, greatest first, ties by word."""
    totals = pl.DataFrame({"word": words, sort: histogram @ np.arange(histogram.shape[1])})
    return totals.with_row_index().sort(sort, "word", descending=[True, False])["index"].to_numpy()


def build_table(
    words: pl.Series, histogram: Array, lives: Sequence[int], sort: str = HARDEST
) -> pl.DataFrame:
    """One row a word. A histogram of floats holds exact chances, and its `games` is null."""
    histogram = histogram if histogram.dtype.kind == "f" else histogram.astype(np.int64)
    table = pl.DataFrame({"word": words, "length": words.str.len_chars().cast(pl.Int64)})
    table = table.with_columns(_statistics(histogram, lives))
    if histogram.dtype.kind == "f":
        table = table.with_columns(games=pl.lit(None, dtype=pl.Int64))
        table = table.with_columns(pl.col(pl.Float64).round(_EXACT_DECIMALS))
    keys = list(dict.fromkeys([sort, "word"]))
    table = table.with_row_index().sort(keys, descending=[key != "word" for key in keys])
    lists = pl.Series("histogram", histogram.take(table["index"].to_numpy(), axis=0))
    return table.drop("index").with_columns(lists.arr.to_list())


def _statistics(histogram: Array, lives: Sequence[int]) -> pl.DataFrame:
    """Sums run in one fixed order, so a word's figures never depend on the other rows."""
    parts = []
    for at in range(0, max(len(histogram), 1), 4096):  # small enough to stay in the cache
        block = histogram[at : at + 4096]
        used = np.flatnonzero(np.einsum("wm->m", block)).max(initial=0) + 1
        counts = np.ascontiguousarray(block[:, :used].T)  # [mistakes, words]
        at_least = counts.copy()
        for mistakes in reversed(range(len(counts) - 1)):
            at_least[mistakes] += at_least[mistakes + 1]
        games, nothing = at_least[0], np.zeros(counts.shape[1])
        mean = sum(at_least[1:], nothing) / games
        squares = sum((count * (k - mean) ** 2 for k, count in enumerate(counts)), nothing)
        seen = counts != 0
        extremes = seen.argmax(axis=0), len(counts) - 1 - seen[::-1].argmax(axis=0)
        losses = (at_least[n] / games if n < len(counts) else nothing for n in lives)
        parts.append([games.copy(), mean, np.sqrt(squares / games), *extremes, *losses])
    columns = map(np.concatenate, zip(*parts, strict=True))
    return pl.DataFrame(dict(zip(_statistic_names(lives), columns, strict=True)))


def with_intervals(table: pl.DataFrame) -> pl.DataFrame:
    """The rows with a column `interval`. It is worked out row by row, so pass few."""
    intervals = [interval_95(row) for row in table.iter_rows(named=True)]
    return table.with_columns(pl.Series("interval", intervals, dtype=pl.List(pl.Float64)))


def interval_95(row: Mapping[str, Any]) -> tuple[float, float] | None:
    """The 95% interval of a row's mean, by Student's t. None if it is exact or of one game."""
    if (freedom := (row["games"] or 1) - 1) == 0:
        return None
    margin = _student_975(freedom) * row["std_mistakes"] / freedom**0.5
    return max(0.0, row[HARDEST] - margin), row[HARDEST] + margin


def _student_975(freedom: int) -> float:
    """The first four from tables; then Fisher's expansion, which is within 0.002."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / float(freedom) ** power for power, term in enumerate(terms))
