"""One thread's working memory for the search."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.solvers.optimal.problem import WORD, Problem

# One class of a letter, or the set that a search begins with.
CLASS = np.dtype(
    [
        *WORD.descr,
        ("share", "f8"),  # a guess at its loss, in any unit
        ("bucket", "i8"),
        ("key", "u8"),
        ("answer", "i8"),
        ("lives", "i8"),
        ("low", "i8"),  # a lower bound on its loss
        ("letter", "i8"),  # if that bound is exact, its best letter; otherwise BOUND
    ]
)

# One question: what is the loss of a class, if that is below `ceiling`?
FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            "own",  # the class
            "start",  # of its rows
            "ceiling",  # the question's, until a letter does better; then that letter's loss
            "chosen",  # that letter
            "floor",  # no letter's loss is below this
            "lowest",  # the least of the bounds of the letters tried
            "fewer",  # a lower bound on the loss with one life fewer, once that is asked
            "known",  # how many letters split the set
            "letters",  # how many are to be tried
            "fresh",  # the first so many have not been put off
            "tried",
            "first_class",  # of the letter being tried
            "end_class",
            "cursor",  # counts through those classes twice
            "total",  # a lower bound on that letter's loss
            "work_before",
        )
    ]
)


class Stack(NamedTuple):
    frames: Array  # FRAME [depth]
    order: Array  # uint64 [depth, 2 * alphabet]: a frame's letters, each under its weight
    classes: Array  # CLASS
    rows: Array  # uint32: each frame's, one after another
    tally: Array  # uint64 [alphabet + 1]: the packed weight that holds each letter
    sums: Array  # WORD [answers]: of each class; all zero between uses
    met: Array  # uint32 [answers + 1]
    work: Array  # int64 [1]: positions expanded


def new_stack(problem: Problem) -> Stack:
    alphabet, words = problem.answer.shape
    # Each level guesses a new letter, or else gives up a life and copies no row.
    depth = alphabet + 2
    frames = depth + MAX_ALPHABET
    return Stack(
        frames=np.zeros(frames, FRAME),
        order=np.zeros((frames, 2 * alphabet), np.uint64),
        classes=np.zeros(depth * problem.answers + frames, CLASS),
        rows=np.zeros(depth * (words + 1), np.uint32),
        tally=np.zeros(alphabet + 1, np.uint64),
        sums=np.zeros(problem.answers, WORD),
        met=np.zeros(problem.answers + 1, np.uint32),
        work=np.zeros(1, np.int64),
    )
