"""The Numba scorer for `proportional` with weights: _by_stake in strategies/proportional.py."""

import numpy as np

from cpu_fallback.bitsets import nth_bit
from cpu_fallback.staked import Pool, StakedScorer, Work, is_alone, locate, set_secret, total_stake
from gpu_hangman.core.bits import ONE
from gpu_hangman.core.board import MAX_LENGTH
from gpu_hangman.core.draws import below_wide, draw
from gpu_hangman.core.jit import helper, kernel, popcount, signed


class WeightedProportionalScorer(StakedScorer):
    most_offers = MAX_LENGTH

    def play(self, pool: Pool, work: Work) -> None:
        _play(pool, work)


@kernel
def _play(pool: Pool, work: Work) -> None:
    for slot in range(len(work.secrets)):
        set_secret(pool, work.secrets[slot])
        for game in range(work.first_game, work.first_game + work.games):
            if work.stop[0]:
                return
            work.histogram[slot, _mistakes(pool, draw(work.keys[slot], np.uint64(game)))] += 1


@helper
def _mistakes(pool: Pool, key: np.uint64) -> int:
    """Against a listed secret, which has one part."""
    p, guessed = signed(0), np.uint64(0)
    part = pool.parts[p]
    part.applied = 0
    while True:
        total = np.uint64(total_stake(pool, p, guessed))
        if is_alone(pool, p):
            return popcount(guessed & ~part.letters)
        amount = signed(below_wide(draw(key, np.uint64(popcount(guessed))), total))
        word, into = locate(pool, p, guessed, amount)
        letter = nth_bit(pool.letter_sets[p, word] & ~guessed, into // pool.weights[p, word])
        guessed |= ONE << np.uint64(letter)
