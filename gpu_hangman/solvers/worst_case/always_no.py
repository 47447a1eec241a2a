"""The quick lower bound, from a setter who denies every guess for as long as he can."""

from functools import cache

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import kernel
from gpu_hangman.solvers.schedule import ShouldStop
from gpu_hangman.solvers.worst_case import denial, scans
from gpu_hangman.solvers.worst_case.bounds import FIRST_WORK_LIMIT
from gpu_hangman.solvers.worst_case.solver import SLICE, smallest_word_table
from gpu_hangman.solvers.worst_case.word_table import WordTable


@kernel
def _advance(listed: WordTable, rows: Array, play: denial.Denial, counts: Array, most: int) -> int:
    """One slice of the question whether `most` letters can touch every word."""
    if play.state[0].most != most:
        scans.count_letters(listed, rows, 0, counts)
        denial.begin(listed, rows, play, most, 0)
    return denial.decide(listed, rows, play, counts, play.state[0].work + SLICE)


class AlwaysNo:
    """Counts up to the size of the smallest set of letters that touches every word.

    If that size is h, the setter can deny any h - 1 guesses, so the guesser needs h lives. The
    last letter is no miss, because every word still standing holds it.
    """

    def __init__(self, listed: WordTable) -> None:
        self.lives = 1  # no fewer letters touch every word
        self.finished = False
        self._listed = listed
        self._rows = np.arange(len(listed.words), dtype=np.int32)
        self._counts = np.zeros(listed.positions.shape[1], np.int32)
        self._play = denial.new_denial()

    def take_turn(self, stopped: ShouldStop, work_limit: int = FIRST_WORK_LIMIT) -> None:
        for _ in range(max(work_limit // SLICE, 1)):
            if self.finished or stopped():
                return
            outcome = _advance(self._listed, self._rows, self._play, self._counts, self.lives)
            self.lives += outcome == denial.DENIED
            self.finished = outcome == denial.TOUCHED


@cache
def compile_always_no() -> None:
    AlwaysNo(smallest_word_table()).take_turn(lambda: False)
