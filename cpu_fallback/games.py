"""Games that draw from pools, in lockstep: what the Numba scorers of those strategies share.

Whether a try succeeds or a guess hits cannot be predicted, and a wrong prediction costs more than
the try. So a batch of games moves between queues, one for each thing that a game can need next, and
each pass over a queue sorts its games into others without a branch.
"""

import threading
from typing import NamedTuple

import numpy as np

from cpu_fallback import pools
from cpu_fallback.pools import POOL, Store, Words, make, pattern_of, set_pool, slot_for
from gpu_hangman.core.bits import ONE, Array, count_type, first_bits
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.draws import draw
from gpu_hangman.core.jit import Record, helper, popcount, prefetch, signed
from gpu_hangman.core.pools import CERTAIN, KNOWS_SECRET, JoinedBoards, joined_boards, try_number
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop

_BATCH = 128  # games, which then stay in the fastest cache
TRIES = np.uint32(0xFFFF)  # the bits of a try's number that count the tries made
_WITHIN_TURN = np.uint32(0xFFFFFF)

GAME = np.dtype(
    [
        ("key", "u8"),
        ("guessed", "u8"),
        ("shown", "u8"),  # positions
        ("number", "u8"),  # the latest random one
        ("pattern", "u8"),  # of the pool that it is about to get
        ("try_number", "u4"),  # as in core/pools.py, so it holds the current part too
        ("slot", "u4"),  # which of the secrets
        ("pool", "u4"),  # the current part's, in QueuedGames.pools
        ("word", "u4"),  # the row of the latest try,
        ("which", "u2"),  # and what picks one of its letters
    ],
    align=True,
)
PART = np.dtype([("positions", "u8"), ("start", "i8"), ("first_row", "i8"), ("words", "i8")])


class Work(NamedTuple):
    letters: Array  # this and the next three are those of Secrets
    answers: Array
    letter_sets: Array
    extras: Array
    keys: Array
    parts: Array  # PART
    listed: bool
    first_game: int
    games: int
    histogram: Array
    stop: Array


class QueuedGames(NamedTuple):
    games: Array  # GAME
    pools: Array  # POOL [games * parts]
    queues: Array  # uint32 [queues, games + 1]: games, by their place in the batch


class _Shape(NamedTuple):
    """What is kept for secrets whose parts have these positions."""

    positions: list[range]
    parts: Array
    boards: JoinedBoards
    words: Words


class PoolScorer:
    """A subclass calls its kernel in `play`."""

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        self.vocabulary, self.rules, self.stop = vocabulary, rules, stop
        self._shape: _Shape | None = None
        self._lock, self._thread = threading.Lock(), threading.local()

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        shape, own = self._shape_of(secrets.parts), self._thread
        if getattr(own, "shape", None) is not shape:
            weighted = self.vocabulary.weights is not None
            own.shape, own.store = shape, pools.new_store(shape.boards, weighted)
        histogram = np.zeros((len(secrets), secrets.possible_scores), dtype=count_type(games))
        work = Work(
            letters=secrets.letters,
            answers=secrets.answers,
            letter_sets=secrets.letter_sets,
            extras=secrets.extras,
            keys=secrets.keys(self.rules.seed),
            parts=shape.parts,
            listed=secrets.listed,
            first_game=first_game,
            games=games,
            histogram=histogram,
            stop=self.stop.flag,
        )
        batch = QueuedGames(
            games=np.empty(_BATCH, dtype=GAME),
            pools=np.empty(_BATCH * len(shape.parts), dtype=POOL),
            queues=np.empty((8, _BATCH + 1), dtype=np.uint32),
        )
        self.play(shape.words, own.store, work, batch, secrets.parts)
        self.stop.check()
        return histogram

    def play(
        self, words: Words, store: Store, work: Work, batch: QueuedGames, parts: list[range]
    ) -> None:
        raise NotImplementedError

    def _shape_of(self, positions: list[range]) -> _Shape:
        with self._lock:
            if self._shape is None or self._shape.positions != positions:
                boards = joined_boards(self.vocabulary, frozenset(map(len, positions)))
                parts = np.zeros(len(positions), dtype=PART)
                for p, part in enumerate(positions):
                    rows, mask = boards.rows[len(part)], first_bits(len(part)) << part.start
                    parts[p] = mask, part.start, rows.start, len(rows)
                words = pools.words_of(boards, self.rules.loose)
                self._shape = _Shape(positions, parts, boards, words)
            return self._shape


