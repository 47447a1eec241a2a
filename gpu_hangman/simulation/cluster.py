"""Pieces on a Dask distributed cluster, each worker using its own best back end."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import numpy as np

from gpu_hangman.core.board import Array, Board
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.simulation import backends
from gpu_hangman.simulation.backends import Backend
from gpu_hangman.simulation.engine import Engine, Played
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Piece
from gpu_hangman.simulation.pools import Pool
from gpu_hangman.version import __version__

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10.0

_engines_lock = threading.Lock()


@contextmanager
def cluster_pool(job: Job, backend: Backend | None, address: str) -> Iterator[Pool]:
    client = _connect(address)
    from distributed import KilledWorker

    executor = client.get_executor(pure=False)
    setup = (__version__, job.words.digest, backend, job.rules, job.exact)

    @cache
    def letters(length: int) -> Any:
        # A task and not scattered data, so that the scheduler can make it again if workers die.
        return client.submit(np.asarray, job.words.board(length).letters, pure=False)

    def submit(piece: Piece) -> Future[Played]:
        board = letters(piece.length), len(job.words.alphabet)
        games = job.secrets[piece.selection].copy(), piece.first_game, piece.games
        future: Future[Played] = executor.submit(_play_on_worker, setup, *board, *games)
        return future

    try:
        if not (threads := sum(client.nthreads().values())):
            log.warning("The cluster has no workers yet. Waiting for one.")
        yield Pool(submit, max(128, 4 * threads))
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
    setup: tuple[Any, ...], letters: Array, alphabet: int, secrets: Array, first: int, games: int
) -> Played:
    with _engines_lock:
        engine = _worker_engine(*setup)
    # Copies, as arrays can arrive read-only and Numba would compile again for that type.
    return engine.play(Board(letters.copy(), alphabet), secrets.copy(), first, games)


@lru_cache(maxsize=2)
def _worker_engine(
    version: str, words_digest: str, backend: Backend | None, rules: Rules, exact: bool
) -> Engine:
    """An engine keeps one list's boards, so the list's digest is part of the cache's key."""
    if version != __version__:
        raise HangmanError(
            f"A worker has gpu-hangman {__version__} and the client has {version}. "
            "Install the same version everywhere."
        )
    chosen = backends.require(backend, rules) if backend else backends.fastest(rules)
    return Engine(chosen, rules, exact=exact, may_fall_back=backend is None)
