"""The charts of `simulate --plot`."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.plots.canvas import COLOURS, canvas
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.replay import running_average
from gpu_hangman.simulation.table import HARDEST, interval_95

_HARDEST_SHOWN = 20
_TRACED_GAMES = 20_000  # the curve is flat by then, and goes straight on to the final mean


def plot_simulation(table: pl.DataFrame, job: Job, named: bool, path: str | Path) -> None:
    """`job` is the one whose games the named words' rows hold."""
    how = "exact" if job.exact else f"seed {job.rules.seed}"
    title = f"{Path(job.words.name).name}: {job.rules.strategy} strategy, {how}"
    table = table.sort(HARDEST, "word", descending=[True, False])
    with canvas(path, title, 11, 5) as figure:
        if not named or table.height > len(COLOURS):
            left, right = figure.subplots(1, 2)
            _hardest(left, table.head(_HARDEST_SHOWN).to_dicts())
            _by_length(right, table)
        elif job.exact:
            _distributions(figure.subplots(), table.to_dicts())
        else:
            left, right = figure.subplots(1, 2)
            _running_averages(left, table.to_dicts(), job)
            _distributions(right, table.to_dicts())


def _hardest(axes: Any, rows: list[dict[str, Any]]) -> None:
    intervals = [interval_95(row) for row in rows]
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


def _running_averages(axes: Any, rows: list[dict[str, Any]], job: Job) -> None:
    games = range(job.first_game, job.first_game + min(job.games, _TRACED_GAMES))
    for row, colour in zip(rows, COLOURS, strict=False):
        averages = running_average(job.words, row["word"], job.rules, games)
        played = np.r_[1 : len(games) + 1, job.games]
        label = f"{row['word']}: {row[HARDEST]:.2f}"
        style = {"color": colour, "marker": "o", "markevery": [-1], "label": label}
        axes.plot(played, np.r_[averages, row[HARDEST]], **style)
        axes.axhline(row[HARDEST], color=colour, linestyle=":", linewidth=1)
    axes.set(title="Running average", xlabel="games played", ylabel="mistakes")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    if job.games > 2000:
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
