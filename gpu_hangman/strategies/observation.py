"""What a policy is shown: a batch of games as their guesser sees them, and never the secrets."""

from functools import cached_property

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array
from gpu_hangman.core.draws import draw


class Observation:
    """The secrets of one batch have the same length, and a phrase's gaps in the same places.

    alphabet   the letters of the guesser's list, by code point
    pattern    int [games, length]: a letter's place in `alphabet`, -1 for a blank, -2 for a gap
    guessed    bool [games, letters]
    mistakes   int [games]

    The arrays are the policy's own, to keep or change.
    """

    def __init__(self, batch: Batch) -> None:
        self.alphabet = batch.vocabulary.alphabet
        self.pattern = batch.pattern.astype(np.int64)
        self.guessed = batch.guessed.copy()
        self.mistakes = batch.games.mistakes.copy()
        self._vocabulary, self._knowledge, self._keys = (
            batch.vocabulary,
            batch.knowledge,
            batch.keys,
        )
        self._next_stream = batch.turn << 32

    def __len__(self) -> int:
        return len(self._keys)

    @property
    def words(self) -> tuple[str, ...]:
        """The guesser's list. It is the same object in every batch of a run."""
        return self._vocabulary.words

    @cached_property
    def letter_counts(self) -> Array:
        """int [games, letters]: the candidates that hold each unguessed letter, or their weight.

        No candidate is looked at unless this or `candidates` is asked for.
        """
        states = self._knowledge.states
        counts: Array = states.letter_counts[states.of_game]
        return counts

    @cached_property
    def candidates(self) -> Array:
        """int [games]: how many words of the list still fit, or their weight."""
        states = self._knowledge.states
        weights = np.sum([part.total_weights for part in states.parts], axis=0)
        totals: Array = weights.astype(np.int64)[states.of_game]
        return totals

    def random(self, columns: int | None = None) -> Array:
        """Floats from 0 to 1, as [games] or [games, columns].

        A game's numbers depend only on the seed, the game, the turn and this turn's earlier calls.
        """
        streams = draw(self._keys, np.array([self._next_stream], dtype=np.uint64))
        self._next_stream += 1
        numbers = draw(
            streams[:, None], np.arange(1 if columns is None else columns, dtype=np.uint64)
        )
        floats: Array = (numbers >> np.uint64(11)) * 2.0**-53
        return floats[:, 0] if columns is None else floats
