"""The lives that each word length needs against a setter who cheats."""

import logging
import os
from collections.abc import Callable
from numbers import Integral, Real
from pathlib import Path

import polars as pl

from gpu_hangman.cores import core_count
from gpu_hangman.errors import InputError
from gpu_hangman.files import check_writable, written_whole
from gpu_hangman.solvers.schedule import take_turns
from gpu_hangman.solvers.worst_case.tasks import AlwaysNoTask, LengthTask, SearchTask
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths

log = logging.getLogger(__name__)

METHODS = ("search", "always-no")
_SCHEMA = {
    "length": pl.Int64,
    "words": pl.Int64,
    "lives_lower": pl.Int64,
    "lives_upper": pl.Int64,
    "family": pl.String,
}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during `worst_case`. `table` holds the bounds proved until then."""

    def __init__(self, table: pl.DataFrame) -> None:
        super().__init__()
        self.table = table


def worst_case(
    words: Source = None,
    *,
    length: Lengths = None,
    lives: int | None = None,
    method: str = "search",
    timeout: float | None = 300,
    threads: int | None = None,
    proofs: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> pl.DataFrame:
    """One row for each length that has words: length, words, lives_lower, lives_upper, family.

    The bounds are on the lives needed, and are equal once a length is solved. `family` is the
    pattern of a family of words that alone needs that many, if there is one.

    length    the lengths to solve, such as 4 or "4-6"; by default, all
    lives     stop as soon as the bounds decide the game with this many lives
    method    "search", or "always-no" for a quick lower bound and a null upper one
    timeout   the seconds after which the bounds so far are returned; compiling does not count
    threads   how many lengths are worked on at once; by default, one for each core
    proofs    a folder in which to write a proof for each solved length
    progress  called with the lengths finished and the lengths in all
    """
    _check_options(lives, method, timeout, threads, proofs)
    words = load_words(words)
    lengths = words.select_lengths(length)
    folder = None if proofs is None else _proof_folder(Path(proofs), lengths)
    tasks: list[LengthTask] = [
        SearchTask(words, n, lives, prove=folder is not None)
        if method == "search"
        else AlwaysNoTask(words, n, lives)
        for n in lengths
    ]

    def report(newly_finished: list[LengthTask]) -> None:
        for task in newly_finished:
            if folder is not None:
                _save_proof(task, folder)
        if progress:
            progress(sum(task.finished for task in tasks), len(tasks))

    try:
        take_turns(tasks, int(threads or core_count()), timeout or float("inf"), report)
    except KeyboardInterrupt:
        raise Interrupted(_table(tasks)) from None
    if unfinished := ", ".join(str(task.length) for task in tasks if not task.finished):
        log.warning("Time ran out. These lengths have only the bounds so far: %s.", unfinished)
    return _table(tasks)


def _check_options(
    lives: object, method: object, timeout: object, threads: object, proofs: object
) -> None:
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose {' or '.join(METHODS)}.")
    for name, count in ("lives", lives), ("threads", threads):
        if count is not None and not (isinstance(count, Integral) and int(count) >= 1):
            raise InputError(f"The number of {name} must be a whole number from 1, not {count!r}.")
    if timeout is not None and not (isinstance(timeout, Real) and float(timeout) > 0):
        raise InputError(f"The timeout must be more than 0 seconds, not {timeout!r}.")
    if proofs is not None and method != "search":
        raise InputError("Only the search method writes proofs: always-no gives no strategy.")


def _proof_path(folder: Path, length: int) -> Path:
    return folder / f"length-{length:02}.json"


def _proof_folder(folder: Path, lengths: list[int]) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {folder}: {error.strerror}. Choose another for the proofs."
        ) from error
    for length in lengths:
        check_writable(_proof_path(folder, length), [".json"])
    return folder


def _save_proof(task: LengthTask, folder: Path) -> None:
    if task.proof is None:
        log.warning("Length %s is solved, but time or memory ran out for its proof.", task.length)
        return
    with written_whole(_proof_path(folder, task.length)) as scratch:
        scratch.write_bytes(task.proof.encode())
    task.proof = None


def _table(tasks: list[LengthTask]) -> pl.DataFrame:
    rows = [(task.length, task.size, *task.lives(), task.family) for task in tasks]
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")
