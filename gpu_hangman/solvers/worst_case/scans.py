"""The passes over a set of candidates, where the search spends its time."""

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import Record, helper, lowest_bit
from gpu_hangman.solvers.worst_case.word_table import WordTable

SLOTS_PER_WORD = 4  # in the tally of class sizes
_ODD_MULTIPLIER = 0x2545F4914F6CDD1D


@helper
def hash_rows(listed: WordTable, rows: Array, known: Record) -> None:
    low = high = 0
    for row in rows:
        low += listed.words[row].hash_low
        high += listed.words[row].hash_high
    known.hash_low, known.hash_high = low, high


@helper
def largest_family_among(listed: WordTable, rows: Array, tally: Array) -> tuple[int, int, int]:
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
def count_letters(listed: WordTable, rows: Array, ignored: int, counts: Array) -> tuple[int, int]:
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
def splits(listed: WordTable, rows: Array, letter: int) -> bool:
    index = 1
    first = listed.positions[rows[0], letter]
    while index < len(rows) and listed.positions[rows[index], letter] == first:
        index += 1
    return index < len(rows)


@helper
def gather_class(listed: WordTable, rows: Array, letter: int, answer: int) -> int:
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
    listed: WordTable, rows: Array, letter: int, most: int, tally: Array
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
