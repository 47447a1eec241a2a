"""`benchmark`: every back end on the same work, in one run."""

import time
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs, Result, about_list
from gpu_hangman.api.requests import BenchmarkRequest
from gpu_hangman.api.simulate import simulate
from gpu_hangman.benchmarking.machine import first_call_seconds, hardware
from gpu_hangman.benchmarking.plain_player import PlainPlayer
from gpu_hangman.benchmarking.timing import Timing, even_sample, kernel_bound, side_by_side
from gpu_hangman.core.clock import kernel_clock
from gpu_hangman.core.rules import Rules
from gpu_hangman.cores import core_count
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.plots.speed import plot_speed
from gpu_hangman.simulation.backends import BACKENDS, NUMPY, Backend
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.strategies.policy import StrategyName
from gpu_hangman.strategies.registry import BUILT_IN, find_strategy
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
    "short_words": pl.Int64,  # those of up to four letters, or a sample of them
    "short_games_per_second": pl.Float64,
    "kernel_seconds": pl.Float64,  # the part of `seconds` spent in a GPU's kernels
    "kernel_games_per_word": pl.Int64,  # enough of them to time the kernels alone
    "kernel_games_per_second": pl.Float64,
    "spread": pl.Float64,  # how much longer than `seconds` the slowest run took, as a share of it
    "speed_up": pl.Float64,  # over one thread, on the same words
    "overhead_share": pl.Float64,  # of `seconds`: what the call costs however little it plays
    "short_overhead_share": pl.Float64,
}
_PLAIN_GAMES = 2  # a word; the plain player shares nothing, so more would not change its rate
_CHECKED_WORDS = 20
_SHORT = 4  # letters. Such words tie most often, so their games differ most
_SIDE_SHARE = 0.25  # of the budget, for the short words and for the kernels alone
_SHORT_SECONDS = 2.0  # with less, a sample is so small that picking it out is what gets timed
_KERNEL_SECONDS = 1.0


class _Entrant(NamedTuple):
    backend: Backend | None  # None is plain Python
    threads: int

    @property
    def name(self) -> str:
        return self.backend.name if self.backend else "python"


class _Work:
    """One list and one strategy, for any entrant to play."""

    def __init__(self, words: WordList, strategy: StrategyName, rules: Rules) -> None:
        self.words, self.given, self.strategy = words, strategy, rules.strategy
        self.deduction = rules.deduction
        lengths = set(self.strategy.lengths or words.lengths)
        self.everyone = [word for word in words if len(word) in lengths]
        self.short = [word for word in self.everyone if len(word) <= _SHORT]
        name, own = self.strategy.name, self.strategy.foreign_code or bool(self.strategy.files)
        self.built_in = not own and name in BUILT_IN
        self.plain: PlainPlayer | None = None
        if not own and (name in PlainPlayer.STRATEGIES or name.startswith("order:")):
            column = words.weights
            weights = None if column is None else dict(zip(words, column.tolist(), strict=True))
            self.plain = PlainPlayer(words, name, rules.deduction, rules.seed, weights)

    def why_not_measured(self, backend: Backend | None) -> str | None:
        if backend is None:
            return None if self.plain else f"it cannot play the strategy {self.strategy.name}"
        what = backend.why_unable(self.strategy)
        return f"it cannot play {what}" if what else backend.why_unavailable()

    def play(self, entrant: _Entrant, sample: list[str], games: int) -> tuple[Timing, pl.DataFrame]:
        """How long it took, and each word's histogram."""
        secrets = self._secrets(sample)
        started, kernels_before = time.perf_counter(), kernel_clock.seconds
        if entrant.backend is None and self.plain:
            histograms = [self.plain.histogram(word, range(games)) for word in sample]
            table = pl.DataFrame({"word": sample, "histogram": histograms})
        else:
            table = simulate(
                self.words,
                games=games,
                strategy=self.given,
                deduction=self.deduction,
                backend=entrant.name,
                threads=entrant.threads,
                **secrets,
            )
        seconds, in_kernels = time.perf_counter() - started, kernel_clock.seconds - kernels_before
        return Timing(len(sample), games, seconds, in_kernels), table.select("word", "histogram")

    def time(self, entrant: _Entrant, sample: list[str], games: int) -> Timing:
        return self.play(entrant, sample, games)[0]

    def _secrets(self, sample: list[str]) -> dict[str, Any]:
        """The options with which a user would ask `simulate` for these words."""
        if len(sample) == len(self.words):
            return {}
        if sample in (self.everyone, self.short):
            return {"length": {len(word) for word in sample}}
        return {"secrets": load_words(sample, quiet=True)}


