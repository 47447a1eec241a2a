"""The charts that compare guessers, and back ends."""

from itertools import cycle
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.plots import COLOURS, canvas, percentages
from gpu_hangman.wording import counted

_FEW_SECRETS = 10  # a length with fewer is left out, if others have more


def plot_comparison(table: pl.DataFrame, lives: int, caption: str, path: Path) -> None:
    win = f"win_{lives}"
    games_won = f"games won with {counted(lives, 'life', 'lives')}"
    with canvas(
        path, "Which hangman guesser wins most?", caption, 12, max(4.6, 1.5 + 0.3 * table.height)
    ) as figure:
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
    caption = f"CPU: {cpu}. GPU: {first['gpu'] or 'none'}"
    rates = [rate for column in _SERIES for rate in table[column].drop_nulls()]
    left, right = min(rates) / 5, max(rates) * 100
    with canvas(
        path, "Games of hangman a second", caption, 8, 1 + 0.6 * len(groups) + 0.55 * table.height
    ) as figure:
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
