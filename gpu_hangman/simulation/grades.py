"""From a run's histograms to graded entries, their tiers, and the pack that a game loads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.language.english import language_of
from gpu_hangman.language.forms import roots
from gpu_hangman.simulation.choice import as_played
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.table import HARDEST, figures
from gpu_hangman.simulation.tiers import fewest_lives, in_tiers, sampled_tiers
from gpu_hangman.words.bundled import KNOWN
from gpu_hangman.words.phrases import GAP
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
        raise InputError("--by-category needs secrets in categories, such as --secrets themes.")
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
