"""Finding a GPU, or the reason that there is none."""

import ctypes
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from gpu_hangman.core.rules import Stopped
from gpu_hangman.errors import HangmanError


class CudaError(HangmanError):
    """The GPU is missing, failed, or gave a wrong answer."""


@contextmanager
def cuda_errors() -> Iterator[None]:
    """CuPy's failures share no base class, so anything raised while it works counts as one."""
    try:
        yield
    except (CudaError, Stopped):
        raise
    except Exception as error:
        raise CudaError(f"CUDA failed: {type(error).__name__}: {error}") from error


def driver_loads() -> bool:
    """Far quicker than importing CuPy, which also succeeds without a driver."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True


def why_no_gpu() -> str | None:
    """What stands in the way of the `cuda` back end, or None if nothing does."""
    reasons = []
    if not (sys.modules.get("cupy") or importlib.util.find_spec("cupy")):
        reasons.append('CuPy is not installed (in a clone: pip install ".[cuda13]" or ".[cuda12]")')
    if not driver_loads():
        reasons.append("no NVIDIA driver was found")
    if reasons:
        return ", and ".join(reasons)
    try:
        import cupy

        if cupy.cuda.runtime.getDeviceCount() == 0:
            return "no CUDA device was found"
    except ImportError as error:
        return f"CuPy is installed but does not load ({' '.join(str(error).split())[:200]})"
    except RuntimeError as error:
        return f"no usable CUDA device was found ({error})"
    return None


def gpu_name() -> str:
    import cupy

    with cuda_errors():
        return str(cupy.cuda.runtime.getDeviceProperties(cupy.cuda.Device().id)["name"].decode())
