"""The Numba scorer for `proportional` without weights: _by_trial in strategies/proportional.py.

Masking the whole board in every turn would make a game's cost grow with the list. So games are
played in two stages. Up to their first hit, those that have missed the same letters go together,
whatever their secrets, and share one mask. They are then sorted by that hit's letter and first
position, and each such group goes on in bitsets of just the words that have the letter there.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback import bitsets
from cpu_fallback.answers import answer_of
from cpu_fallback.bitsets import (
    Bitsets,
    deny,
    fill,
    fitting,
    list_members,
    narrow,
    nth_bit,
    pack,
    set_of,
)
from cpu_fallback.counted import Counts, count_words, list_words, new_counts, nth_word
from cpu_fallback.weighted_proportional import WeightedProportionalScorer
from gpu_hangman.core.bits import ALL, ONE, Array, count_type
from gpu_hangman.core.board import REPEAT, Board
from gpu_hangman.core.draws import HALF, below, draw
from gpu_hangman.core.jit import (
    Record,
    either,
    helper,
    kernel,
    lowest_bit,
    popcount,
    prefetch,
    signed,
)
from gpu_hangman.core.rules import Rules, Scorer
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary

_FEW = 32
_AHEAD = 16  # games, for prefetching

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
POSITION = np.dtype([("depth", "i8"), ("start", "i8"), ("end", "i8")])  # its games, in `order`


class MissTree(NamedTuple):
    """Working space for a depth-first walk over the runs of misses. A depth is their number."""

    masks: Array  # uint64 [depths, blocks]: the candidates on the way to the current position
    order: Array  # uint32 [2, games]: by the depth's parity, the games sorted by their misses
    letters: Array  # uint8 [games]: the latest miss, or the alphabet's size after a hit
    ends: Array  # int64 [alphabet + 1]: working space for a counting sort
    waiting: Array  # POSITION: a stack of those yet to be played


class Group(NamedTuple):
    """Working space for the words that have one letter at one position, and a game among them."""

    rows: Array  # uint32 [words]
    first_copies: Array
    cells: Array  # for their bitsets
    mask: Array  # uint64 [blocks]: the game's candidates, while they are many
    listed: Array  # uint32 [_FEW]: and then
    answers: Array  # uint64 [alphabet]: its secret's


def proportional_scorer(vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> Scorer:
    kind = ProportionalScorer if vocabulary.weights is None else WeightedProportionalScorer
    return kind(vocabulary, length, rules, stop)


class ProportionalScorer:
    games_at_once = 1 << 20

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        self.board, self.rules, self.stop = vocabulary.board(length), rules, stop
        sets = bitsets.of_boards(self.board)
        self.sets = sets._replace(cells=sets.cells[0])

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        board, sets, stop, total = self.board, self.sets, self.stop.flag, len(secrets) * games
        histogram = np.zeros((len(secrets), board.alphabet_size), dtype=count_type(games))
        rows, keys = secrets.rows, secrets.keys(self.rules.seed)
        waiting = np.empty(min(total, self.games_at_once), dtype=GAME)
        tree, group = _new_tree(board, sets, len(waiting)), _new_group(board, sets)
        counts, loose = new_counts(sets.blocks), self.rules.loose
        for done in range(0, total, len(waiting)):
            some, (slot, game) = waiting[: total - done], divmod(done, games)
            _deal(some, keys, slot, first_game + game, first_game, first_game + games)
            _open(board.first_copies, sets, tree, counts, some, rows, stop)
            self.stop.check()
            some = some.take(some["group"].argsort(kind="stable"))
            words = board.letters, board.first_copies
            _finish(*words, sets, group, counts, some, rows, loose, histogram, stop)
            self.stop.check()
        return histogram


def _new_tree(board: Board, sets: Bitsets, games: int) -> MissTree:
    alphabet = board.alphabet_size
    return MissTree(
        masks=np.empty((alphabet, sets.blocks), dtype=np.uint64),
        order=np.empty((2, games), dtype=np.uint32),
        letters=np.empty(games, dtype=np.uint8),
        ends=np.zeros(alphabet + 1, dtype=np.int64),
        waiting=np.empty(alphabet**2, dtype=POSITION),
    )


def _new_group(board: Board, sets: Bitsets) -> Group:
    return Group(
        rows=np.empty(board.size, dtype=np.uint32),
        first_copies=np.empty_like(board.letters),
        cells=np.empty_like(sets.cells),
        mask=np.empty(sets.blocks, dtype=np.uint64),
        listed=np.empty(_FEW, dtype=np.uint32),
        answers=np.zeros(board.alphabet_size, dtype=np.uint64),
    )


@kernel
def _deal(games: Array, keys: Array, slot: int, number: int, first: int, end: int) -> None:
    """Start games from one number of one secret on. A secret's numbers go from first to end."""
    for game in games:
        game.key, game.slot = draw(keys[slot], np.uint64(number)), slot
        game.missed = game.attempts = 0
        number += 1
        if number == end:
            slot, number = slot + 1, first


