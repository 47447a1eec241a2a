"""What is known of each set of candidates, in fixed memory that threads share without a lock.

64 bits of a set's hash choose its bucket and another 64 recognise it, so a thousand million
look-ups confuse two sets with a chance below 10**-9. An entry holds its data, and the data XOR
those 64 bits. One that two threads wrote at once is therefore recognised by neither.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.jit import helper, highest_bit, prefetch, signed
from gpu_hangman.core.limits import MAX_ALPHABET

BOUND = -1  # in place of a letter: the loss is at least the value, and may be more

_BUCKET = 8  # cells: four entries, in one cache line
_AGES = 31
_BYTES_A_WORD = 1 << 18
_BUSY_CELLS = 1 << 14
# An entry's data: value, letter + 1 (7 bits), age (5), effort (5)
_VALUE, _LETTER, _AGE = np.uint64(17), np.uint64(10), np.uint64(5)


class Table(NamedTuple):
    cells: Array  # uint64 [buckets * 8]
    busy: Array  # uint64: the sets that some thread is working on, as far as there is room
    generation: (
        int  # entries of another generation are for other weights or another width, and never match
    )


def table_for(words: int, most_bytes: int) -> Table:
    """Few words get a small table, since every page that is touched has first to be cleared."""
    count = max(min(words * _BYTES_A_WORD, most_bytes) // 64, 1) * _BUCKET
    cells = np.zeros(count + _BUCKET, dtype=np.uint64)
    aligned = -cells.ctypes.data % 64 // 8
    return Table(cells[aligned : aligned + count], np.zeros(_BUSY_CELLS, dtype=np.uint64), 0)


def front_of(table: Table, most_bytes: int) -> Table:
    """A smaller table in the same memory. Both can be in use: an entry knows its own set."""
    return table._replace(cells=table.cells[: most_bytes // 64 * _BUCKET])


def invalidated(table: Table) -> Table:
    """For new weights. The generations in between are for the widths."""
    return table._replace(generation=table.generation + MAX_ALPHABET + 1)


@helper
def locate(table: Table, place: np.uint64, check: np.uint64, lives: int) -> tuple[int, np.uint64]:
    """Where a set's entry would be, and the bits that recognise it. The bucket is prefetched."""
    salt = np.uint64(table.generation * 128 + lives + 2) * np.uint64(0x9E3779B97F4A7C15)
    buckets = np.uint64(len(table.cells) // _BUCKET)
    bucket = signed(((place + salt) >> np.uint64(32)) * buckets >> np.uint64(32)) * _BUCKET
    prefetch(table.cells, bucket)
    return bucket, check ^ salt


@helper
def retrieve(table: Table, bucket: int, key: np.uint64) -> tuple[int, int]:
    """A set's value, and its best letter or BOUND. An unknown set's loss is at least 0."""
    found = np.uint64(0)
    for way in range(0, _BUCKET, 2):
        data = table.cells[np.uint64(bucket + way)]
        found = max(found, data * np.uint64(table.cells[np.uint64(bucket + way + 1)] ^ data == key))
    return signed(found >> _VALUE), signed(found >> _LETTER & np.uint64(127)) - 1


@helper
def store(table: Table, bucket: int, key: np.uint64, value: int, letter: int, work: int) -> None:
    """Overwrite the set's own entry, or one of another generation, or the cheapest to redo."""
    age, effort = (
        np.uint64(table.generation % _AGES),
        np.uint64(min(highest_bit(np.uint64(work) | ONE) + 1, 31)),
    )
    data = np.uint64(value) << _VALUE | np.uint64(letter + 1) << _LETTER | age << _AGE | effort
    chosen, least = bucket, np.uint64(64)
    for cell in range(bucket, bucket + _BUCKET, 2):
        old = table.cells[np.uint64(cell)]
        if table.cells[np.uint64(cell + 1)] ^ old == key:
            # Another thread may know more. An exact value sorts above an equal bound.
            chosen, data = cell, max(data, old) >> _AGE << _AGE | max(effort, old & np.uint64(31))
            break
        worth = (old & np.uint64(31)) * np.uint64(old >> _AGE & np.uint64(31) == age)
        chosen, least = cell if worth < least else chosen, min(least, worth)
    table.cells[np.uint64(chosen)], table.cells[np.uint64(chosen + 1)] = data, data ^ key


@helper
def mark_busy(table: Table, key: np.uint64, busy: bool) -> None:
    table.busy[key >> np.uint64(50)] = key if busy else np.uint64(0)


@helper
def is_busy(table: Table, key: np.uint64) -> bool:
    busy: bool = table.busy[key >> np.uint64(50)] == key
    return busy
