"""Answers to a guess, read straight from a board's letters, which stay in the cache."""

import numpy as np

from gpu_hangman.core.bits import ALL, Array
from gpu_hangman.core.jit import helper


@helper
def answer_of(letters: Array, word: int, letter: int) -> np.uint64:
    """One entry of the position tensor."""
    spelled, answer = letters[np.uint64(word)], np.uint64(0)
    for position in range(len(spelled) - 1, -1, -1):  # too short a loop to let LLVM vectorise it
        answer += answer + np.uint64(spelled[np.uint64(position)] == letter)
    return answer


@helper
def compared_positions(answer: np.uint64, loose: bool) -> np.uint64:
    """A word stays a candidate if its own answer agrees with `answer` in these positions."""
    return answer if loose and answer else ALL
