"""The Numba scorer for `proportional` with weights: _by_mass in strategies/proportional.py."""

import numpy as np

from cpu_fallback.bitsets import nth_bit
from cpu_fallback.sampling import (
    Pool,
    SamplingScorer,
    Work,
    is_alone,
    locate,
    set_secret,
    total_mass,
)
from gpu_hangman.core.bits import ONE
from gpu_hangman.core.draws import below_wide, draw
from gpu_hangman.core.jit import helper, kernel, popcount, signed
from gpu_hangman.core.limits import MAX_LENGTH


class WeightedProportionalScorer(SamplingScorer):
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
        total = np.uint64(total_mass(pool, p, guessed))
        if is_alone(pool, p):
            return popcount(guessed & ~part.letters)
        amount = signed(below_wide(draw(key, np.uint64(popcount(guessed))), total))
        word, into = locate(pool, p, guessed, amount)
        letter = nth_bit(pool.letter_sets[p, word] & ~guessed, into // pool.weights[p, word])
        guessed |= ONE << np.uint64(letter)
