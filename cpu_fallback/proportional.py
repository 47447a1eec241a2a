"""The Numba scorer for `proportional`, whose games part ways too early to share positions.

Nothing is counted per letter: see lockstep._choose_proportionally. While the candidates are many,
a turn is one AND and popcount over a bitset. Once they are few, it is a pass over a short list.
"""

from typing import Any

import numpy as np

from gpu_hangman.core.bits import ONE
from gpu_hangman.core.board import REPEAT, Array
from gpu_hangman.core.draws import HALF, below, draw
from gpu_hangman.core.jit import helper, kernel, lowest_bit, popcount, signed
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary

_STRETCH = 32  # blocks to each subtotal, which speeds up finding the n-th candidate
_FEW = 32


def proportional_scorer(*a: Any) -> Any:
    return ProportionalScorer(*a)


class ProportionalScorer:
    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        board = vocabulary.board(length)
        self.board, self.rules, self.stop = board, rules, stop
        self.bitsets = board.bitsets(_STRETCH)
        self.first_copies = board.first_copies

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        board = self.board
        histogram = np.zeros((len(secrets), board.alphabet_size), dtype=np.int64)
        # A row for each letter as a miss, then one for each position of the secret as a hit.
        keeps = np.empty((board.alphabet_size + board.length, self.bitsets.shape[2]), np.uint64)
        keeps[: board.alphabet_size] = self.bitsets[:, board.length]
        _play(
            board.letters,
            self.first_copies,
            self.bitsets,
            keeps,
            secrets.rows,
            secrets.keys(self.rules.seed),
            first_game,
            games,
            self.rules.loose,
            histogram,
            self.stop.flag,
        )
        self.stop.check()
        return histogram


@kernel
def _play(
    letters: Array,
    first_copies: Array,
    bitsets: Array,
    keeps: Array,
    secrets: Array,
    keys: Array,
    first_game: int,
    games: int,
    loose: bool,
    histogram: Array,
    stop: Array,
) -> None:
    words, length = letters.shape
    alphabet, _, blocks = bitsets.shape
    row_of = np.empty(alphabet, np.int64)
    mask = np.empty(blocks, np.uint64)
    subtotals = np.empty(blocks // _STRETCH, np.int64)
    listed = np.empty(_FEW + 1, np.int64)
    occupied = np.empty(_FEW + 1, np.int64)

    for slot in range(len(secrets)):
        _load_secret(letters[secrets[slot]], bitsets, loose, keeps, row_of)
        for game in range(first_game, first_game + games):
            if stop[0]:
                return
            key = draw(keys[slot], np.uint64(game))
            attempt = guessed = np.uint64(0)
            mistakes, left, is_listed = 0, words, False
            while left > 1:
                number = draw(key, attempt)
                attempt += ONE
                word = signed(below(number, np.uint64(left)))
                if is_listed:
                    word = listed[word]
                elif guessed:
                    word = _nth_candidate(mask, subtotals, word)
                letter = first_copies[word, below(number << HALF, np.uint64(length))]
                if (letter == REPEAT) | (guessed >> np.uint64(letter & 63) & ONE):
                    continue
                keep = keeps[row_of[letter]]
                mistakes += row_of[letter] < alphabet
                if is_listed:
                    left = _narrow_list(listed, left, keep)
                else:
                    left = _narrow_mask(mask, subtotals, keep, guessed == 0)
                    if left <= _FEW:
                        _list_candidates(mask, subtotals, occupied, listed)
                        is_listed = True
                guessed |= ONE << np.uint64(letter)
            histogram[slot, mistakes] += 1


@helper
def _load_secret(secret: Array, bitsets: Array, loose: bool, keeps: Array, row_of: Array) -> None:
    """Make keeps[row_of[letter]] the words that survive this secret's answer to each letter."""
    alphabet, length = len(row_of), len(secret)
    for letter in range(alphabet):
        row_of[letter] = letter
    for position in range(length):
        letter = secret[position]
        if row_of[letter] < alphabet:
            row_of[letter] = alphabet + position
            copies = 0
            for other in secret:
                copies += other == letter
            row, source = (
                keeps[row_of[letter]],
                bitsets[letter, position if loose else length + copies],
            )
            for block in range(len(row)):
                row[block] = source[block]
        row, source = keeps[row_of[letter]], bitsets[letter, position]
        for block in range(len(row)):
            row[block] &= source[block]


@helper
def _narrow_mask(mask: Array, subtotals: Array, keep: Array, first_guess: bool) -> int:
    # Always _STRETCH. Given a constant, LLVM unrolls the loops below and does not vectorise them.
    size = len(mask) // len(subtotals)
    left = 0
    for stretch in range(len(subtotals)):
        start, count = np.uint64(stretch * _STRETCH), 0
        if first_guess:
            for i in range(size):
                block = start + np.uint64(i)
                mask[block] = keep[block]
                count += popcount(mask[block])
        elif subtotals[stretch]:
            for i in range(size):
                block = start + np.uint64(i)
                mask[block] &= keep[block]
                count += popcount(mask[block])
        subtotals[stretch] = count
        left += count
    return left


@helper
def _nth_candidate(mask: Array, subtotals: Array, n: int) -> int:
    stretch = 0
    while n >= subtotals[stretch]:
        n -= subtotals[stretch]
        stretch += 1
    block = stretch * _STRETCH
    while n >= popcount(mask[block]):
        n -= popcount(mask[block])
        block += 1
    bits, position = mask[block], 0
    for width in (32, 16, 8, 4, 2, 1):
        lower = popcount((bits >> np.uint64(position)) & ((ONE << np.uint64(width)) - ONE))
        beyond = -signed(n >= lower)
        n -= lower & beyond
        position += width & beyond
    return block * 64 + position


@helper
def _list_candidates(mask: Array, subtotals: Array, occupied: Array, listed: Array) -> None:
    # Two passes, because a branch on each block being empty is too hard to predict.
    blocks = 0
    for stretch in range(len(subtotals)):
        if subtotals[stretch]:
            for block in range(stretch * _STRETCH, (stretch + 1) * _STRETCH):
                occupied[np.uint64(blocks)] = block
                blocks += mask[np.uint64(block)] != 0
    count = 0
    for block in occupied[:blocks]:
        bits = mask[block]
        while bits:
            listed[count] = block * 64 + lowest_bit(bits)
            count += 1
            bits &= bits - ONE


@helper
def _narrow_list(listed: Array, count: int, keep: Array) -> int:
    left = np.uint64(0)
    for i in range(count):
        word = np.uint64(listed[i])
        listed[left] = word
        left += keep[word >> np.uint64(6)] >> (word & np.uint64(63)) & ONE
    return signed(left)
