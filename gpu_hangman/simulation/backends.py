"""The back ends: which of them work here, and what each can play."""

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

_COMPILER = "gpu_hangman.core.jit"


def named_backend(name: Any) -> Backend | None:
    """None stands for `auto`."""
    named: dict[str, Backend | None] = {"auto": None, **{name: name for name in BACKENDS}}
    return named[checks.one_of("--backend", name, list(named))]


def is_numba_loaded() -> bool:
    return _COMPILER in sys.modules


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
    return None if listed or backend in strategy.any_secret else "unlisted secrets or phrases"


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


def playing(backend: Backend, strategy: Strategy, listed: bool) -> Backend:
    """The back end that plays these secrets in a run on `backend`: itself, or the next that can."""
    if not why_unable(backend, strategy, listed):
        return backend
    on_numba = not (why_unable("numba", strategy, listed) or why_unavailable("numba"))
    return "numba" if on_numba else "numpy"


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
