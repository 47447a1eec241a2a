"""Showing a solver's bounds even after Ctrl-C."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from gpu_hangman.cli.console import progress_bar

Found = TypeVar("Found")


@contextmanager
def solved(label: str, solver: Callable[[Callable[[int, int], None]], Found]) -> Iterator[Found]:
    """Yield what `solver(progress)` found, or has so far. Ctrl-C takes effect after the block."""
    from gpu_hangman.api.solving import Interrupted

    try:
        with progress_bar(label) as progress:
            found = solver(progress)
    except Interrupted as interrupt:
        if interrupt.found is not None:
            yield interrupt.found
        raise
    yield found
