"""All that a guesser knows: the alphabet, the words and their weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gpu_hangman.core.board import Array, Board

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

    @cached_property
    def total_weight(self) -> int:
        return sum(int(self.board(length).weight.sum()) for length in self.letters)

    @cached_property
    def holders(self) -> Array:
        """int64 [alphabet]: how many words of the whole list hold each letter."""
        boards = map(self.board, self.letters)
        distinct = np.concatenate([board.letters[~board.repeats] for board in boards])
        return np.bincount(distinct, minlength=len(self.alphabet))
