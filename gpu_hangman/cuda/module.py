"""The kernels' source, and the constants that the host code shares with it."""

from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

from gpu_hangman.core.stop import compile_clock

SOURCES = ("common.cu", "openings.cu", "ties.cu", "pools.cu", "proportional.cu", "human.cu")
COMPILE_OPTIONS = ("--std=c++17",)

LANES = 32
WARPS_PER_BLOCK = 4


def kernel_source() -> str:
    folder = Path(__file__).parent
    return "".join(f'#line 1 "{name}"\n{(folder / name).read_text("utf-8")}' for name in SOURCES)


@cache
def _module() -> Any:
    import cupy

    return cupy.RawModule(code=kernel_source(), options=COMPILE_OPTIONS)


def kernel(name: str) -> Any:
    """For the current device. CuPy compiles the module, or reads its cache, at the first call."""
    started = perf_counter()
    function = _module().get_function(name)
    compile_clock.seconds += perf_counter() - started
    return function
