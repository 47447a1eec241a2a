"""The host side of human.cu."""

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.recall import TablesFor
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.cuda.module import LANES, LIST_BYTES
from gpu_hangman.cuda.scorer import CudaScorer


class HumanScorer(CudaScorer):
    slices = LANES, 2 * LANES

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tables: TablesFor
    ) -> None:
        super().__init__(vocabulary, length, rules, stop, "play_human", most_offers=1)
        self.tables = tables(vocabulary, length)

    def play(self, secrets: Secrets, first_game: int, games: int) -> Array:
        import cupy

        recall, habits, leftmost = self.tables
        model = (
            cupy.asarray(recall),
            cupy.asarray(habits),
            *map(np.int32, (recall.shape[2], leftmost)),
        )
        return self.launch(secrets, first_game, games, LIST_BYTES, *model)
