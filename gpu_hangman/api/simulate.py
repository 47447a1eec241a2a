"""`simulate`: rank words by the mistakes that a guesser makes on them."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs, list_title, secrets_title
from gpu_hangman.checks import FilePath, Numbers
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.plots.difficulty import COMPARABLE, plot_ranking, plot_words
from gpu_hangman.simulation.backends import Backend, check_able, named_backend
from gpu_hangman.simulation.checkpoint import Checkpoint
from gpu_hangman.simulation.choice import choose_secrets
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.ranking import View, ranking
from gpu_hangman.simulation.refine import refined
from gpu_hangman.simulation.replay import running_average, scores
from gpu_hangman.simulation.runner import Execution, Progress, Summary, run
from gpu_hangman.simulation.table import (
    DEFAULT_LIVES,
    HARDEST,
    build_table,
    checked_sort,
)
from gpu_hangman.strategies.lookup import StrategyName, checked_rules
from gpu_hangman.strategies.most_frequent import RANDOM
from gpu_hangman.wording import counted
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths

_TRACED_GAMES = 20_000  # a running average is flat by then


def simulate(
    words: Source = None,
    *,
    games: int = 10,
    strategy: StrategyName | None = None,
    deduction: str = "full",
    lives: Numbers = DEFAULT_LIVES,
    seed: int = 0,
    only: str | Iterable[str] | None = None,
    secrets: Source = None,
    unlisted: str = "skip",
    exclude: Source = None,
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
    exact, games = checks.flag("exact", exact), checks.games(games)
    lives, histogram = checks.several_lives(lives), checks.flag("histogram", histogram)
    sort, on_summary = checked_sort(sort, lives), checks.callback("on_summary", on_summary)
    view = View(
        sort,
        top=None if top is None else checks.whole_number("--top", top, 0),
        per_length=checks.flag("per_length", per_length),
        hide_offensive=not checks.flag("show_offensive", show_offensive) and only is None,
    )
    outputs = Outputs.checked(output, plot)
    part = None if shard is None else _checked_shard(shard, outputs)
    words = load_words(words)
    if strategy is None:
        strategy = "random" if exact else "shuffled"
    rules = checked_rules(strategy, deduction, 0 if exact else seed, words)
    _check_repeatable(rules.strategy, checkpoint=checkpoint, shard=shard, scheduler=scheduler)
    if refine is not None:
        refine = _checked_refine(refine, rules, exact, sharded=part is not None)

    started = time.perf_counter()
    selection, files = choose_secrets(
        words, only, secrets, length, unlisted, exclude, [rules.strategy]
    )
    outputs.spare(words.reading.files, files, rules.strategy.files)
    job = Job.of(words, selection, rules, games, exact)
    record = {"refine": refine, "shard": part and str(part)}
    folder = checks.optional_path("--checkpoint", checkpoint)
    how = Execution(
        backend=_checked_backend(backend, job),
        threads=checks.threads(threads),
        scheduler=None if scheduler is None else checks.text("--scheduler", scheduler),
        shard=part or Shard(),
        progress=checks.callback("progress", progress),
        checkpoint=Checkpoint(folder, job.identity() | record) if folder else None,
    )
    result = run(job, how)
    if refine is not None:
        result = refined(result, refine, how, lives, sort, view.per_length)
    names, counts = job.selection.names, result.histogram
    if part:
        played = np.flatnonzero(counts.any(axis=1))
        table = build_table(names.gather(played), counts[played], lives, sort)
    else:
        whole = bool(histogram or outputs.table or outputs.plot)
        table = build_table(names, counts, lives, sort, job.by_word(), with_histogram=whole)
    result.summary.seconds = time.perf_counter() - started

    if outputs.table:
        about = {"kind": "simulate", "lives": lives, "sort": sort}
        outputs.export(table, about | job.identity() | record)
    if outputs.plot:
        title = _title(job, secrets_title(secrets, only is not None, table.height))
        if only is not None and table.height <= COMPARABLE and not view.per_length:
            rows = table.head(view.top or COMPARABLE)
            plot_words(rows, _running_averages(job, refine), title, outputs.plot)
        else:
            shown = ranking(table, view)
            left_out = f"; {counted(shown.hidden, 'offensive word')} left out" * bool(shown.hidden)
            plot_ranking(
                shown.rows,
                shown.everyone.collect(),
                sort,
                view.per_length,
                title + left_out,
                outputs.plot,
            )
    if on_summary:
        on_summary(result.summary)
    return table if histogram else table.drop("histogram", strict=False)


def _title(job: Job, secrets: str) -> str:
    strategy = job.rules.strategy
    how = "exact" if job.exact else f"seed {job.rules.seed}" if strategy.lucky else "no luck"
    loose = ", loose deduction" * job.rules.loose
    return f"{list_title(job.words)}: {secrets}\n{Path(strategy.name).name} strategy{loose}, {how}"


def _running_averages(job: Job, refine: int | None) -> dict[str, Array]:
    first, games = (job.games, refine) if refine else (0, job.games)
    traced = range(first, first + min(games, _TRACED_GAMES))
    named = enumerate(job.selection.names) if games > 1 else ()
    return {name: running_average(scores(job, slot, traced)) for slot, name in named}


def _check_repeatable(strategy: Strategy, **spread_over: object) -> None:
    for option, given in spread_over.items():
        if strategy.foreign_code and given is not None:
            raise InputError(
                f"--{option} cannot be used with the policy {strategy.name}: nothing shows that "
                "another process would run the same code, and two policies' games must not mix."
            )


def _checked_backend(name: str, job: Job) -> Backend | None:
    backend, strategy = named_backend(name), job.rules.strategy.name
    if job.exact and job.rules.strategy is not RANDOM:
        raise InputError(
            f"--exact works for the random strategy only. Drop --strategy {strategy} or --exact."
        )
    if job.exact and backend not in (None, "numba"):
        raise InputError(f"--exact runs on the numba back end only. Drop --backend {backend}.")
    backend = "numba" if job.exact else backend
    check_able(backend, job)
    return backend


def _checked_shard(shard: str | tuple[int, int], outputs: Outputs) -> Shard:
    parsed = Shard.parse(shard)
    if outputs.plot is not None:
        raise InputError("--plot needs the whole ranking, which one shard lacks. Drop either.")
    if outputs.table is None or outputs.table.suffix.lower() != ".parquet":
        raise InputError("--shard needs --output FILE.parquet, which is what `merge` reads.")
    return parsed


def _checked_refine(refine: int, rules: Rules, exact: bool, sharded: bool) -> int:
    if exact or not rules.strategy.lucky:
        cause = "--exact" if exact else rules.strategy.name
        raise InputError(f"{cause} leaves nothing to luck. Drop --refine.")
    if sharded:
        raise InputError("--refine needs the whole ranking, which one shard lacks. Drop either.")
    return checks.games(refine, "--refine")
