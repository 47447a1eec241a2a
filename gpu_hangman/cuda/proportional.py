"""The host side of the `proportional` kernels."""

from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.cuda.module import LANES, LIST_BYTES
from gpu_hangman.cuda.scorer import CudaScorer


class ProportionalScorer(CudaScorer):
    slices = LANES, 2 * LANES

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        if vocabulary.weights is None:
            super().__init__(vocabulary, length, rules, stop, "play_proportional")
        else:
            name = "play_weighted_proportional"
            super().__init__(vocabulary, length, rules, stop, name, most_offers=length)

    def play(self, secrets: Secrets, first_game: int, games: int) -> Array:
        return self.launch(secrets, first_game, games, LIST_BYTES)
