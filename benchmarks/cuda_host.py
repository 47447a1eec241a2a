"""The host's time in a CUDA run, with the kernels taken out. This is not a GPU figure.

    python benchmarks/cuda_host.py [--words NAME|FILE] [--strategy NAME]

The real host code runs against a stand-in for CuPy, whose kernels do nothing and whose transfers
are copies in memory. A real card adds its kernels, its driver's calls and, once in each process,
the check against NumPy. The time is that of the whole warm `gh.simulate` call, the table included.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import numpy as np

import gpu_hangman as gh
from gpu_hangman.core.bits import Array
from gpu_hangman.cuda.scorer import CudaScorer, LaunchPlan
from measure import parser_for, time_simulate

GAMES = 10_000
PLAYED = 10  # of them, on the CPU, for counts that are as much work to rank as real ones


def idle_cupy() -> SimpleNamespace:
    """With the memory and the multiprocessors of an H100, which decide how work is cut up."""

    def nothing(*_: object) -> None:
        return None

    def allocate(shape: Any, dtype: Any) -> Array:
        sides = np.atleast_1d(shape).tolist()  # with strides of 0, it takes no memory of the host
        return np.ndarray(sides, dtype, np.zeros(1, dtype), strides=[0] * len(sides))

    device = SimpleNamespace(
        id=0,
        use=nothing,
        synchronize=nothing,
        attributes={"MultiProcessorCount": 132},
        mem_info=(80 << 30, 80 << 30),
    )
    pool = SimpleNamespace(free_bytes=lambda: 0, free_all_blocks=nothing)
    return SimpleNamespace(
        cuda=SimpleNamespace(Device=lambda *_: device),
        get_default_memory_pool=lambda: pool,
        RawModule=lambda **_: SimpleNamespace(get_function=lambda _: nothing),
        zeros=allocate,
        empty=allocate,
        asarray=np.array,
        asnumpy=np.array,
    )


@contextmanager
def without_kernels(words: gh.WordList, strategy: str) -> Iterator[None]:
    """The kernels count nothing, so each launch is answered with counts made beforehand."""
    table = gh.simulate(words, strategy=strategy, games=PLAYED, sort="word")
    counts = table["histogram"].list.to_array(len(words.alphabet)).to_numpy()
    counts = (counts * (GAMES // PLAYED)).astype(np.uint32)
    by_length = {length: counts[words.places(length)] for length in words.lengths}
    real_launch = CudaScorer.launch

    def launch(self: CudaScorer, name: str, plan: LaunchPlan, *arguments: Any) -> Array:
        real_launch(self, name, plan, *arguments)
        answer: Array = by_length[plan.secrets.length].take(plan.secrets.rows, axis=0)
        return answer

    with (
        patch.object(CudaScorer, "launch", launch),
        patch("gpu_hangman.simulation.engine.check_ready"),
    ):
        sys.modules["cupy"] = idle_cupy()  # type: ignore[assignment]
        try:
            yield
        finally:
            del sys.modules["cupy"]


def main() -> None:
    parser = parser_for(__doc__, baseline=False)
    strategies = "shuffled", "random", "proportional", "human"
    parser.add_argument("--strategy", choices=strategies, default="shuffled")
    arguments = parser.parse_args()
    words, strategy = arguments.words, arguments.strategy
    print("Not a GPU figure: CuPy is replaced by a stand-in whose kernels do nothing.")
    print(f"{words.name}: {len(words):,} words, {strategy}, {GAMES:,} games a word")
    with without_kernels(words, strategy):
        options = {"strategy": strategy, "games": GAMES, "backend": "cuda"}
        for label, threads in ("one thread", 1), ("all cores", None):
            seconds, _ = time_simulate(
                words, arguments.repeats, warm_games=GAMES, threads=threads, **options
            )
            print(f"host time, {label}: {seconds:.3f} s")


if __name__ == "__main__":
    main()
