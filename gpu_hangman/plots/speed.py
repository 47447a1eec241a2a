"""The benchmark's chart."""

from pathlib import Path

import polars as pl

from gpu_hangman.plots.canvas import COLOURS, canvas


def plot_speed(table: pl.DataFrame, path: str | Path) -> None:
    groups = table.partition_by("games_per_word")
    first = table.row(0, named=True)
    machine = f"{first['cpu']}, {first['cores']} cores, {first['gpu'] or 'no GPU'}"
    rates = table["games_per_second"].drop_nulls().to_list()
    left, right = min(rates) / 5, max(rates) * 20
    with canvas(path, f"Games a second on {machine}", 8, 0.8 + 2 * len(groups)) as figure:
        panels = figure.subplots(len(groups), squeeze=False, sharex=True)[:, 0]
        for axes, group in zip(panels, groups, strict=True):
            labels = []
            for place, row in enumerate(group.iter_rows(named=True)):
                many = (row["threads"] or 1) > 1
                labels.append(row["backend"] + (f", {row['threads']} threads" if many else ""))
                if rate := row["games_per_second"]:
                    axes.barh(place, rate, color=COLOURS[0])
                text = f" {rate:,.0f}" if rate else " not measured"
                axes.text(rate or left, place, text, verticalalignment="center")
            axes.set_title(f"{first['strategy']}, {group['games_per_word'][0]:,} games a word")
            axes.set_yticks(range(len(labels)), labels)
            axes.set(xscale="log", xlim=(left, right), ylim=(len(labels) - 0.4, -0.6))
            axes.xaxis.set_major_formatter(lambda rate, _: _short(rate))
            axes.minorticks_off()
            axes.grid(axis="x")


def _short(number: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:g}"
