"""The chart of `worst-case --plot`."""

from collections.abc import Mapping
from pathlib import Path

from gpu_hangman.minimax.grid import LOSS, MEANINGS, NO_WORDS, UNDECIDED, WIN
from gpu_hangman.plots.canvas import canvas

_FILLS = {WIN: "#b5dcf5", LOSS: "#f2a97a", NO_WORDS: "#f3f3f3", UNDECIDED: "#f7eea0"}


def plot_worst_case(grid: Mapping[int, str], title: str, path: Path) -> None:
    """`grid` has each length's marks for 1, 2, ... lives."""
    from matplotlib.patches import Patch

    lives = range(1, len(grid[min(grid)]) + 1)
    with canvas(path, title, max(7, 1 + 0.36 * len(lives)), 1.7 + 0.24 * len(grid)) as figure:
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
