"""The quick lower bound, from a setter who denies every guess for as long as he can."""

from functools import cache

import numpy as np

from cpu_fallback.board import Array
from cpu_fallback.jit import kernel
from gpu_hangman.minimax import denial, scans
from gpu_hangman.minimax.bounds import FIRST_ALLOWANCE
from gpu_hangman.minimax.game import Game
from gpu_hangman.minimax.solver import SLICE, Stopped, smallest_game


@kernel
def _advance(game: Game, rows: Array, play: denial.Denial, counts: Array, most: int) -> int:
    """One slice of the question whether `most` letters can touch every word."""
    if play.state[0].most != most:
        scans.count_letters(game, rows, 0, counts)
        denial.begin(game, rows, play, most, 0)
    return denial.decide(game, rows, play, counts, play.state[0].work + SLICE)


class AlwaysNo:
    """Counts up to the size of the smallest set of letters that touches every word.

    If that size is h, the setter can deny any h - 1 guesses, so the guesser needs h lives. The
    last letter is no miss, because every word still standing holds it.
    """

    def __init__(self, game: Game) -> None:
        self.lives = 1  # no fewer letters touch every word
        self.finished = False
        self._game = game
        self._rows = np.arange(len(game.words), dtype=np.int32)
        self._counts = np.zeros(game.positions.shape[1], np.int32)
        self._play = denial.new_denial()

    def take_turn(self, stopped: Stopped, allowance: int = FIRST_ALLOWANCE) -> None:
        for _ in range(max(allowance // SLICE, 1)):
            if self.finished or stopped():
                return
            outcome = _advance(self._game, self._rows, self._play, self._counts, self.lives)
            self.lives += outcome == denial.DENIED
            self.finished = outcome == denial.TOUCHED


@cache
def compile_always_no() -> None:
    AlwaysNo(smallest_game()).take_turn(lambda: False)
