"""The part of a most-frequent-letter game that luck has no say in, played once for all words.

Until two letters tie, every game against a secret is the same game, and secrets that have given
the same answers are in the same position. So one walk down that tree serves the whole board.

A tie between letters that every candidate holds is no real tie. None of them can miss, each stays
on top until it is guessed, and every order of guessing them ends at the same candidates.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.jit import helper, kernel, lowest_bit
from gpu_hangman.core.stop import Stop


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


SOLVED = -1


class Openings(NamedTuple):
    """Where each secret's games first meet a real tie. Such a position is called a fork."""

    mistakes: Array  # [words] made on the way there
    fork: Array  # [words] the fork's number, or SOLVED if the game ends without one
    known: Array  # [forks] uint64: letters already guessed, or in no candidate or alphabet
    bounds: Array  # [forks + 1] each fork's slice of `candidates`
    candidates: Array  # int32 rows

    def score_solved(self, secrets: Array, histogram: Array, games: int) -> Array:
        """Enter the secrets whose games are all alike. Returns the others' slots, fork by fork."""
        forks = self.fork[secrets]
        solved = np.flatnonzero(forks == SOLVED)
        histogram[solved, self.mistakes[secrets[solved]]] = games
        return np.argsort(forks)[len(solved) :]


# Secrets pool[low:high] have just answered `letter`, asked of the candidates pool[first:last].
STEP = np.dtype(
    [(name, "i8") for name in ("low", "high", "first", "last", "letter", "mistakes", "known")]
)


class Walk(NamedTuple):
    # pool[:words] holds the secrets, sorted in place by their answers. Under full deduction a
    # position's secrets are its candidates; under loose, candidate lists are stacked above them.
    pool: Array
    answers: Array  # uint64 [words] to the latest guess, beside each secret
    gathered: Array  # uint64 [2, words]: some candidates' letter sets and weights
    steps: Array  # STEP: the positions that wait


def play_openings(board: Board, loose: bool, first_wins: bool, stop: Stop) -> Openings:
    words = board.size
    room = words * (4 if loose else 1)
    while True:
        pool = np.empty(words * (board.alphabet_size + 2 if loose else 1), dtype=np.int32)
        pool[:words] = np.arange(words)
        walk = Walk(
            pool, np.zeros(words, np.uint64), np.empty((2, words), np.uint64), np.zeros(words, STEP)
        )
        found = Openings(
            mistakes=np.empty(words, dtype=np.int32),
            fork=np.empty(words, dtype=np.int32),
            known=np.empty(words, dtype=np.uint64),
            bounds=np.zeros(words + 1, dtype=np.int64),
            candidates=np.empty(room, dtype=np.int32),
        )
        forks = _walk(
            board.letters,
            board.letter_sets,
            board.weight,
            loose,
            first_wins,
            walk,
            found,
            stop.flag,
        )
        stop.check()
        if found.bounds[forks] <= room:
            return found._replace(known=found.known[:forks], bounds=found.bounds[: forks + 1])
        room = found.bounds[forks]  # only loose forks overlap


@kernel
def _walk(
    letters: Array,
    letter_sets: Array,
    weights: Array,
    loose: bool,
    first_wins: bool,
    walk: Walk,
    found: Openings,
    stop: Array,
) -> int:
    """Returns the number of forks. Their candidates are left out if there is no room for them."""
    pool, answers, gathered, steps = walk
    steps[0].high, steps[0].last, steps[0].letter = len(letters), len(letters), -1
    forks, waiting = 0, 1
    while waiting and not stop[0]:
        waiting -= 1
        step = steps[waiting]
        low, high, first, last, letter = step.low, step.high, step.first, step.last, step.letter
        mistakes, known, fork = step.mistakes, np.uint64(step.known), SOLVED
        while True:
            middle = _split(pool, answers, low, high)
            if middle > low:
                step = steps[waiting]
                step.low, step.high, step.first, step.last = middle, high, first, last
                step.letter, step.mistakes, step.known = letter, mistakes, known
                waiting, high = waiting + 1, middle
                continue
            if letter >= 0:
                mistakes += answers[low] == 0
                if loose:
                    end = _keep_loosely(pool, first, last, letters, letter, answers[low])
                    first, last = last, end
                else:
                    first, last = low, high
            if last - first == 1:
                break
            letter, tied, known = _leader(pool[first:last], letter_sets, weights, known, gathered)
            if tied and not first_wins:
                fork, forks = forks, forks + 1
                break
            for i in range(low, high):
                answers[i] = answer_of(letters, pool[i], letter)
            known |= ONE << np.uint64(letter)

        if fork != SOLVED:
            found.known[fork], found.bounds[forks] = known, found.bounds[fork] + last - first
            for i in range(last - first if found.bounds[forks] <= len(found.candidates) else 0):
                found.candidates[found.bounds[fork] + i] = pool[first + i]
        for i in range(low, high):
            found.mistakes[pool[i]], found.fork[pool[i]] = mistakes, fork
    return forks


@helper
def _split(pool: Array, answers: Array, low: int, high: int) -> int:
    """Part the secrets at one position where their answers differ. Returns `low` if none does."""
    differing = np.uint64(0)
    for i in range(low, high):
        differing |= answers[i] ^ answers[low]
    if not differing:
        return low
    bit = differing & (~differing + ONE)
    middle = low
    for i in range(low, high):
        word, answer = pool[i], answers[i]
        pool[i], answers[i] = pool[middle], answers[middle]
        pool[middle], answers[middle] = word, answer
        middle += (answer & bit) != 0
    return middle


@helper
def _keep_loosely(
    pool: Array, first: int, last: int, letters: Array, letter: int, answer: np.uint64
) -> int:
    """Append at pool[last] those of pool[first:last] that fit the answer. Returns their end."""
    compared, end = compared_positions(answer, True), last
    for i in range(first, last):
        pool[end] = pool[i]
        end += answer_of(letters, pool[i], letter) & compared == answer
    return end


@helper
def _leader(
    rows: Array, letter_sets: Array, weights: Array, known: np.uint64, gathered: Array
) -> tuple[int, bool, np.uint64]:
    """The first most frequent letter, whether it is in a real tie, and the updated `known`."""
    held, weight = gathered[0], gathered[1]
    in_some, in_all = np.uint64(0), ~known
    for i in range(len(rows)):
        held[i], weight[i] = letter_sets[np.uint32(rows[i])], weights[np.uint32(rows[i])]
        in_some |= held[i]
        in_all &= held[i]
    known |= ~in_some
    if in_all:
        return lowest_bit(in_all), False, known
    leader, most, tied, unknown = 0, np.uint64(0), False, ~known
    while unknown:
        letter = lowest_bit(unknown)
        unknown &= unknown - ONE
        count = np.uint64(0)
        for i in range(len(rows)):
            count += weight[i] & (np.uint64(0) - (held[i] >> np.uint64(letter) & ONE))
        tied = (count == most) | (tied & (count < most))
        leader = letter if count > most else leader
        most = max(most, count)
    return leader, tied, known
