"""The host side of openings.cu and ties.cu."""

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.draws import TieBreak
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.cuda.module import LANES, WARPS_PER_BLOCK, kernel
from gpu_hangman.cuda.scorer import CudaScorer, device_in_use

_NODE_SLOTS, _NODE_BYTES = 1024, 24  # as in ties.cu
_MOST_BLOCKS = 1024


class CudaMostFrequentScorer(CudaScorer):
    slices = 256, 1 << 15
    usual_room = 512  # candidates at the end of a secret's opening
    kept_nodes = 1024  # of its graph, from one 32 games to the next; a fuller one is begun again

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tie_break: TieBreak
    ) -> None:
        """Only the board's letters and weights are uploaded, and the GPU derives the rest."""
        super().__init__(vocabulary, length, rules, stop)
        board, self.tie_break = vocabulary.board(length), tie_break
        self.depth, alphabet = -(-board.size // (64 * LANES)), board.alphabet_size
        with device_in_use() as cupy:
            self.board = (  # BOARD_PARAMETERS
                cupy.zeros((board.size, alphabet), dtype=np.uint64),
                cupy.empty(board.size, dtype=np.uint64),
                cupy.zeros((alphabet, 2 * length + 1, self.depth * LANES), dtype=np.uint64),
                cupy.asarray(board.weight),
                *map(np.int32, (board.size, self.depth)),
            )
            letters = cupy.asarray(np.ascontiguousarray(board.letters))
            threads = WARPS_PER_BLOCK * LANES
            blocks = min(-(-board.size // threads), _MOST_BLOCKS)
            words = letters, np.int32(length), np.int32(alphabet)
            kernel("encode")((blocks,), (threads,), (*words, *self.board))

    def play(self, secrets: Secrets, first_game: int, games: int) -> Array:
        """A secret whose tie does not fit the usual scratch says so, and is then played apart."""
        counts, needs = self._with_room(secrets, first_game, games, self.usual_room)
        if len(cramped := np.flatnonzero(needs)):
            room = int(needs.max())
            counts[cramped], _ = self._with_room(secrets[cramped], first_game, games, room)
        return counts

    def _with_room(
        self, secrets: Secrets, first_game: int, games: int, candidates: int
    ) -> tuple[Array, Array]:
        import cupy

        alphabet, chunks = secrets.alphabet_size, -(-candidates // LANES)
        nodes = 2 + min(games, LANES) * alphabet + (self.kept_nodes if games > LANES else 0)
        scratch_bytes = (
            8 * self.depth * LANES
            + chunks * (8 * alphabet + 4 * LANES)
            + nodes * (_NODE_BYTES + 4 * alphabet)
            + 4 * _NODE_SLOTS
        )
        needs = cupy.zeros(len(secrets), dtype=np.int32)
        settings = map(np.int32, (self.tie_break, nodes, chunks * LANES))
        arguments = *self.board, cupy.asarray(secrets.rows), *settings, needs
        name = "play_most_frequent" if self.vocabulary.weights is None else "play_heaviest"
        plan = self.plan(secrets, games, scratch_bytes)
        counts = self.launch(name, plan, first_game, scratch_bytes, *arguments)
        return counts, cupy.asnumpy(needs)
