"""Spreads the lengths over threads, until they are finished or time is up."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from gpu_hangman.solvers.worst_case.tasks import LengthTask

ALL_TABLES_BYTES = 384 << 20  # shared out among the unfinished lengths
_POLL_SECONDS = 0.1


def take_turns(
    tasks: Sequence[LengthTask],
    threads: int,
    timeout: float,
    report: Callable[[list[LengthTask]], None],
) -> None:
    """Give the tasks turns in rotation. `report` is often called with those that newly finished.

    The calling thread only waits, so Ctrl-C reaches it at once, even while Numba compiles.
    """
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="worst-case")
    try:
        compiling = pool.submit(tasks[0].compile)
        while wait([compiling], _POLL_SECONDS).not_done:
            pass
        compiling.result()
        deadline = time.monotonic() + timeout

        def stopped() -> bool:
            return cancelled.is_set() or time.monotonic() >= deadline

        waiting = deque(tasks)
        running: dict[Future[None], LengthTask] = {}
        while running or (waiting and not stopped()):
            share = ALL_TABLES_BYTES // (len(waiting) + len(running))
            while waiting and len(running) < threads and not stopped():
                task = waiting.popleft()
                running[pool.submit(task.take_turn, stopped, share)] = task
            finished = []
            for turn in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                turn.result()
                task = running.pop(turn)
                if task.finished:
                    finished.append(task)
                else:
                    waiting.append(task)
            report(finished)
    finally:
        cancelled.set()
        pool.shutdown(wait=False, cancel_futures=True)
