"""The position tensor packed the other way, as sets of words: a bit a word, 64 a block.

Each letter has some rows of sets, and any answer to any guess is an AND of a few of them:

    p            the words with the letter at position p
    length + k   those with exactly k copies of it. The last row is for more than any word has
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.jit import either, helper, kernel, lowest_bit, popcount, signed, view_helper

_BYTES = np.uint64(0x0101010101010101)
_TOP_BITS = np.uint64(0x8080808080808080)
# [n * 256 + byte]: the position of the byte's n-th bit
_IN_BYTE = np.array(
    [
        ([i for i in range(8) if byte >> i & 1] + [0] * 8)[n]
        for n in range(8)
        for byte in range(256)
    ],
    dtype=np.uint8,
)


class Bitsets(NamedTuple):
    cells: Array  # uint64: the sets, end to end
    blocks: int  # in each set
    length: int
    rows: int  # for each letter


def of_boards(*boards: Board) -> Bitsets:
    """With a row of `cells` for each board. The sets are as large as the largest board needs."""
    blocks = max(1, *(-(-board.size // 64) for board in boards))
    length, alphabet = max(board.length for board in boards), boards[0].alphabet_size
    repeats = max(b.length - np.bitwise_count(b.letter_sets).min(initial=b.length) for b in boards)
    rows = length + int(repeats) + 3
    cells = np.empty((len(boards), alphabet * rows * blocks), dtype=np.uint64)
    for board, own in zip(boards, cells, strict=True):
        everyone = np.arange(board.size, dtype=np.uint32)
        pack(board.letters, everyone, alphabet, Bitsets(own, blocks, length, rows))
    return Bitsets(cells, blocks, length, rows)


@kernel
def pack(letters: Array, words: Array, alphabet: int, sets: Bitsets) -> None:
    """Fill the sets with some of a board's words, which are renumbered from 0."""
    cells, blocks, length, rows = sets
    for i in range(alphabet * rows * blocks):
        cells[i] = 0
    for i in range(len(words)):
        word, bit, at = letters[words[i]], ONE << np.uint64(i & 63), i >> 6
        for position in range(len(word)):
            cells[np.uint64(signed(word[position]) * rows * blocks + at)] |= bit
            at += blocks
    for letter in range(alphabet):
        fill(set_of(sets, letter, length), len(words))
        for position in range(length):  # each word that has the letter here moves up a row
            here = set_of(sets, letter, position)
            for row in range(min(length + position, rows - 3), length - 1, -1):
                fewer, more = set_of(sets, letter, row), set_of(sets, letter, row + 1)
                for block in range(blocks):
                    more[block] |= fewer[block] & here[block]
                    fewer[block] &= ~here[block]


@view_helper
def set_of(sets: Bitsets, letter: int, row: int) -> Array:
    start = np.uint64((letter * sets.rows + row) * sets.blocks)
    cells: Array = sets.cells[start : start + np.uint64(sets.blocks)]
    return cells


@helper
def cell(sets: Bitsets, letter: int, row: int, block: int) -> np.uint64:
    value: np.uint64 = sets.cells[np.uint64((letter * sets.rows + row) * sets.blocks + block)]
    return value


@helper
def fill(mask: Array, words: int) -> None:
    """With the first so many words."""
    for block in range(len(mask)):
        mask[block] = ALL if block < words >> 6 else np.uint64(0)
    if words & 63:
        mask[words >> 6] = ALL >> np.uint64(-words & 63)


@helper
def _first_rows(sets: Bitsets, answer: np.uint64, loose: bool) -> tuple[int, int]:
    """A word fits an answer if it is in these two rows, and in those of any further positions."""
    row = min(lowest_bit(answer), sets.length)
    return row, either(loose, row, min(sets.length + popcount(answer), sets.rows - 1))


@helper
def narrow(sets: Bitsets, letter: int, answer: np.uint64, loose: bool, mask: Array) -> None:
    """Keep the words that fit an answer."""
    row, other_row = _first_rows(sets, answer, loose)
    while True:
        here, also = set_of(sets, letter, row), set_of(sets, letter, other_row)
        for block in range(len(mask)):
            mask[block] &= here[block] & also[block]
        answer &= answer - ONE
        if not answer:
            return
        row = other_row = lowest_bit(answer)


@helper
def fitting(
    sets: Bitsets, letter: int, answer: np.uint64, loose: bool, words: Array, among: np.uint64
) -> np.uint64:
    """`narrow`, for some of a list of up to 64 words: bit i stands for words[i]."""
    row, other_row = _first_rows(sets, answer, loose)
    while True:
        here, also, rest = set_of(sets, letter, row), set_of(sets, letter, other_row), among
        while rest:
            i = np.uint64(lowest_bit(rest))
            rest &= rest - ONE
            block, place = np.uint64(words[i] >> 6), np.uint64(words[i] & 63)
            among ^= (~(here[block] & also[block]) >> place & ONE) << i
        answer &= answer - ONE
        if not answer:
            return among
        row = other_row = lowest_bit(answer)


@helper
def deny(sets: Bitsets, missed: np.uint64, mask: Array) -> None:
    """Keep the words that lack all these letters."""
    while missed:  # two letters at a time, since memory sets the pace
        lacking = set_of(sets, lowest_bit(missed), sets.length)
        others = missed & (missed - ONE)
        also = set_of(sets, lowest_bit(others if others else missed), sets.length)
        missed = others & (others - ONE)
        for block in range(len(mask)):
            mask[block] &= lacking[block] & also[block]


@helper
def list_members(mask: Array, rows: Array) -> int:
    count = 0
    for block in range(len(mask)):
        bits = mask[block]
        for _ in range(popcount(bits)):
            rows[np.uint64(count)] = block * 64 + lowest_bit(bits)
            bits &= bits - ONE
            count += 1
    return count


@helper
def nth_bit(bits: np.uint64, n: int) -> int:
    """Without a branch: a running count for each byte finds the byte, and a table the bit."""
    counts = bits - (bits >> ONE & np.uint64(0x5555555555555555))
    pairs = np.uint64(0x3333333333333333)
    counts = (counts & pairs) + (counts >> np.uint64(2) & pairs)
    running = ((counts + (counts >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)) * _BYTES
    shift = np.uint64(8 * popcount(((np.uint64(n) * _BYTES | _TOP_BITS) - running) & _TOP_BITS))
    rest = np.uint64(n) - (running << np.uint64(8) >> shift & np.uint64(255))
    return signed(shift) + signed(_IN_BYTE[rest << np.uint64(8) | bits >> shift & np.uint64(255)])


@helper
def first_above(running: Array, amount: int) -> int:
    """The first place where a running total exceeds `amount`, by a search without branches."""
    low, size = 0, len(running)
    while size > 1:
        half = size >> 1
        low = either(running[np.uint64(low + half - 1)] <= amount, low + half, low)
        size -= half
    return low
