"""Ways to choose a letter that several strategies share."""

from collections.abc import Callable

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array, bit
from gpu_hangman.core.draws import draw
from gpu_hangman.core.pools import try_number

_TRIES_AT_ONCE = 1024


def first_unguessed(order: Array, guessed: Array) -> Array:
    """The first letter of `order` that is not in each game's set of guessed letters."""
    letters = np.empty(len(guessed), dtype=np.intp)
    waiting = np.arange(len(guessed))
    for letter in order:
        letters[waiting] = letter
        waiting = waiting[guessed[waiting] & bit(letter) != 0]
    return letters


def without_candidates(batch: Batch, games: Array) -> Array:
    """With no word to go by, she takes the letters by how many words of her list hold them."""
    if not len(games):
        return games
    order = np.argsort(-batch.vocabulary.holders, kind="stable")
    return first_unguessed(order, batch.games.guessed[games])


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
