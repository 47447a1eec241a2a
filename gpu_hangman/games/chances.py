"""The best chance to win from some positions of one game. `hint` and `review` both ask it."""

from collections.abc import Sequence
from typing import NamedTuple

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.stop import Stop
from gpu_hangman.cores import core_count
from gpu_hangman.solvers.branch_and_bound import new_problem, table_for
from gpu_hangman.solvers.optimal import OptimalTask
from gpu_hangman.solvers.schedule import take_turns

_TABLE_BYTES = 128 << 20


class Loss(NamedTuple):
    """The weight of the candidates that the best guesser loses to."""

    lower: int
    upper: int  # a strategy that was found loses this
    letter: int | None  # that strategy's first; None if the game is already decided

    @property
    def proved(self) -> bool:
        return self.lower == self.upper


def least_losses(
    board: Board, positions: Sequence[tuple[Array, int]], timeout: float, stop: Stop | None
) -> list[Loss]:
    """A position is its candidates' rows and the lives left. All share the time, and one table.

    If another thread requests `stop`, this raises `Cancelled`.
    """
    problem, threads = new_problem(board), core_count()
    table = table_for(max(len(rows) for rows, _ in positions), _TABLE_BYTES)
    tasks = [OptimalTask(board, *at, None, table, threads, problem) for at in positions]
    # Small positions are parts of larger ones, which then find them in the table.
    in_order = sorted((task for task in tasks if task.lives), key=lambda task: len(task.rows))
    take_turns(in_order, threads, timeout, lambda _: stop.check() if stop else None)
    return [_loss(task) for task in tasks]


def _loss(task: OptimalTask) -> Loss:
    if not task.lives:
        return Loss(task.weight, task.weight, None)
    upper, plan = task.strategy()
    return Loss(task.lower, upper, int(plan.letter[0]) if len(plan.letter) else None)
