"""The lives that each word length needs against a setter who cheats."""

import logging
from functools import partial
from pathlib import Path

import polars as pl

from gpu_hangman.api.outputs import Outputs, Result
from gpu_hangman.api.requests import WorstCaseRequest
from gpu_hangman.api.solving import Search, solve
from gpu_hangman.checks import FilePath
from gpu_hangman.errors import InputError
from gpu_hangman.files import check_writable, write_whole
from gpu_hangman.minimax.bounds import MinimaxTask
from gpu_hangman.minimax.grid import mark_grid
from gpu_hangman.plots.worst_case import plot_worst_case
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths

log = logging.getLogger(__name__)

_SCHEMA = {
    "length": pl.Int64,
    "words": pl.Int64,
    "lives_lower": pl.Int64,
    "lives_upper": pl.Int64,
    "family": pl.String,
}


def worst_case(
    words: Source = None,
    *,
    length: Lengths = None,
    lives: int | None = None,
    method: str = "search",
    timeout: float | None = 300,
    threads: int | None = None,
    proofs: FilePath | None = None,
    output: FilePath | None = None,
    plot: FilePath | None = None,
    progress: Progress | None = None,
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
    output    a file to export the table to, and `plot` one to draw it in
    progress  called with the lengths finished and the lengths in all
    """
    return run_worst_case(words, WorstCaseRequest.among(locals()), progress)


def run_worst_case(
    source: Source, request: WorstCaseRequest, progress: Progress | None
) -> pl.DataFrame:
    return solve(partial(_set_up, source, request), _SCHEMA, progress)


def _set_up(source: Source, request: WorstCaseRequest) -> Search[pl.DataFrame]:
    method, lives, outputs = request.method, request.lives, Outputs.checked(request)
    if request.proofs and method != "search":
        raise InputError("Only the search method writes proofs: always-no gives no strategy.")
    words = load_words(source)
    lengths = words.select_lengths(request.length)
    folder = request.proofs and _proof_folder(request.proofs, lengths)
    proofs = [_proof_path(folder, n) for n in lengths] if folder else []
    outputs.refuse_overwriting(words.reading.files, also=proofs)
    tasks = [
        MinimaxTask(words, n, lives, search=method == "search", prove=folder is not None)
        for n in lengths
    ]

    def plot(table: pl.DataFrame, path: Path) -> None:
        title = f"{Path(words.name).name}: hangman against a setter who cheats"
        plot_worst_case(mark_grid(table, with_words=words.lengths), title, path)

    def finish() -> Result[pl.DataFrame]:
        rows = [(task.length, task.size, *task.lives(), task.family) for task in tasks]
        table = pl.DataFrame(rows, schema=_SCHEMA, orient="row")
        about = {"kind": "worst-case", "method": method, "lives": lives}
        return Result(table, table, about | {"words_sha256": words.digest}, partial(plot, table))

    search = Search(tasks, request.threads, request.timeout, finish, outputs)
    return search._replace(on_finished=partial(_save_proof, outputs, folder)) if folder else search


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


def _save_proof(outputs: Outputs, folder: Path, task: MinimaxTask) -> None:
    if task.proof is None:
        log.warning("Length %s is solved, but time or memory ran out for its proof.", task.length)
        return
    write = partial(write_whole, content=task.proof.encode())
    outputs.attempt(write, _proof_path(folder, task.length))
    task.proof = None
