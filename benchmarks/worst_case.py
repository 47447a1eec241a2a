"""Time a whole worst-case table on one thread, warm, and measure its peak memory.

    python benchmarks/worst_case.py [--words NAME|FILE] [--baseline PROGRAM]

The time is that of the whole command, with Python's start-up and the reading of the list.
A baseline is any program that prints the lives needed when run as `PROGRAM WORD_FILE LENGTH`.
Both are given the same cleaned list and the same lengths, and must agree.
"""

import csv
import tempfile
from pathlib import Path
from typing import NamedTuple

from measure import ONE_THREAD, parser_for, run_ours, run_process, write_list

BASELINE_LONGEST = 32  # a baseline need only keep a word's positions in 32 bits


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    lives: dict[int, int]  # by length


def solve(file: Path, lengths: list[int]) -> Run:
    options = "--length", ",".join(map(str, lengths)), "--threads", 1, "--output", "-"
    process = run_ours("worst-case", "--words", file, *options, environment=ONE_THREAD)
    rows = list(csv.DictReader(process.stdout.splitlines()))
    if any(row["lives_lower"] != row["lives_upper"] for row in rows):
        raise SystemExit("worst-case did not solve every length.")
    lives = {int(row["length"]): int(row["lives_lower"]) for row in rows}
    return Run(process.seconds, process.peak_mb, lives)


def solve_with_baseline(program: Path, file: Path, lengths: list[int]) -> Run:
    processes = {length: run_process(program, file, length) for length in lengths}
    lives = {length: int(process.stdout) for length, process in processes.items()}
    return Run(sum(process.seconds for process in processes.values()), 0, lives)


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    words = arguments.words
    lengths = [n for n in words.lengths if not arguments.baseline or n <= BASELINE_LONGEST]

    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        file = write_list(words, Path(folder, "words.txt"))
        solve(file, lengths[-1:])  # fills Numba's cache
        for _ in range(arguments.repeats):
            ours.append(solve(file, lengths))
            if arguments.baseline:
                theirs.append(solve_with_baseline(arguments.baseline, file, lengths))

    seconds, peak = min(run.seconds for run in ours), max(run.peak_mb for run in ours)
    print(f"{words.name}: {len(words):,} words, {len(lengths)} lengths, one thread")
    print(f"gpu-hangman  {seconds:6.2f} s   peak memory {peak:,.0f} MB")
    if theirs:
        if differing := [n for n in lengths if ours[0].lives[n] != theirs[0].lives[n]]:
            raise SystemExit(f"The baseline disagrees at lengths {differing}.")
        baseline = min(run.seconds for run in theirs)
        print(f"baseline     {baseline:6.2f} s   agrees at every length")
        print(f"ratio        {seconds / baseline:6.2f}     of the baseline's time")


if __name__ == "__main__":
    main()
