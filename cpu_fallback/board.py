"""The words of one length, as the arrays that every back end plays on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MAX_ALPHABET = 64  # a set of letters is one 64-bit mask
MAX_LENGTH = 64  # so is a set of positions


@dataclass(frozen=True, eq=False)
class Board:
    """Distinct words of one length, sorted. A word is known by its row number."""

    letters: Array  # uint8 [words, length]: each letter's number in the alphabet
    alphabet_size: int

    @property
    def size(self) -> int:
        return int(self.letters.shape[0])

    @property
    def length(self) -> int:
        return int(self.letters.shape[1])

    @cached_property
    def positions(self) -> Array:
        """The position tensor, words x letters x positions, with its last axis packed into bits.

        uint64 [words, alphabet]. For `jazz`, j is 0b0001, a is 0b0010 and z is 0b1100.
        """
        tensor = np.zeros(self.size * self.alphabet_size, dtype=np.uint64)
        row_starts = np.arange(self.size) * self.alphabet_size
        for position, column in enumerate(self.letters.T):
            tensor[row_starts + column] |= np.uint64(1 << position)
        return tensor.reshape(self.size, self.alphabet_size)

    @cached_property
    def presence(self) -> Array:
        """The presence matrix, bool [words, alphabet]: does the word hold the letter?"""
        presence: Array = self.positions != 0
        return presence
