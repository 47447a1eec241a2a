"""Playing pieces in this process, whether it is the user's own or a cluster's worker."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import NamedTuple

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.rules import Rules, Scorer
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import BackendError
from gpu_hangman.simulation.backends import BACKENDS, NUMPY, Backend, check_ready
from gpu_hangman.simulation.job import Job, job_seconds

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


@dataclass
class Prepared:
    """Scorers that are small and slow to make, for further runs on the same list and rules."""

    scorers: dict[tuple[Backend, int], _SharedScorer] = field(default_factory=dict)
    stop: Stop = field(default_factory=Stop)  # which they look at


class Engine:
    """Prepares a scorer once for each length. What its back end cannot play, the fallback does."""

    def __init__(self, setup: "Setup", backend: Backend, prepared: Prepared) -> None:
        self.vocabulary, self.rules, self.may_fall_back = (
            setup.vocabulary,
            setup.rules,
            not setup.named,
        )
        self._kept, self.stop = prepared.scorers, prepared.stop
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
        key = backend, length
        with self._lock:
            shared = self._kept.get(key) or self._scorers.setdefault(key, _SharedScorer())
            if len(self._scorers) > _LENGTHS_KEPT:
                self._scorers.popitem(last=False)
        with shared.lock:
            if shared.scorer is None:
                factory = backend.scorer_for(self.rules.strategy)
                shared.scorer = factory(self.vocabulary, length, self.rules, self.stop)
                if getattr(shared.scorer, "worth_keeping", False):
                    self._kept[key] = shared
            return shared.scorer


@dataclass(frozen=True, eq=False)
class Setup:
    """All of a job that is needed to start playing it, here or on a cluster's worker."""

    vocabulary: Vocabulary
    rules: Rules
    named: str | None  # the back end that was asked for
    # Otherwise, those to choose among: each with the seconds of one core that its fallback would
    # need for the part of the job that it can play.
    savings: dict[str, float]

    @classmethod
    def of(cls, job: Job, named: Backend | None) -> "Setup":
        savings = {}
        for name, backend in BACKENDS.items() if named is None else ():
            able = [s for s in job.groups if not backend.why_unable(job.rules.strategy, s.listed)]
            if backend.fallback and able:
                savings[name] = job_seconds(job, backend.fallback, able)
        return cls(job.vocabulary, job.rules, named.name if named else None, savings)

    def engine(self, threads: int, prepared: Prepared) -> Engine:
        """A back end that was asked for by name is used or fails.

        Otherwise it is the fastest that works here, among those that take less time to start than
        the one before them would take to play the job.
        """
        if self.named:
            check_ready(BACKENDS[self.named], self.vocabulary, self.rules)
            return Engine(self, BACKENDS[self.named], prepared)
        engine = Engine(self, NUMPY, prepared)
        for name, seconds in self.savings.items():
            backend, cores = BACKENDS[name], threads if engine.backend.uses_cores else 1
            if seconds / cores < backend.start_seconds():
                continue
            if reason := backend.why_unavailable():
                if not backend.device:  # to lack a device is nothing unusual
                    engine.abandon(backend, BackendError(f"{reason}."))
                continue
            try:
                check_ready(backend, self.vocabulary, self.rules)
                engine.switch_to(backend)
            except BackendError as error:
                engine.abandon(backend, error)
        return engine


class Workers(NamedTuple):
    """Where pieces are sent. Workers are known by their back end, which decides a piece's size."""

    capacity: Callable[[], Mapping[Backend, int]]  # how many pieces to keep submitted, as of now
    submit: Callable[[Backend, Secrets, int, int], Future[Played]]  # the first game, and how many


@contextmanager
def own_threads(
    job: Job, backend: Backend | None, threads: int, prepared: Prepared
) -> Iterator[Workers]:
    """With no back end named, the fastest is taken and one that fails is replaced."""
    engine = Setup.of(job, backend).engine(threads, prepared)
    threads = 1 if job.rules.strategy.foreign_code else threads
    executor = ThreadPoolExecutor(threads, thread_name_prefix="hangman")
    try:
        yield Workers(
            capacity=lambda: {engine.backend: 2 * threads},
            submit=lambda _, *piece: executor.submit(copy_context().run, engine.play, *piece),
        )
    except BaseException:
        engine.stop.request()
        raise
    finally:
        # A launch ends soon, and holds its memory until then. Numba may be busy compiling.
        executor.shutdown(wait=engine.backend.device is not None, cancel_futures=True)
        engine.release()
