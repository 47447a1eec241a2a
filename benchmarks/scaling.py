"""How speed and memory change on a larger list: by default, a made-up one ten times the size.

    python benchmarks/scaling.py [--words NAME|FILE] [--larger NAME|FILE] [--all]

First `proportional`'s games a second on both lists: one thread, the whole warm `gh.simulate` call.
Then the time and peak memory of whole `simulate` processes, on all cores. --all adds the slow ones:
more games, `proportional`, and the hardest word alone.
"""

import resource
import tempfile
from pathlib import Path

import gpu_hangman as gh
from measure import parser_for, run_ours, synthetic_words, time_simulate, word_list, write_list

GAMES = 10
SLOW_WORK = [("shuffled", 1000), ("proportional", GAMES)]


def proportional_rate(words: gh.WordList, repeats: int) -> float:
    seconds, _ = time_simulate(
        words, repeats, strategy="proportional", games=GAMES, backend="numba", threads=1
    )
    rate = len(words) * GAMES / seconds
    label = f"{len(words):,} words, proportional, {GAMES} games a word"
    print(f"{label:52} {seconds:6.1f} s {rate:12,.0f} games/s on one thread", flush=True)
    return rate


def report_process(label: str, repeats: int, *arguments: object) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    runs = [run_ours("simulate", "--backend", "numba", *arguments) for _ in range(repeats)]
    busy = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    cores = busy / sum(run.seconds for run in runs)
    seconds, peak = min(run.seconds for run in runs), max(run.peak_mb for run in runs)
    print(f"{label:52} {seconds:6.1f} s {peak:6,.0f} MB {cores:5.1f} cores busy", flush=True)


def main() -> None:
    parser = parser_for(__doc__, baseline=False)
    parser.add_argument("--larger", type=word_list, metavar="NAME|FILE")
    parser.add_argument("--all", action="store_true", help="add the slow rows")
    parser.set_defaults(repeats=1)
    arguments = parser.parse_args()
    words, repeats = arguments.words, arguments.repeats
    hardest = gh.simulate(words, backend="numba")["word"][0]  # also fills Numba's cache

    with tempfile.TemporaryDirectory() as folder:
        small = write_list(words, Path(folder, "words.txt"))
        large = write_list(arguments.larger or synthetic_words(words), Path(folder, "larger.txt"))
        many = gh.load_words(large, quiet=True)
        # The small list is over soon, so it is timed on both sides of the large one.
        before, scaled, after = (proportional_rate(one, repeats) for one in (words, many, words))
        own = (before + after) / 2
        print(f"  {scaled / own:.2f} of the rate, on {len(many) / len(words):.1f} times the words")

        work = [("shuffled", GAMES), *(SLOW_WORK if arguments.all else [])]
        longest = [("shuffled", 10_000)] if arguments.all else []
        for file, size, runs in (small, len(words), work + longest), (large, len(many), work):
            for strategy, games in runs:
                label = f"{size:,} words, {strategy}, {games:,} games a word"
                options = "--words", file, "--strategy", strategy, "--games", games
                report_process(label, repeats, *options)
        if arguments.all:
            label = f"{hardest} alone, a billion games"
            report_process(label, repeats, hardest, "--words", small, "--games", 10**9)


if __name__ == "__main__":
    main()
