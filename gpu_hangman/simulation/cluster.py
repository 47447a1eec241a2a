"""Pieces on a Dask distributed cluster, each worker using its own best back end."""

import logging
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.simulation import backends
from gpu_hangman.simulation.backends import Backend, why_unable
from gpu_hangman.simulation.engine import Engine, Played
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pools import Pool
from gpu_hangman.version import __version__

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10.0

_engines_lock = threading.Lock()


@dataclass(frozen=True)
class _Setup:
    """What a worker needs for every piece of one run."""

    run: str
    vocabulary: Vocabulary = field(compare=False)
    rules: Rules = field(compare=False)


@contextmanager
def cluster_pool(job: Job, backend: Backend | None, address: str) -> Iterator[Pool]:
    client = _connect(address)
    from distributed import KilledWorker

    executor = client.get_executor(pure=False)
    # A task and not scattered data, so that the scheduler can make it again if workers die.
    setup = client.submit(_Setup, uuid.uuid4().hex, job.vocabulary, job.rules, pure=False)

    def submit(*piece: Any) -> Future[Played]:
        future: Future[Played] = executor.submit(
            _play_on_worker, __version__, setup, job.exact, backend, *piece
        )
        return future

    try:
        if not (threads := sum(client.nthreads().values())):
            log.warning("The cluster has no workers yet. Waiting for one.")
        expected = backend or ("numpy" if why_unable("numba", job.rules.strategy) else "numba")
        yield Pool(submit, max(128, 4 * threads), expected)
    except (CancelledError, KilledWorker, ImportError, OSError) as error:
        raise HangmanError(
            f"The cluster at {address} failed: {str(error) or 'the scheduler is gone.'}\n"
            "With --checkpoint, the same command carries on from where it stopped."
        ) from error
    finally:
        client.close(timeout=1)  # the scheduler drops the pieces of a client that has left


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError as error:
        raise HangmanError(
            '--scheduler needs Dask. In a clone: pip install ".[cluster]"'
        ) from error
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address!r}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from error


def _play_on_worker(
    version: str,
    setup: _Setup,
    exact: bool,
    backend: Backend | None,
    secrets: Secrets,
    first_game: int,
    games: int,
) -> Played:
    if version != __version__:
        raise HangmanError(
            f"A worker has gpu-hangman {__version__} and the client has {version}. "
            "Install the same version everywhere."
        )
    with _engines_lock:
        engine = _worker_engine(setup, exact, backend)
    # Copies, as arrays can arrive read-only and Numba would compile again for that type.
    played = engine.play(deepcopy(secrets), first_game, games)
    if played.backend == "cuda":  # a worker is not told when the run ends
        engine.release()
    return played


@lru_cache(maxsize=2)
def _worker_engine(setup: _Setup, exact: bool, backend: Backend | None) -> Engine:
    vocabulary, rules = deepcopy(setup.vocabulary), setup.rules
    weighted = vocabulary.weights is not None
    if backend:
        chosen = backends.require(backend, rules, weighted)
    else:
        chosen = backends.fastest(rules, weighted)
    return Engine(vocabulary, rules, exact, chosen, may_fall_back=backend is None)
