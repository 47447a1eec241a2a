"""The one driver of the solvers: their threads, their time limit, their progress and Ctrl-C."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs, Result
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.solvers.schedule import Task, take_turns

log = logging.getLogger(__name__)

Found = TypeVar("Found")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search.

    `found` is what the function would have returned, with the bounds so far, and `table` its rows.
    The outputs have been written, beside any files that had their names, and the message says
    where. If the search had not begun, `found` is None, `table` has no rows, and nothing has
    been written.
    """

    def __init__(self, table: pl.DataFrame, found: Any = None, message: str = "") -> None:
        super().__init__(message)
        self.table, self.found = table, found


class Search(NamedTuple, Generic[Found]):
    """A solver that is ready to start."""

    tasks: Sequence[Task]
    threads: int  # how many tasks may work at once
    timeout: float
    finish: Callable[[], Result[Found]]  # the bounds may still be apart
    outputs: Outputs
    shortfall: Callable[[Found], str | None] | None = None  # by default, the unfinished lengths
    progress: Callable[[], tuple[int, int]] | None = None  # by default, the tasks finished
    on_finished: Callable[[Any], None] = lambda task: None


def solve(
    set_up: Callable[[], Search[Found]], schema: dict[str, Any], progress: Progress | None
) -> Found:
    """`schema` is that of the table, for a Ctrl-C that comes while `set_up` is still at work."""
    progress = checks.callback("progress", progress)
    try:
        search = set_up()
    except KeyboardInterrupt:
        raise Interrupted(pl.DataFrame(schema=schema)) from None

    def report(newly_finished: list[Task]) -> None:
        for task in newly_finished:
            search.on_finished(task)
        if progress:
            finished = sum(task.finished for task in search.tasks), len(search.tasks)
            progress(*(search.progress() if search.progress else finished))

    try:
        take_turns(search.tasks, search.threads, search.timeout, report)
    except KeyboardInterrupt:
        so_far = search.finish()
        raise Interrupted(so_far.table, so_far.found, search.outputs.write_so_far(so_far)) from None
    result = search.finish()
    shortfall = search.shortfall(result.found) if search.shortfall else _unfinished(search.tasks)
    if shortfall:
        log.warning("Time ran out. %s", shortfall)
    return search.outputs.write(result)


def _unfinished(tasks: Sequence[Task]) -> str | None:
    lengths = ", ".join(str(task.length) for task in tasks if not task.finished)
    return f"These lengths have only the bounds so far: {lengths}." if lengths else None
