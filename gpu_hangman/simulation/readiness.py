"""Making sure of a back end before a run: it can play the job, runs here, and agrees with NumPy."""

import string
from functools import cache

import numpy as np

from gpu_hangman.core.limits import Deduction
from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.errors import BackendError, InputError
from gpu_hangman.simulation.backends import NUMPY, Backend
from gpu_hangman.simulation.job import Job

_GAMES = 40


def check_able(backend: Backend | None, job: Job) -> None:
    if backend and (what := backend.why_unable(job.rules.strategy, job.selection.all_listed)):
        remedy = "Drop --exact" if job.exact else "Give --backend auto or numpy"
        raise InputError(f"The {backend.name} back end cannot play {what}. {remedy}.")


def check_ready(backend: Backend, vocabulary: Vocabulary, rules: Rules) -> None:
    """A device has to match NumPy on a small sample. A pass is remembered."""
    if reason := backend.why_unavailable():
        remedy = "" if rules.strategy.exact else " Try --backend auto."
        raise BackendError(f"The {backend.name} back end cannot run: {reason}.{remedy}")
    if device := backend.device:
        try:
            weighted = vocabulary.weights is not None
            _check(backend, device.current(), rules.strategy, rules.deduction, weighted)
        finally:
            device.release_memory()


def _sample_vocabulary(weighted: bool) -> Vocabulary:
    """Uneven random words, several blocks a lane; then a full grid, which ties from the start."""
    chance = np.random.default_rng(0)
    uneven = chance.geometric(0.15, size=(5000, 5)).clip(max=40) - 1
    grid = np.indices((5, 5, 5)).reshape(3, -1).T
    letters = {w.shape[1]: np.unique(w.astype(np.uint8), axis=0) for w in (uneven, grid)}
    weights = {5: chance.geometric(0.5, len(letters[5])) ** 9, 3: np.full(len(grid), 3)}
    return Vocabulary(string.ascii_letters[:40], letters, weights if weighted else None)


@cache
def _check(
    backend: Backend, device: int, strategy: Strategy, deduction: Deduction, weighted: bool
) -> None:
    vocabulary, rules = _sample_vocabulary(weighted), Rules(strategy, deduction, seed=1)
    for length in vocabulary.letters:
        board = vocabulary.board(length)
        secrets = Secrets.on(board, np.linspace(0, board.size - 1, 6, dtype=np.int32))
        expected, found = (
            one.scorer_for(strategy)(vocabulary, length, rules, Stop()).score(secrets, 0, _GAMES)
            for one in (NUMPY, backend)
        )
        if not np.array_equal(found, expected):
            raise BackendError(
                "The GPU's results differ from NumPy's on a test sample "
                "(`gpu-hangman verify` shows where)."
            )
