"""Long work, as others see it: asking it to give up, and where its time went."""

from dataclasses import dataclass

import numpy as np

from gpu_hangman.errors import Cancelled


class Stop:
    """A request to give up. It is an array, so that compiled loops can watch it."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, dtype=np.uint8)

    def request(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Cancelled


@dataclass
class Clock:
    """A running total for this process."""

    seconds: float = 0.0


compile_clock = Clock()  # in Numba's compiler and NVRTC
kernel_clock = Clock()  # waiting for a GPU's games