@kernel
def _open(
    first_copies: Array,
    sets: Bitsets,
    tree: MissTree,
    counts: Counts,
    games: Array,
    secrets: Array,
    stop: Array,
) -> None:
    """Play every game up to its first hit."""
    for i in range(len(games)):
        tree.order[0, i] = i
    fill(tree.masks[0], len(first_copies))
    waiting = _put_off(tree, signed(0), signed(0), len(games), signed(0))
    while waiting and not stop[0]:
        waiting -= 1
        position = tree.waiting[waiting]
        depth, mask = position.depth, tree.masks[position.depth]
        here = tree.order[depth & 1, position.start : position.end]
        if depth:
            lacking = set_of(sets, signed(tree.letters[here[0]]), sets.length)
            earlier = tree.masks[depth - 1]
            for block in range(len(mask)):
                mask[block] = earlier[block] & lacking[block]
        for i in here[:_AHEAD]:  # the games lie far apart
            prefetch(games, signed(i))
        total = count_words(mask, counts)
        for n, i in enumerate(here):
            prefetch(games, signed(here[min(n + _AHEAD, len(here) - 1)]))
            tree.letters[i] = _draw_letter(first_copies, mask, counts, total, games[i])
        for i in here:
            game, letter = games[i], signed(tree.letters[i])
            answer = answer_of(first_copies, secrets[game.slot], letter)
            game.group = letter * 64 + lowest_bit(answer)
            game.missed |= np.uint64(answer == 0) << np.uint64(letter)
            tree.letters[i] = letter = either(answer == 0, letter, len(tree.ends) - 1)
            tree.ends[np.uint64(letter)] += 1
        waiting = _branch(tree, waiting, here, position.start, depth + 1)


@helper
def _branch(tree: MissTree, waiting: int, here: Array, start: int, depth: int) -> int:
    """Sort a position's games by their latest miss. Returns how many positions are now waiting."""
    for letter in range(len(tree.ends)):
        end = start + tree.ends[letter]
        if start < end and letter < len(tree.ends) - 1:
            waiting = _put_off(tree, waiting, start, end, depth)
        tree.ends[letter], start = start, end
    for i in here:
        tree.order[depth & 1, np.uint64(tree.ends[tree.letters[i]])] = i
        tree.ends[tree.letters[i]] += 1
    for letter in range(len(tree.ends)):
        tree.ends[letter] = 0
    return waiting


@helper
def _put_off(tree: MissTree, waiting: int, start: int, end: int, depth: int) -> int:
    position = tree.waiting[waiting]
    position.start, position.end, position.depth = start, end, depth
    return waiting + 1


@helper
def _draw_letter(first_copies: Array, mask: Array, counts: Counts, total: int, game: Record) -> int:
    """Before the first hit, no candidate holds a letter that has been guessed."""
    while True:
        drawn = draw(game.key, np.uint64(game.attempts))
        game.attempts += 1
        n = below(drawn, np.uint64(total))
        word = n if total == len(first_copies) else nth_word(mask, counts, signed(n))
        letter = signed(first_copies[word, below(drawn << HALF, np.uint64(first_copies.shape[1]))])
        if letter != REPEAT:
            return letter


@kernel
def _finish(
    letters: Array,
    first_copies: Array,
    everyone: Bitsets,
    group: Group,
    counts: Counts,
    games: Array,
    secrets: Array,
    loose: bool,
    histogram: Array,
    stop: Array,
) -> None:
    """Play on from the first hit. The games are sorted by group."""
    start = 0
    while start < len(games) and not stop[0]:
        end = start
        while end < len(games) and games[end].group == games[start].group:
            end += 1
        letter, position = divmod(signed(games[start].group), 64)
        size = list_members(set_of(everyone, letter, position), group.rows)
        for i in range(size):
            _copy_row(first_copies, group.rows[i], group.first_copies, i)
        sets = Bitsets(group.cells, (size + 63) >> 6, everyone.length, everyone.rows)
        pack(letters, group.rows[:size], histogram.shape[1], sets)
        for game in games[start:end]:
            if stop[0]:
                return
            secret = letters[np.uint32(secrets[game.slot])]
            for position in range(len(secret)):
                group.answers[secret[position]] |= ONE << np.uint64(position)
            game.mistakes = _play_on(group, sets, counts, game, letter, loose)
            for own in secret:
                group.answers[own] = 0
        for game in games[start:end]:  # apart, so that these cache misses overlap
            histogram[game.slot, game.mistakes] += 1
        start = end


@helper
def _copy_row(source: Array, row: int, target: Array, at: int) -> None:
    word, copy = source[np.uint32(row)], target[at]
    for position in range(len(word)):
        copy[position] = word[position]


@helper
def _play_on(
    group: Group, sets: Bitsets, counts: Counts, game: Record, hit: int, loose: bool
) -> int:
    attempts, mistakes = np.uint64(game.attempts), popcount(game.missed)
    guessed, alive = game.missed | ONE << np.uint64(hit), np.uint64(0)  # none until they are listed
    mask, length = group.mask[: sets.blocks], np.uint64(sets.length)
    fill(mask, 64 * len(mask))
    narrow(sets, hit, group.answers[hit], loose, mask)
    deny(sets, game.missed, mask)
    total = count_words(mask, counts)
    while total > 1:
        if not alive and total <= _FEW:
            list_words(mask, counts, group.listed)
            alive = ALL >> np.uint64(64 - total)
        drawn = draw(game.key, attempts)
        attempts += ONE
        n = signed(below(drawn, np.uint64(total)))
        word = group.listed[np.uint64(nth_bit(alive, n))] if alive else nth_word(mask, counts, n)
        letter = signed(group.first_copies[word, below(drawn << HALF, length)])
        if (letter == REPEAT) | (guessed >> np.uint64(letter & 63) & ONE):
            continue
        guessed |= ONE << np.uint64(letter)
        answer = group.answers[np.uint64(letter)]
        mistakes += answer == 0
        if alive:
            alive = fitting(sets, letter, answer, loose, group.listed, alive)
            total = popcount(alive)
        else:
            narrow(sets, letter, answer, loose, mask)
            total = count_words(mask, counts)
    return mistakes
