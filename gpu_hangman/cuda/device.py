"""Finding a GPU, or the reason that there is none, and looking after its memory."""

import ctypes
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gpu_hangman.errors import BackendError, Cancelled
from gpu_hangman.wording import in_brief


class CudaError(BackendError):
    """The GPU failed."""


@contextmanager
def cuda_errors() -> Iterator[None]:
    """CuPy's failures share no base class, so anything raised while it works counts as one."""
    try:
        yield
    except (CudaError, Cancelled):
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
        reasons.append(
            'CuPy is not installed (in a clone: pip install -e ".[cuda13]" or ".[cuda12]")'
        )
    if not driver_loads():
        reasons.append("no NVIDIA driver was found")
    if reasons:
        return ", and ".join(reasons)
    try:
        import cupy
    except Exception as error:  # a broken install raises TypeError and OSError, among others
        return f"CuPy is installed but does not load ({in_brief(error)})"
    try:
        return None if cupy.cuda.runtime.getDeviceCount() else "no CUDA device was found"
    except Exception as error:
        return f"no usable CUDA device was found ({in_brief(error)})"


def current_device() -> int:
    """The calling thread's. A new thread starts on device 0, whatever its parent chose."""
    import cupy

    with cuda_errors():
        return int(cupy.cuda.Device().id)


def use_device(number: int) -> None:
    import cupy

    with cuda_errors():
        cupy.cuda.Device(number).use()


def free_bytes() -> int:
    import cupy

    return int(cupy.cuda.Device().mem_info[0] + cupy.get_default_memory_pool().free_bytes())


def release_memory() -> None:
    """CuPy's pool keeps what has been freed, where no other program can have it."""
    import cupy

    with suppress(CudaError), cuda_errors():  # a failed device has nothing to give back
        cupy.get_default_memory_pool().free_all_blocks()


def gpu_name() -> str:
    import cupy

    with cuda_errors():
        return str(cupy.cuda.runtime.getDeviceProperties(cupy.cuda.Device().id)["name"].decode())
