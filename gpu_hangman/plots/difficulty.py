"""The charts of `simulate` and `hardest`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.plots import COLOURS, canvas, percentages
from gpu_hangman.wording import counted

COMPARABLE = len(COLOURS)  # words in one chart of averages and distributions

HARDEST = "mean_mistakes"
_LONGEST_LABEL = 24
_SHAPES = "os^Dv<>P"


def plot_ranking(
    rows: pl.DataFrame,
    everyone: pl.DataFrame,
    of_each_length: pl.DataFrame,
    sort: str,
    per_length: bool,
    caption: str,
    path: Path,
) -> None:
    """The rows shown, with their intervals, beside all the words and the hardest of each length."""
    name = sort if sort.startswith("loss_") else HARDEST
    height = max(5, 1.4 + 0.19 * rows.height)
    with canvas(path, "Which hangman words are hardest?", caption, 11, height) as figure:
        left, right = figure.subplots(1, 2)
        _leaders(
            left, rows.to_dicts(), sort if sort.endswith("_mistakes") else name, sort, per_length
        )
        (_by_length if of_each_length.height > 1 else _spread)(
            right, everyone, of_each_length, name
        )


def plot_words(table: pl.DataFrame, curves: Mapping[str, Array], caption: str, path: Path) -> None:
    """A few words' distributions, beside the starts of their running averages if given."""
    title = (
        f"How hard {'are these words' if table.height > 1 else 'is this word'} to guess in hangman?"
    )
    with canvas(path, title, caption, 11, 5) as figure:
        panels = figure.subplots(1, 2 if curves else 1, squeeze=False)[0]
        if curves:
            _running_averages(panels[0], table.to_dicts(), curves)
        _distributions(panels[-1], table.to_dicts())


def plot_ranks(
    rows: pl.DataFrame, settings: list[tuple[str, str]], caption: str, path: Path
) -> None:
    """Each word's rank in each setting: a shape for each list, and a colour for each guesser."""
    lists, guessers = (list(dict.fromkeys(names)) for names in zip(*settings, strict=True))
    title, places = "The hangman words that stay hard, whoever guesses", np.arange(rows.height)
    with canvas(path, title, caption, 9, max(3, 1.6 + 0.3 * rows.height)) as figure:
        axes = figure.subplots()
        axes.hlines(places, rows["best_rank"], rows["worst_rank"], color="#e3e3e3", linewidth=14)
        for name, guesser in settings:
            which = guessers.index(guesser)
            axes.plot(
                rows[f"rank_{name}_{guesser}"],
                places + 0.5 * ((which + 0.5) / len(guessers) - 0.5),
                _SHAPES[lists.index(name) % len(_SHAPES)],
                color=COLOURS[which % len(COLOURS)],
                markersize=4.5,
                label=f"{guesser}, knowing {name}",
            )
        axes.set(xscale="log", xlabel="rank (1 is the hardest)", ylim=(rows.height - 0.4, -0.6))
        axes.set_yticks(places, rows["word"])
        axes.xaxis.set_major_formatter(lambda rank, _: f"{rank:,.0f}")
        axes.tick_params(axis="x", which="minor", labelbottom=False)
        axes.grid(axis="x")
        figure.legend(loc="outside lower center", ncols=len(lists), fontsize=9)


def _label(axis: Any, name: str) -> None:
    if name.startswith("loss_"):
        lives = int(name.removeprefix("loss_"))
        axis.set_label_text(f"games lost with {counted(lives, 'life', 'lives')}")
        percentages(axis)
    else:
        axis.set_label_text(name.replace("_", " "))


def _leaders(axes: Any, rows: list[dict[str, Any]], name: str, sort: str, per_length: bool) -> None:
    intervals = [row["interval"] if name == HARDEST else None for row in rows]
    for place, interval in enumerate(intervals):
        if interval:
            axes.plot(interval, [place, place], color=COLOURS[5], linewidth=3)
        if per_length and place and rows[place]["length"] != rows[place - 1]["length"]:
            axes.axhline(place - 0.5, color=COLOURS[7], linewidth=0.6)
    axes.plot([row[name] for row in rows], range(len(rows)), "o", color=COLOURS[0])
    labels = [row["word"] + f"  ({row['length']})" * per_length for row in rows]
    axes.set_yticks(range(len(rows)), labels)
    axes.set_ylim(len(rows) - 0.3, -0.7)
    what = "The hardest words" if sort == HARDEST else f"The first by {sort.replace('_', ' ')}"
    axes.set_title(
        what + " of each length" * per_length + ", with 95% intervals" * any(intervals), fontsize=11
    )
    _label(axes.xaxis, name)
    axes.grid()


def _by_length(axes: Any, table: pl.DataFrame, hardest: pl.DataFrame, name: str) -> None:
    value, most, words = pl.col(name), hardest[name], hardest["word"]
    spreads = table.group_by("length").agg(
        mean=value.mean(), low=value.quantile(0.1), high=value.quantile(0.9)
    )
    lengths, average, low, high = spreads.sort("length")
    axes.vlines(lengths, low, high, color="#c9e4f5", linewidth=8, label="middle 80% of words")
    axes.plot(lengths, average, "o-", color=COLOURS[0], markersize=4, label="average word")
    axes.plot(lengths, most, "^", color=COLOURS[1], markersize=5, label="hardest word")
    upright = {
        "rotation": 90,
        "ha": "center",
        "va": "bottom",
        "fontsize": 8 if len(words) < 26 else 6.5,
    }
    for length, height, word in zip(lengths, most, words, strict=True):
        short = word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"
        axes.annotate(short, (length, height), (0, 5), textcoords="offset points", **upright)
    axes.set_title("Difficulty by length", fontsize=11)
    axes.set(xlabel="letters", xlim=(lengths[0] - 1, lengths[-1] + 1))
    _label(axes.yaxis, name)
    room = [
        h / (1 - 0.019 * min(len(w), _LONGEST_LABEL) - 0.03)
        for h, w in zip(most, words, strict=True)
    ]
    axes.set_ylim(-0.02 * (max(room) or 1), max(room) or 1)
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.grid(axis="y")
    axes.figure.legend(loc="outside lower right", ncols=3, fontsize=9)


def _spread(axes: Any, table: pl.DataFrame, hardest: pl.DataFrame, name: str) -> None:
    """With one length there is nothing to compare it with, so show how its words differ."""
    values = table[name].to_numpy()
    low, high = (values.min(), values.max()) if table.height else (0, 1)
    margin = (high - low) / 40 or 0.02 * (high or 1)
    span = (low - margin, high + margin) if high > low else (low - 21 * margin, high + 21 * margin)
    axes.hist(values, bins=21, range=span, color=COLOURS[0], rwidth=0.85)
    for length, word in hardest["length", "word"].rows():
        axes.set_title(f"All words of {length} letters; the hardest is {word}", fontsize=11)
    axes.set_ylabel("words")
    axes.locator_params(axis="y", integer=True)
    _label(axes.xaxis, name)
    axes.grid(axis="y")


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
