"""Spreads the lengths over threads, until they are finished or time is up."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol, TypeVar

ShouldStop = Callable[[], bool]

_POLL_SECONDS = 0.1


class Task(Protocol):
    """A search that works in turns, so that a hard one cannot starve the others."""

    finished: bool

    def compile(self) -> None: ...

    def take_turn(self, stopped: ShouldStop, table_bytes: int) -> None: ...


AnyTask = TypeVar("AnyTask", bound=Task)


def take_turns(
    tasks: Sequence[AnyTask],
    threads: int,
    timeout: float,
    table_bytes: int,
    report: Callable[[list[AnyTask]], None],
) -> None:
    """Give the tasks turns in rotation. `report` is often called with those that newly finished.

    `table_bytes` is shared out among the unfinished tasks.
    The calling thread only waits, so Ctrl-C reaches it at once, even while Numba compiles.
    """
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="solver")
    try:
        compiling = pool.submit(tasks[0].compile)
        while wait([compiling], _POLL_SECONDS).not_done:
            pass
        compiling.result()
        deadline = time.monotonic() + timeout

        def stopped() -> bool:
            return cancelled.is_set() or time.monotonic() >= deadline

        waiting = deque(tasks)
        running: dict[Future[None], AnyTask] = {}
        while running or (waiting and not stopped()):
            share = table_bytes // (len(waiting) + len(running))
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
