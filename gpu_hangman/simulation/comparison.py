"""Several strategies' games against the same secrets, as one table.

The secrets are taken as a sample of those that might have been set. So the unit is the secret and
not the game, and two strategies are told apart by their differences on each secret.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.simulation.significance import LEVEL, critical_t, two_sided_p
from gpu_hangman.simulation.table import HARDEST


def comparison(played: Mapping[str, pl.DataFrame], lives: Sequence[int]) -> pl.DataFrame:
    """`played` has each strategy's figures for the same secrets, in the same order.

    The best is the one that wins most with the first of `lives`, and then errs least.
    """
    rows = [
        {"strategy": name, **_summary(table, lives), "by_length": _by_length(table, lives)}
        for name, table in played.items()
    ]
    best = min(rows, key=lambda row: (-row[f"win_{lives[0]}"], row[HARDEST]))["strategy"]
    for row in rows:
        row["best"] = row["strategy"] == best
        for figure, column in ("wins", f"loss_{lives[0]}"), ("mistakes", HARDEST):
            differences = (played[row["strategy"]][column] - played[best][column]).to_numpy()
            # The best was picked after the fact, so every pair counts as a comparison (Bonferroni).
            pairs = max(len(rows) * (len(rows) - 1) // 2, 1)
            row[f"{figure}_p"] = p = min(1.0, _paired_p(differences) * pairs)
            row[f"{figure}_differ"] = p < LEVEL
    return pl.DataFrame(rows).select(pl.exclude("by_length"), "by_length")


def _by_length(table: pl.DataFrame, lives: Sequence[int]) -> list[dict[str, Any]]:
    parts = table.sort("length").partition_by("length", maintain_order=True)
    return [{"length": part["length"][0], **_summary(part, lives)} for part in parts]


def _summary(table: pl.DataFrame, lives: Sequence[int]) -> dict[str, Any]:
    games = int(table["games"].sum())
    figures = {HARDEST: _mean_interval(table[HARDEST].to_numpy())}
    figures |= {f"win_{n}": _rate_interval(1 - table[f"loss_{n}"].to_numpy(), games) for n in lives}
    summary: dict[str, Any] = {"secrets": table.height, "games": games}
    for name, values in figures.items():
        summary |= zip((name, f"{name}_low", f"{name}_high"), values, strict=True)
    return summary


def _mean_interval(values: Array) -> tuple[float, float | None, float | None]:
    mean = float(values.mean())
    if len(values) < 2:
        return mean, None, None
    margin = critical_t(len(values) - 1) * float(values.std(ddof=1)) / len(values) ** 0.5
    return mean, max(0.0, mean - margin), mean + margin


def _rate_interval(rates: Array, games: int) -> tuple[float, float, float]:
    """Wilson's, for the number of independent games that would be as precise."""
    rate, variance, count = float(rates.mean()), float(rates.var()), float(len(rates))
    if variance > 0:
        count = min(count * rate * (1 - rate) / variance, games)
    z2 = critical_t(10**9) ** 2 / count
    middle = (rate + z2 / 2) / (1 + z2)
    margin = (z2 * rate * (1 - rate) + z2**2 / 4) ** 0.5 / (1 + z2)
    return rate, min(max(0.0, middle - margin), rate), max(min(1.0, middle + margin), rate)


def _paired_p(differences: Array) -> float:
    """Student's, but never below the chance that the secrets which differ all lean one way."""
    differing = np.count_nonzero(differences)
    if differing < 2:
        return 1.0
    error = float(differences.std(ddof=1)) / len(differences) ** 0.5
    student = two_sided_p(float(differences.mean()) / error, len(differences) - 1) if error else 0.0
    return max(student, 0.5 ** int(differing - 1))
