"""Drives the compiled search in short slices, so that it can always be stopped."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.solvers.schedule import ShouldStop
from gpu_hangman.solvers.worst_case.lemmas import LOG_END, LONGEST_LEMMA
from gpu_hangman.solvers.worst_case.search import advance
from gpu_hangman.solvers.worst_case.stack import new_stack, pose
from gpu_hangman.solvers.worst_case.transpositions import doubled, new_transpositions
from gpu_hangman.solvers.worst_case.word_table import WordTable, new_word_table

SLICE = 1 << 20  # the work between two looks at the clock: some milliseconds
TABLE_BYTES = 128 << 20
LOG_BYTES = 512 << 20


class Finding(NamedTuple):
    """lower <= m <= upper, narrow enough to answer the question that was asked."""

    lower: int
    upper: int
    letter: int  # a guess that keeps to `upper`, or ANY_LETTER
    lemma: int  # the place in the log of the reason for `lower`


class Solver:
    """Answers questions about one game, and remembers what it learns. One thread at a time."""

    def __init__(
        self, listed: WordTable, *, table_bytes: int = TABLE_BYTES, log: bool = False
    ) -> None:
        self.listed = listed
        self.table_bytes = table_bytes  # the table grows as it fills, up to this
        self.table = new_transpositions(table_bytes)
        self.log = np.zeros(2 * LONGEST_LEMMA if log else 0, np.int64)
        self.log[LOG_END : LOG_END + 1] = LOG_END + 1
        self._stack = new_stack(listed)

    @property
    def nodes(self) -> int:
        """How many positions have been searched, not counting those that the table answered."""
        return int(self._stack.meter[0]["nodes"])

    def decide(
        self, rows: Array, misses: int, stopped: ShouldStop, work_limit: float = math.inf
    ) -> Finding | None:
        """Is m(rows) <= misses? None if stopped, or out of allowed work or room in the log."""
        meter = self._stack.meter[0]
        last_work = int(meter["work"]) + work_limit
        pose(self._stack, rows, misses)
        while not stopped() and meter["work"] < last_work and self._make_room():
            until = int(min(meter["work"] + SLICE, last_work))
            if advance(self.listed, self._stack, self.table, self.log, until):
                known = self._stack.known[0]
                return Finding(*(int(known[name]) for name in Finding._fields))
        return None

    def _make_room(self) -> bool:
        if 2 * self.nodes > self.table.size and 2 * self.table.nbytes <= self.table_bytes:
            self.table = doubled(self.table)
        if len(self.log) and self.log[LOG_END] + LONGEST_LEMMA > len(self.log):
            if 2 * self.log.nbytes > LOG_BYTES:
                return False
            self.log = np.concatenate([self.log, np.zeros_like(self.log)])
        return True


def smallest_word_table() -> WordTable:
    return new_word_table(Board(np.zeros((1, 1), np.uint8), 1))


@cache
def compile_search() -> None:
    """Compile the search, or load it from the cache, so that no timeout is spent on that."""
    Solver(smallest_word_table()).decide(np.arange(1), 0, lambda: False)
