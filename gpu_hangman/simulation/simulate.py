"""`simulate`: check the request, run it, and rank the words."""

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from gpu_hangman.core.board import MAX_ALPHABET, Array
from gpu_hangman.cores import core_count
from gpu_hangman.errors import InputError
from gpu_hangman.export import check_output, write_table
from gpu_hangman.plots.canvas import check_plot
from gpu_hangman.plots.difficulty import plot_simulation
from gpu_hangman.simulation.backends import BACKENDS, Backend
from gpu_hangman.simulation.checkpoint import Checkpoint
from gpu_hangman.simulation.cluster import cluster_pool
from gpu_hangman.simulation.job import (
    MAX_GAMES,
    Job,
    checked_rules,
    choose_secrets,
    one_of,
    whole_number,
    whole_numbers,
)
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.pools import thread_pool
from gpu_hangman.simulation.runner import Progress, Summary, run
from gpu_hangman.simulation.table import (
    DEFAULT_LIVES,
    HARDEST,
    build_table,
    checked_sort,
)
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths

REFINED_WORDS = 1000
MAX_THREADS = 1024


def simulate(
    words: Source = None,
    *,
    games: int = 10,
    strategy: str | None = None,
    deduction: str = "full",
    lives: int | str | Iterable[int] = DEFAULT_LIVES,
    seed: int = 0,
    only: str | Iterable[str] | None = None,
    secrets: Source = None,
    length: Lengths = None,
    backend: str = "auto",
    threads: int | None = None,
    sort: str = HARDEST,
    exact: bool = False,
    refine: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    shard: str | tuple[int, int] | None = None,
    scheduler: str | None = None,
    output: str | Path | None = None,
    plot: str | Path | None = None,
    progress: Progress | None = None,
    on_summary: Callable[[Summary], None] | None = None,
) -> pl.DataFrame:
    """Play `games` games against each word, and return one row a word, hardest first.

    The keywords are the options of `gpu-hangman simulate`; `only` is its named words. `strategy`
    is "shuffled" unless `exact` makes it "random". `progress(done, total)` is called as the work
    goes on, and `on_summary` once with the games played, the back ends used and the time taken.
    """
    if strategy is None:
        strategy = "random" if exact else "shuffled"
    rules = checked_rules(strategy, deduction, 0 if exact else seed)
    games = whole_number("--games", games, 1, MAX_GAMES)
    lives = whole_numbers("--lives", lives, 1, MAX_ALPHABET)
    sort = checked_sort(sort, lives)
    named_backend = _checked_backend(backend, strategy, exact)
    threads = (
        core_count() if threads is None else whole_number("--threads", threads, 1, MAX_THREADS)
    )
    part = Shard() if shard is None else _checked_shard(shard, output, plot)
    no_luck = exact or strategy == "alphabetical"
    if refine is not None:
        refine = _checked_refine(refine, no_luck, sharded=shard is not None)
    check_output(output)
    check_plot(plot)

    words = load_words(words)
    started = time.perf_counter()
    rows = choose_secrets(words, only, secrets, length)
    job = Job(words, rows, rules, games=1 if no_luck else games, exact=exact)
    record = {"refine": refine, "shard": None if shard is None else f"{part.number}/{part.count}"}
    saved = None if checkpoint is None else Checkpoint(Path(checkpoint), job.identity() | record)
    summary = Summary()

    def play(job: Job) -> Array:
        with (
            thread_pool(job, named_backend, threads)
            if scheduler is None
            else cluster_pool(job, named_backend, scheduler)
        ) as pool:
            return run(job, part, pool, saved, progress, summary)

    names, histogram = job.secret_words(), play(job)
    last_job = job
    if refine is not None:
        slots, last_job = _leaders(job, names, histogram, refine)
        histogram[slots] = play(last_job)
    if shard is not None:
        played = np.flatnonzero(histogram.any(axis=1))
        names, histogram = names.gather(played), histogram[played]
    table = build_table(names, histogram, lives, sort)

    summary.seconds = time.perf_counter() - started
    if output is not None:
        about = {"kind": "simulate", "lives": lives, "sort": sort}
        write_table(table, output, about | job.identity() | record)
    if plot is not None:
        plot_simulation(table, last_job, only is not None, plot)
    if on_summary:
        on_summary(summary)
    return table


def _leaders(job: Job, names: pl.Series, histogram: Array, games: int) -> tuple[Array, Job]:
    """The slots of the hardest words, and a job that plays them with game numbers not yet used.

    The new games replace the old: the luck that put a word in the lead must not count again.
    """
    totals = pl.DataFrame({"word": names, "total": histogram @ np.arange(histogram.shape[1])})
    ranked = totals.with_row_index().sort("total", "word", descending=[True, False])
    slots = np.sort(ranked["index"].head(REFINED_WORDS).to_numpy())
    rows = {
        n: job.secrets[slots[(s.start <= slots) & (slots < s.stop)]] for n, s in job.slots.items()
    }
    rows = {length: found for length, found in rows.items() if len(found)}
    return slots, replace(job, rows=rows, games=games, first_game=job.games)


def _checked_backend(backend: str, strategy: str, exact: bool) -> Backend | None:
    """None stands for `auto`."""
    named: dict[str, Backend | None] = {"auto": None, **{name: name for name in BACKENDS}}
    one_of("--backend", backend, list(named))
    if exact and strategy != "random":
        raise InputError(
            f"--exact works for the random strategy only. Drop --strategy {strategy} or --exact."
        )
    if exact and backend not in ("auto", "numba"):
        raise InputError(f"--exact runs on the numba back end only. Drop --backend {backend}.")
    return "numba" if exact else named[backend]


def _checked_shard(
    shard: str | tuple[int, int], output: str | Path | None, plot: str | Path | None
) -> Shard:
    parsed = Shard.parse(shard)
    if plot is not None:
        raise InputError("--plot needs the whole ranking, which one shard lacks. Drop either.")
    if output is None or Path(output).suffix.lower() != ".parquet":
        raise InputError("--shard needs --output FILE.parquet, which is what `merge` reads.")
    return parsed


def _checked_refine(refine: int, no_luck: bool, sharded: bool) -> int:
    if no_luck:
        raise InputError("--exact and `alphabetical` leave nothing to luck. Drop --refine.")
    if sharded:
        raise InputError("--refine needs the whole ranking, which one shard lacks. Drop either.")
    return whole_number("--refine", refine, 1, MAX_GAMES)
