"""Where pieces are sent: the interface, and this machine's threads. cluster.py has the other."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from gpu_hangman.core.secrets import Secrets
from gpu_hangman.simulation import backends
from gpu_hangman.simulation.backends import Backend
from gpu_hangman.simulation.engine import Engine, Played
from gpu_hangman.simulation.job import Job


class Pool(NamedTuple):
    submit: Callable[[Secrets, int, int], Future[Played]]  # with the first game, and how many
    in_flight: int  # how many pieces to keep submitted
    backend: Backend  # the one that listed secrets are expected to be played on


@contextmanager
def thread_pool(job: Job, backend: Backend | None, threads: int) -> Iterator[Pool]:
    """With no back end named, the fastest is taken and a failing GPU is replaced by the CPU."""
    vocabulary = job.vocabulary
    if backend:
        chosen = backends.require(backend, job.rules, vocabulary.weights is not None)
    else:
        chosen = backends.fastest_for(job, threads)
    engine = Engine(vocabulary, job.rules, job.exact, chosen, may_fall_back=backend is None)
    threads = 1 if job.rules.strategy.foreign_code else threads
    executor = ThreadPoolExecutor(threads, thread_name_prefix="hangman")
    try:
        yield Pool(lambda *piece: executor.submit(engine.play, *piece), 2 * threads, chosen)
    finally:
        engine.stop.request()
        # A launch ends soon, and holds its memory until then. Numba may be busy compiling.
        executor.shutdown(wait=engine.backend == "cuda", cancel_futures=True)
        engine.release()
