"""The work on one word length, done in turns so that a hard length cannot starve the others."""

from abc import ABC, abstractmethod

import numpy as np

from gpu_hangman.solvers.families import pattern_of
from gpu_hangman.solvers.schedule import ShouldStop
from gpu_hangman.solvers.worst_case.always_no import AlwaysNo, compile_always_no
from gpu_hangman.solvers.worst_case.bounds import Bounds
from gpu_hangman.solvers.worst_case.proofs import build_proof
from gpu_hangman.solvers.worst_case.solver import TABLE_BYTES, Solver, compile_search
from gpu_hangman.solvers.worst_case.word_table import WordTable, new_word_table
from gpu_hangman.words.word_list import WordList

ALL_TABLES_BYTES = 384 << 20  # shared out among the unfinished lengths
_STUCK_WORK_LIMIT = 1 << 29  # no length of an English list gets this far


class LengthTask(ABC):
    """Its bounds are true at every moment, so another thread may read them during a turn."""

    def __init__(self, words: WordList, length: int) -> None:
        self.words = words
        self.length = length
        self.size = len(words.of_length(length))
        self.finished = False
        self.family: str | None = None
        self.proof: str | None = None

    @abstractmethod
    def prepare(self) -> None: ...

    @abstractmethod
    def lives(self) -> tuple[int, int | None]:
        """A lower and an upper bound on the lives needed."""

    @abstractmethod
    def take_turn(self, stop: ShouldStop, unfinished: int) -> None: ...


class SearchTask(LengthTask):
    def __init__(self, words: WordList, length: int, lives: int | None, prove: bool) -> None:
        super().__init__(words, length)
        self._bounds = Bounds(np.arange(self.size), len(words.alphabet))
        self._misses = None if lives is None or prove else lives - 1
        self._prove = prove
        self._solver: Solver | None = None
        self._always_no: AlwaysNo | None = None

    def prepare(self) -> None:
        compile_search()

    def lives(self) -> tuple[int, int | None]:
        return self._bounds.lower + 1, self._bounds.upper + 1

    def take_turn(self, stop: ShouldStop, unfinished: int) -> None:
        bounds = self._bounds
        solver = self._solver = self._solver or Solver(
            new_word_table(self.words.board(self.length))
        )
        solver.table_bytes = min(ALL_TABLES_BYTES // unfinished, TABLE_BYTES)
        bounds.take_turn(solver, stop, self._misses)
        # The search gives the always-no game only moments. On a very hard length, playing it out
        # raises the lower bound far sooner, though it leaves nothing for a proof to quote.
        if bounds.work_limit >= _STUCK_WORK_LIMIT and not (self._prove or self._decided or stop()):
            self._always_no = self._always_no or AlwaysNo(solver.listed)
            self._always_no.take_turn(stop, bounds.work_limit // 2)
            bounds.lower = max(bounds.lower, self._always_no.lives - 1)
        if bounds.solved:
            self.family = self._family_of_size(solver.listed, bounds.upper + 1)
            if self._prove:
                self.proof = build_proof(self.words, self.length, solver, bounds.upper + 1, stop)
        if self._decided:
            self.finished, self._solver, self._always_no = True, None, None

    @property
    def _decided(self) -> bool:
        if self._misses is None:
            return self._bounds.solved
        return not self._bounds.lower <= self._misses < self._bounds.upper

    def _family_of_size(self, listed: WordTable, size: int) -> str | None:
        """The first pattern, by code point, of a family that alone needs `size` lives."""
        sizes = np.bincount(listed.memberships["family"])
        found = np.flatnonzero(sizes[listed.memberships["family"]] == size)
        rows = np.searchsorted(listed.words["end_membership"], found, side="right")
        members = self.words.of_length(self.length).gather(rows)
        fillers = (self.words.alphabet[letter] for letter in listed.memberships["letter"][found])
        return min(map(pattern_of, members, fillers), default=None)


class AlwaysNoTask(LengthTask):
    def __init__(self, words: WordList, length: int, lives: int | None) -> None:
        super().__init__(words, length)
        self._asked = lives
        self._lower = 1
        self._search: AlwaysNo | None = None

    def prepare(self) -> None:
        compile_always_no()

    def lives(self) -> tuple[int, int | None]:
        search = self._search
        return search.lives if search else self._lower, None

    def take_turn(self, stop: ShouldStop, unfinished: int) -> None:
        search = self._search = self._search or AlwaysNo(
            new_word_table(self.words.board(self.length))
        )
        search.take_turn(stop)
        self._lower = search.lives
        if search.finished or (self._asked is not None and search.lives > self._asked):
            self.finished, self._search = True, None
