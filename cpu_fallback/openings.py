"""The part of a most-frequent-letter game that luck has no say in, played once for all words.

Until two letters tie, every game against a secret is the same game, and secrets that have given
the same answers are in the same position. So one walk down that tree serves the whole board.

A tie between letters that every candidate holds is no real tie. None of them can miss, each stays
on top until it is guessed, and every order of guessing them ends at the same candidates.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ONE
from gpu_hangman.core.board import Array, Board
from gpu_hangman.core.jit import helper, kernel
from gpu_hangman.core.stop import Stop

SOLVED = -1


class Openings(NamedTuple):
    """Where each secret's games first meet a real tie. Such a position is called a fork."""

    mistakes: Array  # [words] made on the way there
    fork: Array  # [words] the fork's number, or SOLVED if the game ends without one
    known: Array  # [forks] uint64: letters already guessed, or in no candidate
    bounds: Array  # [forks + 1] each fork's slice of `candidates`
    candidates: Array  # int32 rows

    def score_solved(self, secrets: Array, histogram: Array, games: int) -> Array:
        """Enter the secrets whose games are all alike. Returns the others' slots, fork by fork."""
        forks = self.fork[secrets]
        solved = np.flatnonzero(forks == SOLVED)
        histogram[solved, self.mistakes[secrets[solved]]] = games
        return np.argsort(forks)[len(solved) :]


def play_openings(board: Board, loose: bool, first_wins: bool, stop: Stop) -> Openings:
    found = _walk(board.positions, board.presence, loose, first_wins, stop.flag)
    stop.check()
    return Openings(*found)


@kernel
def _walk(
    positions: Array, presence: Array, loose: bool, first_wins: bool, stop: Array
) -> tuple[Array, Array, Array, Array, Array]:
    words, alphabet = positions.shape
    mistakes_of = np.empty(words, np.int32)
    fork_of = np.empty(words, np.int32)
    known_at = np.empty(words, np.uint64)
    bounds = np.empty(words + 1, np.int64)
    members = np.empty(words, np.int32)
    forks = bounds[0] = 0

    # pool[:words] holds the secrets, sorted in place by their answers. Under full deduction a
    # position's secrets are its candidates; under loose, candidate lists are stacked above them.
    pool = np.empty(words * (alphabet + 1 if loose else 1), np.int32)
    answers = np.empty(words, np.uint64)  # to the latest guess, beside each secret
    counts = np.empty(alphabet, np.int32)
    for word in range(words):
        pool[word] = word
        answers[word] = 0

    # Secrets pool[low:high] have just answered `letter`, asked of candidates pool[first:last].
    stack = [(0, words, 0, words, -1, np.uint64(0), 0)]
    while len(stack) and not stop[0]:
        low, high, first, last, letter, known, mistakes = stack.pop()
        middle = _split(pool, answers, low, high)
        if middle > low:
            stack.append((low, middle, first, last, letter, known, mistakes))
            stack.append((middle, high, first, last, letter, known, mistakes))
            continue
        if letter >= 0:
            mistakes += answers[low] == 0
            if loose:
                end = _keep_loosely(pool, first, last, positions, letter, answers[low])
                first, last = last, end
            else:
                first, last = low, high

        fork = SOLVED
        if last - first > 1:
            letter, tied, known = _leader(pool, first, last, presence, known, counts)
            if first_wins or not tied:
                for i in range(low, high):
                    answers[i] = positions[pool[i], letter]
                known |= ONE << np.uint64(letter)
                stack.append((low, high, first, last, letter, known, mistakes))
                continue
            fork, forks = forks, forks + 1
            known_at[fork] = known
            bounds[forks] = bounds[fork] + last - first
            if bounds[forks] > len(members):  # only loose forks overlap
                larger = np.empty(2 * len(members), np.int32)
                _copy(members, 0, bounds[fork], larger, 0)
                members = larger
            _copy(pool, first, last, members, bounds[fork])
        for i in range(low, high):
            mistakes_of[pool[i]] = mistakes
            fork_of[pool[i]] = fork
    return mistakes_of, fork_of, known_at[:forks], bounds[: forks + 1], members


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
    pool: Array, first: int, last: int, positions: Array, letter: int, answer: np.uint64
) -> int:
    """Append at pool[last] those of pool[first:last] that fit the answer. Returns their end."""
    looked_at = answer if answer else ~np.uint64(0)
    end = last
    for i in range(first, last):
        pool[end] = pool[i]
        end += positions[pool[i], letter] & looked_at == answer
    return end


@helper
def _leader(
    pool: Array, first: int, last: int, presence: Array, known: np.uint64, counts: Array
) -> tuple[int, bool, np.uint64]:
    """The first most frequent letter, whether it is in a real tie, and the updated `known`."""
    for letter in range(len(counts)):
        counts[letter] = 0
    for i in range(first, last):
        word = pool[i]
        for letter in range(len(counts)):
            counts[letter] += presence[word, letter]
    leader, most, rivals = 0, 0, 0
    for letter in range(len(counts)):
        count = 0 if known >> np.uint64(letter) & ONE else counts[letter]
        known |= np.uint64(count == 0) << np.uint64(letter)
        rivals = 0 if count > most else rivals + (count == most)
        leader = letter if count > most else leader
        most = max(most, count)
    return leader, rivals > 0 and most < last - first, known


@helper
def _copy(source: Array, first: int, last: int, target: Array, at: int) -> None:
    for i in range(last - first):
        target[at + i] = source[first + i]
