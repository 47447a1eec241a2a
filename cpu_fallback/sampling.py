"""Drawing a candidate with a chance in proportion to its mass, which weights enter.

Up to its first hit a word of the secret is in a position that misses.py keeps. From then on its
candidates are a bitset, with a running total of masses over the blocks that are not empty. These
are brought up to date only when the total is asked for.
"""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cpu_fallback import bitsets, misses
from cpu_fallback.bitsets import Bitsets, deny, fill, first_above, narrow
from cpu_fallback.masses import MassBoard, block_total, word_at
from cpu_fallback.misses import Misses, entry_for, new_misses
from gpu_hangman.core.bits import ONE, Array, count_type
from gpu_hangman.core.jit import helper, lowest_bit, popcount, signed, view_helper
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary

PART = np.dtype(
    [
        ("start", "i8"),  # where this word of the secret stands in a phrase
        ("length", "i8"),
        ("words", "i8"),  # on its board
        ("worked_out", "u8"),  # the numbers of hits for which its masses have been worked out
        ("letters", "u8"),  # the set of those that it holds
        ("applied", "u8"),  # the guesses that its mask has seen; none before the first hit
        ("entry", "u8"),  # in the cache of misses, until then
        ("occupied", "i8"),  # how many blocks of the mask are not empty
        ("shown", "u8"),  # for `human`: its positions that are revealed,
        ("magnitude", "i8"),  # and the magnitude of the total mass, when that was last asked for
    ]
)

# Every phrase has a pool of its own, and they should not each work out the words' letter sets.
_kept_board = lru_cache(maxsize=32)(Vocabulary.board)


class Pool(NamedTuple):
    """One thread's boards and working space. Each array has a first axis of parts of the secret.

    Smaller boards are padded to the size of the largest, so that one kernel plays any phrase.
    """

    parts: Array  # PART
    letters: Array  # uint8 [words, length]
    letter_sets: Array  # uint64 [words]
    weights: Array  # int64 [words]
    masses: Array  # int64 [hits, ...]: as in MassBoard
    answers: Array  # uint64 [alphabet]: the secret's, as positions within the part
    mask: Array  # uint64 [blocks]
    occupied: Array  # uint32 [blocks]: those that are not empty
    running: Array  # int64 [blocks]: the total mass up to the end of each of those
    sets: Bitsets
    misses: Misses
    loose: bool
    most_offers: int
    equal_until: int  # with fewer hits than this, every mass is 1


class Work(NamedTuple):
    secrets: Array  # int8 [secrets, length]
    keys: Array
    first_game: int
    games: int
    histogram: Array
    stop: Array


class SamplingScorer:
    """A subclass says what a word's mass is, and calls its kernel in `play`."""

    most_offers: int

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        self.vocabulary, self.rules, self.stop = vocabulary, rules, stop
        self._thread = threading.local()

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        if getattr(self._thread, "parts", None) != (parts := secrets.parts):
            self._thread.pool, self._thread.parts = self._new_pool(parts), parts
        histogram = np.zeros((len(secrets), secrets.possible_scores), dtype=count_type(games))
        keys = secrets.keys(self.rules.seed)
        work = Work(secrets.letters, keys, first_game, games, histogram, self.stop.flag)
        self.play(self._thread.pool, work)
        self.stop.check()
        return histogram

    def play(self, pool: Pool, work: Work) -> None:
        raise NotImplementedError

    def _new_pool(self, places: list[range]) -> Pool:
        boards = [_kept_board(self.vocabulary, len(positions)) for positions in places]
        parts, sets = np.zeros(len(boards), dtype=PART), bitsets.of_boards(*boards)
        parts["start"], parts["length"] = [p.start for p in places], list(map(len, places))
        parts["words"] = [board.size for board in boards]
        blocks = len(boards), sets.blocks
        equal = self.vocabulary.weights is None and self.most_offers == 1
        return Pool(
            parts=parts,
            letters=padded([board.letters for board in boards]),
            letter_sets=padded([board.letter_sets for board in boards]),
            weights=padded([board.weight for board in boards]),
            masses=np.zeros((len(boards), sets.length + 1, 64 * sets.blocks + 1), dtype=np.int64),
            answers=np.empty((len(boards), len(self.vocabulary.alphabet)), dtype=np.uint64),
            mask=np.empty(blocks, dtype=np.uint64),
            occupied=np.zeros(blocks, dtype=np.uint32),
            running=np.empty(blocks, dtype=np.int64),
            sets=sets,
            misses=new_misses(*blocks),
            loose=self.rules.loose,
            most_offers=self.most_offers,
            equal_until=int(equal),
        )


