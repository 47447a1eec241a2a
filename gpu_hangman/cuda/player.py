"""The `cuda` back end's host side: upload a board, size each launch, and fetch the histogram."""

import threading
from functools import cache
from pathlib import Path
from typing import Any, get_args

import numpy as np

from gpu_hangman.core.board import Array, Board
from gpu_hangman.core.draws import secret_keys
from gpu_hangman.core.rules import Rules, Stop, Strategy
from gpu_hangman.cuda.device import CudaError, cuda_errors

SOURCES = ("common.cu", "most_frequent.cu", "proportional.cu")
COMPILE_OPTIONS = ("--std=c++17",)

LANES = 32
WARPS_PER_BLOCK = 4
WARPS_PER_MULTIPROCESSOR = 32  # blocks that do not fit at once find no work left, and exit
FEW = 64

# One thread at a time uses the device, as each sizes its scratch from the memory that is free.
_device_lock = threading.Lock()


def kernel_source() -> str:
    folder = Path(__file__).parent
    return "".join(f'#line 1 "{name}"\n{(folder / name).read_text("utf-8")}' for name in SOURCES)


@cache
def _module() -> Any:
    import cupy

    return cupy.RawModule(code=kernel_source(), options=COMPILE_OPTIONS)


class CudaPlayer:
    def __init__(self, board: Board, rules: Rules, stop: Stop) -> None:
        self.board, self.rules, self.stop = board, rules, stop
        bitsets = board.bitsets(LANES)
        self.depth = bitsets.shape[2] // LANES
        interleaved = bitsets.reshape(-1, LANES, self.depth).transpose(0, 2, 1)
        arrays = [
            np.ascontiguousarray(a) for a in (board.first_copies, board.positions, interleaved)
        ]

        # A launch is kept short, so that Ctrl-C works and a desktop's watchdog does not fire.
        # A slice is long enough to pay for what is done once per work item.
        if rules.strategy == "proportional":
            kernel, self.launch_games, self.shortest_slice = "play_proportional", 1 << 22, LANES
            own_bytes = FEW * LANES * 4
        else:
            kernel, self.launch_games, self.shortest_slice = "play_most_frequent", 1 << 28, 256
            own_bytes = -(-board.size // LANES) * (2 * board.alphabet_size + 2 * LANES) * 4
        self.scratch_size = self.depth * LANES + -(-own_bytes // 128) * 16  # whole cache lines

        with _device_lock, cuda_errors():
            import cupy

            self.kernel = _module().get_function(kernel)
            self.arrays = [cupy.asarray(array) for array in arrays]
            self.multiprocessors = cupy.cuda.Device().attributes["MultiProcessorCount"]

    def play(self, secrets: Array, first_game: int, games: int) -> Array:
        histogram = np.empty((len(secrets), self.board.alphabet_size), dtype=np.int64)
        with _device_lock, cuda_errors():
            batch = self._secrets_per_launch(games)
            for at in range(0, len(secrets), batch):
                histogram[at : at + batch] = self._play(secrets[at : at + batch], first_game, games)
        return histogram

    def _secrets_per_launch(self, games: int) -> int:
        bytes_each = 8 * self.board.alphabet_size + 12  # a histogram row, a key and a row number
        by_time = self.launch_games // max(games, self.shortest_slice)
        return max(1, min(by_time, _free_bytes() // 4 // bytes_each))

    def _play(self, secrets: Array, first_game: int, games: int) -> Array:
        import cupy

        board, rules = self.board, self.rules
        rows = cupy.asarray(np.ascontiguousarray(secrets, dtype=np.int32))
        keys = cupy.asarray(secret_keys(rules.seed, board.length, secrets))
        histogram = cupy.zeros((len(secrets), board.alphabet_size), dtype=np.uint64)
        blocks, slice_games = self._launch_shape(len(secrets), min(games, self.launch_games))
        scratch = cupy.empty(blocks * WARPS_PER_BLOCK * self.scratch_size, dtype=np.uint64)
        for played in range(0, games, self.launch_games):
            self.stop.check()
            arguments = (  # JOB_PARAMETERS in common.cu
                *self.arrays,
                *map(np.int32, (board.size, board.length, board.alphabet_size, self.depth)),
                np.int32(get_args(Strategy).index(rules.strategy)),
                np.int32(rules.loose),
                rows,
                keys,
                np.int32(len(secrets)),
                np.uint64(first_game + played),
                np.int32(min(self.launch_games, games - played)),
                np.int32(slice_games),
                scratch,
                np.uint64(self.scratch_size),
                cupy.zeros(1, dtype=np.uint32),
                histogram,
            )
            self.kernel((blocks,), (WARPS_PER_BLOCK * LANES,), arguments)
            cupy.cuda.Device().synchronize()
        result: Array = cupy.asnumpy(histogram)
        return result

    def _launch_shape(self, secrets: int, games: int) -> tuple[int, int]:
        """Blocks that fill the device and fit its memory, and the games in one work item."""
        block_bytes = WARPS_PER_BLOCK * self.scratch_size * 8
        affordable = _free_bytes() // 2 // block_bytes
        if not affordable:
            raise CudaError(
                f"The GPU has too little free memory: words of length {self.board.length} "
                f"need {2 * block_bytes:,} bytes. Free some, or use --backend numba."
            )
        warps = min(self.multiprocessors * WARPS_PER_MULTIPROCESSOR, affordable * WARPS_PER_BLOCK)
        even_share = secrets * games // (8 * warps)  # several items a warp even out their costs
        slice_games = -(-min(games, max(even_share, self.shortest_slice)) // LANES) * LANES
        items = secrets * -(-games // slice_games)
        return -(-min(warps, items) // WARPS_PER_BLOCK), slice_games


def _free_bytes() -> int:
    import cupy

    return int(cupy.cuda.Device().mem_info[0] + cupy.get_default_memory_pool().free_bytes())
