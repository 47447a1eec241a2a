"""`optimal`: the best possible guesser, for each length."""

import logging
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Interrupted, Outputs, about_list, list_title
from gpu_hangman.checks import FilePath
from gpu_hangman.core.board import MAX_ALPHABET
from gpu_hangman.core.rules import Rules
from gpu_hangman.plots.solved import plot_optimal
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, Progress, run
from gpu_hangman.simulation.selection import Selection, listed_groups
from gpu_hangman.solvers.optimal.table import table_for
from gpu_hangman.solvers.optimal.task import OptimalTask
from gpu_hangman.solvers.plan import Plan
from gpu_hangman.solvers.schedule import take_turns
from gpu_hangman.strategies.most_frequent import ALPHABETICAL
from gpu_hangman.strategies.plan_file import write_plans
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths, WordList

log = logging.getLogger(__name__)

_SCHEMA = {
    "length": pl.Int64,
    "words": pl.Int64,
    "lower": pl.Float64,
    "upper": pl.Float64,
    "greedy": pl.Float64,
    "first_letter": pl.String,
    "proved": pl.Boolean,
    "weight": pl.Int64,
}


def optimal(
    words: Source = None,
    *,
    length: Lengths = None,
    lives: int | None = None,
    width: int | None = None,
    threads: int | None = None,
    timeout: float | None = 300,
    memory: int = 1024,
    save: FilePath | None = None,
    output: FilePath | None = None,
    plot: FilePath | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """One row a length: bounds on the fewest mean mistakes, or with `lives` on the chance to lose.

    width     try only this many of the heaviest letters, which gives an upper bound quickly
    timeout   the seconds after which the bounds so far are returned; compiling does not count
    memory    the most for the table of positions, in MB
    save      a .json file for the strategy behind the upper bounds
    progress  called with the lengths finished and the lengths in all
    """
    lives, timeout = checks.optional_lives(lives), checks.timeout(timeout)
    threads = checks.threads(threads)
    width = None if width is None else checks.whole_number("--width", width, 1, MAX_ALPHABET)
    memory, progress = checks.memory(memory), checks.callback("progress", progress)
    outputs, words = Outputs.checked(output, plot, save), load_words(words)
    outputs.spare(words.reading.files)
    boards = [words.board(n) for n in words.select_lengths(length)]
    table = table_for(
        sum(board.size for board in boards),
        memory if width is None else min(memory, _narrow_bytes(width)),
    )
    tasks = [OptimalTask(b, np.arange(b.size), lives, width, table, threads) for b in boards]
    greedy = _greedy(words, [board.length for board in boards], lives, threads)

    def report(_: list[OptimalTask]) -> None:
        if progress:
            progress(sum(task.finished for task in tasks), len(tasks))

    interrupted = False
    try:
        take_turns(tasks, threads, timeout, report)
    except KeyboardInterrupt:
        interrupted = True
    rows = [_row(words, task, figure) for task, figure in zip(tasks, greedy, strict=True)]
    found = pl.DataFrame(rows, schema=_SCHEMA, orient="row")

    about = {"kind": "optimal", "lives": lives, "width": width} | about_list(words)
    outputs.export(found, about)
    if outputs.save:
        plans = {task.board.length: task.best[1] if task.best else Plan.empty() for task in tasks}
        write_plans(outputs.save, words, plans, about)
    if outputs.plot:
        plot_optimal(found, lives, f"{list_title(words)}: the best guesser", outputs.plot)
    if interrupted:
        raise Interrupted(found)
    if unfinished := ", ".join(str(task.board.length) for task in tasks if not task.finished):
        log.warning("Time ran out. These lengths have only the bounds so far: %s.", unfinished)
    return found


def _narrow_bytes(width: int) -> int:
    """A narrow search meets few positions, and runs faster in a table that is no larger."""
    return (16 << 20) << min(width, 16)


def _greedy(words: WordList, lengths: list[int], lives: int | None, threads: int) -> list[int]:
    """What `alphabetical` loses at each length, by the simulator."""
    selection = Selection([g for g in listed_groups(words) if g.secrets.length in lengths])
    result = run(Job(words, selection, Rules(ALPHABETICAL), games=1), Execution(threads=threads))
    mistakes = result.histogram.argmax(axis=1)
    losses = mistakes if lives is None else mistakes >= lives
    spans = zip(lengths, selection.slots, strict=True)
    return [int(words.board(n).weight @ losses[slots.start : slots.stop]) for n, slots in spans]


def _row(words: WordList, task: OptimalTask, greedy: int) -> tuple[Any, ...]:
    """A plan with no move is the greedy guesser, who is all there is if Ctrl-C came very early."""
    board, lower = task.board, task.lower
    upper, plan = task.best or (greedy, Plan.empty())
    first = plan.letter[0] if len(plan.letter) else np.argmax(board.weight @ board.presence)
    figures = (loss / task.weight for loss in (lower, upper, greedy))
    return board.length, board.size, *figures, words.alphabet[first], lower == upper, task.weight
