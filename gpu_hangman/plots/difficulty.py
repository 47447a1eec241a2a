"""The charts of `simulate --plot`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.plots.canvas import COLOURS, canvas

COMPARABLE = len(COLOURS)  # words in one chart of averages and distributions

HARDEST = "mean_mistakes"


def plot_ranking(shown: pl.DataFrame, table: pl.DataFrame, title: str, path: Path) -> None:
    """The rows `shown`, with their intervals, beside the whole table by length."""
    with canvas(path, title, 11, 5) as figure:
        left, right = figure.subplots(1, 2)
        _hardest(left, shown.to_dicts())
        _by_length(right, table)


def plot_words(table: pl.DataFrame, curves: Mapping[str, Array], title: str, path: Path) -> None:
    """A few words' distributions, beside the starts of their running averages if given."""
    with canvas(path, title, 11, 5) as figure:
        panels = figure.subplots(1, 2 if curves else 1, squeeze=False)[0]
        if curves:
            _running_averages(panels[0], table.to_dicts(), curves)
        _distributions(panels[-1], table.to_dicts())


def _hardest(axes: Any, rows: list[dict[str, Any]]) -> None:
    intervals = [row["interval"] for row in rows]
    for place, interval in enumerate(intervals):
        if interval:
            axes.plot(interval, [place, place], color=COLOURS[5], linewidth=3)
    axes.plot([row[HARDEST] for row in rows], range(len(rows)), "o", color=COLOURS[0])
    axes.set_yticks(range(len(rows)), [row["word"] for row in rows])
    axes.invert_yaxis()
    axes.set_title("The hardest words" + (", with 95% intervals" if any(intervals) else ""))
    axes.set_xlabel("mean mistakes")
    axes.grid()


def _by_length(axes: Any, table: pl.DataFrame) -> None:
    mean = pl.col(HARDEST)
    lengths, average, low, high, hardest = (
        table.group_by("length")
        .agg(average=mean.mean(), low=mean.quantile(0.1), high=mean.quantile(0.9), most=mean.max())
        .sort("length")
    )
    axes.bar(lengths, high - low, bottom=low, color="#c9e4f5", label="middle 80% of words")
    axes.plot(lengths, average, "o-", color=COLOURS[0], markersize=4, label="average word")
    axes.plot(lengths, hardest, "^", color=COLOURS[1], markersize=5, label="hardest word")
    axes.set(title="Difficulty by length", xlabel="letters", ylabel="mean mistakes")
    axes.use_sticky_edges = False
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.grid(axis="y")
    axes.legend()


def _running_averages(axes: Any, rows: list[dict[str, Any]], curves: Mapping[str, Array]) -> None:
    for row, colour in zip(rows, COLOURS, strict=False):
        averages = curves[row["word"]]
        played = np.r_[1 : len(averages) + 1, row["games"]]
        label = f"{row['word']}: {row[HARDEST]:.2f}"
        style = {"color": colour, "marker": "o", "markevery": [-1], "label": label}
        axes.plot(played, np.r_[averages, row[HARDEST]], **style)
        axes.axhline(row[HARDEST], color=colour, linestyle=":", linewidth=1)
    axes.set(title="Running average", xlabel="games played", ylabel="mistakes")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    if rows[0]["games"] > 2000:
        axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda games, _: f"{games:,.0f}")
    axes.legend(title="final mean")
    axes.grid(axis="y")


def _distributions(axes: Any, rows: list[dict[str, Any]]) -> None:
    mistakes = np.arange(max(row["max_mistakes"] for row in rows) + 1)
    width = 0.8 / len(rows)
    for place, (row, colour) in enumerate(zip(rows, COLOURS, strict=False)):
        shares = 100 * np.array(row["histogram"][: len(mistakes)]) / sum(row["histogram"])
        label = f"{row['word']}: {row[HARDEST]:.2f}"
        axes.bar(mistakes - 0.4 + (place + 0.5) * width, shares, width, color=colour, label=label)
    axes.set(title="Distribution", xlabel="mistakes in a game", ylabel="% of games")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.legend(title="mean")
    axes.grid(axis="y")
