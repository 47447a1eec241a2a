"""What the benchmark scripts share."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

import gpu_hangman as gh

SCALE = 10
ONE_THREAD = {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

# A child's peak memory starts from its parent's, so a small go-between starts the command.
_REPORT_PEAK = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
seconds = time.perf_counter() - started
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak * (1 if sys.platform == "darwin" else 1024))
"""


class Process(NamedTuple):
    seconds: float
    peak_mb: float
    stdout: str
    stderr: str


def run_process(*command: object, environment: Mapping[str, str] | None = None) -> Process:
    wrapped = [sys.executable, "-c", _REPORT_PEAK, *map(str, command)]
    done = subprocess.run(
        wrapped, env={**os.environ, **(environment or {})}, capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    stdout, _, last = done.stdout.rstrip().rpartition("\n")
    seconds, peak = map(float, last.split())
    return Process(seconds, peak / 1e6, stdout, done.stderr)


def run_ours(*arguments: object, environment: Mapping[str, str] | None = None) -> Process:
    return run_process(sys.executable, "-m", "gpu_hangman", *arguments, environment=environment)


def parser_for(description: str | None, *, baseline: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--words", type=word_list, default="scowl", metavar="NAME|FILE")
    parser.add_argument("--repeats", type=positive, default=3, help="the best run is reported")
    if baseline:
        parser.add_argument("--baseline", type=_program, metavar="PROGRAM", help="an outside one")
    return parser


def word_list(name: str) -> gh.WordList:
    try:
        return gh.load_words(name, quiet=True)
    except gh.HangmanError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _program(text: str) -> Path:
    if not (Path(text).is_file() and os.access(text, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{text} is not a program that can be run")
    return Path(text).resolve()


def write_list(words: Iterable[str], path: Path) -> Path:
    path.write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
    return path


def synthetic_words(words: gh.WordList) -> list[str]:
    """SCALE times as many words, with the same lengths: copies under shuffled alphabets."""
    chance, text = np.random.default_rng(0), "\n".join(words)
    found = set(words)
    for _ in range(2 * SCALE):  # copies of short words collide, so SCALE of them are too few
        shuffled = "".join(chance.permutation(list(words.alphabet)))
        copy = text.translate(str.maketrans(words.alphabet, shuffled)).split("\n")
        found.update(
            [word for word in copy if word not in found][: SCALE * len(words) - len(found)]
        )
    return sorted(found)


def best_seconds(work: Callable[[], object], repeats: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def time_simulate(
    words: gh.WordList, repeats: int, warm_games: int = 1, **options: Any
) -> tuple[float, pl.DataFrame]:
    """The best of some whole calls, and their table.

    Two cheap calls come first, to compile and encode: few words with all the games, then all the
    words with `warm_games`.
    """
    gh.simulate(words, only=list(words)[:: len(words) // 64 + 1], **options)
    brief: dict[str, Any] = options | {"games": warm_games}
    table, times = gh.simulate(words, **brief), []
    for _ in range(repeats):
        del table  # freeing it is no part of the next call
        started = time.perf_counter()
        table = gh.simulate(words, **options)
        times.append(time.perf_counter() - started)
    return min(times), table
