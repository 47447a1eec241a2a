"""Threads that put one question to the search together."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.stop import Stop
from gpu_hangman.solvers.optimal.problem import UNBOUNDED, Problem
from gpu_hangman.solvers.optimal.search import STOPPED, Search, solve
from gpu_hangman.solvers.optimal.stack import Stack, new_stack
from gpu_hangman.solvers.optimal.table import Table
from gpu_hangman.solvers.optimal.tree import Tree, best_tree

_LESSER_WIDTH = 2


class Team:
    """Keeps each thread's working memory from one question to the next."""

    def __init__(self, problem: Problem, table: Table, rows: Array, lives: int, stop: Stop) -> None:
        self.problem, self.table, self.lives, self.stop = problem, table, lives, stop
        self.rows = rows.astype(np.uint32)
        self._stacks: list[Stack] = []

    @property
    def work(self) -> int:
        """Positions expanded so far."""
        return sum(int(stack.work[0]) for stack in self._stacks)

    def solve(
        self, width: int, ceiling: int = UNBOUNDED, threads: int = 1, allowance: int = UNBOUNDED
    ) -> tuple[int, int]:
        """As search.solve. It also stops once each thread has expanded `allowance` positions."""
        answered = Stop()
        searches = [self._search(number, width, answered, allowance) for number in range(threads)]

        def work(search: Search) -> tuple[int, int]:
            found = solve(search, self.rows, self.lives, ceiling)
            answered.request()
            return found

        if threads == 1:
            return work(searches[0])
        with ThreadPoolExecutor(threads, thread_name_prefix="optimal") as pool:
            answers = list(pool.map(work, searches))
        return max(answers, key=lambda answer: (answer[1] != STOPPED, answer))

    def tree(self, width: int, everyone: Array | None = None) -> Tree | None:
        """With `everyone`, the tree takes in further rows, where that costs its own nothing."""
        counts = np.zeros(len(self.problem.words), dtype=bool)
        counts[self.rows] = True
        search, lesser = (self._search(0, n, Stop(), UNBOUNDED) for n in (width, _LESSER_WIDTH))
        return best_tree(
            search, self.rows if everyone is None else everyone, self.lives, lesser, counts
        )

    def _search(self, number: int, width: int, answered: Stop, allowance: int) -> Search:
        if number == len(self._stacks):
            self._stacks.append(new_stack(self.problem))
        stack = self._stacks[number]
        until = int(stack.work[0]) + allowance
        table = self.table._replace(era=self.table.era + width)
        return Search(self.problem, table, stack, width, self.stop.flag, answered.flag, until)