def padded(arrays: Sequence[Array]) -> Array:
    """Stacked, with zeros wherever one is smaller than another."""
    shape = map(max, zip(*(array.shape for array in arrays), strict=True))
    stack = np.zeros((len(arrays), *shape), dtype=arrays[0].dtype)
    for own, array in zip(stack, arrays, strict=True):
        own[tuple(map(slice, array.shape))] = array
    return stack


@helper
def set_secret(pool: Pool, secret: Array) -> None:
    for p in range(len(pool.parts)):
        part, answers = pool.parts[p], pool.answers[p]
        part.letters = 0
        for letter in range(len(answers)):
            answers[letter] = 0
        for position in range(part.length):
            letter = secret[part.start + position]
            if letter >= 0:  # not foreign
                answers[letter] |= ONE << np.uint64(position)
                part.letters |= ONE << np.uint64(letter)


@view_helper
def _board(pool: Pool, p: int, guessed: np.uint64) -> MassBoard:
    part, (cells, blocks, length, rows) = pool.parts[p], pool.sets
    hits, sets = popcount(guessed & part.letters), Bitsets(cells[p], blocks, length, rows)
    return MassBoard(p, part.words, sets, pool.masses[p, hits], hits < pool.equal_until)


@helper
def _work_out_masses(pool: Pool, p: int, hits: int) -> None:
    part, masses, bit = pool.parts[p], pool.masses[p, hits], ONE << np.uint64(min(hits, 63))
    if hits < part.length and not part.worked_out & bit:  # with every letter shown, they are all 0
        part.worked_out |= bit
        for word in range(part.words):
            offers = min(max(popcount(pool.letter_sets[p, word]) - hits, 0), pool.most_offers)
            masses[word] = pool.weights[p, word] * offers


@helper
def total_mass(pool: Pool, p: int, guessed: np.uint64) -> int:
    """Of part p's candidates. Set the part's `applied` to 0 when a game begins."""
    part, board = pool.parts[p], _board(pool, p, guessed)
    _work_out_masses(pool, p, popcount(guessed & part.letters))
    if not guessed & part.letters:
        part.entry = entry_for(pool.misses, board, guessed)
        return signed(pool.misses.running[p, part.entry, -1])
    mask, occupied, running = pool.mask[p], pool.occupied[p], pool.running[p]
    if not part.applied:
        fill(mask, part.words)
        part.occupied = len(occupied)
        for block in range(len(occupied)):
            occupied[block] = block
    deny(board.sets, guessed & ~part.applied & ~part.letters, mask)
    hits = guessed & ~part.applied & part.letters
    while hits:
        narrow(board.sets, lowest_bit(hits), pool.answers[p, lowest_bit(hits)], pool.loose, mask)
        hits &= hits - ONE
    count = total = 0
    for block in occupied[: part.occupied]:
        occupied[np.uint64(count)] = block
        count += mask[block] != 0
    for i in range(count):
        total += block_total(board, signed(occupied[i]), mask[occupied[i]])
        running[i] = total
    part.occupied, part.applied = count, guessed
    return total


@helper
def is_alone(pool: Pool, p: int) -> bool:
    """Has part p had a hit, and one candidate left, as of the last total_mass?"""
    part, bits = pool.parts[p], pool.mask[p, pool.occupied[p, 0]]
    return bool(part.applied != 0 and part.occupied == 1 and popcount(bits) == 1)


@helper
def locate(pool: Pool, p: int, guessed: np.uint64, amount: int) -> tuple[int, int]:
    """With the candidates' masses laid end to end: the word at an amount, and how far into it.

    Call total_mass first.
    """
    part, board, running = pool.parts[p], _board(pool, p, guessed), pool.running[p]
    if not guessed & part.letters:
        running = pool.misses.running[p, part.entry]
        return misses.locate(pool.misses, board, guessed, running, amount)
    at = first_above(running[: part.occupied], amount)
    block = signed(pool.occupied[p, at])
    return word_at(board, block, pool.mask[p, block], amount - (running[at - 1] if at else 0))
