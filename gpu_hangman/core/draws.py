"""The counter-based random numbers behind every game.

A key names a stream, and `draw(key, n)` is its n-th number (SplitMix64). Keys nest:

    game key = draw(draw(draw(seed, secret's length), secret's label), game number)

A listed secret's label is its row on the board, and another's is a hash of its text. With `turn`
for the number of letters guessed so far, the strategies draw as follows.

    shuffled      a tie goes to the letter with the greatest draw(game key, letter)
    random        tied letter number below(draw(game key, turn), ties)

pools.py has the draws of `proportional`, `person` and `human`. To change any, raise the strategy's
`draws_version`.

No game depends on another, so work can be cut up in any way. These functions serve both NumPy
arrays and Numba scalars, always uint64; gpu_hangman/cuda/common.cu has their twins.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from gpu_hangman.core.bits import ONE

HALF = np.uint64(32)
_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)


class TieBreak(IntEnum):
    """How one of several most frequent letters is picked. The kernels know these numbers."""

    SHUFFLED = 0
    FIRST = 1
    AFRESH = 2


def draw(key: Any, counter: Any) -> Any:
    """Distinct counters give distinct numbers, so `shuffled` never sees equal draws."""
    z = key + (counter + ONE) * _GOLDEN_GAMMA
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


def below(number: Any, bound: Any) -> Any:
    """Scale a draw's upper half to 0..bound-1. Each chance is within 2**-32 of 1 / bound."""
    return ((number >> HALF) * bound) >> HALF


def below_wide(number: Any, bound: Any) -> Any:
    """`below`, for a bound that may not fit in 32 bits."""
    return (number >> HALF) * (bound >> HALF) + below(number, bound << HALF >> HALF)
