"""`verify` and `benchmark`: do the back ends agree on this machine, and how fast is each?"""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import GAMES
from gpu_hangman.api.outputs import Finding, Outputs, about_list
from gpu_hangman.api.simulate import simulate
from gpu_hangman.checks import Option, between, checked, core_count
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Deduction, Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop, kernel_clock
from gpu_hangman.cuda.device import gpu_name, why_no_gpu
from gpu_hangman.errors import BackendError, HangmanError, InputError
from gpu_hangman.plots.comparison import plot_speed
from gpu_hangman.simulation.backends import BACKENDS, NUMPY, Backend
from gpu_hangman.strategies.plain_player import PlainPlayer
from gpu_hangman.strategies.registry import BUILT_IN, every_built_in, find_strategy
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
    "kernel_games_per_word": pl.Int64,  # as `games_per_word`
    "kernel_games_per_second": pl.Float64,
    "spread": pl.Float64,  # how much longer than `seconds` the slowest run took, as a share of it
    "speed_up": pl.Float64,  # over one thread, on the same words
    "overhead_share": pl.Float64,  # of `seconds`: what the call costs however little it plays
    "short_overhead_share": pl.Float64,
}
_PLAIN = "python"
_PLAIN_GAMES = 2  # a word; the plain player shares nothing, so more would not change its rate
_CHECKED_WORDS = 20
_SHORT = 4  # letters. Such words tie most often, so their games differ most
_REPEATS = 3
_OVERHEADS = 4  # a sample takes at least so many times the overhead, whatever the budget
_FIRST_CALL = """
import sys, time
started = time.perf_counter()
import gpu_hangman as gh
backend, strategy, weighted = sys.argv[1:]
counts = {"ab": 1, "ac": 2, "bc": 3}
words = gh.load_words(list(counts), weights=counts if weighted == "True" else None)
gh.simulate(words, backend=backend, strategy=strategy)
print(time.perf_counter() - started)
"""


@dataclass
class Verdict:
    backend: str
    games: int = 0  # played and found to agree
    failure: str | None = None  # the first difference, or an error
    not_checked: str | None = None  # why the back end cannot run here


@checked
def verify(
    words: Source = None,
    *,
    games: options.Games = 40,
    sample: Annotated[int, Option("Words of each length.", between(1, 10**9))] = 20,
    seed: options.Seed = 0,
    progress: options.OnProgress = None,
) -> list[Verdict]:
    """Play `sample` words of each length under every compiled strategy, and compare."""
    every_rules = [Rules(s, d, seed) for s, d in product(every_built_in(), get_args(Deduction))]
    words = load_words(words)
    verdicts = [
        Verdict(b.name, not_checked=b.why_unavailable())
        for b in BACKENDS.values()
        if b is not NUMPY
    ]
    picker = np.random.default_rng(seed)
    for done, length in enumerate(words.lengths):
        board = words.board(length)
        secrets = Secrets.on(board, np.sort(picker.permutation(board.size)[:sample]))
        for rules in every_rules:
            _compare(words, secrets, rules, games if rules.strategy.is_random else 1, verdicts)
        if progress:
            progress(done + 1, len(words.lengths))
    for verdict in verdicts:
        if (device := BACKENDS[verdict.backend].device) and not verdict.not_checked:
            device.release_memory()
    return verdicts


def _compare(
    words: WordList, secrets: Secrets, rules: Rules, games: int, verdicts: list[Verdict]
) -> None:
    def play(backend: Backend) -> Array:
        factory = backend.scorer_for(rules.strategy)
        return factory(words.vocabulary, secrets.length, rules, Stop()).score(secrets, 0, games)

    expected = None
    for verdict in verdicts:
        backend = BACKENDS[verdict.backend]
        if verdict.not_checked or verdict.failure or backend.why_unable(rules.strategy):
            continue
        expected = play(NUMPY) if expected is None else expected
        try:
            verdict.failure = _difference(words, secrets, rules, expected, play(backend))
        except BackendError as error:
            verdict.failure = str(error)
        verdict.games += 0 if verdict.failure else len(secrets) * games


def _difference(
    words: WordList, secrets: Secrets, rules: Rules, expected: Array, found: Array
) -> str | None:
    differing = np.flatnonzero((found != expected).any(axis=1))
    if not len(differing):
        return None
    slot = differing[0]
    theirs, ours = (
        {int(mistakes): int(row[mistakes]) for mistakes in np.flatnonzero(row)}
        for row in (found[slot], expected[slot])
    )
    word = words.of_length(secrets.length)[int(secrets.rows[slot])]
    return (
        f"{word!r} ({rules.strategy.name}, {rules.deduction}, seed {rules.seed}) "
        f"has games by mistakes {theirs}, where numpy has {ours}"
    )


class _Timing(NamedTuple):
    seconds: float
    kernel_seconds: float  # the part of them spent waiting for a GPU's games
    histograms: pl.DataFrame


