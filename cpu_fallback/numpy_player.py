"""The `numpy` back end: lockstep games, in batches of bounded size."""

import numpy as np

from cpu_fallback import lockstep
from gpu_hangman.core.board import Array, Board
from gpu_hangman.core.rules import Rules, Stop


class NumpyPlayer:
    batch_games = 1 << 17
    batch_candidates = 1 << 18  # how many candidates are masked in one step

    def __init__(self, board: Board, rules: Rules, stop: Stop) -> None:
        self.board, self.rules, self.stop = board, rules, stop

    def play(self, secrets: Array, first_game: int, games: int) -> Array:
        histogram = np.zeros((len(secrets), self.board.alphabet_size), dtype=np.int64)
        total = len(secrets) * games
        for first in range(0, total, self.batch_games):
            batch = np.arange(first, min(first + self.batch_games, total))
            slots, numbers = np.divmod(batch, games)
            np.add.at(histogram, (slots, self.score(secrets[slots], first_game + numbers)), 1)
        return histogram

    def score(self, secrets: Array, numbers: Array) -> Array:
        """The mistakes in game number numbers[i] against secrets[i]."""
        mistakes = np.empty(len(secrets), dtype=np.int64)
        self._finish(*lockstep.start(self.board, self.rules, secrets, numbers), mistakes)
        return mistakes

    def _finish(self, games: lockstep.Games, states: lockstep.States, mistakes: Array) -> None:
        """Score the games that have one candidate left, and play the others to their end."""
        self.stop.check()
        over = states.sizes[games.state] == 1
        mistakes[games.place[over]] = states.mistakes[games.state[over]]
        if over.all():
            return
        letters, games = lockstep.choose(self.board, self.rules, games[~over], states)
        for following in lockstep.reveal(
            self.board, self.rules, games, states, letters, self.batch_candidates
        ):
            self._finish(*following, mistakes)
