"""The `numpy` back end: a batch of games, all advanced one turn at a time.

This is the reference that the other back ends must match. It plays any strategy and any secret.
"""

from functools import cache

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop


class LockstepScorer:
    batch_games = 1 << 16
    batch_candidates = 1 << 18  # a batch that holds more is split

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        self.vocabulary, self.rules, self.stop = vocabulary, rules, stop
        self.boards = cache(vocabulary.board)

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        histogram = np.zeros((len(secrets), secrets.possible_scores), dtype=np.int64)
        total = len(secrets) * games
        at_once = min(self.batch_games, self.rules.strategy.batch_games)
        for first in range(0, total, at_once):
            which, numbers = np.divmod(np.arange(first, min(first + at_once, total)), games)
            np.add.at(histogram, (which, self.mistakes(secrets, which, first_game + numbers)), 1)
        return histogram

    def mistakes(self, secrets: Secrets, which: Array, numbers: Array) -> Array:
        """The mistakes in game number numbers[i] against secrets[which[i]]."""
        strategy, seed, loose = self.rules.strategy, self.rules.seed, self.rules.loose
        mistakes = np.empty(len(which), dtype=np.int64)
        waiting = [
            Batch.start(
                self.vocabulary, secrets, which, numbers, seed=seed, loose=loose, boards=self.boards
            )
        ]
        while waiting:
            self.stop.check()
            batch = waiting.pop()
            done = strategy.is_done(batch)
            mistakes[batch.place[done]] = batch.games.mistakes[done]
            if not done.all():
                going_on = batch.select(np.flatnonzero(~done)) if done.any() else batch
                for part in going_on.split(self.batch_candidates):
                    waiting.append(part.after(strategy.choose(part)))
        return mistakes
