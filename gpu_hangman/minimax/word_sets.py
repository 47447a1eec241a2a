"""Sets of candidates: the words, the passes over a set, and the table of what is known of each.

The passes are where the search spends its time. Work is counted in the words that they visit, which
tracks time far better than nodes do.
"""

from typing import Any, NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.jit import Record, helper, lowest_bit
from gpu_hangman.solvers.partition import find_memberships

WORK_PER_STEP = 16  # besides one for each word visited
SLICE = 1 << 20  # the work between two looks at the clock: some milliseconds
SLOTS_PER_WORD = 4  # in the tally of class sizes
_ODD_MULTIPLIER = 0x2545F4914F6CDD1D

# A set of letters is an int64 with one bit a letter. It is signed because Numba turns arithmetic
# that mixes signed and unsigned integers into floating point.
WORD = np.dtype(
    [
        ("hash_low", "i8"),  # 128 random bits; a set of words hashes to the sum of its words'
        ("hash_high", "i8"),
        ("letters", "i8"),
        ("first_membership", "i4"),
        ("end_membership", "i4"),
    ],
    align=True,
)
MEMBERSHIP = np.dtype([("family", "i4"), ("letter", "i4")], align=True)


class WordIndex(NamedTuple):
    """Read only, so that any number of searches can share one."""

    words: Array  # WORD [words]
    positions: Array  # int64 [words, alphabet]: where the word has the letter, as bits
    memberships: Array  # MEMBERSHIP [memberships], each word's together


def new_word_index(board: Board) -> WordIndex:
    found = find_memberships(board)
    memberships = np.empty(len(found.rows), MEMBERSHIP)
    memberships["family"], memberships["letter"] = found.families, found.letters
    held = np.bincount(found.rows, minlength=board.size)

    words = np.empty(board.size, WORD)
    hashes = np.random.default_rng(0).integers(-(2**63), 2**63, size=(2, board.size))
    words["hash_low"], words["hash_high"] = hashes
    words["letters"] = board.letter_sets.view(np.int64)
    words["end_membership"] = np.cumsum(held)
    words["first_membership"] = words["end_membership"] - held
    return WordIndex(words, board.positions.view(np.int64), memberships)


def smallest_word_index() -> WordIndex:
    """Something to run a kernel on, in order to compile it."""
    return new_word_index(Board(np.zeros((1, 1), np.uint8), 1))


@helper
def hash_rows(listed: WordIndex, rows: Array, known: Record) -> None:
    low = high = 0
    for row in rows:
        low += listed.words[row].hash_low
        high += listed.words[row].hash_high
    known.hash_low, known.hash_high = low, high


@helper
def largest_family_among(listed: WordIndex, rows: Array, tally: Array) -> tuple[int, int, int]:
    """A member's row, that member's filler, and all the fillers. It may be a lone word."""
    largest, best_row, best = 1, rows[0], -1
    for row in rows:
        for index in range(listed.words[row].first_membership, listed.words[row].end_membership):
            family = listed.memberships[index].family
            tally[family] += 1
            if tally[family] > largest:
                largest, best_row, best = tally[family], row, index
    if best < 0:
        best_family, filler = -1, lowest_bit(listed.words[best_row].letters)
    else:
        best_family, filler = listed.memberships[best].family, listed.memberships[best].letter
    fillers = 1 << filler
    for row in rows:
        for index in range(listed.words[row].first_membership, listed.words[row].end_membership):
            member = listed.memberships[index]
            tally[member.family] = 0
            if member.family == best_family:
                fillers |= 1 << member.letter
    return best_row, filler, fillers


@helper
def count_letters(listed: WordIndex, rows: Array, ignored: int, counts: Array) -> tuple[int, int]:
    """Count the words that hold each letter. Return the letters in some word, and in every one."""
    for letter in range(len(counts)):
        counts[letter] = 0
    in_some, in_all = 0, ~ignored
    for row in rows:
        letters = listed.words[row].letters & ~ignored
        in_some |= letters
        in_all &= letters
        while letters:
            counts[lowest_bit(letters)] += 1
            letters &= letters - 1
    return in_some, in_all


@helper
def commonest(letters: int, counts: Array) -> int:
    best = lowest_bit(letters)
    while letters:
        if counts[lowest_bit(letters)] > counts[best]:
            best = lowest_bit(letters)
        letters &= letters - 1
    return best


@helper
def splits(listed: WordIndex, rows: Array, letter: int) -> bool:
    index = 1
    first = listed.positions[rows[0], letter]
    while index < len(rows) and listed.positions[rows[index], letter] == first:
        index += 1
    return index < len(rows)


