"""The search's working memory. The stack is explicit, so a search can pause and be resumed."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.solvers.worst_case.denial import WORK_PER_STEP, Denial, new_denial
from gpu_hangman.solvers.worst_case.scans import SLOTS_PER_WORD
from gpu_hangman.solvers.worst_case.transpositions import ENTRY
from gpu_hangman.solvers.worst_case.word_table import WordTable

MAX_DEPTH = MAX_ALPHABET + 2  # each level guesses a new letter
DENIAL_WORK = 1 << 18  # the most that a frame spends on the always-no game
DENIAL_STEPS = DENIAL_WORK // WORK_PER_STEP + 2

# A frame's stage: which kind of class, if any, the frame above it is deciding.
NEW, MISS, PROBE, HIT = range(4)

# One question: is m(rows[start:end]) <= budget? A frame reorders its rows, so that each class it
# asks about is a slice of its own slice.
FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            "start",
            "end",
            "budget",
            "stage",
            "work_before",
            "uniform",  # letters known to tell none of the words apart
            "letter",  # the guess being tried
            "cursor",  # the rows before this are in classes of that guess that are won
            "hard_row",  # a member of the largest family
            "probes",  # its letters that are still to be probed
            "unanswered",  # splitting letters that no case answers yet
            "cases",  # how many misses have been found fatal
        )
    ]
)

CASE = np.dtype([("held", "i8"), ("lemma", "i8")])

# Work is counted in words visited, which tracks time far better than nodes do.
METER = np.dtype([("depth", "i8"), ("work", "i8"), ("nodes", "i8")])


class Stack(NamedTuple):
    meter: Array  # METER [1]
    frames: Array  # FRAME [depth]
    known: Array  # ENTRY [depth]: the bounds on each frame's set
    counts: Array  # int32 [depth, alphabet]: how many of a frame's words hold each letter
    cases: Array  # CASE [depth, alphabet]: the lemmas that make a frame's misses fatal
    rows: Array  # int32 [words]
    tally: Array  # int32, counters for families or for classes; all zero between uses
    denial: Denial


def new_stack(listed: WordTable) -> Stack:
    words, alphabet = listed.positions.shape
    return Stack(
        meter=np.zeros(1, METER),
        frames=np.zeros(MAX_DEPTH, FRAME),
        known=np.zeros(MAX_DEPTH, ENTRY),
        counts=np.zeros((MAX_DEPTH, alphabet), np.int32),
        cases=np.zeros((MAX_DEPTH, alphabet), CASE),
        rows=np.zeros(words, np.int32),
        tally=np.zeros(max(len(listed.memberships), SLOTS_PER_WORD * words), np.int32),
        denial=new_denial(DENIAL_STEPS),
    )


def pose(stack: Stack, rows: Array, budget: int) -> None:
    """Drop any unfinished search, and ask whether m(rows) <= budget."""
    stack.rows[: len(rows)] = rows
    stack.meter["depth"] = 0
    root = stack.frames[0]
    root["start"], root["end"], root["budget"] = 0, len(rows), budget
    root["stage"], root["uniform"] = NEW, 0
