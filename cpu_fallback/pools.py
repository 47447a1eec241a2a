"""The pools of the Numba back end, which all of a thread's games and secrets share.

core/pools.py says what a pool is. Each is made when a game first needs it, by filtering the pool
that the game had before, and is then found again by a hash of its pattern. Memory is fixed: a game
that finds no room waits, and when all are waiting the store is emptied.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ALL, Array
from gpu_hangman.core.draws import below, below_wide, draw
from gpu_hangman.core.jit import Record, either, helper, lowest_bit, prefetch, signed
from gpu_hangman.core.pools import JoinedBoards

_PLANE_BITS = 16  # answers are kept so many positions at a time, to stay in the cache

# The store has two shelves. Pools that come from a large one cost much to make, and many secrets
# will want them. The others are legion, and are kept only as long as the cache can hold them.
_LASTING, _PASSING = 0, 1
_LARGE = 64
_PASSING_WORDS, _PASSING_SLOTS = 1 << 16, 1 << 13
_LASTING_WORDS_A_WORD, _MOST_LASTING_WORDS = 160, 1 << 22

# A game's pool for one part of its secret.
POOL = np.dtype(
    [
        ("first", "u4"),  # in the store
        ("size", "u4"),
        ("weight", "u8"),
        ("shown", "u8"),  # the positions whose letters it has been filtered by
        ("pattern", "u8"),  # a hash of those letters and positions
    ]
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
    table: Array  # _SLOT; a later pool takes an earlier one's place
    shelves: Array  # _SHELF


def words_of(boards: JoinedBoards, loose: bool) -> Words:
    planes = range(0, boards.letters.shape[1], _PLANE_BITS)
    answers = np.stack([boards.answers(np.uint16, first) for first in planes])
    return Words(boards.letters, boards.letter_sets, boards.weights, answers, loose)


def new_store(boards: JoinedBoards, weighted: bool) -> Store:
    """Either shelf can hold the largest pool that may be asked of it."""
    words = len(boards.letters)
    lasting = max(min(_LASTING_WORDS_A_WORD * words, _MOST_LASTING_WORDS), words) + 1
    slots = 1 << (lasting // 16).bit_length()
    shelves = np.zeros(2, dtype=_SHELF)
    shelves["limit"] = words + lasting, words + lasting + _PASSING_WORDS
    shelves["start"] = shelves["end"] = words, words + lasting
    shelves["first_slot"], shelves["slots"] = (0, slots), (slots, _PASSING_SLOTS)
    rows = np.empty(shelves["limit"][-1], dtype=np.uint32)
    running = np.empty(len(rows) * weighted, dtype=np.uint64)
    rows[:words] = np.arange(words)
    for own in boards.rows.values() if weighted else ():
        running[own.start : own.stop] = boards.weights[own.start : own.stop].cumsum()
    return Store(rows, running, np.zeros(slots + _PASSING_SLOTS, dtype=_SLOT), shelves)


@helper
def set_pool(store: Store, pool: Record, first: int, size: int) -> None:
    pool.first, pool.size, pool.weight = first, size, size
    if len(store.running) and size:
        pool.weight = store.running[np.uint64(first + size - 1)]


@helper
def word_at(store: Store, pool: Record, amount: np.uint64) -> np.uint32:
    """With the pool's weights laid end to end, the row of the word at an amount."""
    place, span = np.uint64(pool.first), np.uint64(pool.size)
    if not len(store.running):
        return np.uint32(store.rows[place + amount])
    while span > 1:  # a binary search without branches
        half = span >> np.uint64(1)
        passed = store.running[place + half - np.uint64(1)] <= amount
        place = np.uint64(either(passed, signed(place + half), signed(place)))
        span -= half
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
    start: int,
    slot: Record,
) -> bool:
    """Filter the pool into a slot, unless there is no room. Its part starts at position `start`."""
    shelf = store.shelves[np.uint64(pool.size < _LARGE)]
    if shelf.end + pool.size >= shelf.limit:
        return False
    source, size, new = np.uint64(pool.first), np.uint64(pool.size), shown & ~pool.shown
    while new:
        letter = np.uint64(secret[np.uint64(lowest_bit(new))])
        answer = (answers[letter] & shown) >> np.uint64(start)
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
        total = np.uint64(0)
        for place in range(source, source + size):
            total += np.uint64(words.weights[store.rows[place]])
            store.running[place] = total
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
