"""The work on one length: first a good strategy, and then the proof that none is better."""

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import HangmanError
from gpu_hangman.solvers.optimal.problem import EVERY_LETTER, UNBOUNDED, Problem, new_problem
from gpu_hangman.solvers.optimal.search import STOPPED
from gpu_hangman.solvers.optimal.searcher import Searcher
from gpu_hangman.solvers.optimal.table import BOUND, Table, front_of
from gpu_hangman.solvers.optimal.tree import Tree
from gpu_hangman.solvers.partition import ANY_LETTER
from gpu_hangman.solvers.plan import Plan, replay
from gpu_hangman.solvers.schedule import Deadline

_FIRST_BUDGET = 1 << 15  # positions: a tenth of a second
_WIDER_FROM = 1 << 20  # a length that needs this much may not be proved in time
# The first turns use little of the table, since clearing it all takes longer than an easy length.
_FIRST_TABLE_BYTES = 32 << 20
_WHOLE_TABLE_FROM = 1 << 18


class OptimalTask:
    """lower <= the least loss <= upper at every moment, so another thread may read them."""

    def __init__(
        self,
        board: Board,
        rows: Array,
        lives: int | None,
        width: int | None,
        table: Table,
        threads: int,
        problem: Problem | None = None,
    ) -> None:
        """With a `width`, only that many letters are tried in a position, and nothing is proved.

        Tasks on one board can share its `problem`, which each would otherwise make.
        """
        self.board, self.rows, self.lives, self.width = board, rows, lives, width
        self.weight = int(board.weight[rows].sum())
        self.length, self.lower, self.finished = board.length, 0, False
        self._table, self._threads, self._problem = table, threads, problem
        self._budget, self._widest = _FIRST_BUDGET, 0
        self._searcher: Searcher | None = None
        self.best: tuple[int, Plan] | None = None  # an upper bound, and its strategy

    def strategy(self) -> tuple[int, Plan]:
        assert self.best, "the task is not prepared"
        return self.best

    @property
    def upper(self) -> int:
        return self.best[0] if self.best else UNBOUNDED

    def prepare(self) -> None:
        """Find the greedy strategy, so that there is one to report however short the time."""
        table, never = front_of(self._table, _FIRST_TABLE_BYTES), Stop()
        problem = self._problem or new_problem(self.board, seed=self.length)
        self._searcher = searcher = Searcher(problem, self.rows, self.lives, table)
        self._adopt(searcher, 1, searcher.solve(1, never)[0], never)
        self.lower = searcher.solve(EVERY_LETTER, never, ceiling=1, budget=1)[0]

    def take_turn(self, stop: Deadline, unfinished: int) -> None:
        assert self._searcher
        searcher, threads = self._searcher, -(-self._threads // unfinished)
        if self._budget >= _WHOLE_TABLE_FROM or self.width:
            searcher.use_table(self._table)
        if self.width is not None:
            self.finished = self._try_width(searcher, self.width, stop, 1, self._budget << 5)
        else:
            if not self._widest or self._budget >= _WIDER_FROM:
                budget = max(self._budget // 4, _WIDER_FROM)
                self._try_width(searcher, self._widest + 2, stop, threads, budget)
            self._raise_lower(searcher, stop, threads)
            self._prove(searcher, stop, threads)
            self.finished = self.lower == self.upper
        self._budget *= 2
        if self.finished:
            self._searcher = None

    def _try_width(
        self, searcher: Searcher, width: int, stop: Stop, threads: int, budget: int
    ) -> bool:
        loss, letter = searcher.solve(width, stop, threads=threads, budget=budget)
        if letter == STOPPED or not self._adopt(searcher, width, loss, stop):
            return False
        self._widest = width
        return True

    def _raise_lower(self, searcher: Searcher, stop: Stop, threads: int) -> None:
        """A little of each turn goes to bounds that are quick to prove, in case time runs out."""
        until = searcher.nodes + self._budget * threads // 8
        while searcher.nodes < until and self.upper - self.lower > max(self.upper // 200, 1):
            target = self.lower + -(-(self.upper - self.lower) // 3)
            budget = (until - searcher.nodes) // threads
            bound, letter = searcher.solve(EVERY_LETTER, stop, target, threads, budget)
            self.lower = max(self.lower, bound)
            if letter != BOUND:
                return

    def _prove(self, searcher: Searcher, stop: Stop, threads: int) -> None:
        """An unfinished try loses little, since its finished parts stay in the table."""
        loss, letter = searcher.solve(EVERY_LETTER, stop, self.upper, threads, self._budget)
        self.lower = max(self.lower, loss)
        if letter not in (STOPPED, BOUND):
            self._adopt(searcher, EVERY_LETTER, loss, stop)

    def _adopt(self, searcher: Searcher, width: int, loss: int, stop: Stop) -> bool:
        """Keep the strategy behind a loss, if it is the best so far. False if time ran out."""
        if self.upper <= loss:
            return True
        if (tree := searcher.tree(width, stop)) is None:
            return False
        plan = plan_of(tree, self.board)
        losses = replay(plan, self.board, self.rows, self.lives)
        if (replayed := int(losses.astype(np.int64) @ self.board.weight[self.rows])) != loss:
            raise HangmanError(
                f"The search claimed a loss of {loss:,} for length {self.board.length}, "
                f"but its strategy loses {replayed:,}. Please report this."
            )
        self.best = loss, plan
        return True


def plan_of(tree: Tree, board: Board) -> Plan:
    positions = tree.positions
    plays = positions["letter"] != ANY_LETTER
    number, children = plays.cumsum() - 1, np.flatnonzero(plays)[1:]
    parents, ones = positions["parent"][children], np.ones(plays.sum(), dtype=np.int64)
    answers = board.positions[tree.rows[positions["start"][children]], positions["letter"][parents]]
    return Plan(ones, positions["letter"][plays], ones, number[parents], answers, number[children])
