"""Where pieces are sent: the interface, and this machine's threads. cluster.py has the other."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from gpu_hangman.core.secrets import Secrets
from gpu_hangman.simulation.auto import Setup
from gpu_hangman.simulation.backends import Backend
from gpu_hangman.simulation.engine import Played
from gpu_hangman.simulation.job import Job


class Pool(NamedTuple):
    """Workers are known by their back end, since that decides how large a piece should be."""

    capacity: Callable[[], Mapping[Backend, int]]  # how many pieces to keep submitted, as of now
    submit: Callable[[Backend, Secrets, int, int], Future[Played]]  # the first game, and how many


@contextmanager
def thread_pool(job: Job, backend: Backend | None, threads: int) -> Iterator[Pool]:
    """With no back end named, the fastest is taken and one that fails is replaced."""
    engine = Setup.of(job, backend).engine(threads)
    threads = 1 if job.rules.strategy.foreign_code else threads
    executor = ThreadPoolExecutor(threads, thread_name_prefix="hangman")
    try:
        yield Pool(
            capacity=lambda: {engine.backend: 2 * threads},
            submit=lambda _, *piece: executor.submit(engine.play, *piece),
        )
    finally:
        engine.stop.request()
        # A launch ends soon, and holds its memory until then. Numba may be busy compiling.
        executor.shutdown(wait=engine.backend.device is not None, cancel_futures=True)
        engine.release()
