"""The transposition table: what is known of each set of candidates, in bounded memory.

Many orders of guesses leave the same candidates. A set is known by a 128-bit hash, so the chance
that any two of a million million sets are confused is below 10^-14. Proofs do not rest even on
that, as the checker uses no hashes.
"""

from typing import Any

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import Record, helper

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
