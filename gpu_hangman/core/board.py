"""All that a guesser knows, as the arrays that every back end plays on: a board for each length."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from gpu_hangman.core.bits import Array, bit

MAX_TOTAL_WEIGHT = 2**40  # so that a batch's sum of weights times letters fits in 64 bits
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


@dataclass(frozen=True, eq=False)
class Vocabulary:
    alphabet: str  # a letter's number is its place here
    letters: Mapping[int, Array]  # by word length: uint8 [words, length]
    weights: Mapping[int, Array] | None = None  # by word length: int64 [words]; None if all equal

    def board(self, length: int) -> Board:
        """A new board each time, so that its large derived arrays live no longer than needed."""
        if length not in self.letters:
            return Board(np.empty((0, length), dtype=np.uint8), len(self.alphabet))
        weights = None if self.weights is None else self.weights[length]
        return Board(self.letters[length], len(self.alphabet), weights)

    def with_letters(self, letters: str) -> "Vocabulary":
        """Letters that the alphabet lacks go at its end, so that the others keep their numbers."""
        new = "".join(letter for letter in letters if letter not in self.alphabet)
        return replace(self, alphabet=self.alphabet + new) if new else self

    @cached_property
    def words(self) -> tuple[str, ...]:
        """By length, and then by code point."""
        points = np.array([ord(letter) for letter in self.alphabet], dtype="<u4")
        spelled = (points[rows].view(f"<U{n}").ravel().tolist() for n, rows in self.letters.items())
        return tuple(chain.from_iterable(spelled))

    @cached_property
    def total_weight(self) -> int:
        return sum(int(self.board(length).weight.sum()) for length in self.letters)

    @cached_property
    def holders(self) -> Array:
        """int64 [alphabet]: how many words of the whole list hold each letter."""
        boards = map(self.board, self.letters)
        distinct = np.concatenate([board.letters[~board.repeats] for board in boards])
        return np.bincount(distinct, minlength=len(self.alphabet))
