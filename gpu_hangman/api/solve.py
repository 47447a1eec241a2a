"""`optimal`, `equilibrium` and `worst_case`, and their one driver: threads, time and Ctrl-C."""

import logging
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import LIVES
from gpu_hangman.api.outputs import Finding, Found, Interrupted, Outputs, about_list, list_title
from gpu_hangman.checks import FilePath, Option, among, between, checked, core_count
from gpu_hangman.core.bits import MAX_ALPHABET, MAX_LENGTH
from gpu_hangman.core.board import Board
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import InputError
from gpu_hangman.files import check_writable, write_whole
from gpu_hangman.language.offensive import OffensiveFilter, in_title
from gpu_hangman.minimax.bounds import MinimaxTask, mark_grid
from gpu_hangman.plots.solved import plot_equilibrium, plot_optimal, plot_worst_case
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, Progress, run
from gpu_hangman.simulation.selection import Selection, listed_groups
from gpu_hangman.solvers.branch_and_bound import table_for
from gpu_hangman.solvers.equilibrium import EquilibriumTask, Limits
from gpu_hangman.solvers.optimal import OptimalTask
from gpu_hangman.solvers.plan import Plan
from gpu_hangman.solvers.schedule import Task, take_turns
from gpu_hangman.strategies.most_frequent import ALPHABETICAL
from gpu_hangman.strategies.saved import write_plans
from gpu_hangman.wording import option
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

Lives = Annotated[
    int | None,
    Option("Count the games lost with this many.", LIVES, shown_default="count mistakes"),
]
Save = Annotated[
    FilePath | None, Option("Keep the guesser, for --strategy.", checks.path, "FILE.json")
]

_OPTIMAL_COLUMNS = {
    "length": pl.Int64,
    "words": pl.Int64,
    "lower": pl.Float64,
    "upper": pl.Float64,
    "greedy": pl.Float64,
    "first_letter": pl.String,
    "proved": pl.Boolean,
    "weight": pl.Int64,
}
_MIX_COLUMNS = {"word": pl.String, "chance": pl.Float64}
_WORST_CASE_COLUMNS = {
    "length": pl.Int64,
    "words": pl.Int64,
    "lives_lower": pl.Int64,
    "lives_upper": pl.Int64,
    "family": pl.String,
}
_STEPS = 1000  # of progress, within one length
_QUICK = Limits(gap=0.01, seconds=math.inf, work=3e6)


