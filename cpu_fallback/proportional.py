"""The Numba scorer for `proportional` on listed secrets: the twin of strategies/proportional.py."""

import numpy as np

from cpu_fallback.games import (
    TRIES,
    Batch,
    PoolScorer,
    Work,
    add_if,
    deal,
    guess,
    start_afresh,
    tally,
    update_pools,
)
from cpu_fallback.pools import Store, Words, drawn_word
from gpu_hangman.core.bits import Array
from gpu_hangman.core.draws import HALF, below, below_wide, draw
from gpu_hangman.core.jit import Record, helper, kernel, nth_bit, popcount, signed
from gpu_hangman.core.pools import tries_before_scan


class ProportionalScorer(PoolScorer):
    def play(
        self, words: Words, store: Store, work: Work, batch: Batch, parts: list[range]
    ) -> None:
        _play(words, store, work, batch)


@kernel
def _play(words: Words, store: Store, work: Work, batch: Batch) -> None:
    trying, chosen, behind, updated = (
        batch.queues[0],
        batch.queues[1],
        batch.queues[2],
        batch.queues[3],
    )
    length = work.letters.shape[1]
    for first in range(0, len(work.keys) * work.games, len(batch.games)):
        dealt = tries = deal(store, work, batch, first, trying)
        waiting = signed(0)
        while tries or waiting:
            if work.stop[0]:
                return
            if not tries:
                start_afresh(store, work, batch, behind[:waiting])
            tries, choices = _try(words, store, batch, length, trying, tries, chosen)
            for g in chosen[:choices]:
                game = batch.games[g]
                offers = words.letter_sets[game.word] & ~game.guessed
                hit = guess(work, game, nth_bit(offers, signed(game.number))) != 0
                tries = add_if(trying, tries, g, not hit)
                waiting = add_if(behind, waiting, g, hit & (popcount(game.shown) < length))
            waiting, count = update_pools(
                words, store, work, batch, behind, waiting, updated, signed(0)
            )
            for g in updated[:count]:  # once the secret is alone in its pool, no guess can miss
                tries = add_if(trying, tries, g, batch.pools[g].size > 1)
        tally(work, batch.games[:dealt])


@helper
def _try(
    words: Words, store: Store, batch: Batch, length: int, trying: Array, count: int, chosen: Array
) -> tuple[int, int]:
    """One try for each game. A game that succeeds has its `word`, and in `number` which offer."""
    failures = successes = 0
    for g in trying[:count]:
        game, pool = batch.games[g], batch.pools[g]
        number = draw(game.key, np.uint64(game.try_number))
        if game.try_number & TRIES == tries_before_scan(signed(pool.size)):
            _scan(words, store, game, pool, number)
            successes = add_if(chosen, successes, g, True)
            continue
        word = drawn_word(store, pool, number)
        letters = words.letter_sets[word]
        blank = below(number << HALF, np.uint64(length - popcount(game.shown)))
        found = (signed(blank) < popcount(letters & ~game.guessed)) & (letters & game.missed == 0)
        game.word, game.number = word, blank
        game.try_number += 1
        successes = add_if(chosen, successes, g, found)
        failures = add_if(trying, failures, g, not found)
    return failures, successes


@helper
def _scan(words: Words, store: Store, game: Record, pool: Record, number: np.uint64) -> None:
    """Draw among all the offers. The secret has some, so there is always one to find."""
    rows, total = store.rows[pool.first : pool.first + pool.size], 0
    for row in rows:
        total += _mass(words, game, row)
    amount = signed(below_wide(number, np.uint64(total)))
    for row in rows:
        amount -= _mass(words, game, row)
        if amount < 0:
            offers = popcount(words.letter_sets[row] & ~game.guessed)
            game.word, game.number = row, below(number << HALF, np.uint64(offers))
            return


@helper
def _mass(words: Words, game: Record, row: np.uint32) -> int:
    letters = words.letter_sets[row]
    if letters & game.missed:  # as nearly all do, or a try would have succeeded
        return 0
    return signed(words.weights[row] * popcount(letters & ~game.guessed))
