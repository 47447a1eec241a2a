"""The masses of the words in one block of a bitset.

A word counts its weight for each letter that it has left to guess, up to a limit. All candidates
hold the letters that have hit, and no other guessed one, so the number of hits is enough to tell.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback.bitsets import Bitsets, nth_bit
from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.jit import helper, lowest_bit, popcount, signed

_FEW = 4


class MassBoard(NamedTuple):
    number: int  # of the part of the secret that it is for
    words: int
    sets: Bitsets
    masses: Array  # int64 [64 * blocks + 1], with zeros after the words
    equal: bool  # every word's is 1


@helper
def block_total(board: MassBoard, block: int, bits: np.uint64) -> int:
    if board.equal:
        return popcount(bits)
    total, masses = 0, board.masses[np.uint64(64 * block) :]
    if popcount(bits) > _FEW:  # LLVM vectorises this
        for i in range(64):
            total += masses[i] & -signed(bits >> np.uint64(i) & ONE)
    else:  # a fixed number of steps, so that there is no end of a loop to mispredict
        for _ in range(_FEW):
            total += masses[np.uint64(lowest_bit(bits))] * (bits != 0)
            bits &= bits - ONE
    return total


@helper
def word_at(board: MassBoard, block: int, bits: np.uint64, amount: int) -> tuple[int, int]:
    """With the block's masses laid end to end: the word at an amount, and how far into it.

    For an amount past them all, it is -1 and how far past.
    """
    if board.equal:
        count = popcount(bits)
        return (64 * block + nth_bit(bits, amount), 0) if amount < count else (-1, amount - count)
    while bits:
        word = 64 * block + lowest_bit(bits)
        if amount < board.masses[np.uint64(word)]:
            return word, amount
        amount -= board.masses[np.uint64(word)]
        bits &= bits - ONE
    return -1, amount
