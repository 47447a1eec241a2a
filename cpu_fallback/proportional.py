"""The Numba scorer for `proportional` without weights: _by_trial in strategies/proportional.py.

Masking the whole board in every turn would make a game's cost grow with the list. So games are
played in two stages. Up to their first hit they share positions: see misses.py. They are then
sorted by that hit's letter and first position, and each such group goes on in bitsets of just the
words that have the letter there.
"""

import threading
from typing import NamedTuple

import numpy as np

from cpu_fallback import bitsets
from cpu_fallback.answers import answer_of
from cpu_fallback.bitsets import (
    Bitsets,
    after_first_hit,
    after_hit,
    first_above,
    fitting,
    list_members,
    nth_bit,
    pack,
    set_of,
)
from cpu_fallback.misses import Misses, locate, new_misses, running_totals
from cpu_fallback.staked import WeightedProportionalScorer
from gpu_hangman.core.bits import ALL, ONE, Array, count_type
from gpu_hangman.core.board import REPEAT
from gpu_hangman.core.draws import HALF, below, draw
from gpu_hangman.core.jit import (
    Record,
    allocating_kernel,
    either,
    helper,
    kernel,
    lowest_bit,
    popcount,
    signed,
)
from gpu_hangman.core.rules import Rules, Scorer
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary

_FEW = 32

GAME = np.dtype(
    [
        ("key", "u8"),
        ("missed", "u8"),
        ("slot", "u4"),
        ("attempts", "u4"),
        ("group", "u2"),
        ("mistakes", "u2"),
    ],
    align=True,
)


class Mask(NamedTuple):
    """One game's candidates: a bitset while they are many, and then some of a short list."""

    bits: Array  # uint64 [blocks]
    running: Array  # int32 [blocks + 1]: how many candidates come before each block
    listed: Array  # uint64 [_FEW]
    answers: Array  # uint64 [alphabet]: its secret's


