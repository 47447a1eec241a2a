"""Running totals of the time that this process spends on things other than its own Python."""

from dataclasses import dataclass


@dataclass
class Clock:
    seconds: float = 0.0


compile_clock = Clock()  # in Numba's compiler and NVRTC
kernel_clock = Clock()  # waiting for a GPU's games
