"""`simulate`: rank words by the mistakes that a guesser makes on them."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs, Result, guesser_title, list_title, secrets_title
from gpu_hangman.api.requests import SimulateRequest
from gpu_hangman.api.secrets import secrets_for
from gpu_hangman.checks import FilePath, Numbers
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import InputError
from gpu_hangman.language.offensive import OffensiveFilter, in_title
from gpu_hangman.plots.difficulty import COMPARABLE, plot_ranking, plot_words
from gpu_hangman.simulation.backends import BACKENDS, NUMBA, Backend
from gpu_hangman.simulation.checkpoint import Checkpoint
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.ranking import Ranking, View, ranking
from gpu_hangman.simulation.readiness import check_able
from gpu_hangman.simulation.refine import refined
from gpu_hangman.simulation.replay import running_average, scores
from gpu_hangman.simulation.runner import Execution, Progress, Summary, run
from gpu_hangman.simulation.table import (
    HARDEST,
    build_table,
    checked_sort,
)
from gpu_hangman.strategies.most_frequent import EXACT, RANDOM
from gpu_hangman.strategies.policy import StrategyName
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths, WordList

_TRACED_GAMES = 20_000  # a running average is flat by then


@dataclass(frozen=True, eq=False)
class SimulationReport:
    request: SimulateRequest
    job: Job
    table: pl.DataFrame
    summary: Summary

    @cached_property
    def ranking(self) -> Ranking:
        """The rows that are shown and plotted. Words that the user named are never left out."""
        request = self.request
        show = request.show_offensive or request.only is not None
        offensive = OffensiveFilter.for_list(self.job.words, show)
        return ranking(self.table, View(request.sort, request.top, request.per_length, offensive))


def simulate(
    words: Source = None,
    *,
    games: int = 10,
    strategy: StrategyName | None = None,
    deduction: str = "full",
    lives: Numbers = (6, 8, 13),
    seed: int = 0,
    only: str | Iterable[str] | None = None,
    secrets: Source = None,
    unlisted: str = "skip",
    exclude: Source = None,
    commonest: int | None = None,
    base_forms: bool = False,
    length: Lengths = None,
    backend: str = "auto",
    threads: int | None = None,
    sort: str = HARDEST,
    exact: bool = False,
    refine: int | None = None,
    checkpoint: FilePath | None = None,
    shard: str | tuple[int, int] | None = None,
    scheduler: str | None = None,
    output: FilePath | None = None,
    plot: FilePath | None = None,
    top: int | None = None,
    per_length: bool = False,
    show_offensive: bool = False,
    histogram: bool = True,
    progress: Progress | None = None,
    on_summary: Callable[[Summary], None] | None = None,
) -> pl.DataFrame:
    """Play `games` games against each word, and return one row a word, hardest first.

    The keywords are the options of `gpu-hangman simulate`; `only` is its named words. `strategy`
    is "shuffled" unless `exact` makes it "random", and may be a policy. `top`, `per_length` and
    `show_offensive` choose the rows of the plot; the table always has every row.
    `histogram=False` leaves that column, most of the table's memory, out of what is returned.

    `progress(done, total)` is called as the work goes on, and `on_summary` once with the games
    played, the back ends used and the time taken.
    """
    on_summary = checks.callback("on_summary", on_summary)
    histogram = checks.flag("histogram", histogram)
    report = run_simulation(words, SimulateRequest.among(locals()), progress, histogram)
    if on_summary:
        on_summary(report.summary)
    return report.table if histogram else report.table.drop("histogram", strict=False)


def run_simulation(
    source: Source, request: SimulateRequest, progress: Progress | None, histogram: bool = False
) -> SimulationReport:
    """The table may lack its histograms, unless `histogram` asks for them."""
    lives, sort = request.lives, checked_sort(request.sort, request.lives)
    outputs = Outputs.checked(request)
    shard = None if request.shard is None else _checked_shard(request)
    words = load_words(source)
    rules = _checked_rules(request, words)

    started = time.perf_counter()
    choice = secrets_for(words, request, request.only, request.unlisted)
    choice.keep_playable(rules.strategy)
    choice.warn_of_foreign_letters()
    job = Job.of(words, choice.selection(), rules, request.games)
    outputs.refuse_overwriting(words.reading.files, choice.files, rules.strategy.files)
    record, folder = {"refine": request.refine, "shard": shard and str(shard)}, request.checkpoint
    how = Execution(
        backend=_checked_backend(request.backend, job),
        threads=request.threads,
        scheduler=request.scheduler,
        shard=shard or Shard(),
        progress=checks.callback("progress", progress),
        checkpoint=Checkpoint.to_resume(folder, job.identity() | record) if folder else None,
    )
    result = run(job, how)
    if request.refine is not None:
        result = refined(result, request.refine, how, lives, sort, request.per_length)
    names, counts = job.selection.names, result.histogram
    if shard:
        played = np.flatnonzero(counts.any(axis=1))
        table = build_table(names.gather(played), counts[played], lives, sort)
    else:
        whole = bool(histogram or outputs.paths)
        table = build_table(names, counts, lives, sort, job.by_word(), with_histogram=whole)
    result.summary.seconds = time.perf_counter() - started

    report = SimulationReport(request, job, table, result.summary)
    identity = job.identity() if request.output else {}  # its digests take time
    about = {"kind": "simulate", "lives": lives, "sort": sort} | identity | record
    return outputs.write(Result(report, table, about, partial(_plot, report)))


def _plot(report: SimulationReport, path: Path) -> None:
    request, job, table = report.request, report.job, report.table
    named = request.only is not None
    title = _title(job, secrets_title(request.secrets, named, table.height))
    if named and table.height <= COMPARABLE and not request.per_length:
        rows = table.head(request.top or COMPARABLE)
        plot_words(rows, _running_averages(job, request.refine), title, path)
    else:
        shown = report.ranking
        everyone, title = shown.everyone.collect(), title + in_title(shown.hidden)
        plot_ranking(shown.rows, everyone, request.sort, request.per_length, title, path)


def _title(job: Job, secrets: str) -> str:
    strategy = job.rules.strategy
    how = "exact" if job.exact else f"seed {job.rules.seed}" if strategy.is_random else "no luck"
    loose = ", loose deduction" * job.rules.loose
    return f"{list_title(job.words)}: {secrets}\n{guesser_title(strategy)}{loose}, {how}"


def _running_averages(job: Job, refine: int | None) -> dict[str, Array]:
    first, games = (job.games, refine) if refine else (0, job.games)
    traced = range(first, first + min(games, _TRACED_GAMES))
    named = enumerate(job.selection.names) if games > 1 else ()
    return {name: running_average(scores(job, slot, traced)) for slot, name in named}


def _checked_rules(request: SimulateRequest, words: WordList) -> Rules:
    """The guesser, once it is known that the request's other options suit her."""
    default = "random" if request.exact else "shuffled"
    strategy = find_strategy(default if request.strategy is None else request.strategy, words)
    for option in ("checkpoint", "shard", "scheduler") if strategy.foreign_code else ():
        if getattr(request, option) is not None:
            raise InputError(
                f"--{option} cannot be used with the policy {strategy.name}: nothing shows that "
                "another process would run the same code, and two policies' games must not mix."
            )
    if request.refine is not None:
        if request.exact or not strategy.is_random:
            cause = "--exact" if request.exact else strategy.name
            raise InputError(f"{cause} leaves nothing to luck. Drop --refine.")
        if request.shard is not None:
            raise InputError(
                "--refine needs the whole ranking, which one shard lacks. Drop either."
            )
    if not request.exact:
        return Rules(strategy, request.deduction, request.seed)
    if strategy is not RANDOM:
        raise InputError(
            f"--exact works for --strategy random only. Drop --strategy {strategy.name} or --exact."
        )
    return Rules(EXACT, request.deduction)


def _checked_backend(name: str, job: Job) -> Backend | None:
    """None is `auto`. No fallback could stand in for exact figures, so they get a named one."""
    backend = BACKENDS.get(name, NUMBA if job.exact else None)
    if job.exact and backend is not NUMBA:
        raise InputError(f"--exact runs on the numba back end only. Drop --backend {name}.")
    check_able(backend, job)
    return backend


def _checked_shard(request: SimulateRequest) -> Shard:
    parsed = Shard.parse(request.shard)
    if request.plot is not None:
        raise InputError("--plot needs the whole ranking, which one shard lacks. Drop either.")
    if request.output is None or request.output.suffix.lower() != ".parquet":
        raise InputError("--shard needs --output FILE.parquet, which is what `merge` reads.")
    return parsed
