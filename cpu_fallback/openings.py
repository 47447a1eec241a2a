"""The part of a most-frequent-letter game that luck has no say in, played once for all words.

Until two letters tie, every game against a secret is the same game, and secrets that have given
the same answers are in the same position. So one walk down that tree serves the whole board.

A tie between letters that every candidate holds is no real tie. None of them can miss, each stays
on top until it is guessed, and every order of guessing them ends at the same candidates.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback.answers import answer_of, compared_positions
from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.board import MAX_ALPHABET, Board
from gpu_hangman.core.jit import helper, kernel, lowest_bit
from gpu_hangman.core.stop import Stop

SOLVED = -1


class Openings(NamedTuple):
    """Where each secret's games first meet a real tie. Such a position is called a fork."""

    mistakes: Array  # [words] made on the way there
    fork: Array  # [words] the fork's number, or SOLVED if the game ends without one
    known: Array  # [forks] uint64: letters already guessed, or in no candidate or alphabet
    bounds: Array  # [forks + 1] each fork's slice of `candidates`
    candidates: Array  # int32 rows


def play_openings(board: Board, loose: bool, first_wins: bool, stop: Stop) -> Openings:
    found = _walk(board.letters, board.letter_sets, board.weight, loose, first_wins, stop.flag)
    stop.check()
    return Openings(*found)


@kernel
def score_solved(openings: Openings, secrets: Array, histogram: Array, games: int) -> Array:
    """Enter the secrets whose games are all alike. Returns the others' slots, fork by fork."""
    starts = np.zeros(len(openings.bounds) + 1, np.int64)
    for slot in range(len(secrets)):
        if openings.fork[secrets[slot]] == SOLVED:
            histogram[slot, openings.mistakes[secrets[slot]]] = games
        else:
            starts[openings.fork[secrets[slot]] + 1] += 1
    for fork in range(1, len(starts)):
        starts[fork] += starts[fork - 1]
    slots = np.empty(starts[-1], np.int64)
    for slot in range(len(secrets)):
        fork = openings.fork[secrets[slot]]
        if fork != SOLVED:
            slots[starts[fork]] = slot
            starts[fork] += 1
    return slots


@kernel
def _walk(
    letters: Array, letter_sets: Array, weights: Array, loose: bool, first_wins: bool, stop: Array
) -> tuple[Array, Array, Array, Array, Array]:
    words = len(letters)
    mistakes_of = np.empty(words, np.int32)
    fork_of = np.empty(words, np.int32)
    known_at = np.empty(words, np.uint64)
    bounds = np.empty(words + 1, np.int64)
    members = np.empty(words, np.int32)
    forks = bounds[0] = 0

    # pool[:words] holds the secrets, sorted in place by their answers. Under full deduction a
    # position's secrets are its candidates; under loose, candidate lists are stacked above them.
    pool = np.empty(words * (MAX_ALPHABET + 1 if loose else 1), np.int32)  # mostly untouched
    answers = np.empty(words, np.uint64)  # to the latest guess, beside each secret
    gathered = np.empty((2, words), np.uint64)
    for word in range(words):
        pool[word] = word
        answers[word] = 0

    # Secrets pool[low:high] have just answered `letter`, asked of candidates pool[first:last].
    stack = [(0, words, 0, words, -1, np.uint64(0), 0)]
    while len(stack) and not stop[0]:
        low, high, first, last, letter, known, mistakes = stack.pop()
        fork = SOLVED
        while True:
            middle = _split(pool, answers, low, high)
            if middle > low:
                stack.append((middle, high, first, last, letter, known, mistakes))
                high = middle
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


@helper
def _copy(source: Array, first: int, last: int, target: Array, at: int) -> None:
    for i in range(last - first):
        target[at + i] = source[first + i]
