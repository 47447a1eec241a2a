"""The position tensor packed the other way, as sets of words: a bit a word, 64 a block.

Each letter has length + 2 sets, and any answer to any guess is an AND of a few of them:

    p            the words with the letter at position p
    length       those that lack it
    length + 1   those that have it exactly once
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


def room_for(board: Board) -> Array:
    return np.empty(
        board.alphabet_size * (board.length + 2) * -(-board.size // 64), dtype=np.uint64
    )


def of_board(board: Board) -> Bitsets:
    sets = Bitsets(room_for(board), -(-board.size // 64), board.length)
    pack(board.letters, np.arange(board.size, dtype=np.int32), board.alphabet_size, sets)
    return sets


@kernel
def pack(letters: Array, rows: Array, alphabet: int, sets: Bitsets) -> None:
    """Fill the sets with some of a board's words, which are renumbered from 0."""
    cells, blocks, length = sets
    for i in range(alphabet * (length + 2) * blocks):
        cells[i] = 0
    for i in range(len(rows)):
        word, bit, at = letters[np.uint32(rows[i])], ONE << np.uint64(i & 63), i >> 6
        for position in range(length):
            cells[np.uint64(signed(word[position]) * (length + 2) * blocks + at)] |= bit
            at += blocks
    for letter in range(alphabet):
        lacking, once = set_of(sets, letter, length), set_of(sets, letter, length + 1)
        for position in range(length):  # for now they hold the words with one copy or more, and two
            here = set_of(sets, letter, position)
            for block in range(blocks):
                once[block] |= lacking[block] & here[block]
                lacking[block] |= here[block]
        for block in range(blocks):
            once[block] ^= lacking[block]
            lacking[block] = ~lacking[block]
        lacking[blocks - 1] &= ALL >> np.uint64(-len(rows) & 63)


@view_helper
def set_of(sets: Bitsets, letter: int, row: int) -> Array:
    start = np.uint64((letter * (sets.length + 2) + row) * sets.blocks)
    cells: Array = sets.cells[start : start + np.uint64(sets.blocks)]
    return cells


@helper
def cell(sets: Bitsets, letter: int, row: int, block: int) -> np.uint64:
    value: np.uint64 = sets.cells[
        np.uint64((letter * (sets.length + 2) + row) * sets.blocks + block)
    ]
    return value


@helper
def fitting(sets: Bitsets, letter: int, answer: np.uint64, loose: bool, block: int) -> np.uint64:
    """One block of the words that fit a hit."""
    members = ALL
    for position in range(sets.length):
        here = cell(sets, letter, position, block)
        members &= here if answer >> np.uint64(position) & ONE else ALL if loose else ~here
    return members


@helper
def after_first_hit(
    sets: Bitsets, missed: np.uint64, letter: int, answer: np.uint64, loose: bool, mask: Array
) -> None:
    """Fill `mask` with the words that fit one hit and some misses."""
    single = answer & (answer - ONE) == 0
    here = set_of(sets, letter, lowest_bit(answer))
    also = set_of(sets, letter, sets.length + 1) if single and not loose else here
    for block in range(sets.blocks):
        mask[block] = here[block] & also[block]
    if not single:
        after_hit(sets, letter, answer, loose, mask)
    deny(sets, missed, mask)


@helper
def after_hit(sets: Bitsets, letter: int, answer: np.uint64, loose: bool, mask: Array) -> None:
    for position in range(sets.length):
        here, shown = set_of(sets, letter, position), answer >> np.uint64(position) & ONE
        if shown or not loose:
            for block in range(sets.blocks):
                mask[block] &= here[block] ^ (shown - ONE)


@helper
def deny(sets: Bitsets, missed: np.uint64, mask: Array) -> None:
    while missed:  # two letters at a time, since memory sets the pace
        lacking = set_of(sets, lowest_bit(missed), sets.length)
        others = missed & (missed - ONE)
        also = set_of(sets, lowest_bit(others if others else missed), sets.length)
        missed = others & (others - ONE)
        for block in range(sets.blocks):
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
