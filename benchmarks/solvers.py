"""Time `optimal` on one thread, a length at a time, against an outside baseline if given.

    python benchmarks/solvers.py [--words NAME|FILE] [--length 3-8] [--lives N] [--baseline PROGRAM]

Our time is the whole warm `gh.optimal` call, with the replay that confirms the result. A baseline
is a program for a-z lists that is run as `PROGRAM LIST LENGTH LIVES 26`, with 0 lives for the
mistakes, and prints the least total loss first. Its time is its whole process. The two must agree.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

import gpu_hangman as gh
from measure import parser_for, run_process, write_list


def solve(words: gh.WordList, length: int, lives: int | None) -> tuple[float, int]:
    """The seconds, and the least total loss."""
    started = time.perf_counter()
    row = gh.optimal(words, length=length, lives=lives, threads=1, timeout=None).row(0, named=True)
    return time.perf_counter() - started, round(row["upper"] * row["weight"])


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--length", default="3-8")
    parser.add_argument("--lives", type=int)
    parser.set_defaults(words="familiar", repeats=1)
    arguments = parser.parse_args()
    words, lives, repeats = arguments.words, arguments.lives, range(arguments.repeats)
    solve(words, words.lengths[-1], lives)  # compiles
    with tempfile.TemporaryDirectory() as folder:
        for length in words.select_lengths(arguments.length):
            seconds, loss = min(solve(words, length, lives) for _ in repeats)
            line = f"length {length:2}: a total loss of {loss:6,} in {seconds:6.2f} s"
            if arguments.baseline:
                file = write_list(words.of_length(length), Path(folder, "words.txt"))
                command = arguments.baseline, file, length, lives or 0, 26
                theirs = min(run_process(*command) for _ in repeats)
                if int(theirs.stdout.split()[0]) != loss:
                    raise SystemExit(f"{line}, but the baseline says {theirs.stdout}")
                line += f", {seconds / theirs.seconds:.2f} of the baseline's {theirs.seconds:.2f} s"
            print(line, flush=True)
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
