"""The pools of the Numba back end, which all of a thread's games and secrets share.

core/pools.py says what a pool is. Each is made when a game first needs it, by filtering the pool
that the game had before, and is then found again by a hash of its pattern. Memory is fixed: a game
that finds no room waits, and when all are waiting the store is emptied.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.draws import below, below_wide, draw
from gpu_hangman.core.jit import Record, helper, highest_bit, kernel, lowest_bit, prefetch, signed
from gpu_hangman.core.pools import JoinedBoards

_PLANE_BITS = 16  # answers are kept so many positions at a time, to stay in the cache

# The store has two shelves. Pools that come from a large one cost much to make, and many secrets
# will want them. The others are legion, and are kept only as long as the cache can hold them.
_LASTING, _PASSING = 0, 1
_LARGE = 64
_PASSING_WORDS, _PASSING_SLOTS = 1 << 16, 1 << 13
_LASTING_WORDS_A_WORD, _MOST_LASTING_BYTES = 160, 64 << 20

# One part of a game's secret, and the pool that the game has for it.
POOL = np.dtype(
    [
        ("positions", "u8"),
        ("letters", "u8"),  # the set of those that the part holds
        ("extra", "u8"),  # its own weight in this game, if the list lacks it
        ("start", "u4"),  # its first position
        ("first", "u4"),  # the pool's first word, in the store
        ("size", "u4"),
        ("shift", "u2"),  # see Store.guide
        ("recall", "u4"),  # for `human`: the chance to try to think of a word
        ("weight", "u8"),
        ("shown", "u8"),  # the positions whose letters it has been filtered by
        ("pattern", "u8"),  # a hash of those letters and positions
    ],
    align=True,
)
# Patterns are told apart by 64 bits of hash: a billion pools make a mix-up once in 10**10 runs.
_SLOT = np.dtype([("pattern", "u8"), ("first", "u4"), ("size", "u4")])
_SHELF = np.dtype([(name, "u8") for name in ("start", "end", "limit", "first_slot", "slots")])


class Words(NamedTuple):
    """The boards, as in JoinedBoards."""

    letters: Array
    letter_sets: Array
    weights: Array
    answers: Array  # uint16 [planes, alphabet, words]
    loose: bool


class Store(NamedTuple):
    rows: Array  # uint32: the pools, end to end. The boards themselves come first
    running: Array  # uint64: each pool's weight up to and including each word; empty if all are 1
    # A guide table, in place of a search: a pool's weight is cut into stretches of 2**shift, no
    # more than it has words, and this has the place of the first word that reaches into each.
    guide: Array
    table: Array  # _SLOT; a later pool takes an earlier one's place
    shelves: Array  # _SHELF


def words_of(boards: JoinedBoards, loose: bool) -> Words:
    planes = range(0, boards.letters.shape[1], _PLANE_BITS)
    answers = np.stack([boards.answers(np.uint16, first) for first in planes])
    return Words(boards.letters, boards.letter_sets, boards.weights, answers, loose)


def new_store(boards: JoinedBoards, weighted: bool) -> Store:
    """Either shelf can hold the largest pool that may be asked of it."""
    words = len(boards.letters)
    word_bytes = 16 if weighted else 4  # its row, and with weights its `running` and `guide` too
    lasting = max(min(_LASTING_WORDS_A_WORD * words, _MOST_LASTING_BYTES // word_bytes), words) + 1
    slots = 1 << (lasting // 16).bit_length()
    shelves = np.zeros(2, dtype=_SHELF)
    shelves["limit"] = words + lasting, words + lasting + _PASSING_WORDS
    shelves["start"] = shelves["end"] = words, words + lasting
    shelves["first_slot"], shelves["slots"] = (0, slots), (slots, _PASSING_SLOTS)
    rows = np.empty(shelves["limit"][-1], dtype=np.uint32)
    running = np.empty(len(rows) * weighted, dtype=np.uint64)
    rows[:words] = np.arange(words)
    table = np.zeros(slots + _PASSING_SLOTS, dtype=_SLOT)
    store = Store(rows, running, np.empty(len(running), dtype=np.uint32), table, shelves)
    for own in boards.rows.values() if weighted else ():
        _weigh_board(store, boards.weights, own.start, len(own))
    return store


@kernel
def _weigh_board(store: Store, weights: Array, first: int, size: int) -> None:
    _weigh(store, weights, np.uint64(first), np.uint64(size))


@helper
def _weigh(store: Store, weights: Array, first: np.uint64, size: np.uint64) -> None:
    """Fill in `running` and `guide` for a pool's rows."""
    total, stretch = np.uint64(0), np.uint64(0)
    for place in range(first, first + size):
        total += np.uint64(weights[store.rows[place]])
        store.running[place] = total
    shift = _shift(total, size)
    for place in range(first, first + size):
        while stretch << shift < store.running[place]:
            store.guide[first + stretch] = place
            stretch += ONE


