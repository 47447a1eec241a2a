"""`proportional`: a letter's chance is in proportion to the candidates that hold it.

Each candidate offers each of its unguessed letters once, and one offer is drawn, so nothing has to
be counted by letter. core/pools.py says how. `human` draws from its pools in the same way.
"""

from collections.abc import Callable

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array, nth_member
from gpu_hangman.core.candidates import ranges, running_total, runs_of
from gpu_hangman.core.draws import HALF, below, below_wide, draw
from gpu_hangman.core.pools import tries_before_scan, try_number
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.strategies.most_frequent import without_candidates
from gpu_hangman.strategies.registry import Kernel

_TRIES_AT_ONCE = 1024
_SCANNED_AT_ONCE = 1 << 18


def choose(batch: Batch) -> Array:
    pools = batch.pools.states
    weights = np.array([part.total_weights[pools.of_game] for part in pools.parts])
    blanks = np.bitwise_count(batch.games.hidden).astype(np.uint64)

    def one_try(games: Array, numbers: Array) -> Array:
        amounts = below_wide(numbers, weights[:, games].sum(axis=0))
        offers = np.zeros(len(games), dtype=np.uint64)
        for p, part in enumerate(pools.parts):
            here = np.flatnonzero(amounts < weights[p, games])
            rows = part.row_at(pools.of_game[games[here]], amounts[here])
            offers[here] = offers_of(batch, p, games[here], part.board.letter_sets[rows])
            amounts -= weights[p, games]  # one that has found its part wraps round, past the rest
        blank, letters = below(numbers << HALF, blanks[games]), np.full(len(games), -1)
        found = np.flatnonzero(blank < np.bitwise_count(offers))
        letters[found] = nth_member(offers[found], blank[found])
        return letters

    letters = np.full(len(batch), -1)
    trying = np.flatnonzero(weights.any(axis=0))
    sizes = pools.sizes[pools.of_game]
    letters[trying] = by_trial(batch, 0, trying, tries_before_scan(sizes[trying]), one_try)
    unlucky = trying[letters[trying] < 0]
    for some in runs_of(sizes[unlucky], _SCANNED_AT_ONCE):
        letters[unlucky[some]] = _by_scan(batch, unlucky[some])
    stuck = np.flatnonzero(letters < 0)
    letters[stuck] = without_candidates(batch, stuck)
    return letters


def offers_of(batch: Batch, part: int, games: Array, letter_sets: Array) -> Array:
    """The unguessed letters of a word of each game's pool, or none if it holds a missed one."""
    fits = letter_sets & batch.missed(part)[games] == 0
    offers: Array = (letter_sets & ~batch.games.guessed[games]) * fits
    return offers


def by_trial(
    batch: Batch, part: int, games: Array, tries: Array, one_try: Callable[[Array, Array], Array]
) -> Array:
    """The letter of the first of each game's `tries` that succeeds, or -1.

    `one_try(games, numbers)` gives a letter or -1 for each. The fewer games are still trying, the
    more tries each makes at once, so that a few unlucky ones do not cost a pass for every try.
    """
    letters, waiting, made = np.full(len(games), -1), np.arange(len(games)), 0
    while len(waiting):
        count = min(max(made, 1, _TRIES_AT_ONCE // len(waiting)), int(tries[waiting].min()) - made)
        counters = try_number(batch.turn, part, np.arange(made, made + count, dtype=np.uint64))
        numbers = draw(batch.keys[games[waiting], None], counters)
        tried = one_try(games[waiting].repeat(count), numbers.ravel()).reshape(-1, count)
        letters[waiting] = tried[np.arange(len(waiting)), (tried >= 0).argmax(axis=1)]
        made += count
        waiting = waiting[(letters[waiting] < 0) & (made < tries[waiting])]
    return letters


def _by_scan(batch: Batch, games: Array) -> Array:
    """Draw once among all the offers of each game's pools. It gives -1 where there are none."""
    pools, state = batch.pools.states, batch.pools.states.of_game[games]
    found = []
    for p, part in enumerate(pools.parts):
        owners = np.arange(len(games)).repeat(part.sizes[state])
        rows = part.rows[ranges(part.starts[state], part.sizes[state])]
        offers = offers_of(batch, p, games[owners], part.board.letter_sets[rows])
        found.append((owners, offers, part.board.weight[rows] * np.bitwise_count(offers)))
    owners, offers, masses = map(np.concatenate, zip(*found, strict=True))
    order = owners.argsort(kind="stable")
    offers, running = offers[order], running_total(masses[order])
    ends = running[owners[order].searchsorted(np.arange(len(games) + 1))]
    offering, letters = np.flatnonzero(np.diff(ends)), np.full(len(games), -1)
    tries = tries_before_scan(pools.sizes[state[offering]]).astype(np.uint64)
    numbers = draw(batch.keys[games[offering]], try_number(batch.turn, 0, tries))
    points = ends[offering] + below_wide(numbers, np.diff(ends)[offering])
    offers = offers[running.searchsorted(points, side="right") - 1]
    letters[offering] = nth_member(offers, below(numbers << HALF, np.bitwise_count(offers)))
    return letters


PROPORTIONAL = Strategy(
    "proportional",
    "a letter drawn in proportion to the candidates that hold it",
    choose,
    cost=Cost(numpy=1e-4, compiled=8e-7),
    kernels={
        "numba": Kernel("cpu_fallback.proportional:ProportionalScorer"),
        "cuda": Kernel("gpu_hangman.cuda.pools:CudaProportionalScorer"),
    },
    draws_version=2,
)
