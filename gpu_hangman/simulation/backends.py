"""The back ends: a record for each, and making sure of one before it is used."""

import string
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.rules import Deduction, Rules, ScorerFactory, Strategy
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.cuda import device as cuda
from gpu_hangman.errors import BackendError
from gpu_hangman.strategies.registry import Kernel
from gpu_hangman.wording import option

AUTO = "auto"

_JIT = "gpu_hangman.core.jit"
_GAMES = 40  # against each secret of a device's test sample


class Device(NamedTuple):
    """How an accelerator is looked after. Each thread has a current one."""

    current: Callable[[], int]
    use: Callable[[int], None]
    release_memory: Callable[[], None]


@dataclass(frozen=True, eq=False)
class Backend:
    name: str  # as in --backend, and in a strategy's `kernels`
    fallback: "Backend | None"  # under `auto`, it plays what this one cannot, or if this one fails
    # The least and the most work in one piece, in seconds of one CPU core.
    piece_seconds: tuple[float, float] = (0.02, 0.5)
    why_unavailable: Callable[[], str | None] = lambda: None  # on this machine
    start_seconds: Callable[[], float] = lambda: 0.0  # `auto` leaves a shorter job to the fallback
    uses_cores: bool = True  # it plays faster on more threads
    device: Device | None = None  # if so, it is checked against NumPy before it is used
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
        self, strategy: Strategy, listed: bool, failed: Collection["Backend"] = ()
    ) -> "Backend":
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
    start_seconds=lambda: 2.0,  # CuPy takes time to load, and the card to be checked
    uses_cores=False,
    device=Device(cuda.current_device, cuda.use_device, cuda.release_memory),
)

# Slowest first: `auto` takes the last that is worth starting.
BACKENDS = {backend.name: backend for backend in (NUMPY, NUMBA, CUDA)}


def check_ready(backend: Backend, vocabulary: Vocabulary, rules: Rules) -> None:
    """A device has to match NumPy on a small sample. A pass is remembered."""
    if reason := backend.why_unavailable():
        remedy = "" if rules.strategy.exact else f" Try {option('backend', AUTO)}."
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
