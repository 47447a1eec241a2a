"""The positions before a game's first hit, shared between all secrets.

Such a position is just a set of missed letters, and it has far more candidates than any later one.
What is kept of it is a running total over a few stretches of the board, so that drawing a
candidate has to mask only one stretch.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback.bitsets import cell, deny, fill, first_above
from cpu_fallback.masses import MassBoard, block_total, word_at
from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.jit import helper, lowest_bit, popcount

_MOST_STRETCHES = 128
_MOST_BYTES = 40 << 20
_PHRASE_ENTRIES = 1024  # few secrets share a shape, and a large table is slow to touch


class Misses(NamedTuple):
    """One thread's cache, in which a position has two places that it may take.

    Each array has a first axis of boards.
    """

    stretch: int  # in blocks
    missed: Array  # uint64 [entries]; ALL in an empty one
    running: Array  # int64 [entries, stretches]
    mask: Array  # uint64 [blocks]: the candidates of the position that was last worked out
    masked: Array  # uint64: that position


def new_misses(boards: int, blocks: int) -> Misses:
    stretch = -(-blocks // _MOST_STRETCHES)
    stretches = -(-blocks // stretch)
    wanted = min(4 * 64 * blocks, _MOST_BYTES // (8 * stretches))
    wanted = wanted if boards == 1 else _PHRASE_ENTRIES
    entries = 1 + (1 << wanted.bit_length() - 1)  # the last is a spare
    return Misses(
        stretch=stretch,
        missed=np.full((boards, entries), ALL),
        running=np.empty((boards, entries, stretches), dtype=np.int64),
        mask=np.empty((boards, blocks), dtype=np.uint64),
        masked=np.full(boards, ALL),
    )


@helper
def entry_for(cache: Misses, board: MassBoard, missed: np.uint64) -> np.uint64:
    """Where the position's running totals are, until the next call."""
    held = cache.missed[board.number]
    spare = np.uint64(len(held) - 1)
    entry = missed * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(40) & (spare - ONE)
    if held[entry] == missed:
        return entry
    # The fewer its misses, the more games come to a position, so that one keeps the place.
    if popcount(missed) > popcount(held[entry]):
        entry = entry ^ ONE if popcount(missed) <= popcount(held[entry ^ ONE]) else spare
    if held[entry] != missed:
        held[entry] = missed
        _work_out(cache, board, missed, cache.running[board.number, entry])
    return entry


@helper
def _work_out(cache: Misses, board: MassBoard, missed: np.uint64, running: Array) -> None:
    mask, masked = cache.mask[board.number], cache.masked[board.number]
    if masked & ~missed:  # otherwise it is an earlier turn of this game, or as good
        fill(mask, board.words)
        masked = np.uint64(0)
    deny(board.sets, missed & ~masked, mask)
    cache.masked[board.number] = missed
    total = 0
    for stretch in range(len(running)):
        first = stretch * cache.stretch
        for block in range(first, min(first + cache.stretch, len(mask))):
            total += block_total(board, block, mask[np.uint64(block)])
        running[stretch] = total


@helper
def locate(
    cache: Misses, board: MassBoard, missed: np.uint64, running: Array, amount: int
) -> tuple[int, int]:
    """With the candidates' masses laid end to end: the word at an amount, and how far into it."""
    stretch = first_above(running, amount)
    amount -= running[stretch - 1] if stretch else 0
    block = stretch * cache.stretch
    while True:
        bits, rest = ALL, missed
        while rest:
            bits &= cell(board.sets, lowest_bit(rest), board.sets.length, block)
            rest &= rest - ONE
        word, amount = word_at(board, block, bits, amount)
        if word >= 0:
            return word, amount
        block += 1