Timer = Callable[[list[str], int, int], _Timing]  # given the secrets, the games and the threads


def _backend_names(name: str, given: Any) -> list[str]:
    typed = ",".join(checks.texts(name, given)).replace(",", " ").split()
    if not typed:
        raise InputError(f"{name} must name at least one, as in numba,cuda.")
    return [checks.one_of(name, one, (_PLAIN, *BACKENDS)) for one in typed]


@checked
def benchmark(
    words: Source = None,
    *,
    games: Annotated[
        Any, Option("Games a word; a set of rows for each.", checks.several(GAMES), "N,...")
    ] = (10, 1000),
    strategy: options.Guesser = "shuffled",
    deduction: options.Deducing = "full",
    seconds: Annotated[
        float, Option("A back end that needs longer for three runs plays a sample.", checks.amount)
    ] = 10.0,
    backends: Annotated[
        str | Iterable[str] | None, Option("Time only these.", _backend_names, "numba,cuda", "all")
    ] = None,
    output: options.Output = None,
    plot: options.Plot = None,
    progress: options.OnProgress = None,
) -> pl.DataFrame:
    """Time warm `simulate` calls: one row for each back end and number of games a word.

    A rate is the best of three calls, on a sample of the list if they would take over `seconds`.
    `backends` names some of python, numpy, numba and cuda, to time only those.
    """
    outputs, words = Outputs.checked(output=output, plot=plot), load_words(words)
    guesser = find_strategy(strategy, words)
    outputs.refuse_overwriting(words.reading.files, guesser.files)
    rules, everyone = (
        Rules(guesser, deduction),
        [w for w in words if len(w) in (guesser.lengths or [len(w)])],
    )
    absent = {name: _why_not_measured(name, rules) for name in (_PLAIN, *BACKENDS)}
    timers = {n: _timer(n, words, strategy, rules) for n, reason in absent.items() if not reason}
    names = [name for name in absent if backends is None or name in backends]
    if all(absent[name] for name in names):
        reasons = "; not ".join(f"{name}, because {absent[name]}" for name in names)
        raise HangmanError(f"Nothing can be measured: not {reasons}.")
    workloads = games if guesser.is_random else [1]
    _check_agreement(timers, names, _even_sample(everyone, _CHECKED_WORDS), min(workloads))

    rows = []
    is_built_in = isinstance(strategy, str) and strategy in BUILT_IN  # others may need the list
    shared, first_call = {"strategy": guesser.name} | hardware(), cache(first_call_seconds)
    for done, (each, name) in enumerate(product(workloads, names)):
        row: dict[str, Any] = {"backend": name, "games_per_word": each, **shared}
        if name in timers and name != _PLAIN and is_built_in:
            costs = first_call(name, guesser.name, words.weights is not None)
            row["compile_seconds"], row["startup_seconds"] = costs
        played = min(each, _PLAIN_GAMES) if name == _PLAIN else each
        figures = _figures(name, timers[name], everyone, played, seconds) if name in timers else []
        rows += [row | own for own in figures or [{"not_measured": absent[name]}]]
        if progress:
            progress(done + 1, len(workloads) * len(names))

    table = pl.DataFrame(rows, schema=SCHEMA)
    about = {"kind": "benchmark", "deduction": deduction} | about_list(words)
    return outputs.write(Finding(table, table, about, partial(plot_speed, table)))


def _why_not_measured(name: str, rules: Rules) -> str | None:
    guesser = rules.strategy
    if name == _PLAIN:
        known = guesser.name in PlainPlayer.STRATEGIES or guesser.name.startswith("order:")
        is_own = guesser.foreign_code or guesser.files
        return None if known and not is_own else f"it cannot play the strategy {guesser.name}"
    what = BACKENDS[name].why_unable(guesser)
    return f"it cannot play {what}" if what else BACKENDS[name].why_unavailable()


def _timer(name: str, words: WordList, strategy: Any, rules: Rules) -> Timer:
    @cache
    def plain_player() -> PlainPlayer:
        weights = words.weights is not None and dict(
            zip(words, words.weights.tolist(), strict=True)
        )
        return PlainPlayer(words, strategy, rules.deduction, rules.seed, weights or None)

    def timed(sample: list[str], games: int, threads: int) -> _Timing:
        secrets = None if len(sample) == len(words) else load_words(sample, quiet=True)
        plain = plain_player() if name == _PLAIN else None
        started, kernels_before = time.perf_counter(), kernel_clock.seconds
        if plain:
            histograms = [plain.histogram(word, range(games)) for word in sample]
            table = pl.DataFrame({"word": sample, "histogram": histograms})
        else:
            how: dict[str, Any] = {"strategy": strategy, "deduction": rules.deduction}
            table = simulate(
                words, secrets=secrets, games=games, backend=name, threads=threads, **how
            )
        seconds, in_kernels = time.perf_counter() - started, kernel_clock.seconds - kernels_before
        return _Timing(seconds, in_kernels, table.select("word", "histogram"))

    return timed


