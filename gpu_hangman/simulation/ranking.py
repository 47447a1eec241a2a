"""The rows of a table that are shown to a person, and what must be said about them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from gpu_hangman.language.lists import USUAL_LENGTHS, among
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.simulation.significance import LEVEL, two_sided_p
from gpu_hangman.simulation.table import HARDEST, with_intervals

TOP = 20
TOP_OF_EACH_LENGTH = 3


@dataclass(frozen=True)
class View:
    """The screen, the plot and the page all take their rows from one of these."""

    sort: str = HARDEST
    top: int | None = None
    per_length: bool = False
    offensive: OffensiveFilter = SHOW_ALL


@dataclass(frozen=True, eq=False)
class Ranking:
    view: View
    everyone: pl.LazyFrame  # the table, less the words left out
    rows: pl.DataFrame  # those shown, with `rank` and `interval`
    hidden: int  # offensive words that would have been shown
    tied_shown: int  # rows that tie with a word that is not shown
    tied: int  # all the words in those ties


def ranking(table: pl.DataFrame, view: View) -> Ranking:
    """`table` is in the order of `view.sort` already."""
    top = (TOP_OF_EACH_LENGTH if view.per_length else TOP) if view.top is None else view.top
    top, by = min(top, table.height), "length" if view.per_length else None

    def within(values: pl.Expr) -> pl.Expr:
        return values.over(by) if by else values

    offensive = view.offensive.split(table["word"]).is_hidden
    marked = table.drop("histogram", strict=False).with_columns(offensive=offensive)
    marked = marked.with_columns(rank=within((~pl.col("offensive")).cum_sum()))
    hidden = marked.filter(pl.col("offensive"), pl.col("rank") < top).height
    everyone = marked.lazy().filter(~pl.col("offensive")).drop("offensive")  # lazy: it is large
    rows = everyone.filter(pl.col("rank") <= top).collect()

    key = [by, view.sort] if by and by != view.sort else [view.sort]
    next_ones = everyone.filter(pl.col("rank") == top + 1).select(key).collect()
    tied_shown = rows.join(next_ones, on=key, how="semi")
    ties = everyone.select(key).join(tied_shown.lazy(), on=key, how="semi")
    tied = ties.collect().height if tied_shown.height else 0
    rows = rows.sort(by, maintain_order=True) if by else rows
    return Ranking(view, everyone, with_intervals(rows), hidden, tied_shown.height, tied)


def hardest_familiar(table: pl.DataFrame, sort: str) -> pl.DataFrame:
    """One row for each usual length. By an order that is not one of difficulty, the mean counts."""
    rows = table.drop("histogram", strict=False).filter(among(table["word"], "familiar"))
    rows = rows.filter(pl.col("length").is_in(list(USUAL_LENGTHS)))
    keys = (
        [HARDEST, "word"]
        if sort in ("word", "length", "games", HARDEST)
        else [sort, HARDEST, "word"]
    )
    rows = rows.sort(keys, descending=[key != "word" for key in keys])
    return with_intervals(rows.unique("length", keep="first").sort("length"))


def is_clear(first: Mapping[str, Any], second: Mapping[str, Any], sort: str) -> bool | None:
    """Is the gap between two sampled rows more than luck? None for a figure with no known error."""
    games = min(first["games"], second["games"])
    if games < 2 or not (sort == HARDEST or sort.startswith("loss_")):
        return None

    def variance(row: Mapping[str, Any]) -> float:
        spread = row["std_mistakes"] ** 2 if sort == HARDEST else row[sort] * (1 - row[sort])
        return float(spread / (row["games"] - 1))

    gap, error = first[sort] - second[sort], (variance(first) + variance(second)) ** 0.5
    return bool(gap > 0 and (error == 0 or two_sided_p(gap / error, games - 1) < LEVEL))
