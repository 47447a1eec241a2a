"""`optimal`: the best possible guesser, for each length."""

import math
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman.api.outputs import Outputs, Result, about_list, list_title
from gpu_hangman.api.requests import OptimalRequest
from gpu_hangman.api.solving import Search, solve
from gpu_hangman.checks import FilePath
from gpu_hangman.core.rules import Rules
from gpu_hangman.plots.solved import plot_optimal
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, Progress, run
from gpu_hangman.simulation.selection import Selection, listed_groups
from gpu_hangman.solvers.branch_and_bound import table_for
from gpu_hangman.solvers.optimal import OptimalTask
from gpu_hangman.solvers.plan import Plan
from gpu_hangman.strategies.most_frequent import ALPHABETICAL
from gpu_hangman.strategies.saved import write_plans
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths, WordList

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
    return run_optimal(words, OptimalRequest.among(locals()), progress)


def run_optimal(source: Source, request: OptimalRequest, progress: Progress | None) -> pl.DataFrame:
    return solve(partial(_set_up, source, request), _SCHEMA, progress)


def _set_up(source: Source, request: OptimalRequest) -> Search[pl.DataFrame]:
    lives, width, threads = request.lives, request.width, request.threads
    outputs, words = Outputs.checked(request), load_words(source)
    outputs.refuse_overwriting(words.reading.files)
    boards = [words.board(n) for n in words.select_lengths(request.length)]
    most_bytes = min(request.memory * 10**6, math.inf if width is None else _narrow_bytes(width))
    table = table_for(sum(board.size for board in boards), int(most_bytes))
    tasks = [OptimalTask(b, np.arange(b.size), lives, width, table, threads) for b in boards]
    greedy = _greedy(words, [board.length for board in boards], lives, threads)

    def finish() -> Result[pl.DataFrame]:
        rows = [_row(words, task, figure) for task, figure in zip(tasks, greedy, strict=True)]
        found = pl.DataFrame(rows, schema=_SCHEMA, orient="row")
        about = {"kind": "optimal", "lives": lives, "width": width} | about_list(words)
        plans = {t.board.length: t.best[1] if t.best else Plan.empty() for t in tasks}
        plot = partial(plot_optimal, found, lives, f"{list_title(words)}: the best guesser")
        return Result(found, found, about, plot, partial(write_plans, words, plans, about))

    return Search(tasks, threads, request.timeout, finish, outputs)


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