@helper
def _shift(weight: np.uint64, size: np.uint64) -> np.uint64:
    """The least that leaves no more stretches than words. Each word weighs 1 or more."""
    shift = np.uint64(highest_bit(weight) - highest_bit(size))
    return shift + np.uint64(size << shift < weight)


@helper
def set_pool(store: Store, pool: Record, first: int, size: int) -> None:
    pool.first, pool.size, pool.weight = first, size, size
    if len(store.running) and size:
        pool.weight = store.running[np.uint64(first + size - 1)]
        pool.shift = _shift(pool.weight, np.uint64(size))


@helper
def word_at(store: Store, pool: Record, amount: np.uint64) -> np.uint32:
    """With the pool's weights laid end to end, the row of the word at an amount."""
    first = np.uint64(pool.first)
    if not len(store.running):
        return np.uint32(store.rows[first + amount])
    place = np.uint64(store.guide[first + (amount >> pool.shift)])
    for _ in range(2):  # without a branch, as this is usually enough
        place += np.uint64(store.running[place] <= amount)
    while store.running[place] <= amount:
        place += ONE
    return np.uint32(store.rows[place])


@helper
def drawn_word(store: Store, pool: Record, number: np.uint64) -> np.uint32:
    if len(store.running):
        return word_at(store, pool, below_wide(number, pool.weight))
    return word_at(store, pool, below(number, pool.weight))


@helper
def pattern_of(pool: Record, shown: np.uint64, secret: Array, answers: Array) -> np.uint64:
    """The pool's hash once it has been filtered by these positions of a secret."""
    pattern, new = np.uint64(pool.pattern), shown & ~pool.shown
    while new:
        letter = np.uint64(secret[np.uint64(lowest_bit(new))])
        pattern ^= draw(answers[letter] & shown, letter)
        new &= ~answers[letter]
    return pattern


@helper
def slot_for(store: Store, pool: Record, pattern: np.uint64) -> np.uint64:
    """Where the table has a pool that comes from this one."""
    shelf = store.shelves[np.uint64(pool.size < _LARGE)]
    return np.uint64(shelf.first_slot + (pattern & shelf.slots - np.uint64(1)))


@helper
def foresee(store: Store, pool: Record) -> None:
    """Start loading the pool's first words."""
    prefetch(store.rows, signed(pool.first))
    prefetch(store.rows, signed(pool.first) + 16 * (pool.size > 16))


@helper
def make(
    words: Words,
    store: Store,
    pool: Record,
    shown: np.uint64,
    secret: Array,
    answers: Array,
    slot: Record,
) -> bool:
    """Filter the pool into a slot, unless there is no room."""
    shelf = store.shelves[np.uint64(pool.size < _LARGE)]
    if shelf.end + pool.size >= shelf.limit:
        return False
    source, size, new = np.uint64(pool.first), np.uint64(pool.size), shown & ~pool.shown
    while new:
        letter = np.uint64(secret[np.uint64(lowest_bit(new))])
        answer = (answers[letter] & shown) >> np.uint64(pool.start)
        new &= ~answers[letter]
        for plane in range(len(words.answers)):
            wanted = np.uint16(answer >> np.uint64(_PLANE_BITS * plane))
            compared = wanted if words.loose else np.uint16(ALL)
            column, kept = words.answers[plane, letter], np.uint64(shelf.end)
            for row in store.rows[source : source + size]:
                store.rows[kept] = row
                kept += np.uint64(column[row] & compared == wanted)
            source, size = np.uint64(shelf.end), kept - shelf.end
    if len(store.running):
        _weigh(store, words.weights, source, size)
    slot.first, slot.size = source, size
    shelf.end += size
    return True


@helper
def make_room(store: Store, everything: bool) -> None:
    """Empty the shelves that are getting full. No game may hold a pool of them."""
    for number in range(len(store.shelves)):
        shelf = store.shelves[number]
        spare = (shelf.limit - shelf.start) >> np.uint64(1 if number == _PASSING else 4)
        if everything or shelf.end + spare > shelf.limit:
            shelf.end = shelf.start
            for slot in store.table[shelf.first_slot : shelf.first_slot + shelf.slots]:
                slot.pattern = 0
