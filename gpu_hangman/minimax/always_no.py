"""The always-no game: can the setter deny every guess, whichever `most` letters are asked?

The setter can unless that many letters touch every word, so this is the hitting set problem. The
order of the guesses does not matter in it, which makes it far smaller than the full game. The
search plays it for moments, and `AlwaysNo` plays it out for a quick lower bound.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import MAX_ALPHABET, Array
from gpu_hangman.core.jit import helper, kernel, popcount
from gpu_hangman.minimax import word_sets
from gpu_hangman.minimax.word_sets import SLICE, WORK_PER_STEP, WordIndex
from gpu_hangman.solvers.schedule import ShouldStop

UNDECIDED, DENIED, TOUCHED = range(3)

# The level at depth d has d letters asked.
LEVEL = np.dtype(
    [
        ("end", "i8"),  # rows[:end] lack all of them
        ("spared", "i8"),  # letters that are not to be asked from here on
        ("to_ask", "i8"),
    ]
)
STATE = np.dtype([("most", "i8"), ("depth", "i8"), ("work", "i8"), ("steps", "i8")])


class Denial(NamedTuple):
    state: Array  # STATE [1]
    levels: Array  # LEVEL [depth]
    trail: Array  # int32 [steps]: the word chosen at each step, as far as there is room


def new_denial(trail: int = 0) -> Denial:
    return Denial(np.zeros(1, STATE), np.zeros(MAX_ALPHABET + 1, LEVEL), np.zeros(trail, np.int32))


@helper
def begin(listed: WordIndex, rows: Array, denial: Denial, most: int, spared: int) -> None:
    """Pose the question. The guesser may not ask the `spared` letters."""
    state = denial.state[0]
    state.most, state.depth, state.work, state.steps = most, 0, 0, 0
    _enter(listed, rows, denial, spared)


@helper
def _enter(listed: WordIndex, rows: Array, denial: Denial, spared: int) -> None:
    # Any set of letters that touches every word touches this one, so only its letters need be
    # tried. Take the word that offers the fewest.
    chosen, fewest = rows[0], MAX_ALPHABET + 1
    for row in rows:
        offered = popcount(listed.words[row].letters & ~spared)
        if offered < fewest:
            chosen, fewest = row, offered
    state = denial.state[0]
    level = denial.levels[state.depth]
    level.end, level.spared = len(rows), spared
    level.to_ask = listed.words[chosen].letters & ~spared if state.depth < state.most else 0
    if state.steps < len(denial.trail):
        denial.trail[state.steps] = chosen
    state.steps += 1


@helper
def decide(listed: WordIndex, rows: Array, denial: Denial, counts: Array, until_work: int) -> int:
    """Go on until the question is answered or the work is spent. `counts` orders the letters."""
    state = denial.state[0]
    while state.work < until_work:
        level = denial.levels[state.depth]
        if not level.to_ask:
            if state.depth == 0:
                return DENIED
            state.depth -= 1
            continue
        letter = word_sets.commonest(level.to_ask, counts)
        state.work += WORK_PER_STEP + level.end
        untouched = word_sets.gather_class(listed, rows[: level.end], letter, 0)
        if untouched == 0:
            return TOUCHED
        state.depth += 1
        _enter(listed, rows[:untouched], denial, level.spared)
        # That branch covers every set with this letter, so the later branches leave it out.
        level.to_ask &= ~(1 << letter)
        level.spared |= 1 << letter
    return UNDECIDED


@kernel
def _advance(listed: WordIndex, rows: Array, play: Denial, counts: Array, most: int) -> int:
    """One slice of the question whether `most` letters can touch every word."""
    if play.state[0].most != most:
        word_sets.count_letters(listed, rows, 0, counts)
        begin(listed, rows, play, most, 0)
    return decide(listed, rows, play, counts, play.state[0].work + SLICE)


class AlwaysNo:
    """Counts up to the size of the smallest set of letters that touches every word.

    If that size is h, the setter can deny any h - 1 guesses, so the guesser needs h lives. The
    last letter is no miss, because every word still standing holds it.
    """

    def __init__(self, listed: WordIndex) -> None:
        self.lives = 1  # no fewer letters touch every word
        self.finished = False
        self._listed = listed
        self._rows = np.arange(len(listed.words), dtype=np.int32)
        self._counts = np.zeros(listed.positions.shape[1], np.int32)
        self._play = new_denial()

    def take_turn(self, stopped: ShouldStop, work_limit: int) -> None:
        for _ in range(max(work_limit // SLICE, 1)):
            if self.finished or stopped():
                return
            outcome = _advance(self._listed, self._rows, self._play, self._counts, self.lives)
            self.lives += outcome == DENIED
            self.finished = outcome == TOUCHED
