"""The search on one set of candidates, by any number of threads that share a table."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.stop import Stop
from gpu_hangman.solvers.optimal.problem import NO_LIMIT, UNBOUNDED, Problem, weighted
from gpu_hangman.solvers.optimal.search import STOPPED, Search, solve
from gpu_hangman.solvers.optimal.stack import Stack, new_stack
from gpu_hangman.solvers.optimal.table import Table, invalidated
from gpu_hangman.solvers.optimal.tree import Tree, best_tree

_NARROW = 2  # the width of the search for words that do not count


class Searcher:
    """One set of candidates. It keeps each thread's working memory from one search to the next."""

    def __init__(self, problem: Problem, rows: Array, lives: int | None, table: Table) -> None:
        self._problem, self._rows, self._table = problem, rows.astype(np.uint32), table
        self._lives = NO_LIMIT if lives is None else lives
        self._stacks: list[Stack] = []

    @property
    def nodes(self) -> int:
        """Positions expanded so far."""
        return sum(int(stack.work[0]) for stack in self._stacks)

    def use_table(self, table: Table) -> None:
        self._table = table

    def reweigh(self, weights: Array, rows: Array) -> None:
        """Take other candidates of the same board, with new weights for all its words."""
        self._problem, self._rows = weighted(self._problem, weights), rows.astype(np.uint32)
        self._table = invalidated(self._table)

    def solve(
        self,
        width: int,
        stop: Stop,
        ceiling: int = UNBOUNDED,
        threads: int = 1,
        budget: int = UNBOUNDED,
    ) -> tuple[int, int]:
        """As search.solve. It also stops once each thread has expanded `budget` positions."""
        answered = Stop()
        searches = [self._search(n, width, stop, answered, budget) for n in range(threads)]

        def work(search: Search) -> tuple[int, int]:
            found = solve(search, self._rows, self._lives, ceiling)
            answered.request()
            return found

        if threads == 1:
            return work(searches[0])
        with ThreadPoolExecutor(threads, thread_name_prefix="optimal") as pool:
            answers = list(pool.map(work, searches))
        return max(answers, key=lambda answer: (answer[1] != STOPPED, answer))

    def tree(self, width: int, stop: Stop, whole_board: bool = False) -> Tree | None:
        """With `whole_board`, it takes in the other words, where that costs its own nothing."""
        counts = np.zeros(len(self._problem.words), dtype=bool)
        counts[self._rows] = True
        rows = np.arange(len(counts)) if whole_board else self._rows
        search, narrow = (self._search(0, n, stop, Stop(), UNBOUNDED) for n in (width, _NARROW))
        return best_tree(search, rows, self._lives, narrow, counts)

    def _search(self, thread: int, width: int, stop: Stop, answered: Stop, budget: int) -> Search:
        if thread == len(self._stacks):
            self._stacks.append(new_stack(self._problem))
        stack = self._stacks[thread]
        until = int(stack.work[0]) + budget
        table = self._table._replace(generation=self._table.generation + width)
        return Search(self._problem, table, stack, width, stop.flag, answered.flag, until)
