"""The charts of `optimal`, `equilibrium` and `worst-case`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.minimax.bounds import LOSS, MEANINGS, NO_WORDS, UNDECIDED, WIN
from gpu_hangman.plots import COLOURS, canvas, percentages
from gpu_hangman.wording import counted

_WORDS_SHOWN = 20


def plot_optimal(table: pl.DataFrame, lives: int | None, caption: str, path: Path) -> None:
    with canvas(path, "How well can hangman be played?", caption, 11, 4.8) as figure:
        left, right = figure.subplots(1, 2)
        lengths, open_ones = table["length"], table.filter(~pl.col("proved"))
        left.plot(
            lengths, table["greedy"], "s--", color=COLOURS[1], markersize=4, label="greedy guesser"
        )
        left.plot(
            lengths,
            table["upper"],
            "o-",
            color=COLOURS[0],
            markersize=4,
            label="best guesser found",
        )
        if open_ones.height:
            span = open_ones["length"], open_ones["lower"], open_ones["upper"]
            left.vlines(
                *span, color=COLOURS[5], linewidth=5, zorder=1, label="not proved: between these"
            )
        left.set_title("The least that can be lost")
        left.legend()
        saved = table["greedy"] - table["upper"]
        bars = right.bar(lengths, saved, color=COLOURS[0], width=0.6)
        right.bar_label(bars, table["first_letter"].to_list(), padding=2)
        right.set_title("The saving on greedy play, and the best first letter")
        right.set_ylim(0, 1.12 * (saved.to_numpy().max() or 1))
        for axes in left, right:
            _label_loss(axes.yaxis, lives)
            axes.set(xlabel="letters", xlim=(lengths[0] - 1, lengths[-1] + 1))
            axes.locator_params(axis="x", integer=True, min_n_ticks=1)
            axes.grid(axis="y")


def plot_equilibrium(
    setter: Mapping[str, float],
    history: Sequence[tuple[float, float, float]],
    lives: int | None,
    caption: str,
    path: Path,
) -> None:
    """`setter` is likeliest first. `history` has the seconds and both bounds as they closed in."""
    shown = list(setter.items())[:_WORDS_SHOWN]
    with canvas(path, "Which words should a hangman setter choose?", caption, 11, 5) as figure:
        left, right = figure.subplots(1, 2)
        left.barh(range(len(shown)), [chance for _, chance in shown], color=COLOURS[0], height=0.6)
        left.set_yticks(range(len(shown)), [word for word, _ in shown])
        left.set_title(f"The setter's likeliest {len(shown)} of {len(setter):,} words")
        left.set(xlabel="chance to be set", ylim=(max(len(shown), 8) - 0.4, -0.6))
        percentages(left.xaxis)
        left.grid(axis="x")
        seconds, lower, upper = np.array(history).T
        style = {"drawstyle": "steps-post", "marker": "o", "markevery": [-1]}
        right.plot(seconds, upper, color=COLOURS[1], label=f"upper bound: {upper[-1]:.4f}", **style)
        right.plot(seconds, lower, color=COLOURS[0], label=f"lower bound: {lower[-1]:.4f}", **style)
        right.set(title="The game's value", xlabel="seconds")
        _label_loss(right.yaxis, lives)
        right.legend()
        right.grid(axis="y")


def _label_loss(axis: Any, lives: int | None) -> None:
    if lives is None:
        axis.set_label_text("mean mistakes")
    else:
        axis.set_label_text(f"chance to lose with {counted(lives, 'life', 'lives')}")
        percentages(axis)


_FILLS = {WIN: "#b5dcf5", LOSS: "#f2a97a", NO_WORDS: "#f3f3f3", UNDECIDED: "#f7eea0"}


def plot_worst_case(grid: Mapping[int, str], caption: str, path: Path) -> None:
    """`grid` has each length's marks for 1, 2, ... lives."""
    from matplotlib.patches import Patch

    lives = range(1, len(grid[min(grid)]) + 1)
    title = "How many lives beat a hangman setter who cheats?"
    with canvas(
        path, title, caption, max(7, 1 + 0.36 * len(lives)), 1.7 + 0.24 * len(grid)
    ) as figure:
        axes = figure.subplots()
        for row, marks in enumerate(grid.values()):
            fills = [_FILLS[mark] for mark in marks]
            axes.bar(lives, 1, 1, row - 0.5, color=fills, edgecolor="white")
            for count, mark in zip(lives, marks, strict=True):
                axes.text(count, row, mark, ha="center", va="center", fontsize=8)
        axes.set(xticks=lives, xlabel="lives", ylabel="word length")
        axes.set_yticks(range(len(grid)), list(map(str, grid)))
        axes.set(xlim=(0.5, len(lives) + 0.5), ylim=(len(grid) - 0.5, -0.5))
        axes.tick_params(length=0, labeltop=True)
        axes.spines[:].set_visible(False)
        key = [Patch(color=_FILLS[mark], label=f"{mark} {text}") for mark, text in MEANINGS.items()]
        figure.legend(handles=key, loc="outside lower center", ncols=len(key))
