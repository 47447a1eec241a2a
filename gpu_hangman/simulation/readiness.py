"""Making sure of a back end before a run: it can play the job, runs here, and agrees with NumPy."""

import string
from collections.abc import Iterator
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


def _samples(weighted: bool, any_secret: bool) -> Iterator[tuple[Vocabulary, Secrets]]:
    """Uneven random words, several blocks a lane; and a full grid, which ties from the start.

    Their alphabets lie on either side of 32 letters, where the kernels differ.
    """
    chance = np.random.default_rng(0)
    uneven = chance.geometric(0.15, size=(5000, 5)).clip(max=40) - 1
    for words in uneven, np.indices((5, 5, 5)).reshape(3, -1).T:
        letters, length = np.unique(words.astype(np.uint8), axis=0), words.shape[1]
        weights = {length: chance.geometric(0.5, len(letters)) ** length} if weighted else None
        alphabet = string.ascii_letters[: letters.max() + 1]
        vocabulary = Vocabulary(alphabet, {length: letters}, weights)
        rows = np.linspace(0, len(letters) - 1, 6, dtype=np.int32)
        yield vocabulary, Secrets.on(vocabulary.board(length), rows)
        if any_secret:
            yield vocabulary, Secrets.unlisted([f"{alphabet[:length]} {'a' * length}"], alphabet)


@cache
def _check(
    backend: Backend, device: int, strategy: Strategy, deduction: Deduction, weighted: bool
) -> None:
    rules = Rules(strategy, deduction, seed=1)
    for vocabulary, secrets in _samples(weighted, backend.name in strategy.any_secret):
        expected, found = (
            one.scorer_for(strategy)(vocabulary, secrets.length, rules, Stop()).score(
                secrets, 0, _GAMES
            )
            for one in (NUMPY, backend)
        )
        if not np.array_equal(found, expected):
            raise BackendError(
                "The GPU's results differ from NumPy's on a test sample "
                "(`gpu-hangman verify` shows where)."
            )
