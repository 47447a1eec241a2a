"""`order:LETTERS`: the same letters in every game, from a guesser who knows no words."""

from functools import partial

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Cost, Strategy


def choose(first: str, batch: Batch) -> Array:
    alphabet = batch.vocabulary.alphabet
    order = [*first, *sorted(set(alphabet) - set(first))]
    return np.full(len(batch), alphabet.index(order[batch.turn]))


def in_order(letters: str) -> Strategy:
    return Strategy(
        f"order:{letters}",
        "these letters in turn, and then the others in alphabetical order",
        partial(choose, letters),
        lucky=False,
        cost=Cost(numpy=1e-6, has_candidates=False),
        extra_letters=letters,
    )
