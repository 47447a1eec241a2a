"""Charts, through Matplotlib (the `plot` extra), and what they share: checks, style and saving."""

import importlib.util
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gpu_hangman.errors import HangmanError
from gpu_hangman.files import check_writable, written_whole
from gpu_hangman.wording import option

_LETTERS_AN_INCH = 14  # of a caption

# The Okabe-Ito colours, which colour-blind readers can tell apart.
COLOURS: tuple[str, ...] = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    "#56b4e9",
    "#333333",
    "#999999",
)

_STYLE: Any = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": "#e5e5e5",
    "legend.frameon": False,
    "text.parse_math": False,  # a $ in a file's name is just a $
}


def check_plot(path: str | Path | None) -> None:
    if path is None:
        return
    check_writable(Path(path), (".png", ".svg"))
    if not importlib.util.find_spec("matplotlib"):
        raise HangmanError(
            f'{option("plot")} needs Matplotlib. In a clone: pip install -e ".[plot]"'
        )


def percentages(axis: Any) -> None:
    """Label an axis of shares. Room beyond 100% gets no label."""
    axis.set_major_formatter(
        lambda share, _: f"{100 * share:.4g}%" if 0 <= share < 1.000001 else ""
    )


@contextmanager
def canvas(
    path: str | Path, title: str, caption: str, width: float, height: float
) -> Iterator[Any]:
    """A figure that is saved when the block ends. It needs no screen.

    The title says in plain words what is shown, and the caption how to repeat it.
    """
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE):
        figure = Figure(figsize=(width, height + 0.4), dpi=120, layout="constrained")
        left: Any = {"x": 0.01, "horizontalalignment": "left"}
        figure.suptitle(title, fontweight="bold", fontsize=14, **left)
        lines = textwrap.fill(caption, int(_LETTERS_AN_INCH * width))
        figure.supxlabel(lines, fontsize=9, color="#555555", **left)
        yield figure.subfigures()
        with written_whole(Path(path)) as scratch:
            figure.savefig(scratch, format=Path(path).suffix[1:].lower())
