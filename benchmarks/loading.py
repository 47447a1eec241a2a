"""Time loading and encoding a word list, and a synthetic list ten times its size.

    python benchmarks/loading.py [--words NAME|FILE] [--baseline PROGRAM]

The baseline is baseline.cpp, and with --baseline also an outside one; see baselines.py.
"""

import tempfile
from pathlib import Path

import gpu_hangman as gh
from baselines import baselines_for
from measure import best_seconds, parser_for, run_ours, synthetic_words, write_list


def load_and_encode(path: Path) -> int:
    """All that comes before the first game. Returns the size of the arrays in bytes."""
    words = gh.load_words(path, quiet=True)
    boards = map(words.board, words.lengths)
    return sum(board.presence.nbytes + board.positions.nbytes for board in boards)


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    words, repeats = arguments.words, arguments.repeats
    with tempfile.TemporaryDirectory() as folder:
        path = write_list(words, Path(folder, "words.txt"))
        small = best_seconds(lambda: load_and_encode(path), repeats)
        print(f"{words.name}: {len(words):,} words loaded and encoded in {small:.3f} s")

        many = synthetic_words(words)
        large_path = write_list(many, Path(folder, "synthetic.txt"))
        large = best_seconds(lambda: load_and_encode(large_path), repeats)
        print(f"synthetic: {len(many):,} words loaded and encoded in {large:.3f} s")
        scale = len(many) / len(words)
        print(f"growth: {large / small:.1f} times the time for {scale:.1f} times the words")

        whole = min(run_ours("words", path).seconds for _ in range(repeats))
        print(f"`gpu-hangman words`, with Python's start and imports: {whole:.3f} s")
        for baseline in baselines_for(Path(folder), arguments.baseline, words):
            seconds = baseline.sample(words, "shuffled", 10).seconds
            print(f"{baseline.name}, 10 games a word: {seconds:.3f} s")
            print(f"  {seconds / small:.1f} times loading and encoding")
            print(f"  {seconds / whole:.1f} times `gpu-hangman words`")


if __name__ == "__main__":
    main()
