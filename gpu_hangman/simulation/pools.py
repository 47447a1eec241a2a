"""Where pieces are sent: the interface, and this machine's threads. cluster.py has the other."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from gpu_hangman.simulation import backends
from gpu_hangman.simulation.backends import Backend
from gpu_hangman.simulation.engine import Engine, Played
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Piece

_GPU_PIECE_SCALE = 32


class Pool(NamedTuple):
    submit: Callable[[Piece], Future[Played]]
    in_flight: int  # how many pieces to keep submitted
    piece_scale: int = 1


@contextmanager
def thread_pool(job: Job, backend: Backend | None, threads: int) -> Iterator[Pool]:
    """With no back end named, the fastest is taken and a failing GPU is replaced by the CPU."""
    chosen = backends.require(backend, job.rules) if backend else backends.fastest_for(job, threads)
    engine = Engine(chosen, job.rules, exact=job.exact, may_fall_back=backend is None)
    executor = ThreadPoolExecutor(threads, thread_name_prefix="hangman")

    def submit(piece: Piece) -> Future[Played]:
        board, secrets = job.words.board(piece.length), job.secrets[piece.selection].copy()
        return executor.submit(engine.play, board, secrets, piece.first_game, piece.games)

    try:
        yield Pool(submit, 2 * threads, _GPU_PIECE_SCALE if chosen == "cuda" else 1)
    finally:
        engine.stop.request()
        executor.shutdown(wait=False, cancel_futures=True)
