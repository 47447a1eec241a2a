"""A board in device memory. Only its letters and weights are uploaded; the GPU derives the rest."""

import numpy as np

from gpu_hangman.core.board import Board
from gpu_hangman.cuda.module import LANES, WARPS_PER_BLOCK, kernel

_MOST_BLOCKS = 1024


class DeviceBoard:
    def __init__(self, board: Board) -> None:
        import cupy

        words, length, alphabet = board.size, board.length, board.alphabet_size
        self.depth = -(-words // (64 * LANES))
        arrays = (
            cupy.asarray(np.ascontiguousarray(board.letters)),  # becomes first_copies
            cupy.zeros((words, alphabet), dtype=np.uint64),
            cupy.empty(words, dtype=np.uint64),
            cupy.zeros((alphabet, 2 * length + 1, self.depth * LANES), dtype=np.uint64),
        )
        sizes = tuple(map(np.int32, (words, length, alphabet, self.depth)))
        threads = WARPS_PER_BLOCK * LANES
        kernel("encode")((min(-(-words // threads), _MOST_BLOCKS),), (threads,), arrays + sizes)
        self.arguments = (*arrays, cupy.asarray(board.weight), *sizes)  # these open JOB_PARAMETERS
