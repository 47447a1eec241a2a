"""`equilibrium` and `pick`: the words to set against a guesser who knows how you choose."""

import logging
import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs
from gpu_hangman.checks import FilePath
from gpu_hangman.core.board import MAX_LENGTH, Board
from gpu_hangman.errors import InputError
from gpu_hangman.plots.solved import plot_equilibrium
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.solvers.equilibrium.task import EquilibriumTask, Limits
from gpu_hangman.solvers.schedule import take_turns
from gpu_hangman.strategies.plan_file import write_plans
from gpu_hangman.wording import counted
from gpu_hangman.words.english import among, without_offensive
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

PICK_LENGTH = 4

_STEPS = 1000  # of progress
_PICK = Limits(gap=0.01, seconds=math.inf, work=3e6)  # some seconds, and the same on any machine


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


class EquilibriumInterrupted(KeyboardInterrupt):
    """Ctrl-C during `equilibrium`. `found` holds the bounds until then, which were exported."""

    def __init__(self, found: Equilibrium) -> None:
        super().__init__()
        self.found = found


@dataclass(frozen=True)
class Pick:
    word: str
    chance: float  # that it was drawn
    equilibrium: Equilibrium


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
    limits = Limits(checks.amount("--gap", gap, zero=True), checks.timeout(timeout))
    lives, threads = checks.optional_lives(lives), checks.threads(threads)
    progress = checks.callback("progress", progress)
    show_offensive = checks.flag("show_offensive", show_offensive)
    outputs, words = Outputs.checked(output, plot, save), load_words(words)
    outputs.spare(words.reading.files)
    task = EquilibriumTask(_board(words, length), lives, limits, threads)
    interrupted = False
    try:
        _solve(task, progress)
    except KeyboardInterrupt:
        interrupted = True
    upper, plan = task.confirmed()
    found = _found(task, upper, words.of_length(task.board.length))

    about = {
        "kind": "equilibrium",
        "length": found.length,
        "lives": lives,
        "lower": found.lower,
        "upper": found.upper,
    }
    outputs.export(found.table, about | {"words_sha256": words.digest})
    if outputs.save:
        write_plans(outputs.save, words, {found.length: plan}, about)
    if outputs.plot:
        shown = found.table if show_offensive else without_offensive(found.table)
        hidden = len(found.setter) - shown.height
        title = f"{Path(words.name).name}, {found.length} letters: the setter's mix"
        title += f"; {counted(hidden, 'offensive word')} left out" * bool(hidden)
        history = [
            *task.history,
            (task.history[-1][0] if task.history else 0, found.lower, found.upper),
        ]
        plot_equilibrium(dict(shown.rows()), history, lives, title, outputs.plot)
    if interrupted:
        raise EquilibriumInterrupted(found)
    if found.upper - found.lower > limits.gap + 1e-9:
        log.warning("Time ran out with the bounds %.4f apart.", found.upper - found.lower)
    return found


def pick(
    words: Source = None,
    *,
    length: int | None = None,
    lives: int = 6,
    seed: int | None = None,
    show_offensive: bool = False,
    progress: Progress | None = None,
) -> Pick:
    """Draw a word to set, from the best mix that some seconds find. The list is `familiar`."""
    lives, seed = checks.lives(lives), None if seed is None else checks.seed(seed)
    progress = checks.callback("progress", progress)
    show_offensive = checks.flag("show_offensive", show_offensive)
    words = load_words("familiar" if words is None else words)
    if length is None:
        length = min(words.lengths, key=lambda n: abs(n - PICK_LENGTH - 0.1))
    board = _board(words, length)
    names = words.of_length(board.length)
    if not show_offensive and (offensive := among(names, "offensive")).any():
        if offensive.all():
            raise InputError(
                "Every word of that length is offensive. Give --show-offensive to draw one."
            )
        log.info("Left out %s.", counted(int(offensive.sum()), "offensive word"))
        names, board = (
            names.filter(~offensive),
            Board(board.letters[~offensive.to_numpy()], board.alphabet_size),
        )
    task = EquilibriumTask(board, lives, _PICK, threads=1)
    _solve(task, progress)
    found = _found(task, task.confirmed()[0], names)
    (word,) = random.Random(seed).choices(list(found.setter), list(found.setter.values()))
    return Pick(word, found.setter[word], found)


def _board(words: WordList, length: int | None) -> Board:
    if length is None and len(words.lengths) > 1:
        raise InputError("Each length is a game of its own. Give one, as in --length 5.")
    if length is not None:
        length = checks.whole_number("--length", length, 1, MAX_LENGTH)
    if words.vocabulary.weights is not None:
        log.warning("The setter chooses each word's chance, so the list's weights play no part.")
    (length,) = words.select_lengths(length)
    return Board(words.board(length).letters, len(words.alphabet))


def _solve(task: EquilibriumTask, progress: Progress | None) -> None:
    def report(_: object) -> None:
        if progress:
            progress(round(_STEPS * task.progress), _STEPS)

    take_turns([task], 1, task.limits.seconds, report)


def _found(task: EquilibriumTask, upper: float, names: pl.Series) -> Equilibrium:
    lower, rows, weights = task.mix
    order = np.argsort(-weights, kind="stable")
    setter = dict(
        zip(names.gather(rows[order]), (weights[order] / weights.sum()).tolist(), strict=True)
    )
    return Equilibrium(task.board.length, task.lives, lower, max(upper, lower), setter)
