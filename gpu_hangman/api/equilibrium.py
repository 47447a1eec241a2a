"""`equilibrium`: the words to set against a guesser who knows how you choose."""

import logging
import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from gpu_hangman.api.outputs import Outputs, Result
from gpu_hangman.api.requests import EquilibriumRequest
from gpu_hangman.api.solving import Search, solve
from gpu_hangman.checks import FilePath
from gpu_hangman.core.board import Board
from gpu_hangman.errors import InputError
from gpu_hangman.language.offensive import OffensiveFilter, in_title
from gpu_hangman.plots.solved import plot_equilibrium
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.solvers.equilibrium import EquilibriumTask, Limits
from gpu_hangman.solvers.plan import Plan
from gpu_hangman.strategies.saved import write_plans
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

_SCHEMA = {"word": pl.String, "chance": pl.Float64}
_STEPS = 1000  # of progress
_QUICK = Limits(gap=0.01, seconds=math.inf, work=3e6)


@dataclass(frozen=True)
class Equilibrium:
    """The game's value is the guesser's mean mistakes, or with `lives` her chance to lose."""

    length: int
    lives: int | None
    lower: float  # every guesser loses at least this against `setter`
    upper: float  # one guesser loses at most this against every word
    setter: dict[str, float]  # each word's chance, greatest first

    @property
    def table(self) -> pl.DataFrame:
        return pl.DataFrame({"word": list(self.setter), "chance": list(self.setter.values())})

    def shown(self, offensive: OffensiveFilter) -> tuple[dict[str, float], int]:
        """The mix less its offensive words, and how many those are."""
        kept, hidden, _ = offensive.split(list(self.setter))
        return {word: self.setter[word] for word in kept}, len(hidden)


def equilibrium(
    words: Source = None,
    length: int | None = None,
    *,
    lives: int | None = None,
    gap: float = 0.01,
    timeout: float | None = 300,
    threads: int | None = None,
    save: FilePath | None = None,
    output: FilePath | None = None,
    plot: FilePath | None = None,
    show_offensive: bool = False,
    progress: Progress | None = None,
) -> Equilibrium:
    """Bounds on the game's value for one length, and the setter's mix behind the lower one.

    It stops once they are within `gap`, or after `timeout` seconds. `save` takes the guesser behind
    the upper bound. `show_offensive` is for the plot.
    """
    return run_equilibrium(words, EquilibriumRequest.among(locals()), progress)


def run_equilibrium(
    source: Source, request: EquilibriumRequest, progress: Progress | None
) -> Equilibrium:
    return solve(partial(_set_up, source, request), _SCHEMA, progress)


def _set_up(source: Source, request: EquilibriumRequest) -> Search[Equilibrium]:
    outputs, words, lives = Outputs.checked(request), load_words(source), request.lives
    outputs.refuse_overwriting(words.reading.files)
    limits = Limits(request.gap, request.timeout)
    task = EquilibriumTask(_board(words, request.length), lives, limits, request.threads)

    def plot(found: Equilibrium, path: Path) -> None:
        shown, hidden = found.shown(OffensiveFilter.for_list(words, request.show_offensive))
        title = f"{Path(words.name).name}, {found.length} letters: the setter's mix"
        last = task.history[-1][0] if task.history else 0, found.lower, found.upper
        plot_equilibrium(shown, [*task.history, last], lives, title + in_title(hidden), path)

    def finish() -> Result[Equilibrium]:
        found, plan = _found(task, words)
        about = {"kind": "equilibrium", "length": found.length, "lives": lives}
        about |= {"lower": found.lower, "upper": found.upper}
        save = partial(write_plans, words, {found.length: plan}, about)
        metadata = about | {"words_sha256": words.digest}
        return Result(found, found.table, metadata, partial(plot, found), save)

    def shortfall(found: Equilibrium) -> str | None:
        gap = found.upper - found.lower
        return f"The bounds are {gap:.4f} apart." if gap > limits.gap + 1e-9 else None

    return Search([task], 1, request.timeout, finish, outputs, shortfall, partial(_progress, task))


def quick_equilibrium(
    words: WordList, length: int, lives: int, progress: Progress | None
) -> Equilibrium:
    """The best that some seconds find. The limit is on work, so any machine finds the same."""
    task = EquilibriumTask(_board(words, length), lives, _QUICK, threads=1)

    def finish() -> Result[Equilibrium]:
        found, _ = _found(task, words)
        return Result(found, found.table, {})

    report = partial(_progress, task)
    search = Search([task], 1, math.inf, finish, Outputs(), lambda _: None, report)
    return solve(lambda: search, _SCHEMA, progress)


def _board(words: WordList, length: int | None) -> Board:
    if length is None and len(words.lengths) > 1:
        raise InputError("Each length is a game of its own. Give one, as in --length 5.")
    if words.vocabulary.weights is not None:
        log.warning("The setter chooses each word's chance, so the list's weights play no part.")
    (length,) = words.select_lengths(length)
    return Board(words.board(length).letters, len(words.alphabet))


def _progress(task: EquilibriumTask) -> tuple[int, int]:
    return round(_STEPS * task.progress), _STEPS


def _found(task: EquilibriumTask, words: WordList) -> tuple[Equilibrium, Plan]:
    """And the guesser behind the upper bound."""
    (upper, plan), names = task.confirmed(), words.of_length(task.length)
    lower, rows, weights = task.mix
    order = np.argsort(-weights, kind="stable")
    setter = dict(
        zip(names.gather(rows[order]), (weights[order] / weights.sum()).tolist(), strict=True)
    )
    return Equilibrium(task.length, task.lives, lower, max(upper, lower), setter), plan
