"""Time `simulate` on one thread and on two, warm and cold, against an outside baseline if given.

    python benchmarks/simulation.py [--words NAME|FILE] [--baseline PROGRAM]

A baseline is a program for a-z lists that prints, for each word, a tab-separated line of the word,
its mean, its standard deviation and its loss rates at 6, 8 and 13 lives, when run as

    PROGRAM sample LIST STRATEGY full GAMES
    PROGRAM exact LIST

and reports "... in SECONDS s" on standard error. It plays 10 games a word, and its rate is taken to
hold for 1,000. Our time is the whole warm `gh.simulate` call, the table included.
"""

import io
import re
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

import gpu_hangman as gh
from gpu_hangman.benchmarking.machine import empty_caches, hardware
from measure import best_seconds, parser_for, run_ours, run_process, write_list

COLUMNS = ["word", "mean_mistakes", "std_mistakes", "loss_6", "loss_8", "loss_13"]
BASELINE_GAMES = 10
WORK = [  # back end, strategy, games a word, threads
    ("numba", "shuffled", 10, 1),
    ("numba", "shuffled", 1000, 1),
    ("numba", "shuffled", 1000, 2),
    ("numba", "random", 1000, 1),
    ("numba", "proportional", 10, 1),
    ("numpy", "shuffled", 10, 1),
]


@cache
def run_baseline(program: Path, file: Path, strategy: str | None) -> tuple[float, pl.DataFrame]:
    """Its own figure for the seconds, which leaves out reading the list. No strategy is exact."""
    work = ("sample", file, strategy, "full", BASELINE_GAMES) if strategy else ("exact", file)
    process = run_process(program, *work)
    text = io.StringIO(process.stdout)
    table = pl.read_csv(text, separator="\t", has_header=False, new_columns=COLUMNS)
    return float(re.findall(r"in ([\d.]+) s", process.stderr)[-1]), table.sort("word")


def time_call(words: gh.WordList, repeats: int, **options: Any) -> tuple[float, pl.DataFrame]:
    table = gh.simulate(words, **options).sort("word")  # also warms up
    return best_seconds(lambda: gh.simulate(words, **options), repeats), table


def check_agreement(ours: pl.DataFrame, theirs: pl.DataFrame) -> None:
    """The two draw differently, so the total of their differences is held to sampling error."""
    differences = (ours["mean_mistakes"] - theirs["mean_mistakes"]).to_numpy()
    if abs(differences.sum()) > 5 * (differences**2).sum() ** 0.5:
        raise SystemExit("The baseline's results differ by more than sampling error.")


def time_sampling(words: gh.WordList, file: Path, baseline: Path | None, repeats: int) -> None:
    one_thread: dict[tuple[str, str, int], float] = {}
    for backend, strategy, games, threads in WORK:
        seconds, table = time_call(
            words, repeats, backend=backend, strategy=strategy, games=games, threads=threads
        )
        line = (
            f"{backend} {strategy:12} {games:5,} games a word, threads {threads}: {seconds:5.2f} s"
        )
        line += f" {len(words) * games / seconds:12,.0f} games/s"
        if threads > 1:
            line += f" {one_thread[backend, strategy, games] / seconds:6.2f}x one thread"
        elif baseline:
            their_seconds, theirs = run_baseline(baseline, file, strategy)
            check_agreement(table, theirs)
            line += f" {games / BASELINE_GAMES * their_seconds / seconds:6.1f}x the baseline's"
            line += f" {len(words) * BASELINE_GAMES / their_seconds:,.0f}"
        one_thread.setdefault((backend, strategy, games), seconds)
        print(line, flush=True)


def time_exact(words: gh.WordList, file: Path, baseline: Path | None, repeats: int) -> None:
    seconds, table = time_call(words, repeats, exact=True, threads=1)
    print(f"exact, one thread: {seconds:.2f} s")
    if baseline:
        their_seconds, theirs = run_baseline(baseline, file, None)
        error = abs(table[COLUMNS[1:]].to_numpy() - theirs[COLUMNS[1:]].to_numpy()).max()
        if error > 1e-6:
            raise SystemExit(f"The baseline's exact values differ by up to {error:.1e}.")
        print(f"  {seconds / their_seconds:.2f} of the baseline's time; values within {error:.0e}")


def time_processes(file: Path, baseline: Path | None, repeats: int) -> None:
    command = "simulate", "--words", file, "--games", BASELINE_GAMES, "--backend", "numba"
    warm = min(run_ours(*command).seconds for _ in range(repeats))
    print(f"the whole process, warm: {warm:.2f} s")
    if baseline:
        print(f"  {warm / run_baseline(baseline, file, 'shuffled')[0]:.2f} of the baseline's time")
    cold = run_ours(*command, environment=empty_caches(str(file.parent)))
    print(f"the first run, with compilation: {cold.seconds:.1f} s, {cold.peak_mb:.0f} MB")


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    words, shared = arguments.words, (arguments.baseline, arguments.repeats)
    print(f"{words.name}: {len(words):,} words on {hardware()}")
    with tempfile.TemporaryDirectory() as folder:
        file = write_list(words, Path(folder, "words.txt"))
        time_sampling(words, file, *shared)
        time_exact(words, file, *shared)
        time_processes(file, *shared)


if __name__ == "__main__":
    main()
