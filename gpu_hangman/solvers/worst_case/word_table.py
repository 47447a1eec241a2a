"""The words of one length, in the form that the search reads."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.solvers.families import find_memberships

# A set of letters is an int64 with one bit a letter. It is signed because Numba turns arithmetic
# that mixes signed and unsigned integers into floating point.
WORD = np.dtype(
    [
        ("hash_low", "i8"),  # 128 random bits; a set of words hashes to the sum of its words'
        ("hash_high", "i8"),
        ("letters", "i8"),
        ("first_membership", "i4"),
        ("end_membership", "i4"),
    ],
    align=True,
)
MEMBERSHIP = np.dtype([("family", "i4"), ("letter", "i4")], align=True)


class WordTable(NamedTuple):
    """Read only, so that any number of searches can share one."""

    words: Array  # WORD [words]
    positions: Array  # int64 [words, alphabet]: where the word has the letter, as bits
    memberships: Array  # MEMBERSHIP [memberships], each word's together


def new_word_table(board: Board) -> WordTable:
    found = find_memberships(board)
    memberships = np.empty(len(found.rows), MEMBERSHIP)
    memberships["family"], memberships["letter"] = found.families, found.letters
    held = np.bincount(found.rows, minlength=board.size)

    words = np.empty(board.size, WORD)
    hashes = np.random.default_rng(0).integers(-(2**63), 2**63, size=(2, board.size))
    words["hash_low"], words["hash_high"] = hashes
    words["letters"] = board.letter_sets.view(np.int64)
    words["end_membership"] = np.cumsum(held)
    words["first_membership"] = words["end_membership"] - held
    return WordTable(words, board.positions.view(np.int64), memberships)
