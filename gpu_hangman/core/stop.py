"""Asking long work to give up."""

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
