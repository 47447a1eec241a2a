"""`simulate`: rank words by the mistakes that a guesser makes on them."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs
from gpu_hangman.checks import FilePath, Numbers
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import InputError
from gpu_hangman.plots.difficulty import COMPARABLE, plot_ranking, plot_words
from gpu_hangman.simulation.backends import Backend, check_able, named_backend
from gpu_hangman.simulation.checkpoint import Checkpoint
from gpu_hangman.simulation.choice import choose_secrets
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.refine import refined
from gpu_hangman.simulation.replay import running_average, scores
from gpu_hangman.simulation.runner import Execution, Progress, Summary, run
from gpu_hangman.simulation.table import (
    DEFAULT_LIVES,
    HARDEST,
    build_table,
    checked_sort,
    with_intervals,
)
from gpu_hangman.strategies.lookup import checked_rules
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths

_TRACED_GAMES = 20_000  # a running average is flat by then


def simulate(
    words: Source = None,
    *,
    games: int = 10,
    strategy: str | None = None,
    deduction: str = "full",
    lives: Numbers = DEFAULT_LIVES,
    seed: int = 0,
    only: str | Iterable[str] | None = None,
    secrets: Source = None,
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
    progress: Progress | None = None,
    on_summary: Callable[[Summary], None] | None = None,
) -> pl.DataFrame:
    """Play `games` games against each word, and return one row a word, hardest first.

    The keywords are the options of `gpu-hangman simulate`; `only` is its named words. `strategy`
    is "shuffled" unless `exact` makes it "random". `progress(done, total)` is called as the work
    goes on, and `on_summary` once with the games played, the back ends used and the time taken.
    """
    exact, games = checks.flag("exact", exact), checks.games(games)
    lives = checks.several_lives(lives)
    sort, on_summary = checked_sort(sort, lives), checks.callback("on_summary", on_summary)
    outputs = Outputs.checked(output, plot)
    part = None if shard is None else _checked_shard(shard, outputs)
    words = load_words(words)
    if strategy is None:
        strategy = "random" if exact else "shuffled"
    rules = checked_rules(strategy, deduction, 0 if exact else seed, words)
    if refine is not None:
        refine = _checked_refine(refine, rules, exact, sharded=part is not None)

    started = time.perf_counter()
    job = Job.of(words, choose_secrets(words, only, secrets, length), rules, games, exact)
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
        result = refined(result, refine, how)
    names, histogram = job.selection.names, result.histogram
    if part:
        played = np.flatnonzero(histogram.any(axis=1))
        table = build_table(names.gather(played), histogram[played], lives, sort)
    else:
        table = build_table(names, histogram, lives, sort, job.by_word())
    result.summary.seconds = time.perf_counter() - started

    if outputs.table:
        about = {"kind": "simulate", "lives": lives, "sort": sort}
        outputs.export(table, about | job.identity() | record)
    if outputs.plot:
        _draw(table, job, only is not None, refine, outputs.plot)
    if on_summary:
        on_summary(result.summary)
    return table


def _draw(table: pl.DataFrame, job: Job, named: bool, refine: int | None, path: Path) -> None:
    how = "exact" if job.exact else f"seed {job.rules.seed}"
    title = f"{Path(job.words.name).name}: {job.rules.strategy.name} strategy, {how}"
    table = table.sort(HARDEST, "word", descending=[True, False])
    if not named or table.height > COMPARABLE:
        plot_ranking(with_intervals(table.head(20)), table, title, path)
        return
    curves = {}
    first, games = (job.games, refine) if refine else (0, job.games)
    traced = range(first, first + min(games, _TRACED_GAMES))
    for names, secrets in [] if job.exact else job.selection.groups:
        for at, name in enumerate(names):
            curves[name] = running_average(
                scores(job.words, secrets[at : at + 1], job.rules, traced)
            )
    plot_words(table, curves, title, path)


def _checked_backend(name: str, job: Job) -> Backend | None:
    backend, strategy = named_backend(name), job.rules.strategy.name
    if job.exact and strategy != "random":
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
