"""Sorting graded words into tiers, choosing some from each, and the lives that they need."""

import logging

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.language.forms import roots
from gpu_hangman.simulation.table import HARDEST
from gpu_hangman.words.reading import quote

log = logging.getLogger(__name__)

_CLEAR_GAP = 2  # standard errors of the difference between two words


def in_tiers(table: pl.DataFrame, tiers: int) -> pl.DataFrame:
    """Easiest first, in tiers of about equal size. Words that tie share a tier."""
    place = pl.col(HARDEST).rank("min").cast(pl.Int64) - 1
    spread = (
        place * (tiers - 1) // pl.max_horizontal(pl.len() - 1, 1)
    )  # if there are too few to fill them
    tier = place * tiers // pl.len() if table.height >= tiers else spread
    return table.sort(HARDEST, "word").with_columns(tier=tier + 1)


def sampled_tiers(table: pl.DataFrame, tiers: int, size: int, language: str | None) -> pl.DataFrame:
    """`size` words a tier, spread evenly over the part of it that is furthest from the others."""
    pool = _one_form_each(table, language).sort(HARDEST, "word")
    if pool.height < tiers * size:
        (name, *others) = table["category"].unique()
        where = "there are" if others or name is None else f"{quote(name)} has"
        raise InputError(
            f"--size {size:,} needs {tiers * size:,} words that are not forms of each other, and "
            f"{where} {pool.height:,}. Give a smaller --size, fewer --tiers or more secrets."
        )
    band = max(size, pool.height // (2 * tiers)) if tiers > 1 else pool.height
    starts = np.linspace(0, pool.height - band, tiers).astype(int)
    rows = starts[:, None] + (2 * np.arange(size) + 1) * band // (2 * size)
    chosen: pl.DataFrame = pool[rows.ravel()].with_columns(
        tier=np.arange(1, tiers + 1).repeat(size)
    )
    _check_gaps(chosen, size)
    return chosen


def fewest_lives(histogram: Array, win_rate: float) -> Array:
    """For each row: with which she wins that percentage. She wins on fewer mistakes than lives."""
    wins = histogram.cumsum(axis=1, dtype=np.float64)
    lives: Array = (100 * wins >= win_rate * wins[:, -1:]).argmax(axis=1) + 1
    return lives


def _one_form_each(table: pl.DataFrame, language: str | None) -> pl.DataFrame:
    """The shortest form of a word stays."""
    table = table.sort("length", "word")
    return table.filter(roots(table["word"], language).is_first_distinct())


def _check_gaps(chosen: pl.DataFrame, size: int) -> None:
    for first in range(size, chosen.height, size):
        below, above = chosen[first - 1 : first + 1].to_dicts()
        error = sum(row["std_mistakes"] ** 2 / row["games"] for row in (below, above)) ** 0.5
        if above[HARDEST] - below[HARDEST] <= _CLEAR_GAP * error:
            log.warning(
                "Tiers %d and %d have no clear gap between them. Give a smaller --size, "
                "fewer --tiers or more --games.",
                *(below["tier"], above["tier"]),
            )
