"""The chart of `compare --plot`."""

from itertools import cycle
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.plots.canvas import COLOURS, canvas, percentages
from gpu_hangman.wording import counted

_FEW_SECRETS = 10  # a length with fewer is left out, if others have more


def plot_comparison(table: pl.DataFrame, lives: int, title: str, path: Path) -> None:
    win = f"win_{lives}"
    games_won = f"games won with {counted(lives, 'life', 'lives')}"
    with canvas(path, title, 12, max(4.6, 1.5 + 0.3 * table.height)) as figure:
        overall, wins, mistakes = figure.subplots(1, 3)
        for (place, row), colour in zip(enumerate(table.to_dicts()), cycle(COLOURS), strict=False):
            span = row[f"{win}_low"], row[f"{win}_high"]
            overall.plot(span, [place, place], color=colour, linewidth=3, alpha=0.5)
            overall.plot(row[win], place, "o", color=colour)
            above = {"xytext": (0, 7), "textcoords": "offset points", "ha": "center"}
            overall.annotate(f"{row[win]:.1%}", (row[win], place), **above)
            lengths = pl.DataFrame(row["by_length"])
            enough = lengths.filter(pl.col("secrets") >= _FEW_SECRETS)
            for axes, name in (wins, win), (mistakes, "mean_mistakes"):
                _by_length(axes, enough if enough.height else lengths, name, colour)
        overall.set_yticks(range(table.height), [Path(name).name for name in table["strategy"]])
        overall.set(title="All secrets, with 95% intervals", ylim=(table.height - 0.5, -0.7))
        overall.set_xlabel(games_won)
        overall.margins(x=0.15)
        overall.grid(axis="x")
        wins.set(title="Wins by length", ylabel=games_won)
        mistakes.set(title="Mistakes by length", ylabel="mean mistakes")
        percentages(overall.xaxis)
        percentages(wins.yaxis)


def _by_length(axes: Any, lengths: pl.DataFrame, name: str, colour: str) -> None:
    low, high = (lengths[f"{name}_{end}"].cast(pl.Float64) for end in ("low", "high"))
    axes.vlines(lengths["length"], low.to_numpy(), high.to_numpy(), color=colour, alpha=0.4)
    axes.plot(lengths["length"], lengths[name], "o-", color=colour, markersize=3)
    axes.set_xlabel("letters")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.grid(axis="y", visible=True)
