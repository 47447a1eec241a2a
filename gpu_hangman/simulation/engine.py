"""Playing pieces in this process, whether it is the user's own or a cluster's worker."""

import logging
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import NamedTuple

from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules, Scorer
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.errors import BackendError
from gpu_hangman.simulation.backends import Backend

log = logging.getLogger(__name__)

_LENGTHS_KEPT = 2  # pieces come in order of length


class Played(NamedTuple):
    histogram: Array
    backend: str


@dataclass
class _SharedScorer:
    """The first thread that needs it makes it, while the others wait."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    scorer: Scorer | None = None


class Engine:
    """Prepares a scorer once for each length. What its back end cannot play, the fallback does."""

    def __init__(
        self, vocabulary: Vocabulary, rules: Rules, backend: Backend, may_fall_back: bool
    ) -> None:
        self.vocabulary, self.rules, self.may_fall_back = vocabulary, rules, may_fall_back
        self.stop = Stop()
        self._lock = threading.Lock()
        self._failed: set[Backend] = set()
        self._scorers: OrderedDict[tuple[Backend, int], _SharedScorer] = OrderedDict()
        self.switch_to(backend)

    def switch_to(self, backend: Backend) -> None:
        """Call this on the thread that checked the device, if one is to be used."""
        self._device_number = backend.device.current() if backend.device else 0
        self._chosen = backend

    @property
    def backend(self) -> Backend:
        return self._chosen.or_fallback(self.rules.strategy, True, self._failed)

    def play(self, secrets: Secrets, first_game: int, games: int) -> Played:
        backend = self._chosen.or_fallback(self.rules.strategy, secrets.listed, self._failed)
        try:
            if backend.device:
                backend.device.use(self._device_number)
            counts = self._scorer(backend, secrets.length).score(secrets, first_game, games)
            return Played(counts, backend.name)
        except BackendError as error:
            self.abandon(backend, error)
            return self.play(secrets, first_game, games)

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        """So that an engine can be timed as a Scorer is."""
        return self.play(secrets, first_game, games).histogram

    def abandon(self, backend: Backend, error: BackendError) -> None:
        """Go on without a back end that has failed, or else raise its error."""
        if not (self.may_fall_back and backend.fallback):
            raise error
        with self._lock:
            if backend not in self._failed:
                self._failed.add(backend)
                instead = "the CPU" if backend.device else f"the {backend.fallback.name} back end"
                log.warning("%s\nUsing %s instead.", error, instead)

    def release(self) -> None:
        """Let go of the boards, and give back the device's memory."""
        with self._lock:
            self._scorers.clear()
        if self._chosen.device:
            self._chosen.device.release_memory()

    def _scorer(self, backend: Backend, length: int) -> Scorer:
        with self._lock:
            shared = self._scorers.setdefault((backend, length), _SharedScorer())
            if len(self._scorers) > _LENGTHS_KEPT:
                self._scorers.popitem(last=False)
        with shared.lock:
            if shared.scorer is None:
                factory = backend.scorer_for(self.rules.strategy)
                shared.scorer = factory(self.vocabulary, length, self.rules, self.stop)
            return shared.scorer
