"""Spreads searches over threads, until they are finished or time is up."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol, TypeVar

from gpu_hangman.core.stop import Stop

ShouldStop = Callable[[], bool]

_POLL_SECONDS = 0.1


class Deadline(Stop):
    """A Stop with a time limit. Calling it checks the clock, and says whether to stop.

    The call raises `Cancelled` once `cancel` is requested, since nobody then waits for a result.
    """

    def __init__(self, seconds: float, cancel: Stop | None = None) -> None:
        super().__init__()
        self.end, self._cancel = time.monotonic() + seconds, cancel or Stop()

    def __call__(self) -> bool:
        self._cancel.check()
        if time.monotonic() >= self.end:
            self.request()
        return bool(self.flag[0])


class Task(Protocol):
    """A search that works in turns, so that a hard one cannot starve the others."""

    length: int  # of its words
    finished: bool

    def prepare(self) -> None:
        """Compile, and do whatever else no timeout should be spent on."""

    def take_turn(self, stop: Deadline, unfinished: int) -> None:
        """`unfinished` counts the tasks that share the threads and memory, this one included."""


AnyTask = TypeVar("AnyTask", bound=Task)


def take_turns(
    tasks: Sequence[AnyTask], threads: int, timeout: float, report: Callable[[list[AnyTask]], None]
) -> None:
    """Give the tasks turns in rotation. `report` is often called with those that newly finished.

    The calling thread only waits, so Ctrl-C reaches it at once, even while Numba compiles.
    """
    stopped = Deadline(timeout)
    pool = ThreadPoolExecutor(threads, thread_name_prefix="solver")
    try:
        preparing = [pool.submit(task.prepare) for task in tasks]
        while wait(preparing, _POLL_SECONDS).not_done:
            report([])
        for prepared in preparing:
            prepared.result()
        stopped = Deadline(timeout)
        waiting = deque(tasks)
        running: dict[Future[None], AnyTask] = {}
        while (not stopped() and waiting) or running:
            unfinished = len(waiting) + len(running)
            while waiting and len(running) < threads and not stopped():
                task = waiting.popleft()
                running[pool.submit(task.take_turn, stopped, unfinished)] = task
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
        stopped.request()
        pool.shutdown(wait=False, cancel_futures=True)
