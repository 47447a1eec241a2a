"""How many threads to use by default."""

import os
import sys


def core_count() -> int:
    """The cores that this process may use, which under a job scheduler is not all of them."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
