"""From histograms of mistakes to the ranked table, and how far its figures can be trusted."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np
import polars as pl

from gpu_hangman.checks import one_of
from gpu_hangman.core.bits import Array
from gpu_hangman.wording import option
from gpu_hangman.words.spelling import letter_counts

HARDEST = "mean_mistakes"

_STATISTICS = ("games", HARDEST, "std_mistakes", "min_mistakes", "max_mistakes")
_CLEAR = 3  # standard errors. A ranking has many gaps, so one of two would often be luck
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


def is_average(figure: str) -> bool:
    """Is it a mean over a word's games, and so has a standard error?"""
    return figure == HARDEST or figure.startswith("loss_")


def unit_of(figure: str) -> float:
    """What is as much to this average as one mistake is to the mean."""
    return 1.0 if figure == HARDEST else 0.25


def standard_error(variance: Array, games: Array, unit: float = 1.0) -> Array:
    """Of an average over so many games, with this variance among them.

    A few games that happen to agree do not show that all would. So the sum of squares is given
    that of two unseen games, each two mistakes from the mean.
    """
    unseen = 2 * (2 * unit) ** 2
    errors: Array = np.sqrt((games * variance + unseen) / (games * np.maximum(games - 1, 1)))
    return errors


def errors_of(table: pl.DataFrame, figure: str) -> Array:
    """Zero for a figure that is exact, of one game, or no average."""
    if not is_average(figure):
        return np.zeros(table.height)
    games, value = table["games"].fill_null(1).cast(pl.Float64).to_numpy(), table[figure]
    variance = table["std_mistakes"] ** 2 if figure == HARDEST else value * (1 - value)
    return np.where(games > 1, standard_error(variance.to_numpy(), games, unit_of(figure)), 0)


def is_clear(gaps: Array, errors: Array, other_errors: Array) -> Array:
    """bool: is each gap between two figures more than luck explains?"""
    clear: Array = gaps > _CLEAR * np.hypot(errors, other_errors)
    return clear


def with_intervals(table: pl.DataFrame) -> pl.DataFrame:
    """The rows with `interval`, the mean's 95% interval. It is null where there is no error.

    Its ends are rounded outwards to the two decimals that are shown.
    """
    freedom = np.maximum(table["games"].fill_null(1).to_numpy() - 1, 1)
    # Student's t, to first order. SciPy would take half as long to load as the main job to play.
    margins = (1.96 + 2.4 / freedom) * errors_of(table, HARDEST)
    intervals = [
        [max(0, floor(100 * (mean - margin))) / 100, ceil(100 * (mean + margin)) / 100]
        if margin
        else None
        for mean, margin in zip(table[HARDEST], margins.tolist(), strict=True)
    ]
    return table.with_columns(pl.Series("interval", intervals, dtype=pl.List(pl.Float64)))
