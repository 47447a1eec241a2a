"""Numba scorers that draw a candidate with a chance in proportion to a stake, which weights enter.

Up to its first hit a game is in a position that misses.py keeps. From then on its candidates are
a list, with a running total of their stakes.
"""

import threading
from typing import NamedTuple

import numpy as np

from cpu_fallback import bitsets, misses
from cpu_fallback.answers import answer_of, compared_positions
from cpu_fallback.bitsets import after_first_hit, first_above, list_members, nth_bit, set_of
from cpu_fallback.misses import Misses, new_misses, running_totals
from gpu_hangman.core.bits import ALL, ONE, Array, count_type
from gpu_hangman.core.board import Board
from gpu_hangman.core.draws import below_wide, draw
from gpu_hangman.core.jit import helper, kernel, lowest_bit, popcount, signed
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary

NO_HIT_YET = -1  # in place of the list's size


class Pool(NamedTuple):
    """A board, and one thread's working space on it."""

    letters: Array
    letter_sets: Array
    weights: Array
    loose: bool
    by_letter: bool  # a word stakes its weight on each letter that it has left, not just once
    misses: Misses
    mask: Array  # uint64 [blocks]
    rows: Array  # int32 [words]
    running: Array  # int64 [words]


class Work(NamedTuple):
    secrets: Array  # rows
    keys: Array
    first_game: int
    games: int
    histogram: Array
    stop: Array


class StakedScorer:
    """A subclass says how words stake, and calls its kernel in `play`."""

    by_letter: bool

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        self.board, self.rules, self.stop = vocabulary.board(length), rules, stop
        self.sets = bitsets.of_board(self.board)
        self._thread = threading.local()

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        if not hasattr(self._thread, "pool"):
            self._thread.pool = self._new_pool(self.board)
        histogram = np.zeros((len(secrets), self.board.alphabet_size), dtype=count_type(games))
        keys = secrets.keys(self.rules.seed)
        self.play(
            self._thread.pool,
            Work(secrets.rows, keys, first_game, games, histogram, self.stop.flag),
        )
        self.stop.check()
        return histogram

    def play(self, pool: Pool, work: Work) -> None:
        raise NotImplementedError

    def _new_pool(self, board: Board) -> Pool:
        stakes = board.weights
        if self.by_letter:
            stakes = board.weight * np.bitwise_count(board.letter_sets)
        return Pool(
            letters=board.letters,
            letter_sets=board.letter_sets,
            weights=board.weight,
            loose=self.rules.loose,
            by_letter=self.by_letter,
            misses=new_misses(self.sets, board.size, stakes),
            mask=np.empty(self.sets.blocks, dtype=np.uint64),
            rows=np.empty(board.size, dtype=np.int32),
            running=np.empty(board.size, dtype=np.int64),
        )


@helper
def total_stake(pool: Pool, size: int, guessed: np.uint64) -> int:
    if size == NO_HIT_YET:
        return signed(running_totals(pool.misses, guessed)[-1])
    return signed(pool.running[size - 1])


@helper
def locate(pool: Pool, size: int, guessed: np.uint64, amount: int) -> tuple[int, int]:
    """With the candidates' stakes laid end to end: the word at an amount, and how far into it."""
    if size == NO_HIT_YET:
        return misses.locate(pool.misses, guessed, running_totals(pool.misses, guessed), amount)
    at = first_above(pool.running[:size], amount)
    return signed(pool.rows[at]), amount - (pool.running[at - 1] if at else 0)


@helper
def narrow(pool: Pool, size: int, guessed: np.uint64, letter: int, answer: np.uint64) -> int:
    """Apply an answer, to a letter that `guessed` includes. Returns the list's new size."""
    sets, rows, bit = pool.misses.sets, pool.rows, ONE << np.uint64(letter)
    applied = False
    if size == NO_HIT_YET:
        if not answer:
            return NO_HIT_YET
        after_first_hit(sets, guessed ^ bit, letter, answer, pool.loose, pool.mask)
        size, applied = list_members(pool.mask, rows), True
    count = total = 0
    # Who stays is found for 64 words before any is moved. A store whose address waits for a load
    # holds up every later load, on processors that guard against speculative store bypass.
    for first in range(0, size, 64):
        some = rows[first : min(first + 64, size)]
        staying = (
            ALL >> np.uint64(64 - len(some)) if applied else _staying(pool, some, letter, answer)
        )
        while staying:
            rows[np.uint64(count)] = word = np.uint32(rows[np.uint64(first + lowest_bit(staying))])
            staying &= staying - ONE
            untried = popcount(pool.letter_sets[word] & ~guessed)
            total += pool.weights[word] * (untried if pool.by_letter else min(untried, 1))
            pool.running[np.uint64(count)] = total
            count += 1
    return count


@helper
def _staying(pool: Pool, rows: Array, letter: int, answer: np.uint64) -> np.uint64:
    """Which of up to 64 words fit the answer."""
    sets = pool.misses.sets
    here, staying = set_of(sets, letter, min(lowest_bit(answer), sets.length)), np.uint64(0)
    for i in range(len(rows) - 1, -1, -1):
        word = np.uint64(np.uint32(rows[np.uint64(i)]))
        staying += staying + (here[word >> np.uint64(6)] >> (word & np.uint64(63)) & ONE)
    # That one bit settles a miss, and rules out most words after a hit.
    compared, doubtful = compared_positions(answer, pool.loose), staying if answer else np.uint64(0)
    while doubtful:
        i = lowest_bit(doubtful)
        doubtful &= doubtful - ONE
        misfit = answer_of(pool.letters, rows[np.uint64(i)], letter) & compared != answer
        staying ^= np.uint64(misfit) << np.uint64(i)
    return staying


class WeightedProportionalScorer(StakedScorer):
    """The twin of _by_stake in strategies/proportional.py."""

    by_letter = True

    def play(self, pool: Pool, work: Work) -> None:
        _play_proportional(pool, work)


@kernel
def _play_proportional(pool: Pool, work: Work) -> None:
    for slot in range(len(work.secrets)):
        for game in range(work.first_game, work.first_game + work.games):
            if work.stop[0]:
                return
            key = draw(work.keys[slot], np.uint64(game))
            size, guessed, mistakes = signed(NO_HIT_YET), np.uint64(0), 0
            while size != 1:
                total = np.uint64(total_stake(pool, size, guessed))
                amount = signed(below_wide(draw(key, np.uint64(popcount(guessed))), total))
                word, into = locate(pool, size, guessed, amount)
                letter = nth_bit(pool.letter_sets[word] & ~guessed, into // pool.weights[word])
                answer = answer_of(pool.letters, work.secrets[slot], letter)
                guessed |= ONE << np.uint64(letter)
                mistakes += answer == 0
                size = narrow(pool, size, guessed, letter, answer)
            work.histogram[slot, mistakes] += 1