def benchmark(
    words: Source = None,
    *,
    games: int | str | Iterable[int] = (10, 1000),
    strategy: StrategyName = "shuffled",
    deduction: str = "full",
    seconds: float = 10.0,
    backends: str | Iterable[str] | None = None,
    output: str | Path | None = None,
    plot: str | Path | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """Time warm `simulate` calls: one row for each back end and number of games a word.

    A rate is the best of three calls. A back end that would need more than about `seconds` for them
    plays a sample of the list, which is the same for any number of threads.
    A row also has the rate on the words of up to four letters, and a GPU's row that of its kernels
    alone. `backends` names some of python, numpy, numba and cuda, to time only those.
    """
    return run_benchmark(words, BenchmarkRequest.among(locals()), progress)


def run_benchmark(
    source: Source, request: BenchmarkRequest, progress: Progress | None
) -> pl.DataFrame:
    outputs, entrants = Outputs.checked(request), _entrants(request.backends)
    words = load_words(source)
    rules = Rules(find_strategy(request.strategy, words), request.deduction)
    outputs.refuse_overwriting(words.reading.files, rules.strategy.files)
    workloads = request.games if rules.strategy.is_random else [1]
    work, weighted = _Work(words, request.strategy, rules), words.weights_digest is not None

    absent = {entrant: work.why_not_measured(entrant.backend) for entrant in entrants}
    if not (able := [entrant for entrant in entrants if not absent[entrant]]):
        reasons = {f"{entrant.name}, because {reason}" for entrant, reason in absent.items()}
        raise HangmanError(f"Nothing can be measured: not {'; not '.join(sorted(reasons))}.")
    _check_agreement(work, able, min(*workloads, _PLAIN_GAMES))

    rows: list[dict[str, Any]] = []
    measure, first_call = cache(partial(_measure, work, request.seconds)), cache(first_call_seconds)
    shared = {"strategy": rules.strategy.name} | hardware()
    for games_per_word in workloads:
        for entrant in entrants:
            row: dict[str, Any] = {
                "backend": entrant.name,
                "threads": None if entrant.backend and entrant.backend.device else entrant.threads,
                "games_per_word": games_per_word,
                "not_measured": absent[entrant],
            }
            if entrant in able:
                played = games_per_word if entrant.backend else min(games_per_word, _PLAIN_GAMES)
                alike = tuple(other for other in able if other.backend == entrant.backend)
                row |= measure(alike, played)[alike.index(entrant)]
                if entrant.backend and work.built_in:  # the others need not work on a trial list
                    compiling, starting = first_call(entrant.name, rules.strategy.name, weighted)
                    row |= {"compile_seconds": compiling, "startup_seconds": starting}
            rows.append(row | shared)
            if progress:
                progress(len(rows), len(workloads) * len(entrants))

    table = pl.DataFrame(rows, schema=SCHEMA)
    about = {"kind": "benchmark", "deduction": rules.deduction} | about_list(words)
    return outputs.write(Result(table, table, about, partial(plot_speed, table)))


def _entrants(backends: str | Iterable[str] | None) -> list[_Entrant]:
    entrants = [_Entrant(None, 1)]
    for backend in BACKENDS.values():
        threads = [core_count()] if backend.device else [1]
        threads += [core_count()] if backend.uses_cores and core_count() > 1 else []
        entrants += [_Entrant(backend, count) for count in threads]
    if backends is None:
        return entrants
    typed = ",".join(checks.texts("--backends", backends)).replace(",", " ").split()
    if not (named := [checks.one_of("--backends", name, ("python", *BACKENDS)) for name in typed]):
        raise InputError("--backends must name at least one, as in numba,cuda.")
    return [entrant for entrant in entrants if entrant.name in named]


def _check_agreement(work: _Work, entrants: list[_Entrant], games: int) -> None:
    """With plain Python, or with NumPy where that cannot play. This also warms each one up."""
    sample = even_sample(work.everyone, _CHECKED_WORDS)

    def histograms(entrant: _Entrant) -> dict[str, list[int]]:
        rows = work.play(entrant, sample, games)[1].rows()
        return {word: list(np.trim_zeros(counts, "b")) for word, counts in rows}

    judge = _Entrant(None if work.plain else NUMPY, 1)
    expected = histograms(judge)
    for entrant in entrants:
        found = expected if entrant == judge else histograms(entrant)
        if differing := [word for word in sample if found[word] != expected[word]]:
            raise HangmanError(
                f"{entrant.name} and {judge.name if judge.backend else 'plain Python'} disagree on "
                f"{differing[0]!r}, so nothing was timed. Run `gpu-hangman verify`."
            )


def _measure(
    work: _Work, budget: float, entrants: tuple[_Entrant, ...], games: int
) -> list[dict[str, float]]:
    """The figures of one back end, for each number of threads. The first has one."""
    timers, backend = [partial(work.time, entrant) for entrant in entrants], entrants[0].backend
    timed = partial(side_by_side, timers, has_overhead=backend is not None)
    wholes = timed(work.everyone, games, budget)
    rows: list[dict[str, float]] = [
        {
            "words": whole.best.words,
            "games": whole.best.games,
            "seconds": whole.best.seconds,
            "games_per_second": whole.rate,
            "spread": whole.spread,
            "overhead_share": whole.overhead_share,
        }
        for whole in wholes
    ]
    for row, whole in zip(rows[1:], wholes[1:], strict=True):
        row["speed_up"] = whole.rate / wholes[0].rate
    if work.short:
        share = max(budget * _SIDE_SHARE, min(budget, _SHORT_SECONDS))
        shorts = wholes if work.short == work.everyone else timed(work.short, games, share)
        for row, short in zip(rows, shorts, strict=True):
            row["short_words"], row["short_games_per_second"] = short.best.words, short.rate
            row["short_overhead_share"] = short.overhead_share
    if backend and backend.device:
        rows[0]["kernel_seconds"] = wholes[0].best.kernel_seconds
        if work.strategy.is_random:  # otherwise there is one game a word, which is over too soon
            enough = min(_KERNEL_SECONDS, budget * _SIDE_SHARE)
            long = kernel_bound(timers[0], work.everyone, wholes[0].best, enough)
            rows[0]["kernel_games_per_word"] = long.games_per_word
            rows[0]["kernel_games_per_second"] = long.games / long.kernel_seconds
    return rows
