"""The work on one length: first a good strategy, and then the proof that none is better."""

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import HangmanError
from gpu_hangman.solvers.optimal.problem import EVERY_LETTER, NO_LIMIT, UNBOUNDED, new_problem
from gpu_hangman.solvers.optimal.search import ANY_LETTER, STOPPED
from gpu_hangman.solvers.optimal.table import BOUND, Table, front_of
from gpu_hangman.solvers.optimal.team import Team
from gpu_hangman.solvers.optimal.tree import Tree
from gpu_hangman.solvers.plan import Plan, replay
from gpu_hangman.solvers.schedule import Deadline

_FIRST_ALLOWANCE = 1 << 15  # positions: a tenth of a second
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
    ) -> None:
        """With a `width`, only that many letters are tried in a position, and nothing is proved."""
        self.board, self.rows, self.lives, self.width = board, rows, lives, width
        self.weight = int(board.weight[rows].sum())
        self.lower, self.finished = 0, False
        self._table, self._threads = table, threads
        self._allowance, self._widest = _FIRST_ALLOWANCE, 0
        self._team: Team | None = None
        self.best: tuple[int, Plan] | None = None  # an upper bound, and its strategy

    def strategy(self) -> tuple[int, Plan]:
        assert self.best, "the task is not prepared"
        return self.best

    @property
    def upper(self) -> int:
        return self.best[0] if self.best else UNBOUNDED

    def prepare(self) -> None:
        """Find the greedy strategy, so that there is one to report however short the time."""
        limit = NO_LIMIT if self.lives is None else self.lives
        table = front_of(self._table, _FIRST_TABLE_BYTES)
        self._team = team = Team(new_problem(self.board), table, self.rows, limit, Stop())
        self._adopt(team, 1, team.solve(1)[0])
        self.lower = team.solve(EVERY_LETTER, ceiling=1, allowance=1)[0]

    def take_turn(self, stopped: Deadline, rivals: int) -> None:
        assert self._team
        team, threads = self._team, -(-self._threads // rivals)
        team.stop = stopped
        if self._allowance >= _WHOLE_TABLE_FROM or self.width:
            team.table = self._table
        if self.width is not None:
            self.finished = self._try_width(team, self.width, 1, self._allowance << 5)
        else:
            if not self._widest or self._allowance >= _WIDER_FROM:
                self._try_width(
                    team, self._widest + 2, threads, max(self._allowance // 4, _WIDER_FROM)
                )
            self._raise_lower(team, threads)
            self._prove(team, threads)
            self.finished = self.lower == self.upper
        self._allowance *= 2
        if self.finished:
            self._team = None

    def _try_width(self, team: Team, width: int, threads: int, allowance: int) -> bool:
        loss, letter = team.solve(width, threads=threads, allowance=allowance)
        if letter == STOPPED or not self._adopt(team, width, loss):
            return False
        self._widest = width
        return True

    def _raise_lower(self, team: Team, threads: int) -> None:
        """A little of each turn goes to bounds that are quick to prove, in case time runs out."""
        until = team.work + self._allowance * threads // 8
        while team.work < until and self.upper - self.lower > max(self.upper // 200, 1):
            target = self.lower + -(-(self.upper - self.lower) // 3)
            bound, letter = team.solve(
                EVERY_LETTER, target, threads, (until - team.work) // threads
            )
            self.lower = max(self.lower, bound)
            if letter != BOUND:
                return

    def _prove(self, team: Team, threads: int) -> None:
        """An unfinished try loses little, since its finished parts stay in the table."""
        loss, letter = team.solve(EVERY_LETTER, self.upper, threads, self._allowance)
        self.lower = max(self.lower, loss)
        if letter not in (STOPPED, BOUND):
            self._adopt(team, EVERY_LETTER, loss)

    def _adopt(self, team: Team, width: int, loss: int) -> bool:
        """Keep the strategy behind a loss, if it is the best so far. False if time ran out."""
        if self.upper <= loss:
            return True
        if (tree := team.tree(width)) is None:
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
