"""Pieces on a Dask distributed cluster, each worker using its own best back end."""

import logging
import threading
import time
import weakref
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from typing import Any

from gpu_hangman import __version__
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.simulation.backends import BACKENDS, Backend
from gpu_hangman.simulation.engine import Engine, Played, Prepared, Setup, Workers
from gpu_hangman.simulation.job import Job
from gpu_hangman.wording import option

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10.0

_SURVEY_SECONDS = 1.0  # between asking the scheduler which workers it has
# Pieces for each thread, enough to hide the way to the scheduler and back. A GPU's are far longer.
_QUEUED = 16
_QUEUED_FOR_GPU = 2  # for each worker


_engines: weakref.WeakKeyDictionary[Setup, Engine] = weakref.WeakKeyDictionary()
_engines_lock = threading.Lock()


class _Cluster:
    """Each worker is asked for its back end when it joins, and is then sent pieces to suit."""

    def __init__(self, client: Any, setup: Any) -> None:
        self.client, self.setup = client, setup
        self._threads: dict[str, int] = client.nthreads()
        self._surveyed = time.monotonic()
        self._answers: dict[str, Any] = {}  # Dask's futures, by the worker's address
        self._known: dict[str, Backend] = {}
        if not self._threads:
            log.warning("The cluster has no workers yet. Waiting for one.")

    def capacity(self) -> dict[Backend, int]:
        if time.monotonic() - self._surveyed > _SURVEY_SECONDS:
            self._threads, self._surveyed = self.client.nthreads(), time.monotonic()
        capacity: dict[Backend, int] = defaultdict(int)
        for address, threads in self._threads.items():
            if backend := self._backend_of(address):
                capacity[backend] += _QUEUED_FOR_GPU if backend.device else _QUEUED * threads
        return capacity

    def submit(self, backend: Backend, *piece: Any) -> Future[Played]:
        """Other workers take the piece if those of this back end have all died."""
        suited = [address for address in self._threads if self._known.get(address) == backend]
        executor = self.client.get_executor(workers=suited, allow_other_workers=True, pure=False)
        future: Future[Played] = executor.submit(_play_on_worker, self.setup, *piece)
        return future

    def _backend_of(self, address: str) -> Backend | None:
        """None until the worker has answered."""
        if address not in self._answers:
            self._answers[address] = self.client.submit(
                _backend_on_worker, self.setup, __version__, workers=[address], pure=False
            )
        if address not in self._known and self._answers[address].done():
            self._known[address] = BACKENDS[self._answers[address].result()]
        return self._known.get(address)


@contextmanager
def cluster_workers(job: Job, backend: Backend | None, address: str) -> Iterator[Workers]:
    client = _connect(address)
    from distributed import KilledWorker

    try:
        # A task and not scattered data, so that the scheduler can make it again if workers die.
        # Dask drops its result when the client leaves.
        setup = client.submit(replace, Setup.of(job, backend), pure=False)
        cluster = _Cluster(client, setup)
        yield Workers(cluster.capacity, cluster.submit)
    except (CancelledError, KilledWorker, ImportError, OSError) as error:
        raise HangmanError(
            f"The cluster at {address} failed: {str(error) or 'the scheduler is gone.'}\n"
            f"With {option('checkpoint')}, the same command carries on from where it stopped."
        ) from error
    finally:
        client.close(timeout=1)  # the scheduler drops the pieces of a client that has left


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError as error:
        raise HangmanError(
            f'{option("scheduler")} needs Dask. In a clone: pip install -e ".[cluster]"'
        ) from error
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address!r}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from error


def _backend_on_worker(setup: Setup, version: str) -> str:
    if version != __version__:
        raise HangmanError(
            f"A worker has gpu-hangman {__version__} and the client has {version}. "
            "Install the same version everywhere."
        )
    return _engine(setup).backend.name


def _play_on_worker(setup: Setup, secrets: Secrets, first_game: int, games: int) -> Played:
    # Copies, as arrays can arrive read-only and Numba would compile again for that type.
    return _engine(setup).play(deepcopy(secrets), first_game, games)


def _engine(setup: Setup) -> Engine:
    """It keeps its boards from piece to piece, and gives them back once the setup is dropped."""
    from distributed import get_worker

    with _engines_lock:
        if setup not in _engines:
            own = replace(setup, vocabulary=deepcopy(setup.vocabulary))
            _engines[setup] = engine = own.engine(get_worker().state.nthreads, Prepared())
            weakref.finalize(setup, engine.release)
        return _engines[setup]
