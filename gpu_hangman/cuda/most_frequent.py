"""The host side of most_frequent.cu."""

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.draws import TieBreak
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.cuda.module import LANES
from gpu_hangman.cuda.scorer import CudaScorer


class MostFrequentScorer(CudaScorer):
    slices = 256, 4096
    usual_room = 512  # candidates at a secret's first tie

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tie_break: TieBreak
    ) -> None:
        name = "play_most_frequent" if vocabulary.weights is None else "play_heaviest"
        super().__init__(vocabulary, length, rules, stop, name)
        self.tie_break = tie_break

    def play(self, secrets: Secrets, first_game: int, games: int) -> Array:
        """A secret whose tie does not fit the usual scratch says so, and is then played apart."""
        room = min(self.usual_room, self.board.size)
        counts, needs = self._with_room(secrets, first_game, games, room)
        if len(cramped := np.flatnonzero(needs)):
            room = int(needs.max())
            counts[cramped], _ = self._with_room(secrets[cramped], first_game, games, room)
        return counts

    def _with_room(
        self, secrets: Secrets, first_game: int, games: int, room: int
    ) -> tuple[Array, Array]:
        import cupy

        needs = cupy.zeros(len(secrets), dtype=np.int32)
        chunk_bytes = (2 * self.board.alphabet_size + 2 * LANES) * 4  # see Fork
        own = np.int32(self.tie_break), np.int32(room), needs
        counts = self.launch(secrets, first_game, games, -(-room // LANES) * chunk_bytes, *own)
        return counts, cupy.asnumpy(needs)
