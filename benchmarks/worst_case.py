"""Time a whole worst-case table on one thread, warm, and measure its peak memory.

    python benchmarks/worst_case.py [--words NAME|FILE] [--baseline PROGRAM]

The time is that of the whole command, with Python's start-up and the reading of the list.
A baseline is any program that prints the lives needed when run as `PROGRAM WORD_FILE LENGTH`.
Both are given the same cleaned list and the same lengths, and must agree.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import gpu_hangman as gh

BASELINE_LONGEST = 32  # a baseline need only keep a word's positions in 32 bits
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    lives: dict[int, int]  # by length


def run_ours(file: Path, lengths: list[int]) -> Run:
    command = [sys.executable, "-m", "gpu_hangman", "worst-case", "--words", str(file)]
    command += ["--length", ",".join(map(str, lengths)), "--threads", "1", "--output", "-"]
    one_thread = os.environ | {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=one_thread) as process:
        rows = list(csv.DictReader(process.stdout or []))
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status or any(row["lives_lower"] != row["lives_upper"] for row in rows):
        raise SystemExit("worst-case did not solve every length.")
    lives = {int(row["length"]): int(row["lives_lower"]) for row in rows}
    return Run(seconds, usage.ru_maxrss * BYTES_PER_RSS_UNIT, lives)


def run_baseline(program: Path, file: Path, lengths: list[int]) -> Run:
    lives = {}
    started = time.perf_counter()
    for length in lengths:
        command = [str(program.resolve()), str(file), str(length)]
        lives[length] = int(subprocess.run(command, capture_output=True, check=True).stdout)
    return Run(time.perf_counter() - started, 0, lives)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--words", default="scowl", metavar="NAME|FILE")
    parser.add_argument("--baseline", type=Path, metavar="PROGRAM")
    parser.add_argument("--repeats", type=int, default=3, help="the best run is reported")
    arguments = parser.parse_args()
    if arguments.baseline and not os.access(arguments.baseline, os.X_OK):
        parser.error(f"{arguments.baseline} is not a program that can be run")
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    try:
        words = gh.load_words(arguments.words)
    except gh.InputError as error:
        parser.error(str(error))
    lengths = [n for n in words.lengths if not arguments.baseline or n <= BASELINE_LONGEST]

    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "words.txt")
        file.write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
        run_ours(file, lengths[-1:])  # fills Numba's cache
        for _ in range(arguments.repeats):
            ours.append(run_ours(file, lengths))
            if arguments.baseline:
                theirs.append(run_baseline(arguments.baseline, file, lengths))

    seconds, peak = min(run.seconds for run in ours), max(run.peak_bytes for run in ours)
    print(f"{words.name}: {len(words):,} words, {len(lengths)} lengths, one thread")
    print(f"gpu-hangman  {seconds:6.2f} s   peak memory {peak / 1e6:,.0f} MB")
    if theirs:
        if differing := [n for n in lengths if ours[0].lives[n] != theirs[0].lives[n]]:
            raise SystemExit(f"The baseline disagrees at lengths {differing}.")
        baseline = min(run.seconds for run in theirs)
        print(f"baseline     {baseline:6.2f} s   agrees at every length")
        print(f"ratio        {seconds / baseline:6.2f}     of the baseline's time")


if __name__ == "__main__":
    main()
