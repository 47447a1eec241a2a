"""The benchmark's chart."""

from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.plots.canvas import COLOURS, canvas
from gpu_hangman.wording import counted

_SERIES = {
    "games_per_second": "the whole list",
    "short_games_per_second": "words of up to four letters",
    "kernel_games_per_second": "the kernels alone, on enough games",
}
_BAR = 0.3  # of the distance between two back ends


def plot_speed(table: pl.DataFrame, path: str | Path) -> None:
    groups = table.partition_by("games_per_word")
    first = table.row(0, named=True)
    cpu = f"{first['cpu']}, {counted(first['cores'], 'core')}"
    title = f"Games a second\nCPU: {cpu}\nGPU: {first['gpu'] or 'none'}"
    rates = [rate for column in _SERIES for rate in table[column].drop_nulls()]
    left, right = min(rates) / 5, max(rates) * 100
    with canvas(path, title, 8, 1.4 + 0.6 * len(groups) + 0.55 * table.height) as figure:
        panels = figure.subplots(len(groups), squeeze=False, sharex=True)[:, 0]
        bars: dict[str, Any] = {}
        for axes, group in zip(panels, groups, strict=True):
            labels = []
            for place, row in enumerate(group.iter_rows(named=True)):
                many = (row["threads"] or 1) > 1
                labels.append(row["backend"] + (f", {row['threads']} threads" if many else ""))
                bars |= _draw_row(axes, place, row, left)
            games = counted(group["games_per_word"][0], "game")
            axes.set_title(f"{Path(first['strategy']).name}, {games} a word")
            axes.set_yticks(range(len(labels)), labels)
            axes.set(xscale="log", xlim=(left, right), ylim=(len(labels) - 0.4, -0.6))
            axes.xaxis.set_major_formatter(lambda rate, _: _short(rate))
            axes.minorticks_off()
            axes.grid(axis="x")
        figure.legend(bars.values(), bars, loc="outside lower center", ncols=len(bars))


def _draw_row(axes: Any, place: int, row: dict[str, Any], left: float) -> dict[str, Any]:
    """Returns the bars, by their names in the legend."""
    if row["not_measured"]:
        axes.text(left, place, " not measured", verticalalignment="center")
    measured = [(c, colour) for c, colour in zip(_SERIES, COLOURS, strict=False) if row[c]]
    bars = {}
    for number, (column, colour) in enumerate(measured):
        at, rate = place + _BAR * (number - (len(measured) - 1) / 2), row[column]
        bars[_SERIES[column]] = axes.barh(at, rate, _BAR, color=colour)
        overhead = row.get(column.replace("games_per_second", "overhead_share")) or 0
        label = f" {rate:,.0f}" + ", mostly overhead" * (overhead > 0.5)
        axes.text(rate, at, label, verticalalignment="center", fontsize="small")
    return bars


def _short(number: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:g}"
