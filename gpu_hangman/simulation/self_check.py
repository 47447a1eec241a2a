"""A small sample played on the GPU and in NumPy, before the GPU is trusted with a run."""

import string
from functools import cache

import numpy as np

from cpu_fallback.lockstep import LockstepScorer
from gpu_hangman.core.rules import Deduction, Rules, Strategy
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.cuda.device import CudaError, current_device, release_memory

_GAMES = 40


def _sample_vocabulary(weighted: bool) -> Vocabulary:
    """Uneven random words, several blocks a lane; then a full grid, which ties from the start."""
    chance = np.random.default_rng(0)
    uneven = chance.geometric(0.15, size=(5000, 5)).clip(max=40) - 1
    grid = np.indices((5, 5, 5)).reshape(3, -1).T
    letters = {w.shape[1]: np.unique(w.astype(np.uint8), axis=0) for w in (uneven, grid)}
    weights = {5: chance.geometric(0.5, len(letters[5])) ** 9, 3: np.full(len(grid), 3)}
    return Vocabulary(string.ascii_letters[:40], letters, weights if weighted else None)


def check_gpu(strategy: Strategy, deduction: Deduction, weighted: bool) -> None:
    """Raise CudaError unless the current device agrees with NumPy. A pass is remembered."""
    try:
        _check(current_device(), strategy, deduction, weighted)
    finally:
        release_memory()


@cache
def _check(device: int, strategy: Strategy, deduction: Deduction, weighted: bool) -> None:
    vocabulary, rules = _sample_vocabulary(weighted), Rules(strategy, deduction, seed=1)
    for length in vocabulary.letters:
        board = vocabulary.board(length)
        secrets = Secrets.on(board, np.linspace(0, board.size - 1, 6, dtype=np.int32))
        expected, found = (
            factory(vocabulary, length, rules, Stop()).score(secrets, 0, _GAMES)
            for factory in (LockstepScorer, strategy.kernels["cuda"])
        )
        if not np.array_equal(found, expected):
            raise CudaError(
                "The GPU's results differ from NumPy's on a test sample "
                "(`gpu-hangman verify` shows where)."
            )