def proportional_scorer(vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> Scorer:
    kind = ProportionalScorer if vocabulary.weights is None else WeightedProportionalScorer
    return kind(vocabulary, length, rules, stop)


class ProportionalScorer:
    games_at_once = 1 << 19

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        self.board, self.rules, self.stop = vocabulary.board(length), rules, stop
        self.sets = bitsets.of_board(self.board)
        self._thread = threading.local()

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        board, total = self.board, len(secrets) * games
        if not hasattr(self._thread, "misses"):
            self._thread.misses = new_misses(self.sets, board.size)
        histogram = np.zeros((len(secrets), board.alphabet_size), dtype=count_type(games))
        rows, keys = secrets.rows, secrets.keys(self.rules.seed)
        waiting = np.zeros(min(total, self.games_at_once), dtype=GAME)
        for done in range(0, total, len(waiting)):
            some, (slot, game) = waiting[: total - done], divmod(done, games)
            numbers = first_game + game, first_game, first_game + games
            _open(
                self._thread.misses,
                board.first_copies,
                board.letter_sets,
                rows,
                keys,
                slot,
                numbers,
                some,
                self.stop.flag,
            )
            self.stop.check()
            _finish(
                board.letters,
                board.first_copies,
                self.sets,
                bitsets.room_for(board),
                some.take(some["group"].argsort(kind="stable")),
                rows,
                self.rules.loose,
                histogram,
                self.stop.flag,
            )
            self.stop.check()
        return histogram


@kernel
def _open(
    cache: Misses,
    first_copies: Array,
    letter_sets: Array,
    secrets: Array,
    keys: Array,
    slot: int,
    numbers: tuple[int, int, int],
    games: Array,
    stop: Array,
) -> None:
    """Play up to the first hit. `numbers` are the next game's, a secret's first, and its end."""
    number, first, end = numbers
    for game in games:
        if stop[0]:
            return
        game.key, game.slot = draw(keys[slot], np.uint64(number)), slot
        _until_a_hit(cache, first_copies, secrets[slot], letter_sets[secrets[slot]], game)
        number += 1
        if number == end:
            slot, number = slot + 1, first


@helper
def _until_a_hit(
    cache: Misses, first_copies: Array, secret: int, in_secret: np.uint64, game: Record
) -> None:
    attempts = missed = np.uint64(0)
    length, letter = np.uint64(first_copies.shape[1]), REPEAT
    while True:
        running, letter = running_totals(cache, missed), REPEAT
        while letter == REPEAT:
            drawn = draw(game.key, attempts)
            attempts += ONE
            word, _ = locate(cache, missed, running, signed(below(drawn, np.uint64(running[-1]))))
            letter = first_copies[np.uint64(word), below(drawn << HALF, length)]
        if in_secret >> np.uint64(letter) & ONE:
            break
        missed |= ONE << np.uint64(letter)
    game.missed, game.attempts = missed, attempts
    game.group = letter * 64 + lowest_bit(answer_of(first_copies, secret, letter))


@allocating_kernel
def _finish(
    letters: Array,
    first_copies: Array,
    everyone: Bitsets,
    room: Array,
    games: Array,
    secrets: Array,
    loose: bool,
    histogram: Array,
    stop: Array,
) -> None:
    length, blocks = letters.shape[1], everyone.blocks
    rows = np.empty(len(letters), np.int32)
    spelled = np.empty_like(first_copies)
    mask = Mask(
        np.empty(blocks, np.uint64),
        np.zeros(blocks + 1, np.int32),
        np.empty(_FEW, np.uint64),
        np.zeros(histogram.shape[1], np.uint64),
    )
    start = 0
    while start < len(games) and not stop[0]:
        end = start
        while end < len(games) and games[end].group == games[start].group:
            end += 1
        letter, position = divmod(signed(games[start].group), 64)
        size = list_members(set_of(everyone, letter, position), rows)
        for i in range(size):
            _copy_row(first_copies, rows[i], spelled, i)
        sets = Bitsets(room, (size + 63) >> 6, length)
        pack(letters, rows[:size], histogram.shape[1], sets)
        _finish_group(letters, spelled, sets, mask, games[start:end], secrets, loose, stop)
        for game in games[start:end]:  # apart, so that these cache misses overlap
            histogram[game.slot, game.mistakes] += 1
        start = end


@helper
def _copy_row(source: Array, row: int, target: Array, at: int) -> None:
    word, copy = source[np.uint32(row)], target[at]
    for position in range(len(word)):
        copy[position] = word[position]


@helper
def _finish_group(
    letters: Array,
    first_copies: Array,
    sets: Bitsets,
    mask: Mask,
    games: Array,
    secrets: Array,
    loose: bool,
    stop: Array,
) -> None:
    for game in games:
        if stop[0]:
            return
        secret, letter = letters[np.uint32(secrets[game.slot])], signed(game.group >> 6)
        for position in range(len(secret)):
            mask.answers[secret[position]] |= ONE << np.uint64(position)
        after_first_hit(sets, game.missed, letter, mask.answers[letter], loose, mask.bits)
        game.mistakes = _play_on(first_copies, sets, mask, game, letter, loose)
        for letter in secret:
            mask.answers[letter] = 0


@helper
def _play_on(
    first_copies: Array, sets: Bitsets, mask: Mask, game: Record, hit: int, loose: bool
) -> int:
    attempts, mistakes = np.uint64(game.attempts), popcount(game.missed)
    guessed, alive = game.missed | ONE << np.uint64(hit), np.uint64(0)  # none until they are listed
    total = _count(mask, sets.blocks, mask.bits, mask.bits)
    while total > 1:
        if not alive and total <= _FEW:
            _list(mask, sets.blocks)
            alive = ALL >> np.uint64(64 - total)
        drawn = draw(game.key, attempts)
        attempts += ONE
        n = signed(below(drawn, np.uint64(total)))
        if alive:
            word = mask.listed[np.uint64(nth_bit(alive, n))]
        else:
            at = np.uint64(first_above(mask.running[1 : sets.blocks + 1], n))
            word = (at << np.uint64(6)) + np.uint64(nth_bit(mask.bits[at], n - mask.running[at]))
        letter = signed(first_copies[word, below(drawn << HALF, np.uint64(sets.length))])
        if (letter == REPEAT) | (guessed >> np.uint64(letter & 63) & ONE):
            continue
        guessed |= ONE << np.uint64(letter)
        answer = mask.answers[np.uint64(letter)]
        mistakes += answer == 0
        alive, total = _narrow(mask, alive, sets, letter, answer, loose)
    return mistakes


@helper
def _narrow(
    mask: Mask, alive: np.uint64, sets: Bitsets, letter: int, answer: np.uint64, loose: bool
) -> tuple[np.uint64, int]:
    """Returns the listed candidates that are left, if they are listed, and how many there are."""
    several = answer & (answer - ONE) != 0
    row = min(lowest_bit(answer), sets.length)  # for a miss, the words that lack the letter
    here = set_of(sets, letter, row)
    also = set_of(sets, letter, either((answer == 0) | loose, row, sets.length + 1))
    if not alive:
        if several:
            after_hit(sets, letter, answer, loose, mask.bits)
            return alive, _count(mask, sets.blocks, mask.bits, mask.bits)
        return alive, _count(mask, sets.blocks, here, also)
    rest = alive
    while rest:
        i = np.uint64(lowest_bit(rest))
        rest &= rest - ONE
        at = mask.listed[i] >> np.uint64(6)
        keep = fitting(sets, letter, answer, loose, signed(at)) if several else here[at] & also[at]
        alive ^= (~keep >> (mask.listed[i] & np.uint64(63)) & ONE) << i
    return alive, popcount(alive)


@helper
def _count(mask: Mask, blocks: int, here: Array, also: Array) -> int:
    """Keep the candidates that are in both sets."""
    total = 0
    for block in range(blocks):
        mask.bits[block] = bits = mask.bits[block] & here[block] & also[block]
        total += popcount(bits)
        mask.running[np.uint64(block + 1)] = total
    return total


@helper
def _list(mask: Mask, blocks: int) -> None:
    count = 0
    for first in range(0, blocks, 64):
        occupied = np.uint64(0)  # found first, as a branch on each block is too hard to predict
        for block in range(min(first + 64, blocks) - 1, first - 1, -1):
            occupied += occupied + np.uint64(mask.bits[np.uint64(block)] != 0)
        bits = np.uint64(0)
        for _ in range(mask.running[min(first + 64, blocks)] - mask.running[first]):
            block = first + lowest_bit(occupied)
            bits = np.uint64(either(bits == 0, signed(mask.bits[np.uint64(block)]), signed(bits)))
            mask.listed[np.uint64(count)] = block * 64 + lowest_bit(bits)
            count += 1
            bits &= bits - ONE
            occupied &= occupied - np.uint64(bits == 0)
