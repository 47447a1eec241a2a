"""A board in device memory. Only its letters and weights are uploaded; the GPU derives the rest."""

import numpy as np

from gpu_hangman.core.board import Board
from gpu_hangman.cuda.module import LANES, WARPS_PER_BLOCK, kernel

_MOST_BLOCKS = 1024


class DeviceBoard:
    def __init__(self, board: Board, most_offers: int) -> None:
        """`most_offers` is as in `mass_of` in common.cu, or 0 where nothing is drawn by mass."""
        import cupy

        words, length, alphabet = board.size, board.length, board.alphabet_size
        self.depth = -(-words // (64 * LANES))
        planes = (int(board.weight.max()) * min(most_offers, length)).bit_length()
        self.arguments = (  # these open JOB_PARAMETERS
            cupy.empty((words, length), dtype=np.uint8),
            cupy.zeros((words, alphabet), dtype=np.uint64),
            cupy.empty(words, dtype=np.uint64),
            cupy.zeros((alphabet, 2 * length + 1, self.depth * LANES), dtype=np.uint64),
            cupy.asarray(board.weight),
            cupy.zeros((length, self.depth, max(planes, 1), LANES), dtype=np.uint64),
            *map(np.int32, (words, length, alphabet, self.depth, planes, most_offers)),
        )
        letters = cupy.asarray(np.ascontiguousarray(board.letters))
        threads = WARPS_PER_BLOCK * LANES
        blocks = min(-(-words // threads), _MOST_BLOCKS)
        kernel("encode")((blocks,), (threads,), (letters, *self.arguments))
