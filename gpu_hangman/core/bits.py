"""Sets of letters and sets of positions, each packed into one uint64, and the limits of that."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_ALPHABET = 64  # a set of letters is one 64-bit mask
MAX_LENGTH = 64  # so is a set of positions

Array = NDArray[Any]

ONE = np.uint64(1)
ALL = ~np.uint64(0)


def count_type(games: int) -> type[np.unsignedinteger[Any]]:
    """For a kernel's histogram. Every further type would be compiled apart."""
    return np.uint32 if games < 2**32 else np.uint64


def bit(numbers: Array) -> Array:
    return ONE << numbers.astype(np.uint64)


def first_bits(count: int) -> np.uint64:
    return np.uint64((1 << count) - 1)


def unpacked(sets: Array, width: int) -> Array:
    """bool [sets, width]: is each number in the set?"""
    packed = sets.astype("<u4" if width <= 32 else "<u8")
    flags = np.unpackbits(packed.view(np.uint8), bitorder="little").view(bool)
    return flags.reshape(len(sets), 8 * packed.itemsize)[:, :width].copy()


def nth_member(sets: Array, n: Array) -> Array:
    """The n-th smallest number in each set, counting from 0."""
    position = np.zeros(len(sets), dtype=np.uint64)
    for width in (32, 16, 8, 4, 2, 1):
        further = position + np.uint64(width)
        position = np.where(np.bitwise_count(sets & (ONE << further) - ONE) <= n, further, position)
    return position.astype(np.intp)
