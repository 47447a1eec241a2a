"""The words of one length, in the form that the search reads."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.limits import MAX_ALPHABET

NO_LIMIT = -1  # in place of a number of lives, where the loss is the mistakes
UNBOUNDED = 1 << 60
EVERY_LETTER = MAX_ALPHABET  # as a width

# A *packed* weight has a number of words in its low bits, so that one addition sums both.
COUNT_BITS = np.uint64(23)
COUNT_MASK = np.uint64((1 << 23) - 1)

# A set of words is known by the sum of its words' 128 random bits.
WORD = np.dtype([("packed", "u8"), ("place", "u8"), ("check", "u8")])


class Problem(NamedTuple):
    """Read only, so that any number of searches can share one."""

    words: Array  # WORD [words]
    held: Array  # uint8 [words, length]: each word's distinct letters, then the alphabet's size
    answer: Array  # uint32 [alphabet, words]: the answer's number among that letter's; 0 is a miss
    answers: int  # the most that any letter has, the miss included


def new_problem(board: Board, seed: int = 0) -> Problem:
    """Boards that share a table need different seeds, or it would confuse their sets of rows."""
    answer = np.empty((board.alphabet_size, board.size), dtype=np.uint32)
    for letter, column in enumerate(board.positions.T):
        answer[letter] = np.unique(np.r_[np.uint64(0), column], return_inverse=True)[1][1:]
    words = np.zeros(board.size, dtype=WORD)
    random = np.random.default_rng(seed).integers(2**64, size=(2, board.size), dtype=np.uint64)
    words["place"], words["check"] = random
    held = np.sort(np.minimum(board.first_copies, board.alphabet_size), axis=1)
    return weighted(Problem(words, held, answer, int(answer.max()) + 1), board.weight)


def weighted(problem: Problem, weights: Array) -> Problem:
    words = problem.words.copy()
    words["packed"] = weights.astype(np.uint64) << COUNT_BITS | np.uint64(1)
    return problem._replace(words=words)
