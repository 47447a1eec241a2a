"""Time `simulate` against a C++ player that plays one game at a time.

    python benchmarks/simulation.py [--words NAME|FILE] [--weighted NAME|FILE] [--baseline PROGRAM]

baseline.cpp is built and timed in the same run. --baseline adds an outside program, whose
interface baselines.py describes. A baseline's games cost the same however many there are, so it
plays few, once. Our time is the whole warm `gh.simulate` call, the table included.

`human` plays a weighted list, and is set against the baseline's `proportional` on the same words.
"""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gpu_hangman as gh
from baselines import COLUMNS, Baseline, baselines_for, check_agreement
from gpu_hangman.api.benchmark import empty_caches, hardware
from measure import parser_for, run_ours, time_simulate, write_list

SHORT = 4  # letters
PROCESS_GAMES = 10
PARTS = ["whole", "short", "human", "exact", "process"]


class Work(NamedTuple):
    part: str  # which list
    strategy: str
    games: int  # a word
    threads: int = 1
    backend: str = "numba"


WORK = [
    Work("whole", "shuffled", 10),
    Work("whole", "shuffled", 1000),
    Work("whole", "shuffled", 1000, threads=2),
    Work("whole", "random", 1000),
    Work("whole", "proportional", 10),
    Work("whole", "shuffled", 10, backend="numpy"),
    Work("short", "shuffled", 10_000),
    Work("human", "human", 100),
]
BASELINE_GAMES = {"whole": 10, "short": 200, "human": 20}


def time_sampling(part: str, words: gh.WordList, baselines: list[Baseline], repeats: int) -> None:
    one_thread: dict[Work, float] = {}
    their_rates: dict[str, list[float]] = {}
    for work in (work for work in WORK if work.part == part):
        _, strategy, games, threads, backend = work
        seconds, table = time_simulate(
            words, repeats, backend=backend, strategy=strategy, games=games, threads=threads
        )
        rate = len(words) * games / seconds
        line = f"  {backend} {strategy:12} {games:6,} games a word, threads {threads}:"
        line += f" {seconds:6.2f} s {rate:12,.0f} games/s"
        if threads > 1:
            line += f" {rate / one_thread[work._replace(threads=1)]:7.2f}x one thread"
        else:
            one_thread[work] = rate
            theirs = "proportional" if strategy == "human" else strategy
            runs = [baseline.sample(words, theirs, BASELINE_GAMES[part]) for baseline in baselines]
            their_rates[theirs] = [run.rate for run in runs]
            for baseline, run in zip(baselines, runs, strict=True):
                if theirs == strategy:
                    check_agreement(table, run.table)
                line += f" {rate / run.rate:7.2f}x {baseline.name}"
        print(line, flush=True)
    for strategy, rates in their_rates.items() if baselines else ():
        each = (f"{b.name} {rate:,.0f} games/s" for b, rate in zip(baselines, rates, strict=True))
        against = f"; ours is {rates[0] / rates[1]:.2f}x as fast" if len(rates) == 2 else ""
        print(f"  baseline, {strategy}: {', '.join(each)}{against}")


def time_exact(words: gh.WordList, baselines: list[Baseline], repeats: int) -> None:
    seconds, table = time_simulate(words, repeats, exact=True, threads=1)
    print(f"exact, one thread: {seconds:.2f} s")
    for baseline in baselines:
        theirs = baseline.exact(words)
        found, expected = (t[COLUMNS[1:]].to_numpy() for t in (table.sort("word"), theirs.table))
        if (error := abs(found - expected).max()) > 1e-6:
            raise SystemExit(f"The baseline's exact values differ by up to {error:.1e}.")
        share = seconds / theirs.seconds
        print(f"  {share:.2f} of the time of {baseline.name}; values within {error:.0e}")


def time_processes(
    words: gh.WordList, folder: Path, baselines: list[Baseline], repeats: int
) -> None:
    file = write_list(words, folder / "words.txt")
    command = "simulate", "--words", file, "--games", PROCESS_GAMES, "--backend", "numba"
    environment = empty_caches(str(folder))
    cold = run_ours(*command, environment=environment)
    print(f"the whole process, with compilation: {cold.seconds:.1f} s, {cold.peak_mb:.0f} MB")
    warm = min(run_ours(*command, environment=environment).seconds for _ in range(repeats))
    print(f"the whole process, warm: {warm:.2f} s")
    for baseline in baselines:
        share = warm / baseline.sample(words, "shuffled", PROCESS_GAMES).seconds
        print(f"  {share:.2f} of the time of {baseline.name}")


def weighted_list(arguments: argparse.Namespace) -> gh.WordList:
    if arguments.weighted:
        return gh.load_words(arguments.weighted, weights=arguments.weights, quiet=True)
    words = gh.load_words("familiar", quiet=True)
    ranks = np.random.default_rng(0).permutation(len(words)) + 1
    counts = dict(zip(words, (10**7 // ranks).tolist(), strict=True))
    return gh.load_words(words, weights=counts, quiet=True)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "--weighted",
        metavar="NAME|FILE",
        help="for `human`; by default `familiar`, with made-up weights that follow Zipf's law",
    )
    parser.add_argument("--weights", default="2", help="of --weighted: a column (2) or frequency")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    words, repeats, parts = arguments.words, arguments.repeats, arguments.only

    lists: dict[str, tuple[str, gh.WordList]] = {}
    if "whole" in parts:
        lists["whole"] = words.name, words
    if "short" in parts and (short := [word for word in words if len(word) <= SHORT]):
        lists["short"] = f"its words of up to {SHORT} letters", gh.load_words(short, quiet=True)
    if "human" in parts:
        try:
            weighted = weighted_list(arguments)
        except gh.HangmanError as error:
            parser.error(str(error))
        source = (
            f"weights from {weighted.reading.weights}" if arguments.weighted else "made-up weights"
        )
        lists["human"] = f"{weighted.name}, {source}", weighted

    print(f"{words.name} on {hardware()}")
    with tempfile.TemporaryDirectory() as name:
        folder, played = Path(name), (listed for _, listed in lists.values())
        baselines = baselines_for(folder, arguments.baseline, words, *played)
        for part, (title, listed) in lists.items():
            print(f"{title}: {len(listed):,} words")
            time_sampling(part, listed, baselines, repeats)
        if "exact" in parts:
            time_exact(words, [b for b in baselines if b.program == arguments.baseline], repeats)
        if "process" in parts:
            time_processes(words, folder, baselines, repeats)


if __name__ == "__main__":
    main()
