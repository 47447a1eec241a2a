"""What the user's code prints goes to standard error, so that it never lands in a table."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

# contextlib.redirect_stdout would also divert the threads that report progress meanwhile.
_diverted: list[int] = []  # a thread's id for each call of the user's code that is under way
_lock = threading.Lock()


class _Switch:
    """Standard error to a thread that is in the user's code, and standard output to others."""

    def __init__(self, stdout: Any) -> None:
        self.stdout = stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr if threading.get_ident() in _diverted else self.stdout, name)


# `print` only borrows sys.stdout, so a switch must not be freed while another thread is using it.
_switch_for = lru_cache(maxsize=8)(_Switch)


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    with _lock:
        _diverted.append(threading.get_ident())
        if not isinstance(sys.stdout, _Switch):
            sys.stdout = _switch_for(sys.stdout)
    try:
        yield
    finally:
        with _lock:
            _diverted.remove(threading.get_ident())
            # If it is no switch, a progress bar has taken its place, and will put it back.
            if not _diverted and isinstance(sys.stdout, _Switch):
                sys.stdout = sys.stdout.stdout
