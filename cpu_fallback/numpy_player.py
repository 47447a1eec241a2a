"""The `numpy` back end: lockstep games, in batches of bounded size."""

import numpy as np

from cpu_fallback import lockstep
from cpu_fallback.board import Array, Board
from cpu_fallback.rules import Rules, Stop


class NumpyPlayer:
    batch_games = 1 << 17
    batch_candidates = 1 << 18  # how many candidates are masked in one step

    def __init__(self, board: Board, rules: Rules, stop: Stop) -> None:
        self.board, self.rules, self.stop = board, rules, stop

    def play(self, secrets: Array, first_game: int, games: int) -> Array:
        histogram = np.zeros((len(secrets), self.board.alphabet_size), dtype=np.int64)
        total = len(secrets) * games
        for first in range(0, total, self.batch_games):
            slots, numbers = np.divmod(np.arange(first, min(first + self.batch_games, total)), games)
            batch = lockstep.start(self.board, self.rules, secrets, slots, first_game + numbers)
            self._finish(*batch, histogram)
        return histogram

    def _finish(self, games: lockstep.Games, states: lockstep.States, histogram: Array) -> None:
        """Score the games that have one candidate left, and play the others to their end."""
        self.stop.check()
        over = states.sizes[games.state] == 1
        np.add.at(histogram, (games.slot[over], states.mistakes[games.state[over]]), 1)
        if over.all():
            return
        letters, games = lockstep.choose(self.board, self.rules, games[~over], states)
        for following in lockstep.reveal(
            self.board, self.rules, games, states, letters, self.batch_candidates
        ):
            self._finish(*following, histogram)
