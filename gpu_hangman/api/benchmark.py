"""`benchmark`: every back end on the same work, in one run."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs
from gpu_hangman.api.simulate import simulate
from gpu_hangman.benchmarking.machine import first_call_seconds, hardware
from gpu_hangman.benchmarking.plain_player import PlainPlayer
from gpu_hangman.cores import core_count
from gpu_hangman.errors import HangmanError
from gpu_hangman.plots.speed import plot_speed
from gpu_hangman.simulation.backends import Backend, why_unavailable
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.strategies.lookup import checked_rules
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

SCHEMA = {
    "backend": pl.String,
    "threads": pl.Int64,
    "strategy": pl.String,
    "games_per_word": pl.Int64,
    "words": pl.Int64,  # fewer than the list has means a sample
    "games": pl.Int64,
    "seconds": pl.Float64,
    "games_per_second": pl.Float64,
    "compile_seconds": pl.Float64,
    "startup_seconds": pl.Float64,
    "not_measured": pl.String,  # the reason
    "cpu": pl.String,
    "cores": pl.Int64,
    "gpu": pl.String,
}
_PLAIN_GAMES = 2  # a word; the plain player shares nothing, so more would not change its rate
_CHECKED_WORDS = 20
_REPEATS = 3


@dataclass(frozen=True)
class _Work:
    words: WordList
    everyone: list[str]
    plain: PlainPlayer

    def sample(self, size: int) -> list[str]:
        """Evenly spread over the sorted list."""
        size = min(size, len(self.everyone))
        return [self.everyone[i * len(self.everyone) // size] for i in range(size)]

    def play(
        self, backend: Backend | None, threads: int, sample: list[str], games: int
    ) -> tuple[float, pl.DataFrame]:
        """The seconds taken, and each word's histogram. No back end means plain Python."""
        secrets = None if len(sample) == len(self.everyone) else load_words(sample)
        started = time.perf_counter()
        if backend is None:
            histograms = [self.plain.histogram(word, range(games)) for word in sample]
            table = pl.DataFrame({"word": sample, "histogram": histograms})
        else:
            table = simulate(
                self.words,
                games=games,
                strategy=self.plain.strategy,
                deduction=self.plain.deduction,
                secrets=secrets,
                backend=backend,
                threads=threads,
            )
        return time.perf_counter() - started, table.select("word", "histogram")


def benchmark(
    words: Source = None,
    *,
    games: int | str | Iterable[int] = (10, 1000),
    strategy: str = "shuffled",
    deduction: str = "full",
    seconds: float = 10.0,
    output: str | Path | None = None,
    plot: str | Path | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """Time warm `simulate` calls: one row for each back end and number of games a word.

    A back end that would need more than about `seconds` for the whole list plays a sample of it.
    """
    workloads = checks.whole_numbers("--games", games, 1, checks.MAX_GAMES)
    seconds, outputs = checks.amount("--seconds", seconds), Outputs.checked(output, plot)
    words = load_words(words)
    rules = checked_rules(strategy, deduction, 0, words)
    outputs.spare(words.reading.files, rules.strategy.files)
    workloads = workloads if rules.strategy.lucky else [1]
    everyone = list(words)
    work = _Work(words, everyone, PlainPlayer(everyone, strategy, deduction, rules.seed))

    entrants: list[tuple[Backend | None, int]] = [(None, 1), ("numpy", 1), ("numba", 1)]
    entrants += [("numba", core_count())] if core_count() > 1 else []
    entrants += [("cuda", core_count())]
    absent = {backend: backend and why_unavailable(backend) for backend, _ in entrants}
    _check_agreement(work, [e for e in entrants if not absent[e[0]]], min(*workloads, _PLAIN_GAMES))

    rows: list[dict[str, Any]] = []
    first_call, machine = cache(first_call_seconds), hardware()
    for games_per_word in workloads:
        for backend, threads in entrants:
            row = {
                "backend": backend or "python",
                "threads": None if backend == "cuda" else threads,
            }
            rows.append(row | {"strategy": strategy, "games_per_word": games_per_word} | machine)
            if absent[backend]:
                rows[-1]["not_measured"] = absent[backend]
            else:
                rows[-1] |= _steady_state(work, backend, threads, games_per_word, seconds)
                if backend:
                    compiling, starting = first_call(backend, strategy)
                    rows[-1] |= {"compile_seconds": compiling, "startup_seconds": starting}
            if progress:
                progress(len(rows), len(workloads) * len(entrants))

    table = pl.DataFrame(rows, schema=SCHEMA)
    outputs.export(
        table, {"kind": "benchmark", "deduction": deduction, "words_sha256": words.digest}
    )
    if outputs.plot:
        plot_speed(table, outputs.plot)
    return table


def _check_agreement(work: _Work, entrants: list[tuple[Backend | None, int]], games: int) -> None:
    """This also warms each back end up."""
    sample = work.sample(_CHECKED_WORDS)
    expected, *others = (dict(work.play(*entrant, sample, games)[1].rows()) for entrant in entrants)
    for (backend, _), found in zip(entrants[1:], others, strict=True):
        if differing := [word for word in sample if found[word] != expected[word]]:
            raise HangmanError(
                f"{backend} and plain Python disagree on {differing[0]!r}, so nothing was timed. "
                "Run `gpu-hangman verify`."
            )


def _steady_state(
    work: _Work, backend: Backend | None, threads: int, games: int, budget: float
) -> dict[str, float]:
    """Grow the sample until it is the whole list or fills the budget, and keep its best time."""
    games = games if backend else min(games, _PLAIN_GAMES)
    sample = work.sample(4)
    while True:
        taken = work.play(backend, threads, sample, games)[0]
        if len(sample) == len(work.everyone) or 2 * taken > budget:
            break
        sample = work.sample(int(len(sample) * min(budget / taken, 32)))
    for _ in range(min(_REPEATS, int(budget / taken)) - 1):
        taken = min(taken, work.play(backend, threads, sample, games)[0])
    total = len(sample) * games
    return {
        "words": len(sample),
        "games": total,
        "seconds": taken,
        "games_per_second": total / taken,
    }