def _check_agreement(
    timers: dict[str, Timer], names: list[str], sample: list[str], games: int
) -> None:
    """With plain Python, or with NumPy where that cannot play. This also warms each one up."""

    def histograms(name: str) -> dict[str, list[int]]:
        rows = timers[name](sample, min(games, _PLAIN_GAMES), 1).histograms.rows()
        return {word: list(np.trim_zeros(counts, "b")) for word, counts in rows}

    expected = histograms(judge := next(iter(timers)))
    for name in (name for name in names if name in timers and name != judge):
        found = histograms(name)
        if differing := [word for word in sample if found[word] != expected[word]]:
            raise HangmanError(
                f"{name} and {judge} disagree on {differing[0]!r}, so nothing was timed. "
                "Run `gpu-hangman verify`."
            )


def _figures(
    name: str, timer: Timer, words: list[str], games: int, budget: float
) -> list[dict[str, Any]]:
    """A row for one thread, and one for all if that helps. A device has a single row."""
    backend, cores = BACKENDS.get(name), core_count()
    on_device, uses_cores = backend and backend.device, backend and backend.uses_cores
    counts = [cores] if on_device else sorted({1, cores if uses_cores else 1})
    rows: list[dict[str, Any]] = [{"threads": None if on_device else count} for count in counts]
    short = [word for word in words if len(word) <= _SHORT]
    for kind, secrets, seconds in ("", words, budget), ("short_", short, budget / 4):
        if not secrets:
            continue
        # What a call costs however little it plays: one game for each length of word.
        one_of_each = list({len(word): word for word in secrets}.values())
        overhead = min(timer(one_of_each, 1, counts[0]).seconds for _ in range(2)) if backend else 0
        enough = max(seconds / _REPEATS / 2, _OVERHEADS * overhead)
        sample = _even_sample(secrets, 4)
        while (
            len(sample) < len(secrets)
            and (taken := timer(sample, games, counts[0]).seconds) < enough
        ):
            sample = _even_sample(secrets, int(len(sample) * min(2 * enough / taken, 32)))
        # They take turns, so that a busy spell does not fall on one of them.
        rounds = [[timer(sample, games, count) for count in counts] for _ in range(_REPEATS)]
        for row, runs in zip(rows, zip(*rounds, strict=True), strict=True):
            best, total = min(runs, key=lambda run: run.seconds), len(sample) * games
            row[f"{kind}words"], row[f"{kind}games_per_second"] = len(sample), total / best.seconds
            row[f"{kind}overhead_share"] = min(overhead / best.seconds, 1)
            if secrets is words:
                row |= {"games": total, "seconds": best.seconds}
                row["spread"] = max(run.seconds for run in runs) / best.seconds - 1
            if secrets is words and on_device:
                row |= {"kernel_seconds": best.kernel_seconds, "kernel_games_per_word": games}
                row["kernel_games_per_second"] = total / best.kernel_seconds
    for row in rows[1:]:
        row["speed_up"] = row["games_per_second"] / rows[0]["games_per_second"]
    return rows


def _even_sample(words: list[str], size: int) -> list[str]:
    size = min(size, len(words))
    return [words[i * len(words) // size] for i in range(size)]


def hardware() -> dict[str, str | int | None]:
    return {"cpu": _cpu_name(), "cores": core_count(), "gpu": None if why_no_gpu() else gpu_name()}


def _cpu_name() -> str:
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    model = re.search(r"^model name\s*: (.+)", info, re.MULTILINE)
    vectors = "AVX-512 popcount" if "avx512_vpopcntdq" in info else "AVX2" if "avx2" in info else ""
    name = model[1] if model else platform.processor() or platform.machine()
    return f"{name} ({vectors})" if vectors else name


def empty_caches(folder: str) -> dict[str, str]:
    """An environment in which Numba and CuPy have compiled nothing yet."""
    names = ("NUMBA_CACHE_DIR", "CUPY_CACHE_DIR", "CUDA_CACHE_PATH")
    return os.environ | {name: str(Path(folder, name)) for name in names}


def first_call_seconds(backend: str, strategy: str, weighted: bool = False) -> tuple[float, float]:
    """Compilation and start-up, from two new processes: one fills a cache and one reads it."""

    def first_call(environment: dict[str, str]) -> float:
        command = [sys.executable, "-c", _FIRST_CALL, backend, strategy, str(weighted)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode:
            raise HangmanError(f"{backend} failed in a new process:\n{done.stderr[-500:]}")
        return float(done.stdout)

    with tempfile.TemporaryDirectory() as folder:
        cold, warm = first_call(empty_caches(folder)), first_call(empty_caches(folder))
        compiled = backend != "numpy" or any(Path(folder).rglob("*.nbc"))  # `ngram` does
    return max(0.0, cold - warm) if compiled else 0.0, warm
