"""The back ends: which of them work here, and which is fastest for a job."""

import logging
import sys
from typing import Literal

from cpu_fallback.numpy_player import NumpyPlayer
from gpu_hangman.core.rules import PlayerFactory, Rules
from gpu_hangman.cuda.device import CudaError, why_no_gpu
from gpu_hangman.cuda.player import CudaPlayer
from gpu_hangman.cuda.self_check import check_gpu
from gpu_hangman.errors import HangmanError
from gpu_hangman.simulation.job import Job

log = logging.getLogger(__name__)

Backend = Literal["numpy", "numba", "cuda"]
BACKENDS: tuple[Backend, ...] = ("numpy", "numba", "cuda")

# Rough costs in seconds. They only choose between back ends, and so cannot change a result.
_NUMBA_START = 0.6
_CUDA_START = 2.0
_NUMPY_WORD_ON_BOARD = 1e-6
_NUMPY_GAME, _NUMPY_PROPORTIONAL_GAME = 1e-5, 1e-4
_NUMBA_GAME, _NUMBA_PROPORTIONAL_GAME = 2e-8, 1e-6


def why_unavailable(backend: Backend) -> str | None:
    if backend == "cuda":
        return why_no_gpu()
    if backend == "numba":
        try:
            import cpu_fallback.numba_player  # noqa: F401
        except (ImportError, OSError) as error:
            return f"Numba does not load ({error})"
    return None


def player_factory(backend: Backend, exact: bool = False) -> PlayerFactory:
    if exact:
        from cpu_fallback.exact import ExactPlayer

        return ExactPlayer
    if backend == "numba":
        from cpu_fallback.numba_player import numba_player

        return numba_player
    return CudaPlayer if backend == "cuda" else NumpyPlayer


def require(backend: Backend, rules: Rules) -> Backend:
    """The back end that was asked for, or an error. There is no falling back."""
    if reason := why_unavailable(backend):
        raise HangmanError(f"The {backend} back end cannot run: {reason}. Try --backend auto.")
    if backend == "cuda":
        check_gpu(rules.strategy, rules.deduction)
    return backend


def fastest_for(job: Job, threads: int) -> Backend:
    """Small jobs are over before a faster back end would have started."""
    proportional = job.rules.strategy == "proportional"
    games = len(job.secrets) * job.games
    on_numpy = games * (_NUMPY_PROPORTIONAL_GAME if proportional else _NUMPY_GAME)
    on_numpy += sum(len(job.words.of_length(n)) for n in job.rows) * _NUMPY_WORD_ON_BOARD
    if on_numpy < _NUMBA_START and "cpu_fallback.numba_player" not in sys.modules:
        return "numpy"
    on_numba = games * (_NUMBA_PROPORTIONAL_GAME if proportional else _NUMBA_GAME) / threads
    return fastest(job.rules) if on_numba > _CUDA_START else fastest_on_cpu()


def fastest(rules: Rules) -> Backend:
    if why_no_gpu() is None:
        try:
            return require("cuda", rules)
        except CudaError as error:
            return abandon_gpu(error)
    return fastest_on_cpu()


def abandon_gpu(error: CudaError) -> Backend:
    log.warning("%s\nUsing the CPU instead.", error)
    return fastest_on_cpu()


def fastest_on_cpu() -> Backend:
    if reason := why_unavailable("numba"):
        log.warning("%s. Using the slower numpy back end.", reason)
        return "numpy"
    return "numba"
