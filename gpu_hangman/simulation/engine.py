"""Playing pieces in this process, whether it is the user's own or a cluster's worker."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import NamedTuple

from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules, Scorer
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.cuda.device import CudaError, current_device, release_memory, use_device
from gpu_hangman.simulation.backends import Backend, abandon_gpu, playing, scorer_factory

_LENGTHS_KEPT = 2  # pieces come in order of length


class Played(NamedTuple):
    histogram: Array
    backend: Backend


@dataclass
class _SharedScorer:
    """The first thread that needs it makes it, while the others wait."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    scorer: Scorer | None = None


@dataclass
class Engine:
    """Prepares a scorer once for each length. What its back end cannot play goes to the CPU."""

    vocabulary: Vocabulary
    rules: Rules
    exact: bool
    backend: Backend
    may_fall_back: bool

    def __post_init__(self) -> None:
        """Call this on the thread that checked the GPU, if one is to be used."""
        self.device = current_device() if self.backend == "cuda" else None
        self.stop = Stop()
        self._lock = threading.Lock()
        self._scorers: OrderedDict[tuple[Backend, int], _SharedScorer] = OrderedDict()

    def play(self, secrets: Secrets, first_game: int, games: int) -> Played:
        backend = playing(self.backend, self.rules.strategy, secrets.listed)
        try:
            if backend == "cuda" and self.device is not None:
                use_device(self.device)
            counts = self._scorer(backend, secrets.length).score(secrets, first_game, games)
            return Played(counts, backend)
        except CudaError as error:
            if not self.may_fall_back:
                raise
            with self._lock:
                if self.backend == "cuda":
                    self.backend = abandon_gpu(error, self.rules.strategy)
            return self.play(secrets, first_game, games)

    def release(self) -> None:
        """Let go of the boards, and give back the GPU's memory."""
        with self._lock:
            self._scorers.clear()
        if self.device is not None:
            release_memory()

    def _scorer(self, backend: Backend, length: int) -> Scorer:
        with self._lock:
            shared = self._scorers.setdefault((backend, length), _SharedScorer())
            if len(self._scorers) > _LENGTHS_KEPT:
                self._scorers.popitem(last=False)
        with shared.lock:
            if shared.scorer is None:
                factory = scorer_factory(backend, self.rules.strategy, self.exact)
                shared.scorer = factory(self.vocabulary, length, self.rules, self.stop)
            return shared.scorer
