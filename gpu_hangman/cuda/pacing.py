"""Sizing launches by the time that the last one took."""

from collections.abc import Callable
from time import perf_counter

# Ctrl-C is seen only between launches, and Windows ends a kernel after two seconds.
LAUNCH_SECONDS = 0.1
_GROWTH = 8


def paced(items: int, first_count: int, launch: Callable[[int, int], None]) -> float:
    """Call launch(first, count) until every item is done. Returns the seconds spent in it."""
    done, count, total = 0, first_count, 0.0
    while done < items:
        count = min(count, items - done)
        started = perf_counter()
        launch(done, count)
        seconds = perf_counter() - started
        done, total = done + count, total + seconds
        # Never below the first count: fewer items than that leave the device idle, not quicker.
        count = max(
            first_count, int(count * LAUNCH_SECONDS / max(seconds, LAUNCH_SECONDS / _GROWTH))
        )
    return total
