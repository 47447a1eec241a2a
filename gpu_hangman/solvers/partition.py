"""How a letter parts a set of words. `positions` is a board's position tensor."""

from itertools import pairwise

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.limits import MAX_ALPHABET

ANY_LETTER = MAX_ALPHABET  # in place of a best letter, where any that splits the words will do


def classes(positions: Array, rows: Array, letter: int) -> list[tuple[int, Array]]:
    """The answers to a letter, as (its positions as bits, the rows left), in ascending order."""
    answers = positions[rows, letter].view(np.uint64)
    order = np.argsort(answers, kind="stable")
    answers, rows = answers[order], rows[order]
    edges = [0, *(np.flatnonzero(answers[1:] != answers[:-1]) + 1).tolist(), len(rows)]
    return [(int(answers[start]), rows[start:end]) for start, end in pairwise(edges)]


def commonest_splitter(positions: Array, rows: Array) -> int:
    """The letter in the most of two or more words, among those that tell some of them apart."""
    held = positions[rows]
    splits = (held != held[0]).any(axis=0)
    return int(np.argmax(np.count_nonzero(held, axis=0) * splits))
