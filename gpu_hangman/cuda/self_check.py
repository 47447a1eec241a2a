"""A small sample played on the GPU and in NumPy, before the GPU is trusted with a run."""

from functools import cache

import numpy as np

from cpu_fallback.numpy_player import NumpyPlayer
from gpu_hangman.core.board import Board
from gpu_hangman.core.rules import Deduction, Rules, Stop, Strategy
from gpu_hangman.cuda.device import CudaError
from gpu_hangman.cuda.player import CudaPlayer


def _sample_boards() -> list[Board]:
    """Uneven random words, several blocks a lane; then a full grid, which ties from the start."""
    uneven = np.random.default_rng(0).geometric(0.15, size=(5000, 5)).clip(max=40) - 1
    grid = np.indices((5, 5, 5)).reshape(3, -1).T
    return [Board(np.unique(words.astype(np.uint8), axis=0), 40) for words in (uneven, grid)]


@cache
def check_gpu(strategy: Strategy, deduction: Deduction) -> None:
    """Raise CudaError unless the GPU agrees with NumPy. A pass is remembered by the process."""
    rules, games = Rules(strategy, deduction, seed=1), 40
    for board in _sample_boards():
        secrets = np.linspace(0, board.size - 1, 6, dtype=np.int32)
        expected = NumpyPlayer(board, rules, Stop()).play(secrets, 0, games)
        found = CudaPlayer(board, rules, Stop()).play(secrets, 0, games)
        if not np.array_equal(found, expected):
            raise CudaError(
                "The GPU's results differ from NumPy's on a test sample "
                "(`gpu-hangman verify` shows where)."
            )
