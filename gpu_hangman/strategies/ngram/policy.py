"""The policy. It uses nothing but the public Observation, as a user's own would."""

import threading
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.strategies.observation import Observation
from gpu_hangman.strategies.policy import choose

if TYPE_CHECKING:
    from gpu_hangman.strategies.ngram.model import LetterModel

BEAM = 400  # partial words kept at each position


class Ngram:
    """Trains on the first list that it sees, and again when that changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._trained: tuple[tuple[str, ...], LetterModel] | None = None

    def __call__(self, seen: Observation) -> Array:
        from gpu_hangman.strategies.ngram.completions import hit_chances  # loads Numba

        model = self._model(seen)
        scores = np.zeros(seen.guessed.shape)  # the chance of a hit in some word of the phrase
        gaps = np.flatnonzero(seen.pattern[0] == -2)
        for before, end in pairwise([-1, *gaps, seen.pattern.shape[1]]):
            pattern = seen.pattern[:, before + 1 : end]
            if not pattern.size:
                continue
            both = np.c_[pattern, seen.guessed].astype(np.int8, order="C")
            rows = both.view(f"V{both.shape[1]}").ravel()  # far quicker to sort than by axis
            _, distinct, same = np.unique(rows, return_index=True, return_inverse=True)
            chances = np.zeros((len(distinct), len(seen.alphabet)))
            hit_chances(model, pattern[distinct], seen.guessed[distinct], BEAM, chances)
            scores += (1 - scores) * chances[same]
        return scores

    def _model(self, seen: Observation) -> "LetterModel":
        from gpu_hangman.strategies.ngram.model import train

        with self._lock:
            if self._trained is None or not (
                self._trained[0] is seen.words or self._trained[0] == seen.words
            ):
                self._trained = None  # frees the old one first
                self._trained = seen.words, train(seen.words, seen.alphabet)
            self._trained = seen.words, self._trained[1]
            return self._trained[1]


_shared = Ngram()


def policy(seen: Observation) -> Array:
    return _shared(seen)


NGRAM = Strategy(
    "ngram",
    "the likeliest letter under a model of spelling, which suits words that she does not know",
    partial(choose, policy, "ngram"),
    lucky=False,
    cost=Cost(numpy=1.5e-3, has_candidates=False),
    batch_games=512,
)
