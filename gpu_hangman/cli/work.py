"""Showing what was found, even after Ctrl-C or an output that could not be written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from gpu_hangman.cli.console import progress_bar

Found = TypeVar("Found")


@contextmanager
def found_by(label: str, work: Callable[[Callable[[int, int], None]], Found]) -> Iterator[Found]:
    """Yield what `work(progress)` found, or has so far. What went wrong is raised after the block.

    So the lines that follow the block run only if every output was written where it was asked for.
    """
    from gpu_hangman.api.outputs import Unwritten
    from gpu_hangman.api.solving import Interrupted

    try:
        with progress_bar(label) as progress:
            found = work(progress)
    except (Interrupted, Unwritten) as trouble:
        try:
            if trouble.found is not None:
                yield trouble.found
        finally:  # it says which files were written, and so matters more than a broken screen
            raise trouble
    yield found
