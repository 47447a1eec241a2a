"""Time loading and encoding a word list, and a synthetic list ten times its size.

    python benchmarks/loading.py [LIST] [--baseline SIMULATOR]

The baseline is any program that plays ten games a word when run as
`SIMULATOR sample LIST shuffled full 10`.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import gpu_hangman as gh
from gpu_hangman.words.bundled import DEFAULT, bundled_path

SCALE = 10


def load_and_encode(path: Path) -> int:
    """All that comes before the first game. Returns the size of the arrays in bytes."""
    words = gh.load_words(path, quiet=True)
    boards = map(words.board, words.lengths)
    return sum(board.presence.nbytes + board.positions.nbytes for board in boards)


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


def command_seconds(command: list[str], repeats: int) -> float:
    return best_seconds(lambda: subprocess.run(command, capture_output=True, check=True), repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time loading and encoding a word list.")
    parser.add_argument("list", nargs="?", type=Path, default=bundled_path(DEFAULT))
    parser.add_argument("--baseline", type=Path, help="a simulator to compare with")
    parser.add_argument("--repeats", type=int, default=5, help="the best of this many is shown")
    arguments = parser.parse_args()
    if arguments.baseline and not arguments.baseline.is_file():
        parser.error(f"there is no file {arguments.baseline}")
    path, repeats = arguments.list, max(arguments.repeats, 1)
    try:
        words = gh.load_words(path, quiet=True)
    except gh.InputError as error:
        parser.error(str(error))

    small = best_seconds(lambda: load_and_encode(path), repeats)
    print(f"{path.name}: {len(words):,} words loaded and encoded in {small:.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        many, large_path = synthetic_words(words), Path(folder) / "synthetic.txt"
        large_path.write_text("\n".join(many) + "\n", encoding="utf-8")
        large = best_seconds(lambda: load_and_encode(large_path), repeats)
    scale = len(many) / len(words)
    print(f"synthetic: {len(many):,} words loaded and encoded in {large:.3f} s")
    print(f"growth: {large / small:.1f} times the time for {scale:.1f} times the words")

    whole = command_seconds([sys.executable, "-m", "gpu_hangman", "words", str(path)], repeats)
    print(f"`gpu-hangman words`, with Python's start and imports: {whole:.3f} s")
    if arguments.baseline:
        play = [str(arguments.baseline.resolve()), "sample", str(path), "shuffled", "full", "10"]
        baseline = command_seconds(play, 1)
        print(f"baseline, 10 games a word: {baseline:.3f} s")
        print(f"baseline / loading and encoding: {baseline / small:.1f}")
        print(f"baseline / `gpu-hangman words`: {baseline / whole:.1f}")


if __name__ == "__main__":
    main()
