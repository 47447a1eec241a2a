"""The back ends: one record each, and the registry.

This module loads none of their libraries, so that `--help` can list them.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from gpu_hangman.cuda import device as cuda
from gpu_hangman.errors import BackendError
from gpu_hangman.strategies.registry import Kernel

if TYPE_CHECKING:
    from gpu_hangman.core.rules import ScorerFactory, Strategy

AUTO = "auto"

_JIT = "gpu_hangman.core.jit"


class Device(NamedTuple):
    """How an accelerator is looked after. Each thread has a current one."""

    current: Callable[[], int]
    use: Callable[[int], None]
    release_memory: Callable[[], None]


@dataclass(frozen=True, eq=False)
class Backend:
    name: str  # as in --backend, and in a strategy's `kernels`
    fallback: Backend | None  # under `auto`, it plays what this one cannot, or if this one fails
    # The least and the most work in one piece, in seconds of one CPU core.
    piece_seconds: tuple[float, float] = (0.02, 0.5)
    why_unavailable: Callable[[], str | None] = lambda: None  # on this machine
    start_seconds: Callable[[], float] = lambda: 0.0  # `auto` leaves a shorter job to the fallback
    uses_cores: bool = True  # it plays faster on more threads
    device: Device | None = None  # if so, it is checked against NumPy first, and `auto` times it
    general_scorer: ScorerFactory | None = None  # for any secret, by the strategy's own `choose`

    def scorer_for(self, strategy: Strategy) -> ScorerFactory:
        return self.general_scorer or strategy.kernels[self.name]

    def why_unable(self, strategy: Strategy, listed: bool = True) -> str | None:
        """What it cannot play of this, or None."""
        if self.general_scorer:
            return None
        if self.name not in strategy.kernels:
            return f"the strategy {strategy.name}"
        return None if listed or self.name in strategy.any_secret else "unlisted secrets or phrases"

    def or_fallback(
        self, strategy: Strategy, listed: bool, failed: Collection[Backend] = ()
    ) -> Backend:
        """The back end that plays these secrets in a run on this one."""
        if self.fallback and (self in failed or self.why_unable(strategy, listed)):
            return self.fallback.or_fallback(strategy, listed, failed)
        return self


def _why_no_numba() -> str | None:
    try:
        import_module(_JIT)
    except BackendError as error:
        return str(error).rstrip(".")
    return None


NUMPY = Backend(
    "numpy",
    fallback=None,
    piece_seconds=(0.5, 2),
    uses_cores=False,
    general_scorer=Kernel("cpu_fallback.lockstep:LockstepScorer"),
)
NUMBA = Backend(
    "numba",
    fallback=NUMPY,
    why_unavailable=_why_no_numba,
    start_seconds=lambda: 0.0 if _JIT in sys.modules else 0.6,
)
CUDA = Backend(
    "cuda",
    fallback=NUMBA,
    piece_seconds=(10, 100),
    why_unavailable=cuda.why_no_gpu,
    start_seconds=lambda: 2.0,  # with its check and its trial
    uses_cores=False,
    device=Device(cuda.current_device, cuda.use_device, cuda.release_memory),
)

# Slowest first: `auto` takes the last that is worth starting.
BACKENDS = {backend.name: backend for backend in (NUMPY, NUMBA, CUDA)}
