"""Several strategies' games against the same secrets, as one table.

The secrets are taken as a sample of those that might have been set. So the unit is the secret and
not the game, and two strategies are told apart by their differences on each secret.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
import scipy  # its submodules, which are slow to load, do so on first use

from gpu_hangman.core.bits import Array
from gpu_hangman.simulation.table import HARDEST

LEVEL = 0.05

# Added to a sum of squares, as for one secret unlike those seen. A few secrets that happen to
# agree then do not pass for proof that all would.
_UNSEEN = 1.0


def comparison(played: Mapping[str, pl.DataFrame], lives: Sequence[int], most: int) -> pl.DataFrame:
    """`played` has each strategy's figures for the same secrets, in the same order.

    The best is the one that wins most with the first of `lives`, and then errs least. No game
    can cost more than `most` mistakes.
    """
    rows = [
        {
            "strategy": name,
            **_summary(table, lives, most),
            "by_length": _by_length(table, lives, most),
        }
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


def _by_length(table: pl.DataFrame, lives: Sequence[int], most: int) -> list[dict[str, Any]]:
    parts = table.sort("length").partition_by("length", maintain_order=True)
    return [{"length": part["length"][0], **_summary(part, lives, most)} for part in parts]


def _summary(table: pl.DataFrame, lives: Sequence[int], most: int) -> dict[str, Any]:
    games = int(table["games"].sum())
    figures = {HARDEST: mean_interval(table[HARDEST].to_numpy(), most)}
    figures |= {f"win_{n}": rate_interval(1 - table[f"loss_{n}"].to_numpy(), games) for n in lives}
    summary: dict[str, Any] = {"secrets": table.height, "games": games}
    for name, values in figures.items():
        summary |= zip((name, f"{name}_low", f"{name}_high"), values, strict=True)
    return summary


def mean_interval(mistakes: Array, most: int) -> tuple[float, float | None, float | None]:
    """The mean of each secret's mistakes, and its 95% interval, which ends at `most` or below.

    A few secrets cost far more than the rest. A small sample that lacks them has both a low mean
    and a low variance, so Student's interval ends too soon. The upper end is therefore that of a
    score interval, in which the variance grows with the mean (quasi-Poisson).
    """
    mean, count = float(mistakes.mean()), len(mistakes)
    if count < 2:
        return mean, None, None
    squares = count * float(mistakes.var())
    dispersion = (squares + _UNSEEN) / ((count - 1) * mean + _UNSEEN)  # variance for each mistake
    scale = float(scipy.special.stdtrit(count - 1, 1 - LEVEL / 2)) ** 2 * dispersion / count
    low = mean - (scale * mean) ** 0.5
    high = mean + scale / 2 + (scale * mean + scale**2 / 4) ** 0.5
    return mean, max(0.0, low), min(high, float(most))


def rate_interval(rates: Array, games: int) -> tuple[float, float, float]:
    """The mean of each secret's win rate, and its 95% interval.

    It is Wilson's, for the number of independent games that would be as precise. Without the
    continuity correction, it covers as little as 85% where a sample holds one loss or none.
    """
    rate, count = float(rates.mean()), len(rates)
    # 1 if each secret is always won or always lost, and less if luck decides.
    dispersion = (count * float(rates.var()) + _UNSEEN) / (count * rate * (1 - rate) + _UNSEEN)
    trials = min(count / dispersion, games)
    low, _ = _wilson(max(rate - 0.5 / trials, 0.0), trials)
    _, high = _wilson(min(rate + 0.5 / trials, 1.0), trials)
    return rate, min(low, rate), max(high, rate)


def _wilson(rate: float, trials: float) -> tuple[float, float]:
    z2 = float(scipy.special.ndtri(1 - LEVEL / 2)) ** 2 / trials
    middle = (rate + z2 / 2) / (1 + z2)
    margin = (z2 * rate * (1 - rate) + z2**2 / 4) ** 0.5 / (1 + z2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def _paired_p(differences: Array) -> float:
    """Student's, but never below the chance that the secrets which differ all lean one way."""
    differing = np.count_nonzero(differences)
    if differing < 2:
        return 1.0
    error = float(differences.std(ddof=1)) / len(differences) ** 0.5
    t = abs(differences.mean()) / error if error else np.inf
    return max(2 * float(scipy.special.stdtr(len(differences) - 1, -t)), 0.5 ** int(differing - 1))
