"""Ways to choose a letter that several strategies share."""

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array, bit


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