@helper
def add_if(queue: Array, size: int, game: np.uint32, wanted: bool) -> int:
    """Returns the queue's new size."""
    queue[np.uint64(size)] = game
    return size + wanted


@helper
def part_of(game: Record) -> np.uint64:
    return np.uint64(game.try_number >> 16 & 255)


@helper
def deal(store: Store, work: Work, batch: QueuedGames, first: int, queue: Array) -> int:
    """Start a batch with the work's games from this one on. Returns how many there are."""
    pools.make_room(store, False)
    count = min(len(batch.games), len(work.keys) * work.games - first)
    slot, number = divmod(first, work.games)
    for g in range(count):
        game = batch.games[g]
        game.key, game.slot = draw(work.keys[slot], np.uint64(work.first_game + number)), slot
        game.guessed = game.shown = game.try_number = 0
        game.pool, queue[g] = g * len(work.parts), g
        _back_to_boards(store, work, batch, g)
        for p in range(len(work.parts)):
            pool, part = batch.pools[game.pool + np.uint64(p)], work.parts[p]
            pool.positions, pool.start = part.positions, part.start
            pool.letters, pool.extra = work.letter_sets[slot, p], work.extras[slot, p, 0]
            if pool.extra:
                luck = draw(game.key, np.uint64(try_number(0, p, KNOWS_SECRET)))
                pool.extra *= signed(luck % np.uint64(CERTAIN)) < work.extras[slot, p, 1]
        number += 1
        if number == work.games:
            slot, number = slot + 1, 0
    return count


@helper
def _back_to_boards(store: Store, work: Work, batch: QueuedGames, g: int) -> None:
    for p in range(len(work.parts)):
        pool = batch.pools[np.uint64(g * len(work.parts) + p)]
        set_pool(store, pool, work.parts[p].first_row, work.parts[p].words)
        pool.shown = pool.pattern = 0


@helper
def guess(work: Work, game: Record, letter: int) -> bool:
    """End the turn. Was it a hit?"""
    answer = work.answers[game.slot, np.uint64(letter)]
    game.guessed |= ONE << np.uint64(letter)
    game.shown |= answer
    game.try_number = (game.try_number | _WITHIN_TURN) + np.uint32(1)
    return bool(answer != 0)


@helper
def update_pools(
    words: Words,
    store: Store,
    work: Work,
    batch: QueuedGames,
    behind: Array,
    count: int,
    ready: Array,
    readied: int,
) -> tuple[int, int]:
    """Give the games in `behind` the pool that their part now has, and move them to `ready`.

    Those that find no room stay. Returns the new sizes of both queues.
    """
    for g in behind[:count]:
        game = batch.games[g]
        pool, secret, answers = (
            batch.pools[game.pool],
            work.letters[game.slot],
            work.answers[game.slot],
        )
        game.pattern = pattern_of(pool, game.shown & pool.positions, secret, answers)
        prefetch(store.table, signed(slot_for(store, pool, game.pattern)))
        pools.foresee(store, pool)
    waiting = 0
    for g in behind[:count]:
        game = batch.games[g]
        pool = batch.pools[game.pool]
        slot, shown = store.table[slot_for(store, pool, game.pattern)], game.shown & pool.positions
        if slot.pattern != game.pattern:
            secret, answers = work.letters[game.slot], work.answers[game.slot]
            if not make(words, store, pool, shown, secret, answers, slot):
                waiting = add_if(behind, waiting, g, True)
                continue
            slot.pattern = game.pattern
        set_pool(store, pool, signed(slot.first), signed(slot.size))
        pool.shown, pool.pattern = shown, game.pattern
        readied = add_if(ready, readied, g, True)
    return waiting, readied


@helper
def start_afresh(store: Store, work: Work, batch: QueuedGames, waiting: Array) -> None:
    """Empty the store, once every game that is not over is waiting for room in it."""
    pools.make_room(store, True)
    for g in waiting:
        _back_to_boards(store, work, batch, signed(g))


@helper
def tally(work: Work, games: Array) -> None:
    for game in games:
        missed = game.guessed
        for letters in work.letter_sets[game.slot]:
            missed &= ~letters
        work.histogram[game.slot, popcount(missed)] += 1
