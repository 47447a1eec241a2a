"""The positions before a game's first hit, shared between all secrets.

Such a position is just a set of missed letters, and it has far more candidates than any later one.
What is kept of it is a running total over a few stretches of the board, so that drawing a
candidate has to mask only one stretch.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback.bitsets import Bitsets, cell, deny, first_above, nth_bit
from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.jit import helper, lowest_bit, popcount, signed, view_helper

_USUAL_STRETCHES = 32
_MOST_STRETCHES = 160
_VECTOR = 16  # blocks that a vectorised loop takes at a time
_MOST_BYTES = 40 << 20


class Misses(NamedTuple):
    """One thread's cache. A position has two places that it may take."""

    sets: Bitsets
    words: int
    stakes: Array  # int64 [words]: what each adds to a total; empty if 1
    stretch: int  # in blocks
    missed: Array  # uint64 [entries]; ALL in an empty one
    running: Array  # [entries, stretches]
    mask: Array  # uint64 [blocks]: the candidates of the position that was last worked out
    masked: Array  # uint64 [1]: that position


def new_misses(sets: Bitsets, words: int, stakes: Array | None = None) -> Misses:
    stretch = -(-sets.blocks // _USUAL_STRETCHES)
    if stretch > _VECTOR // 2:
        stretch = -(-sets.blocks // (_MOST_STRETCHES * _VECTOR)) * _VECTOR
    total = np.dtype(np.int32 if stakes is None else np.int64)
    stretches = -(-sets.blocks // stretch)
    affordable = _MOST_BYTES // (stretches * total.itemsize)
    entries = 1 + (1 << min(4 * words, affordable).bit_length() - 1)  # the last is a spare
    return Misses(
        sets=sets,
        words=words,
        stakes=np.empty(0, dtype=np.int64) if stakes is None else stakes,
        stretch=stretch,
        missed=np.full(entries, ALL),
        running=np.empty((entries, stretches), dtype=total),
        mask=np.empty(sets.blocks, dtype=np.uint64),
        masked=np.full(1, ALL),
    )


@view_helper
def running_totals(cache: Misses, missed: np.uint64) -> Array:
    """The position's totals up to the end of each stretch. They last until the next call."""
    running: Array = cache.running[_entry(cache, missed)]
    return running


@helper
def _entry(cache: Misses, missed: np.uint64) -> np.uint64:
    spare = np.uint64(len(cache.missed) - 1)
    entry = missed * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(40) & (spare - ONE)
    if cache.missed[entry] == missed:
        return entry
    # The fewer its misses, the more games come to a position, so that one keeps the place.
    if popcount(missed) > popcount(cache.missed[entry]):
        entry = entry ^ ONE if popcount(missed) <= popcount(cache.missed[entry ^ ONE]) else spare
    if cache.missed[entry] != missed:
        cache.missed[entry] = missed
        _work_out(cache, missed, cache.running[entry])
    return entry


@helper
def _work_out(cache: Misses, missed: np.uint64, running: Array) -> None:
    mask, sets = cache.mask, cache.sets
    if cache.masked[0] & ~missed:  # otherwise it is an earlier turn of this game, or as good
        for block in range(len(mask)):
            mask[block] = ALL
        mask[-1] >>= np.uint64(-cache.words & 63)
        cache.masked[0] = 0
    deny(sets, missed & ~cache.masked[0], mask)
    cache.masked[0] = missed
    total = 0
    for stretch in range(len(running)):
        first = np.uint64(stretch * cache.stretch)
        size = min(cache.stretch, len(mask) - stretch * cache.stretch)
        if len(cache.stakes):
            for block in range(signed(first), signed(first) + size):
                bits = mask[block]
                while bits:
                    total += cache.stakes[np.uint64(block * 64 + lowest_bit(bits))]
                    bits &= bits - ONE
        else:
            for i in range(size):
                total += popcount(mask[first + np.uint64(i)])
        running[stretch] = total


@helper
def locate(cache: Misses, missed: np.uint64, running: Array, amount: int) -> tuple[int, int]:
    """With the candidates' stakes laid end to end: the word at an amount, and how far into it."""
    if not missed and not len(cache.stakes):
        return amount, 0
    stretch = first_above(running, amount)
    amount -= running[stretch - 1] if stretch else 0
    block = stretch * cache.stretch
    while True:
        bits, rest = (
            (cache.mask[block], np.uint64(0)) if missed == cache.masked[0] else (ALL, missed)
        )
        while rest:
            bits &= cell(cache.sets, lowest_bit(rest), cache.sets.length, block)
            rest &= rest - ONE
        if len(cache.stakes):
            while bits:
                word = block * 64 + lowest_bit(bits)
                if amount < cache.stakes[np.uint64(word)]:
                    return word, amount
                amount -= cache.stakes[np.uint64(word)]
                bits &= bits - ONE
        elif amount < popcount(bits):
            return block * 64 + nth_bit(bits, amount), 0
        else:
            amount -= popcount(bits)
        block += 1
