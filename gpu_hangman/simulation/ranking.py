"""The rows of a run that are shown to a person, and what must be said about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.language.lists import USUAL_LENGTHS, among
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.simulation.playoff import Contest, PlayOff
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.simulation.table import HARDEST, errors_of, is_average, is_clear, with_intervals
from gpu_hangman.words.spelling import letter_counts

TOP = 20
TOP_OF_EACH_LENGTH = 3


@dataclass(frozen=True)
class View:
    """The screen, the plot and the page all take their rows from one of these."""

    sort: str = HARDEST
    top: int | None = None
    per_length: bool = False
    offensive: OffensiveFilter = SHOW_ALL
    familiar: bool = False  # only familiar words of the usual lengths

    @property
    def places(self) -> int:
        return (TOP_OF_EACH_LENGTH if self.per_length else TOP) if self.top is None else self.top

    @property
    def figure(self) -> str:
        """What makes a word hard. By an order that is not one of difficulty, the mean does."""
        return self.sort if is_average(self.sort) else HARDEST

    def hardest_of_each_length(self, familiar: bool) -> "View":
        return replace(self, sort=self.figure, top=1, per_length=True, familiar=familiar)

    def admits(self, words: pl.Series, lengths: Array) -> Array:
        if not self.familiar:
            return np.ones(len(words), dtype=bool)
        is_usual = (USUAL_LENGTHS.start <= lengths) & (lengths < USUAL_LENGTHS.stop)
        admitted: Array = among(words, "familiar").to_numpy() & is_usual
        return admitted


def settle(
    play_off: PlayOff, views: Sequence[View], progress: Progress | None, games: int | None = None
) -> None:
    """Hold the play-off for the places of these views, which hide the same words."""
    names, contests = play_off.job.selection.names, []
    lengths = letter_counts(names).to_numpy()
    for view in views:
        slots = np.flatnonzero(view.admits(names, lengths))
        own = lengths[slots]
        parts = [slots[own == n] for n in np.unique(own)] if view.per_length else [slots]
        contests += [Contest(part, view.places) for part in parts]
    if contests:
        play_off.settle(
            contests, views[0].offensive.split(names).is_hidden.to_numpy(), games, progress
        )


class Ranking(NamedTuple):
    view: View
    rows: pl.DataFrame  # those shown, with `rank`, `tied` and `interval`
    hidden: int  # offensive words that would have been shown
    tied_shown: int  # rows that tie with a word that is not shown
    tied: int  # all the words in those ties


def ranking(table: pl.DataFrame, view: View) -> Ranking:
    """`table` is in the order of `view.sort`, but for a view of one word a length."""
    table = table.drop("histogram", strict=False)
    if view.per_length and view.places == 1 and is_average(view.sort):
        # One word stands for its length, so where loss rates tie it is the one with most mistakes.
        table = table.filter(view.admits(table["word"], table["length"].to_numpy()))
        keys = list(dict.fromkeys([view.sort, HARDEST]))
        table = table.sort(*keys, "word", descending=[True] * len(keys) + [False])
    table = table.with_columns(hidden=view.offensive.split(table["word"]).is_hidden)
    parts = table.partition_by("length") if view.per_length and table.height else [table]
    parts.sort(key=lambda part: part["length"][:1].to_list())
    rows, *counts = zip(*(_leaders(part, view) for part in parts), strict=True)
    return Ranking(view, with_intervals(pl.concat(rows)), *map(sum, counts))


def _leaders(table: pl.DataFrame, view: View) -> tuple[pl.DataFrame, int, int, int]:
    """The fields of a Ranking, from `rows` on."""
    top, kept = view.places, table.filter(~pl.col("hidden")).drop("hidden")
    hidden = int((table["hidden"] & ((~table["hidden"]).cum_sum() < top)).sum())
    by_word = view.sort == "word"
    values = -np.arange(kept.height) if by_word else kept[view.sort].fill_null(0).to_numpy()
    ranks, tied, rivals = places(values, errors_of(kept, view.sort), top)
    shown = int((ranks == ranks[-1]).sum()) if rivals else 0
    return kept.head(top).with_columns(rank=ranks, tied=tied), hidden, shown, shown + rivals


def places(values: Array, errors: Array, top: int) -> tuple[Array, Array, int]:
    """Of the first `top` of descending values: each one's rank, and whether it shares that.

    Neighbours share a rank unless the gap between them is clear. The number is of the later values
    that the last of these is not clear of.
    """
    if not (top := min(top, len(values))):
        return np.zeros(0, dtype=np.int64), np.zeros(0, dtype=bool), 0
    last = top - 1
    clear = is_clear(values[:last] - values[1:top], errors[:last], errors[1:top])
    rivals = int((~is_clear(values[last] - values[top:], errors[last], errors[top:])).sum())
    ranks = np.maximum.accumulate(np.r_[True, clear] * np.arange(1, top + 1))
    return ranks, np.r_[False, ~clear] | np.r_[~clear, rivals > 0], rivals
