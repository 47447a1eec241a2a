"""The host side that the kernels share: memory, work items and launches."""

import math
import threading
from typing import Any

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.clock import kernel_clock
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.cuda.board import DeviceBoard
from gpu_hangman.cuda.device import CudaError, cuda_errors, free_bytes
from gpu_hangman.cuda.module import LANES, WARPS_PER_BLOCK, kernel
from gpu_hangman.cuda.pacing import paced

_WARPS_PER_MULTIPROCESSOR = 32  # blocks that do not fit at once find no work left, and exit
_MOST_SCRATCH_BYTES = 256 << 20

# One thread at a time uses the device, as each sizes its scratch from the memory that is free.
_device_lock = threading.Lock()


class CudaScorer:
    """A subclass names its kernel, and says in `play` what that kernel needs."""

    slices: tuple[int, int]  # the fewest games that pay for starting a work item, and the most
    most_games = 1 << 31  # in one pass, since the device counts in 32 bits

    def __init__(
        self,
        vocabulary: Vocabulary,
        length: int,
        rules: Rules,
        stop: Stop,
        kernel_name: str,
        most_offers: int = 0,
    ) -> None:
        self.board, self.rules, self.stop = vocabulary.board(length), rules, stop
        with _device_lock, cuda_errors():
            import cupy

            self.kernel = kernel(kernel_name)
            self.on_device = DeviceBoard(self.board, most_offers)
            self.multiprocessors = cupy.cuda.Device().attributes["MultiProcessorCount"]

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        alphabet = self.board.alphabet_size
        histogram = np.zeros((len(secrets), alphabet), dtype=np.min_scalar_type(games))
        with _device_lock, cuda_errors():
            bytes_each = 4 * alphabet + 16  # a row of counts, a key, a row number and a reply
            batch = max(1, free_bytes() // 4 // bytes_each)
            for at in range(0, len(secrets), batch):
                own = histogram[at : at + batch]
                for played in range(0, games, self.most_games):
                    count = min(self.most_games, games - played)
                    counts = self.play(secrets[at : at + batch], first_game + played, count)
                    np.add(own, counts, out=own, casting="unsafe")
        return histogram

    def play(self, secrets: Secrets, first_game: int, games: int) -> Array:
        raise NotImplementedError

    def launch(
        self, secrets: Secrets, first_game: int, games: int, own_bytes: int, *own_arguments: Any
    ) -> Array:
        """Run the kernel over all the games. A warp gets `own_bytes` of scratch after its mask."""
        import cupy

        scratch_size = self.on_device.depth * LANES + -(-own_bytes // 128) * 16  # whole cache lines
        warps, slice_games = self._shape(len(secrets), games, 8 * scratch_size)
        items = len(secrets) * -(-games // slice_games)
        blocks = -(-min(warps, items) // WARPS_PER_BLOCK)
        histogram = cupy.zeros((len(secrets), self.board.alphabet_size), dtype=np.uint32)
        arguments = (  # JOB_PARAMETERS in common.cu
            *self.on_device.arguments,
            np.int32(self.rules.loose),
            cupy.asarray(secrets.rows),
            cupy.asarray(secrets.keys(self.rules.seed)),
            np.uint32(len(secrets)),
            np.uint32(_stride(len(secrets))),
            np.uint64(first_game),
            np.uint32(games),
            np.uint32(slice_games),
            cupy.empty(blocks * WARPS_PER_BLOCK * scratch_size, dtype=np.uint64),
            np.uint64(scratch_size),
            histogram,
        )

        def launch_items(first: int, count: int) -> None:
            self.stop.check()
            span = np.uint64(first), np.uint64(count), cupy.zeros(1, dtype=np.uint64)
            grid = min(blocks, -(-count // WARPS_PER_BLOCK))
            self.kernel((grid,), (WARPS_PER_BLOCK * LANES,), arguments + span + own_arguments)
            cupy.cuda.Device().synchronize()

        kernel_clock.seconds += paced(items, self.multiprocessors * WARPS_PER_BLOCK, launch_items)
        counts: Array = cupy.asnumpy(histogram)
        return counts

    def _shape(self, secrets: int, games: int, warp_bytes: int) -> tuple[int, int]:
        """Warps that fill the device and fit its memory, and the games in one work item."""
        block_bytes, usable = WARPS_PER_BLOCK * warp_bytes, free_bytes() // 2
        if usable < block_bytes:
            raise CudaError(
                f"The GPU has too little free memory: words of length {self.board.length} "
                f"need {2 * block_bytes:,} bytes. Free some, or use --backend numba."
            )
        affordable = max(1, min(usable, _MOST_SCRATCH_BYTES) // block_bytes) * WARPS_PER_BLOCK
        warps = min(self.multiprocessors * _WARPS_PER_MULTIPROCESSOR, affordable)
        even_share = secrets * games // (8 * warps)  # several items a warp even out their costs
        shortest, longest = self.slices
        return warps, -(-min(games, max(even_share, shortest), longest) // LANES) * LANES


def _stride(count: int) -> int:
    """Steps of this size visit every secret once, and any run of them is spread over them all."""
    return next(s for s in range(int(count * 0.618) + 1, count + 2) if math.gcd(s, count) == 1)
