"""What is to be guessed. A secret need not be on the guesser's board."""

import hashlib
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from gpu_hangman.core.bits import Array, bit
from gpu_hangman.core.board import Board, position_tensor
from gpu_hangman.core.draws import draw

GAP = -2  # see `is_gap`
FOREIGN = -3  # a letter that is not in the guesser's alphabet


def is_gap(character: str) -> bool:
    """A space, a digit or a sign. It is shown from the start, and cuts a phrase into parts."""
    return unicodedata.category(character)[0] not in "LM"


@dataclass(frozen=True, eq=False)
class Secrets:
    """Secrets of one shape: they have the same length, and gaps in the same places."""

    letters: Array  # int8 [secrets, length]: a letter's number, GAP or FOREIGN
    alphabet_size: int
    labels: Array  # uint64 [secrets]: what tells their draws apart
    listed: bool  # each is a word of the list, and its label is its row on the board
    # int64 [secrets, parts, 2]. In some games `person` and `human` know a word that the list lacks:
    # this has its weight in those games, and their share out of 65,536.
    extra_weights: Array | None = None

    @classmethod
    def on(cls, board: Board, rows: Array) -> "Secrets":
        letters = board.letters.take(rows, axis=0).view(np.int8)
        return cls(letters, board.alphabet_size, rows.astype(np.uint64), listed=True)

    @classmethod
    def all_of(cls, board: Board) -> "Secrets":
        rows = np.arange(board.size, dtype=np.uint64)
        return cls(board.letters.view(np.int8), board.alphabet_size, rows, listed=True)

    @classmethod
    def unlisted(cls, texts: Sequence[str], alphabet: str) -> "Secrets":
        """Shorter texts are filled up with gaps."""
        width = max(map(len, texts))
        points = np.frombuffer("".join(t.ljust(width) for t in texts).encode("utf-32-le"), "<u4")
        numbers = np.full(max(int(points.max()), *map(ord, alphabet)) + 1, FOREIGN, dtype=np.int8)
        numbers[[point for point in np.unique(points) if is_gap(chr(point))]] = GAP
        numbers[list(map(ord, alphabet))] = np.arange(len(alphabet))
        hashes = b"".join(hashlib.sha256(text.encode()).digest()[:8] for text in texts)
        labels = np.frombuffer(hashes, dtype="<u8").astype(np.uint64)
        return cls(numbers[points].reshape(-1, width), len(alphabet), labels, listed=False)

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, chosen: Array | slice) -> "Secrets":
        letters, labels = self.letters[chosen].copy(), self.labels[chosen].copy()
        extra = None if self.extra_weights is None else self.extra_weights[chosen].copy()
        return replace(self, letters=letters, labels=labels, extra_weights=extra)

    @property
    def length(self) -> int:
        return int(self.letters.shape[1])

    @property
    def rows(self) -> Array:
        """int32 [secrets]: where listed secrets stand on the board."""
        return self.labels.astype(np.int32)

    @property
    def possible_scores(self) -> int:
        """From no mistake to every letter but one, or every letter if the secret is all foreign."""
        return self.alphabet_size + (not self.listed)

    @cached_property
    def parts(self) -> list[range]:
        """The positions of each word of a phrase."""
        runs = groupby(range(self.length), lambda position: self.letters[0, position] != GAP)
        words = [list(positions) for is_word, positions in runs if is_word]
        return [range(positions[0], positions[-1] + 1) for positions in words]

    @cached_property
    def letter_sets(self) -> Array:
        """uint64 [secrets, parts]: the letters of the alphabet that each word holds."""
        sets = np.zeros((len(self), len(self.parts)), dtype=np.uint64)
        for own, positions in zip(sets.T, self.parts, strict=True):
            for column in self.letters.T[positions.start : positions.stop]:
                own |= bit(column & 63) * (column >= 0)
        return sets

    @cached_property
    def extras(self) -> Array:
        """`extra_weights`, with zeros where there is none, or where a word has a foreign letter."""
        extras = np.zeros((len(self), len(self.parts), 2), dtype=np.int64)
        for p, part in enumerate(self.parts if self.extra_weights is not None else ()):
            spelled = (self.letters[:, part.start : part.stop] != FOREIGN).all(axis=1)
            extras[spelled, p] = self.extra_weights[spelled, p]  # type: ignore[index]
        return extras

    @cached_property
    def answers(self) -> Array:
        """uint64 [secrets, alphabet]: the positions that guessing each letter reveals."""
        nowhere = self.alphabet_size
        tensor = position_tensor(np.where(self.letters < 0, nowhere, self.letters), nowhere + 1)
        return np.ascontiguousarray(tensor[:, :nowhere])

    @cached_property
    def blanks(self) -> Array:
        """uint64 [secrets]: the positions that are hidden at the start."""
        return position_tensor(self.letters != GAP, 2)[:, 1].copy()

    def moved(self, move: Callable[[Array], Array]) -> "Secrets":
        """With the arrays that core/game.py reads on another device."""
        copy = replace(self, letters=move(self.letters))
        vars(copy).update(answers=move(self.answers), blanks=move(self.blanks))
        return copy

    def keys(self, seed: int) -> Array:
        """uint64 [secrets]: the key from which each one's games are drawn."""
        length_key = draw(np.array([seed], np.uint64), np.array([self.length], np.uint64))
        keys: Array = draw(length_key, self.labels)
        return keys
