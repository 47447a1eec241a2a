"""The words of one length, as the arrays that every back end plays on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gpu_hangman.core.bits import Array, bit

REPEAT = 255  # not a letter: see Board.first_copies


@dataclass(frozen=True, eq=False)
class Board:
    """Distinct words of one length, sorted. A word is known by its row number."""

    letters: Array  # uint8 [words, length]: each letter's number in the alphabet
    alphabet_size: int
    weights: Array | None = None  # int64 [words], each at least 1; None if the list has none

    @property
    def size(self) -> int:
        return int(self.letters.shape[0])

    @property
    def length(self) -> int:
        return int(self.letters.shape[1])

    @cached_property
    def weight(self) -> Array:
        """int64 [words]: `weights`, or 1 for each word."""
        return np.ones(self.size, dtype=np.int64) if self.weights is None else self.weights

    @cached_property
    def positions(self) -> Array:
        """The position tensor, words x letters x positions, with its last axis packed into bits.

        uint64 [words, alphabet]. For `jazz`, j is 0b0001, a is 0b0010 and z is 0b1100.
        """
        return position_tensor(self.letters, self.alphabet_size)

    @cached_property
    def presence(self) -> Array:
        """The presence matrix, bool [words, alphabet]: does the word hold the letter?"""
        presence: Array = self.positions != 0
        return presence

    @cached_property
    def letter_sets(self) -> Array:
        """The presence matrix with its rows packed into bits, uint64 [words]."""
        sets = np.zeros(self.size, dtype=np.uint64)
        for column in self.letters.T:
            sets |= bit(column)
        return sets

    @cached_property
    def repeats(self) -> Array:
        """bool [words, length]: does the letter at this position also stand earlier in the word?"""
        repeats = np.empty(self.letters.shape, dtype=bool)
        seen = np.zeros(self.size, dtype=np.uint64)
        for position, column in enumerate(self.letters.T):
            letter = bit(column)
            repeats[:, position] = seen & letter != 0
            seen |= letter
        return repeats

    @cached_property
    def first_copies(self) -> Array:
        """`letters`, with REPEAT in place of each letter that also stands earlier in its word."""
        return np.where(self.repeats, np.uint8(REPEAT), self.letters)


def position_tensor(letters: Array, alphabet_size: int) -> Array:
    """uint64 [rows, alphabet]: the positions at which each row has each letter, as bits."""
    tensor = np.zeros(len(letters) * alphabet_size, dtype=np.uint64)
    row_starts = np.arange(len(letters)) * alphabet_size
    for position, column in enumerate(letters.T):
        tensor[row_starts + column] |= np.uint64(1 << position)
    return tensor.reshape(len(letters), alphabet_size)
