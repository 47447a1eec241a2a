"""From a run's histograms to graded entries, their tiers, and the pack that a game loads."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.language.forms import roots
from gpu_hangman.language.lists import language_of
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.selection import as_played
from gpu_hangman.simulation.table import HARDEST, figures
from gpu_hangman.wording import option
from gpu_hangman.words.bundled import KNOWN
from gpu_hangman.words.reading import quote
from gpu_hangman.words.spelling import GAP
from gpu_hangman.words.word_list import WordList

NO_CATEGORY = "words"  # a pack's key for entries that have none


class Tiering(NamedTuple):
    tiers: int
    size: int | None  # of each
    by_category: bool
    win_rate: float  # a percentage


@dataclass(frozen=True, eq=False)
class Grades:
    table: pl.DataFrame  # a row for each secret; if by category, for each category that it is in
    tiers: pl.DataFrame  # `category` if by category, `tier`, `words`, and its `lives` as a whole
    origins: pl.DataFrame  # each `word` in each of its categories, and how it is `written` there
    tiering: Tiering

    def pack(self) -> dict[str, dict[str, list[str]]]:
        """Category, tier, and the entries as written, easiest first. A tier may be empty."""
        entries = self.table
        if not self.tiering.by_category:
            entries = entries.select("word", "tier").join(
                self.origins, "word", maintain_order="left"
            )
        numbers = range(1, self.tiering.tiers + 1)
        categories = self.origins["category"].fill_null(NO_CATEGORY).unique(maintain_order=True)
        pack: dict[str, dict[str, list[str]]] = {
            c: {str(n): [] for n in numbers} for c in categories
        }
        for category, tier, written in entries.select("category", "tier", "written").rows():
            pack[category or NO_CATEGORY][str(tier)].append(written)
        return {category: tiers for category, tiers in pack.items() if any(tiers.values())}

    def pack_json(self) -> bytes:
        return json.dumps(self.pack(), ensure_ascii=False, indent=1).encode() + b"\n"


def graded(
    job: Job, histogram: Array, origins: pl.DataFrame, lives: Sequence[int], tiering: Tiering
) -> Grades:
    """`origins` is as `WordList.entries` gives it. A secret that it lacks is written as it is."""
    # She knows `café` if it is played as `cafe`, and her list has that.
    listed = as_played(job.words, job.selection.names).is_in(job.words.sorted_words().implode())
    table = figures(job.selection.names, histogram, lives).with_row_index("slot")
    table = table.with_columns(listed=listed, lives=fewest_lives(histogram, tiering.win_rate))
    origins = origins.join(table.select("word"), "word", "right", maintain_order="left_right")
    origins = origins.with_columns(pl.col("written").fill_null(pl.col("word")))
    if tiering.by_category and not origins["category"].count():
        raise InputError(
            f"{option('by_category')} needs secrets in categories. Put a heading such as "
            f'"Animals:" above each group, or give {option("secrets", "themes")}.'
        )
    entries = origins if tiering.by_category else origins.unique("word", keep="first")
    entries = entries.join(table, "word", maintain_order="left")
    groups = entries.partition_by("category") if tiering.by_category else [entries]
    table = pl.concat(_tiered(group, tiering, job.words) for group in groups)

    keys = ["category", "tier"] if tiering.by_category else ["tier"]
    tiers = table.group_by(keys, maintain_order=True).agg("slot", words=pl.len())
    # Every word has had as many games, so a tier's are those of a word drawn from it at random.
    pooled = np.stack([histogram[slots].sum(axis=0) for slots in tiers["slot"].to_list()])
    tiers = tiers.drop("slot").with_columns(lives=fewest_lives(pooled, tiering.win_rate))
    first = "word", "tier", HARDEST, *(f"loss_{n}" for n in lives), "length", "listed", "games"
    table = table.select(*first, "std_mistakes", "written", "category", "lives")
    return Grades(table, tiers, origins, tiering)


def _tiered(table: pl.DataFrame, tiering: Tiering, words: WordList) -> pl.DataFrame:
    if tiering.size is None:
        return in_tiers(table, tiering.tiers)
    language = language_of(words)
    if words.name == KNOWN:
        # `shoelace` is too rare in print to be on that list, and would pass for a very hard word.
        fair = table.filter(pl.col("listed") | pl.col("word").str.contains(GAP))
        if roots(fair["word"], language).n_unique() >= tiering.tiers * tiering.size:
            table = fair
    return sampled_tiers(table, tiering.tiers, tiering.size, language)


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
            f"{option('size', size)} needs {tiers * size:,} words that are not forms of each "
            "other, and "
            f"{where} {pool.height:,}. Give a smaller {option('size')}, fewer {option('tiers')} or "
            "more secrets."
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
                f"Tiers %d and %d have no clear gap between them. Give a smaller {option('size')}, "
                f"fewer {option('tiers')} or more {option('games')}.",
                *(below["tier"], above["tier"]),
            )
