"""The Numba scorer for `proportional` on listed secrets: the twin of strategies/proportional.py."""

import numpy as np

from cpu_fallback.games import (
    PoolScorer,
    QueuedGames,
    Work,
    add_if,
    deal,
    guess,
    start_afresh,
    tally,
    update_pools,
)
from cpu_fallback.pools import Store, Words, drawn_word
from gpu_hangman.core.draws import HALF, below, below_wide, draw
from gpu_hangman.core.jit import Record, helper, kernel, nth_bit, popcount, signed
from gpu_hangman.core.pools import tries_before_scan


class ProportionalScorer(PoolScorer):
    def play(
        self, words: Words, store: Store, work: Work, batch: QueuedGames, parts: list[range]
    ) -> None:
        _play(words, store, work, batch)


@kernel
def _play(words: Words, store: Store, work: Work, batch: QueuedGames) -> None:
    playing, unlucky, behind = batch.queues[0], batch.queues[1], batch.queues[2]
    updated, length = batch.queues[3], work.letters.shape[1]
    for first in range(0, len(work.keys) * work.games, len(batch.games)):
        dealt = count = deal(store, work, batch, first, playing)
        waiting = signed(0)
        while count or waiting:
            if work.stop[0]:
                return
            if not count:
                start_afresh(store, work, batch, behind[:waiting])

            # About half of all turns need one try. The others need many, and each makes its own.
            failures = signed(0)
            for g in playing[:count]:
                found = _first_try(words, store, batch.games[g], batch.pools[g], length)
                failures = add_if(unlucky, failures, g, not found)
            for g in unlucky[:failures]:
                _try_on(words, store, batch.games[g], batch.pools[g], length)

            turns, count = count, signed(0)
            for g in playing[:turns]:
                game = batch.games[g]
                offers = words.letter_sets[game.word] & ~game.guessed
                hit = guess(work, game, nth_bit(offers, signed(game.which)))
                count = add_if(playing, count, g, not hit)
                waiting = add_if(behind, waiting, g, hit & (popcount(game.shown) < length))

            waiting, ready = update_pools(
                words, store, work, batch, behind, waiting, updated, signed(0)
            )
            for g in updated[:ready]:  # once the secret is alone in its pool, no guess can miss
                count = add_if(playing, count, g, batch.pools[g].size > 1)
        tally(work, batch.games[:dealt])


@helper
def _first_try(words: Words, store: Store, game: Record, pool: Record, length: int) -> bool:
    """If it succeeds, the game has its `word`, and `which` of that word's offers."""
    number = draw(game.key, np.uint64(game.try_number))
    game.word = word = drawn_word(store, pool, number)
    game.which = blank = below(number << HALF, np.uint64(length - popcount(game.shown)))
    letters = words.letter_sets[word]
    fits = letters & game.guessed & ~pool.letters == 0
    return bool(fits & (signed(blank) < popcount(letters & ~game.guessed)))


@helper
def _try_on(words: Words, store: Store, game: Record, pool: Record, length: int) -> None:
    missed, blanks = game.guessed & ~pool.letters, np.uint64(length - popcount(game.shown))
    first = signed(game.try_number)
    last, key = first + tries_before_scan(signed(pool.size)), game.key
    for counter in range(first + 1, last):
        number = draw(key, np.uint64(counter))
        word = drawn_word(store, pool, number)
        letters, blank = words.letter_sets[word], below(number << HALF, blanks)
        if not letters & missed and signed(blank) < popcount(letters & ~game.guessed):
            game.word, game.which = word, blank
            return
    _scan(words, store, game, pool, draw(game.key, np.uint64(last)))


@helper
def _scan(words: Words, store: Store, game: Record, pool: Record, number: np.uint64) -> None:
    """Draw among all the offers. The secret has some, so there is always one to find."""
    rows, total = store.rows[pool.first : pool.first + pool.size], 0
    for row in rows:
        total += _mass(words, game, pool, row)
    amount = signed(below_wide(number, np.uint64(total)))
    for row in rows:
        amount -= _mass(words, game, pool, row)
        if amount < 0:
            offers = popcount(words.letter_sets[row] & ~game.guessed)
            game.word, game.which = row, below(number << HALF, np.uint64(offers))
            return


@helper
def _mass(words: Words, game: Record, pool: Record, row: np.uint32) -> int:
    letters = words.letter_sets[row]
    if letters & game.guessed & ~pool.letters:  # as nearly all do, or a try would have succeeded
        return 0
    return signed(words.weights[row] * popcount(letters & ~game.guessed))