@helper
def gather_class(listed: WordIndex, rows: Array, letter: int, answer: int) -> int:
    """Move the words that have the letter in exactly these positions to the front; count them."""
    size = 0
    for index in range(len(rows)):
        row = rows[index]
        rows[index], rows[size] = rows[size], row
        if answer:
            size += listed.positions[row, letter] == answer
        else:  # the usual case, read from the smaller array
            size += ~listed.words[row].letters >> letter & 1
    return size


@helper
def _slot(answer: int, slots: int) -> int:
    """A hash below `slots`. Answers that collide for one number of slots part for another."""
    mixed = (answer + slots) * _ODD_MULTIPLIER
    mixed = (mixed ^ mixed >> 32) * _ODD_MULTIPLIER
    return (mixed >> 32 & 0x7FFFFFFF) * slots >> 31


@helper
def gather_small_classes(
    listed: WordIndex, rows: Array, letter: int, most: int, tally: Array
) -> int:
    """Move words in classes of at most `most` to the front, and count them.

    Classes that share a slot look larger than they are, so some small ones may stay behind.
    """
    slots = SLOTS_PER_WORD * len(rows)
    for row in rows:
        tally[_slot(listed.positions[row, letter], slots)] += 1
    size = 0
    for index in range(len(rows)):
        row = rows[index]
        rows[index], rows[size] = rows[size], row
        size += tally[_slot(listed.positions[row, letter], slots)] <= most
    for slot in range(slots):
        tally[slot] = 0
    return size


# The transposition table. Many orders of guesses leave the same candidates. A set is known by a
# 128-bit hash, so the chance that any two of a million million sets are confused is below 10^-14.
# Proofs do not rest even on that, as the checker uses no hashes.

NO_UPPER_BOUND = 127
WAYS = 4  # entries in a bucket
_FIRST_BUCKETS = 1 << 12

ENTRY = np.dtype(
    [
        ("hash_low", "i8"),
        ("hash_high", "i8"),
        ("held", "i8"),  # the letters in the witnesses of the lemma behind `lower`
        ("lemma", "i4"),  # where that lemma is in the log, if one is kept
        ("lower", "i1"),  # lower <= m(set) <= upper
        ("upper", "i1"),
        ("letter", "i1"),  # a guess that keeps to `upper`, or ANY_LETTER that splits the set
        ("effort", "i1"),  # the bit length of the work that it took; 0 in an empty entry
    ],
    align=True,
)


def new_transpositions(most_bytes: int) -> Array:
    """ENTRY [buckets, WAYS]: a small table to begin with. Buckets number a power of two."""
    buckets = _FIRST_BUCKETS
    while buckets > 1 and buckets * WAYS * ENTRY.itemsize > most_bytes:
        buckets //= 2
    return np.zeros((buckets, WAYS), ENTRY)


def doubled(table: Array) -> Array:
    """The same entries in twice the buckets: one more bit of the hash picks the half."""
    larger = np.zeros((2 * len(table), WAYS), ENTRY)
    halves = larger.reshape(2, *table.shape)
    halves.view(np.uint8)[:] = table.view(np.uint8)
    in_upper_half = table["hash_low"] & len(table) != 0
    halves["effort"][0][in_upper_half] = 0
    halves["effort"][1][~in_upper_half] = 0
    return larger


@helper
def _holds(entry: Record, known: Record) -> Any:
    return entry.hash_low == known.hash_low and entry.hash_high == known.hash_high


@helper
def copy_lower_bound(source: Record, target: Record) -> None:
    target.lower, target.held, target.lemma = source.lower, source.held, source.lemma


@helper
def _copy_bounds(source: Record, target: Record) -> None:
    copy_lower_bound(source, target)
    target.upper, target.letter, target.effort = source.upper, source.letter, source.effort


@helper
def retrieve(table: Array, known: Record) -> None:
    """Fill in the bounds of the set whose hash `known` holds, if the table has them."""
    bucket = known.hash_low & (len(table) - 1)
    for way in range(WAYS):
        if _holds(table[bucket, way], known):
            _copy_bounds(table[bucket, way], known)
            return


@helper
def store(table: Array, known: Record) -> None:
    """Overwrite the set's own entry, or else the one that is cheapest to work out again."""
    bucket = known.hash_low & (len(table) - 1)
    chosen = 0
    for way in range(WAYS):
        if _holds(table[bucket, way], known):
            chosen = way
            break
        if table[bucket, way].effort < table[bucket, chosen].effort:
            chosen = way
    entry = table[bucket, chosen]
    entry.hash_low, entry.hash_high = known.hash_low, known.hash_high
    _copy_bounds(known, entry)
