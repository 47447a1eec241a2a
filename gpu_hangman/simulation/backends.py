"""The back ends: which of them work here, what each can play, and which is fastest for a job."""

import logging
import sys
from importlib import import_module
from typing import Any, Literal

from cpu_fallback.lockstep import LockstepScorer
from gpu_hangman import checks
from gpu_hangman.core.rules import Rules, ScorerFactory, Strategy
from gpu_hangman.cuda.device import CudaError, why_no_gpu
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.self_check import check_gpu
from gpu_hangman.strategies.kernels import Kernel

log = logging.getLogger(__name__)

Backend = Literal["numpy", "numba", "cuda"]
BACKENDS: tuple[Backend, ...] = ("numpy", "numba", "cuda")

# Rough costs in seconds. They only choose between back ends, and so cannot change a result.
_NUMBA_START = 0.6
_CUDA_START = 2.0
_NUMPY_WORD_ON_BOARD = 1e-6

_COMPILER = "gpu_hangman.core.jit"


def named_backend(name: Any) -> Backend | None:
    """None stands for `auto`."""
    named: dict[str, Backend | None] = {"auto": None, **{name: name for name in BACKENDS}}
    return named[checks.one_of("--backend", name, list(named))]


def why_unavailable(backend: Backend) -> str | None:
    if backend == "cuda":
        return why_no_gpu()
    if backend == "numba":
        try:
            import_module(_COMPILER)
        except (ImportError, OSError) as error:
            return f"Numba does not load ({error})"
    return None


def why_unable(backend: Backend, strategy: Strategy, listed: bool = True) -> str | None:
    """What the back end cannot play, or None. NumPy plays everything."""
    if backend == "numpy":
        return None
    if backend not in strategy.kernels:
        return f"the strategy {strategy.name}"
    return None if listed else "unlisted secrets or phrases"


def check_able(backend: Backend | None, job: Job) -> None:
    if backend and (what := why_unable(backend, job.rules.strategy, job.selection.all_listed)):
        remedy = "Drop --exact" if job.exact else "Give --backend auto or numpy"
        raise InputError(f"The {backend} back end cannot play {what}. {remedy}.")


def scorer_factory(backend: Backend, strategy: Strategy, exact: bool = False) -> ScorerFactory:
    if exact:
        return Kernel("cpu_fallback.exact:ExactScorer")
    return LockstepScorer if backend == "numpy" else strategy.kernels[backend]


def require(backend: Backend, rules: Rules, weighted: bool) -> Backend:
    """The back end that was asked for, or an error. There is no falling back."""
    if reason := why_unavailable(backend):
        raise HangmanError(f"The {backend} back end cannot run: {reason}. Try --backend auto.")
    if backend == "cuda":
        check_gpu(rules.strategy, rules.deduction, weighted)
    return backend


def fastest_for(job: Job, threads: int) -> Backend:
    """For the job's listed secrets. Small jobs are over before a faster back end has started."""
    cost = job.rules.strategy.cost
    listed = [group.secrets for group in job.selection.groups if group.secrets.listed]
    games = sum(map(len, listed)) * job.games
    on_numpy = games * cost.numpy
    on_numpy += sum(len(job.words.of_length(s.length)) for s in listed) * _NUMPY_WORD_ON_BOARD
    if on_numpy < _NUMBA_START and _COMPILER not in sys.modules:
        return "numpy"
    if games * cost.compiled / threads > _CUDA_START:
        return fastest(job.rules, job.words.vocabulary.weights is not None)
    return fastest_on_cpu(job.rules.strategy)


def fastest(rules: Rules, weighted: bool) -> Backend:
    if not (why_unable("cuda", rules.strategy) or why_no_gpu()):
        try:
            return require("cuda", rules, weighted)
        except CudaError as error:
            return abandon_gpu(error, rules.strategy)
    return fastest_on_cpu(rules.strategy)


def abandon_gpu(error: CudaError, strategy: Strategy) -> Backend:
    log.warning("%s\nUsing the CPU instead.", error)
    return fastest_on_cpu(strategy)


def fastest_on_cpu(strategy: Strategy) -> Backend:
    if why_unable("numba", strategy):
        return "numpy"
    if reason := why_unavailable("numba"):
        log.warning("%s. Using the slower numpy back end.", reason)
        return "numpy"
    return "numba"
