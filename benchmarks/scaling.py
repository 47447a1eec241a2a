"""How the whole `simulate` process grows in time and memory with the games and with the list.

    python benchmarks/scaling.py [--words NAME|FILE]

It uses all cores, on the list, a synthetic list ten times its size, and the hardest word alone.
"""

import resource
import tempfile
from pathlib import Path

import gpu_hangman as gh
from measure import parser_for, run_ours, synthetic_words, write_list


def report(label: str, repeats: int, *arguments: object) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    runs = [run_ours("simulate", "--backend", "numba", *arguments) for _ in range(repeats)]
    busy = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    cores = busy / sum(run.seconds for run in runs)
    seconds, peak = min(run.seconds for run in runs), max(run.peak_mb for run in runs)
    print(f"{label:52} {seconds:6.1f} s {peak:6,.0f} MB {cores:5.1f} cores busy", flush=True)


def main() -> None:
    parser = parser_for(__doc__, baseline=False)
    parser.set_defaults(repeats=1)
    arguments = parser.parse_args()
    words, repeats = arguments.words, arguments.repeats
    gh.simulate(
        words, length=words.lengths[0], strategy="proportional", backend="numba"
    )  # compiles
    hardest = gh.simulate(words, games=100, backend="numba")["word"][0]
    work = [("shuffled", 10), ("shuffled", 1000), ("proportional", 10)]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "words.txt")
        for listed, runs in (synthetic_words(words), work), (words, [*work, ("shuffled", 10_000)]):
            write_list(listed, file)
            for strategy, games in runs:
                label = f"{len(listed):,} words, {strategy}, {games:,} games a word"
                report(label, repeats, "--words", file, "--strategy", strategy, "--games", games)
        report(
            f"{hardest} alone, a billion games", repeats, hardest, "--words", file, "--games", 10**9
        )


if __name__ == "__main__":
    main()
