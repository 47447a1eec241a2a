"""The best chance to win from some positions of one game, and how a player is told a chance."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from gpu_hangman.checks import core_count
from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.stop import Stop
from gpu_hangman.solvers.schedule import take_turns

NOTICEABLE = 0.0005  # a chance to win is shown to a tenth of a per cent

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
    # These load Numba, so not before they are needed.
    from gpu_hangman.solvers.branch_and_bound import new_problem, table_for
    from gpu_hangman.solvers.optimal import OptimalTask

    problem, threads = new_problem(board), core_count()
    table = table_for(max(len(rows) for rows, _ in positions), _TABLE_BYTES)
    tasks = [OptimalTask(board, *at, None, table, threads, problem) for at in positions]
    # Small positions are parts of larger ones, which then find them in the table.
    in_order = sorted((task for task in tasks if task.lives), key=lambda task: len(task.rows))
    take_turns(in_order, threads, timeout, lambda _: stop.check() if stop else None)
    return [_loss(task) for task in tasks]


def _loss(task: Any) -> Loss:
    if not task.lives:
        return Loss(task.weight, task.weight, None)
    upper, plan = task.strategy()
    return Loss(task.lower, upper, int(plan.letter[0]) if len(plan.letter) else None)


def chance_text(chance: float, proved: bool = True) -> str:
    """Only a certainty is 100% or 0%. One that is not proved is rounded down, to stay a bound."""
    if not proved:
        return f"at least {math.floor(chance * 1000) / 1000:.1%}"
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def hit_text(chance: float) -> str:
    """Only a certainty is 100%, and only an impossibility would be 0%."""
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def points(change: float, proved: bool = True, sign: str = "") -> str:
    """A change in a chance, in percentage points. An estimate has a ~ before it."""
    digits = f"{100 * change:{sign}.1f}" if abs(change) >= NOTICEABLE else "0.0" if change else "0"
    return digits if proved else f"~{digits}"
