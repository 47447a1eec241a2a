"""A set of words as a bitset with running counts, from which the n-th member is found quickly.

A running total cannot be vectorised, and a count for each block can. So the counts are stored a
byte each, and totalled a *stretch* of eight at a time with arithmetic on whole 64-bit numbers.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback.bitsets import first_above, nth_bit
from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.jit import either, helper, lowest_bit, popcount, signed

_EVEN_BYTES = np.uint64(0x00FF00FF00FF00FF)
_EACH_SHORT = np.uint64(0x0001000100010001)
_SHORT_TOPS = np.uint64(0x8000800080008000)
_LOW_SEVENS = np.uint64(0x7F7F7F7F7F7F7F7F)
_GATHER_TOPS = np.uint64(0x0002040810204081)  # moves each byte's top bit into the top byte


class Counts(NamedTuple):
    """Of the bitset that was last given to `count_words`."""

    of_block: Array  # uint8 [8 * stretches]
    of_stretch: Array  # uint64 [stretches]: the same memory
    before: Array  # int32 [stretches + 1]: how many members come before each stretch


def new_counts(blocks: int) -> Counts:
    of_stretch = np.empty(-(-blocks // 8), dtype=np.uint64)
    return Counts(of_stretch.view(np.uint8), of_stretch, np.zeros(len(of_stretch) + 1, np.int32))


@helper
def count_words(mask: Array, counts: Counts) -> int:
    stretches = _stretches(mask)
    counts.of_stretch[stretches - 1] = 0
    for block in range(len(mask)):
        counts.of_block[block] = popcount(mask[block])
    total = 0
    for stretch in range(stretches):
        total += signed(_running_pairs(counts.of_stretch[stretch]) >> np.uint64(48))
        counts.before[np.uint64(stretch + 1)] = total
    return total


@helper
def _stretches(mask: Array) -> int:
    return (len(mask) + 7) >> 3


@helper
def _running_pairs(counts: np.uint64) -> np.uint64:
    """From eight counts of 8 bits, four of 16: the totals of the first 2, 4, 6 and 8."""
    return ((counts & _EVEN_BYTES) + (counts >> np.uint64(8) & _EVEN_BYTES)) * _EACH_SHORT


@helper
def nth_word(mask: Array, counts: Counts, n: int) -> np.uint64:
    """Without a branch: its stretch, its pair of blocks, its block, and its bit."""
    stretch = first_above(counts.before[1 : _stretches(mask) + 1], n)
    n -= counts.before[np.uint64(stretch)]
    pairs = _running_pairs(counts.of_stretch[np.uint64(stretch)])
    passed = popcount(((np.uint64(n) * _EACH_SHORT | _SHORT_TOPS) - pairs) & _SHORT_TOPS)
    n -= signed(pairs << np.uint64(16) >> np.uint64(16 * passed) & np.uint64(0xFFFF))
    block = 8 * stretch + 2 * passed
    in_first = signed(counts.of_block[np.uint64(block)])
    block, n = block + (n >= in_first), either(n >= in_first, n - in_first, n)
    return np.uint64(64 * block + nth_bit(mask[np.uint64(block)], n))


@helper
def list_words(mask: Array, counts: Counts, words: Array) -> None:
    count, stretches = 0, _stretches(mask)
    for first in range(0, stretches, 8):
        end = min(first + 8, stretches)
        occupied = np.uint64(0)  # found first, as a branch on each block is too hard to predict
        for stretch in range(first, end):
            tops = (counts.of_stretch[np.uint64(stretch)] + _LOW_SEVENS) & ~_LOW_SEVENS
            occupied |= tops * _GATHER_TOPS >> np.uint64(56) << np.uint64(8 * (stretch - first))
        bits = np.uint64(0)
        for _ in range(counts.before[end] - counts.before[first]):
            block = 8 * first + lowest_bit(occupied)
            bits = np.uint64(either(bits == 0, signed(mask[np.uint64(block)]), signed(bits)))
            words[np.uint64(count)] = block * 64 + lowest_bit(bits)
            count += 1
            bits &= bits - ONE
            occupied &= occupied - np.uint64(bits == 0)
