"""All that a guesser knows: the alphabet, the words and their weights."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board

MAX_TOTAL_WEIGHT = 2**40  # so that a batch's sum of weights times letters fits in 64 bits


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
