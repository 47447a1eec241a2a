"""The host side that the kernels share: memory, work items and launches."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop, kernel_clock
from gpu_hangman.cuda.device import CudaError, cuda_errors, free_bytes
from gpu_hangman.cuda.module import LANES, WARPS_PER_BLOCK, kernel

# Ctrl-C is seen only between launches, and Windows ends a kernel after two seconds.
LAUNCH_SECONDS = 0.1
_GROWTH = 8
_WARPS_PER_MULTIPROCESSOR = 24  # as KERNEL in common.cu allows
_MOST_SCRATCH_BYTES = 2 << 30
_SECRET_BYTES = 512  # about, for its row of counts and all that is uploaded of it

# One thread at a time uses the device, as each sizes its scratch from the memory that is free.
_device_lock = threading.Lock()


@contextmanager
def device_in_use() -> Iterator[Any]:
    """Gives CuPy."""
    with _device_lock, cuda_errors():
        import cupy

        yield cupy


class LaunchPlan(NamedTuple):
    """How some games are spread over the device."""

    secrets: Secrets
    games: int  # against each
    slice_games: int  # in one work item
    items: int
    warps: int
    multiprocessors: int


class CudaScorer:
    """A subclass says in `play` which kernel to launch, and with what."""

    slices: tuple[int, int]  # the fewest games that pay for starting a work item, and the most
    most_games = 1 << 31  # in one pass, since the device counts in 32 bits

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        self.vocabulary, self.rules, self.stop = vocabulary, rules, stop
        self._budget = _MOST_SCRATCH_BYTES

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        scores = secrets.possible_scores
        histogram = np.zeros((len(secrets), scores), dtype=np.min_scalar_type(games))
        with device_in_use():
            for played in range(0, games, self.most_games):
                done, count = 0, min(self.most_games, games - played)
                while done < len(secrets):
                    counts = self._play_some(secrets, done, first_game + played, count)[:, :scores]
                    own = histogram[done : done + len(counts)]
                    np.add(own, counts, out=own, casting="unsafe")
                    done += len(counts)
        return histogram

    def _play_some(self, secrets: Secrets, first: int, first_game: int, games: int) -> Array:
        """As many secrets as memory allows.

        The driver's free memory is only a first guess: CuPy's pool may have a limit, and other
        programs take memory too. So a request that is refused is halved.
        """
        self._budget = min(self._budget, free_bytes() // 2)
        while True:
            some = secrets[first : first + 1 + self._budget // 2 // _SECRET_BYTES]
            try:
                return self.play(some, first_game, games)
            except MemoryError:
                if not self._budget:
                    raise
                self._budget //= 2

    def play(self, secrets: Secrets, first_game: int, games: int) -> Array:
        raise NotImplementedError

    def plan(self, secrets: Secrets, games: int, warp_bytes: int) -> LaunchPlan:
        """Enough warps to fill the device, if each can have so much of its memory."""
        import cupy

        if self._budget < WARPS_PER_BLOCK * warp_bytes:
            raise CudaError(
                f"The GPU has too little free memory: secrets of length {secrets.length} need "
                f"{2 * WARPS_PER_BLOCK * warp_bytes:,} bytes beside their board. "
                "Free some, or use the CPU."
            )
        multiprocessors = cupy.cuda.Device().attributes["MultiProcessorCount"]
        affordable = self._budget // (WARPS_PER_BLOCK * warp_bytes) * WARPS_PER_BLOCK
        warps = min(multiprocessors * _WARPS_PER_MULTIPROCESSOR, affordable)
        even_share = (
            len(secrets) * games // (8 * warps)
        )  # several items a warp even out their costs
        shortest, longest = self.slices
        slice_games = -(-min(games, max(even_share, shortest), longest) // LANES) * LANES
        items = len(secrets) * -(-games // slice_games)
        warps = -(-min(warps, items) // WARPS_PER_BLOCK) * WARPS_PER_BLOCK
        return LaunchPlan(secrets, games, slice_games, items, warps, multiprocessors)

    def launch(
        self, name: str, plan: LaunchPlan, first_game: int, scratch_bytes: int, *own_arguments: Any
    ) -> Array:
        """Run a kernel over all the plan's games, with so much scratch for each warp."""
        import cupy

        secrets, games, slice_games, items, warps, multiprocessors = plan
        function, scratch_size = kernel(name), -(-scratch_bytes // 128) * 16  # whole cache lines
        histogram = cupy.zeros((len(secrets), secrets.alphabet_size + 1), dtype=np.uint32)
        job = (  # JOB_PARAMETERS in common.cu
            *map(np.int32, (secrets.length, secrets.alphabet_size, self.rules.loose)),
            cupy.asarray(secrets.keys(self.rules.seed)),
            *map(np.uint32, (len(secrets), _stride(len(secrets)))),
            np.uint64(first_game),
            *map(np.uint32, (games, slice_games)),
            cupy.zeros(warps * scratch_size, dtype=np.uint64),
            np.uint64(scratch_size),
            histogram,
        )

        def launch_items(first: int, count: int) -> None:
            self.stop.check()
            span = np.uint64(first), np.uint64(count), cupy.zeros(1, dtype=np.uint64)
            grid = -(-min(warps, count) // WARPS_PER_BLOCK)
            function((grid,), (WARPS_PER_BLOCK * LANES,), job + span + own_arguments)
            cupy.cuda.Device().synchronize()

        kernel_clock.seconds += paced(items, multiprocessors * WARPS_PER_BLOCK, launch_items)
        counts: Array = cupy.asnumpy(histogram)
        return counts


def paced(items: int, first_count: int, launch: Callable[[int, int], None]) -> float:
    """Call launch(first, count) until every item is done. Returns the seconds spent in it.

    Each launch is sized by the time that the last one took.
    """
    done, count, total = 0, first_count, 0.0
    while done < items:
        count = min(count, items - done)
        started = perf_counter()
        launch(done, count)
        seconds = perf_counter() - started
        done, total = done + count, total + seconds
        # Never below the first count: fewer items than that leave the device idle, not quicker.
        count = max(
            first_count, int(count * LAUNCH_SECONDS / max(seconds, LAUNCH_SECONDS / _GROWTH))
        )
    return total


def _stride(count: int) -> int:
    """Steps of this size visit every secret once, and any run of them is spread over them all."""
    return next(s for s in range(int(count * 0.618) + 1, count + 2) if math.gcd(s, count) == 1)