@contextmanager
def _setting_up(columns: dict[str, Any]) -> Iterator[None]:
    """A Ctrl-C before the search has begun leaves a table with no rows."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(pl.DataFrame(schema=columns)) from None


def _solve(
    tasks: Sequence[Task],
    threads: int | None,
    timeout: float | None,
    finish: Callable[[], Finding[Found]],
    outputs: Outputs,
    progress: Progress | None,
    on_finished: Callable[[Any], None] = lambda task: None,
) -> Found:
    """`finish` gives the result, though its bounds may still be apart."""

    def report(newly_finished: list[Task]) -> None:
        for task in newly_finished:
            on_finished(task)
        if progress:
            progress(sum(task.finished for task in tasks), len(tasks))

    try:
        take_turns(tasks, threads or core_count(), timeout or math.inf, report)
    except KeyboardInterrupt:
        so_far = finish()
        raise Interrupted(so_far.table, so_far.found, outputs.write_so_far(so_far)) from None
    if lengths := ", ".join(str(task.length) for task in tasks if not task.finished):
        log.warning("Time ran out. These lengths have only the bounds so far: %s.", lengths)
    return outputs.write(finish())


@checked
def optimal(
    words: Source = None,
    *,
    length: options.Length = None,
    lives: Lives = None,
    width: Annotated[
        int | None,
        Option("Try only this many letters a turn: a quick upper bound.", between(1, MAX_ALPHABET)),
    ] = None,
    threads: options.Threads = None,
    timeout: options.Timeout = 300,
    memory: Annotated[int, Option("For the table of positions.", between(1, 200_000), "MB")] = 1024,
    save: Save = None,
    output: options.Output = None,
    plot: options.Plot = None,
    progress: options.OnProgress = None,
) -> pl.DataFrame:
    """One row a length: bounds on the fewest mean mistakes, or with `lives` on the chance to lose.

    Compiling does not count towards `timeout`. `save` takes the guesser behind the upper bounds.
    `progress` is called with the lengths finished and the lengths in all.
    """
    with _setting_up(_OPTIMAL_COLUMNS):
        outputs, words = Outputs.checked(output=output, plot=plot, save=save), load_words(words)
        outputs.refuse_overwriting(words.reading.files)
        boards = [words.board(n) for n in words.select_lengths(length)]
        most_bytes = min(memory * 10**6, math.inf if width is None else _narrow_bytes(width))
        table = table_for(sum(board.size for board in boards), int(most_bytes))
        threads = threads or core_count()
        tasks = [OptimalTask(b, np.arange(b.size), lives, width, table, threads) for b in boards]
        greedy = _greedy(words, [board.length for board in boards], lives, threads)

    def finish() -> Finding[pl.DataFrame]:
        rows = [_row(words, task, figure) for task, figure in zip(tasks, greedy, strict=True)]
        found = pl.DataFrame(rows, schema=_OPTIMAL_COLUMNS, orient="row")
        about = {"kind": "optimal", "lives": lives, "width": width} | about_list(words)
        plans = {t.board.length: t.best[1] if t.best else Plan.empty() for t in tasks}
        chart = partial(plot_optimal, found, lives, f"Word list: {list_title(words)}")
        return Finding(found, found, about, chart, partial(write_plans, words, plans, about))

    return _solve(tasks, threads, timeout, finish, outputs, progress)


def _narrow_bytes(width: int) -> int:
    """A narrow search meets few positions, and runs faster in a table that is no larger."""
    return (16 << 20) << min(width, 16)


def _greedy(words: WordList, lengths: list[int], lives: int | None, threads: int) -> list[int]:
    """What `alphabetical` loses at each length, by the simulator."""
    selection = Selection([g for g in listed_groups(words) if g.secrets.length in lengths])
    result = run(Job(words, selection, Rules(ALPHABETICAL), games=1), Execution(threads=threads))
    mistakes = result.histogram.argmax(axis=1)
    losses = mistakes if lives is None else mistakes >= lives
    spans = zip(lengths, selection.slots, strict=True)
    return [int(words.board(n).weight @ losses[slots.start : slots.stop]) for n, slots in spans]


def _row(words: WordList, task: OptimalTask, greedy: int) -> tuple[Any, ...]:
    """A plan with no move is the greedy guesser, the only one if Ctrl-C came very early."""
    board, lower = task.board, task.lower
    upper, plan = task.best or (greedy, Plan.empty())
    first = plan.letter[0] if len(plan.letter) else np.argmax(board.weight @ board.presence)
    figures = (loss / task.weight for loss in (lower, upper, greedy))
    return board.length, board.size, *figures, words.alphabet[first], lower == upper, task.weight


@dataclass(frozen=True)
class Equilibrium:
    """The game's value is the guesser's mean mistakes, or with `lives` its chance to lose."""

    length: int
    lives: int | None
    lower: float  # every guesser loses at least this against `setter`
    upper: float  # one guesser loses at most this against every word
    setter: dict[str, float]  # each word's chance, greatest first
    table: pl.DataFrame = field(repr=False, compare=False)  # the whole mix, as it is exported
    hidden: int = 0  # offensive words of the mix that are left out of `setter`

    def shown(self, offensive: OffensiveFilter) -> "Equilibrium":
        kept, hidden, _ = offensive.split(list(self.setter))
        return replace(self, setter={word: self.setter[word] for word in kept}, hidden=len(hidden))


@checked
def equilibrium(
    words: Source = None,
    length: Annotated[int | None, Option("Letters in the word.", between(1, MAX_LENGTH))] = None,
    *,
    lives: Lives = None,
    gap: Annotated[
        float, Option("Stop once the bounds are this close.", partial(checks.amount, zero=True))
    ] = 0.01,
    timeout: options.Timeout = 300,
    threads: options.Threads = None,
    save: Save = None,
    output: options.Output = None,
    plot: options.Plot = None,
    show_offensive: options.ShowOffensive = False,
    progress: options.OnProgress = None,
) -> Equilibrium:
    """Bounds on the game's value for one length, and the setter's mix behind the lower one.

    It stops once they are within `gap`, or after `timeout` seconds. `save` takes the guesser behind
    the upper bound. `output` and the result's `table` keep the mix's offensive words.
    """
    with _setting_up(_MIX_COLUMNS):
        outputs, words = Outputs.checked(output=output, plot=plot, save=save), load_words(words)
        outputs.refuse_overwriting(words.reading.files)
        limits = Limits(gap, timeout or math.inf)
        task = EquilibriumTask(_board(words, length), lives, limits, threads or core_count())

    def draw(found: Equilibrium, path: Path) -> None:
        title = f"Word list: {Path(words.name).name}. Words of {found.length} letters"
        last = task.history[-1][0] if task.history else 0, found.lower, found.upper
        title += in_title(found.hidden)
        plot_equilibrium(found.setter, [*task.history, last], lives, title, path)

    def finish() -> Finding[Equilibrium]:
        found, plan = _found(task, words)
        if task.finished and (apart := found.upper - found.lower) > gap + 1e-9:
            log.warning("Time ran out. The bounds are %.4f apart.", apart)
        about = {"kind": "equilibrium", "length": found.length, "lives": lives}
        about |= {"lower": found.lower, "upper": found.upper}
        saving = partial(write_plans, words, {found.length: plan}, about)
        metadata = about | {"words_sha256": words.digest}
        shown = found.shown(OffensiveFilter.for_list(words, show_offensive))
        return Finding(shown, found.table, metadata, partial(draw, shown), saving)

    return _solve([task], 1, timeout, finish, outputs, _closing_of(task, progress))


def quick_equilibrium(
    words: WordList, length: int, lives: int, progress: Progress | None
) -> Equilibrium:
    """The best that some seconds find. The limit is on work, so any machine finds the same."""
    task = EquilibriumTask(_board(words, length), lives, _QUICK, threads=1)
    report = _closing_of(task, progress)
    take_turns([task], 1, math.inf, lambda _: report(0, 1))
    return _found(task, words)[0]


def _closing_of(task: EquilibriumTask, progress: Progress | None) -> Progress:
    """Progress by the gap, since there is only one length to finish."""
    return lambda *_: progress(round(_STEPS * task.progress), _STEPS) if progress else None


def _board(words: WordList, length: int | None) -> Board:
    if length is None and len(words.lengths) > 1:
        raise InputError(
            f"Each length is a game of its own. Give one, as in {option('length', 5)}."
        )
    if words.vocabulary.weights is not None:
        log.warning("The setter chooses each word's chance, so the list's weights play no part.")
    (length,) = words.select_lengths(length)
    return Board(words.board(length).letters, len(words.alphabet))


def _found(task: EquilibriumTask, words: WordList) -> tuple[Equilibrium, Plan]:
    """And the guesser behind the upper bound."""
    (upper, plan), names = task.confirmed(), words.of_length(task.length)
    lower, rows, weights = task.mix
    order = np.argsort(-weights, kind="stable")
    mix = pl.DataFrame(
        {"word": names.gather(rows[order]), "chance": weights[order] / weights.sum()}
    )
    return Equilibrium(
        task.length, task.lives, lower, max(upper, lower), dict(mix.rows()), mix
    ), plan


@checked
def worst_case(
    words: Source = None,
    *,
    length: options.Length = None,
    lives: Annotated[
        int | None, Option("Answer only whether the guesser wins with this many.", between(1))
    ] = None,
    method: Annotated[
        str,
        Option(
            "The exact search, or a quick lower bound from denying every guess.",
            among("search", "always-no"),
            "search|always-no",
        ),
    ] = "search",
    timeout: options.Timeout = 300,
    threads: options.Threads = None,
    proofs: Annotated[
        FilePath | None, Option("Write each length's proof in this folder.", checks.path, "DIR")
    ] = None,
    output: options.Output = None,
    plot: options.Plot = None,
    progress: options.OnProgress = None,
) -> pl.DataFrame:
    """One row for each length that has words: length, words, lives_lower, lives_upper, family.

    The bounds are on the lives needed, and are equal once a length is solved. Under "always-no"
    the upper one is null. `family` is the pattern of a family of words that alone needs that many,
    if there is one. Compiling does not count towards `timeout`. `progress` is called with the
    lengths finished and the lengths in all.
    """
    if proofs and method != "search":
        raise InputError("Only the search method writes proofs: always-no gives no strategy.")
    with _setting_up(_WORST_CASE_COLUMNS):
        outputs, words = Outputs.checked(output=output, plot=plot), load_words(words)
        lengths = words.select_lengths(length)
        files = _proof_files(Path(proofs), lengths) if proofs else {}
        outputs.refuse_overwriting(words.reading.files, also=files.values())
        search = method == "search"
        tasks = [MinimaxTask(words, n, lives, search=search, prove=bool(files)) for n in lengths]

    def draw(table: pl.DataFrame, path: Path) -> None:
        title = f"Word list: {Path(words.name).name}. Both sides play perfectly"
        plot_worst_case(mark_grid(table, with_words=words.lengths), title, path)

    def finish() -> Finding[pl.DataFrame]:
        rows = [(task.length, task.size, *task.lives(), task.family) for task in tasks]
        table = pl.DataFrame(rows, schema=_WORST_CASE_COLUMNS, orient="row")
        about = {"kind": "worst-case", "method": method, "lives": lives}
        return Finding(table, table, about | {"words_sha256": words.digest}, partial(draw, table))

    def save_proof(task: MinimaxTask) -> None:
        if task.proof is not None:
            outputs.attempt(partial(write_whole, content=task.proof.encode()), files[task.length])
            task.proof = None
        elif files:
            log.warning(
                "Length %s is solved, but time or memory ran out for its proof.", task.length
            )

    return _solve(tasks, threads, timeout, finish, outputs, progress, save_proof)


def _proof_files(folder: Path, lengths: list[int]) -> dict[int, Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {folder}: {error.strerror}. Choose another for the proofs."
        ) from error
    files = {length: folder / f"length-{length:02}.json" for length in lengths}
    for file in files.values():
        check_writable(file, [".json"])
    return files
