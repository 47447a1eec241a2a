"""A stand-in for the part of CuPy that the host code uses. Kernels run on the CPU. Tests only."""

import atexit
import ctypes
import re
import shutil
import subprocess
import tempfile
import threading
import weakref
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np

FAULTS = [
    None,
    "wrong arguments",
    "a partial warp mask",
    "lanes at different collectives",
    "no end",
]
SANITIZERS = ("-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


@cache
def build(code, flags):
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    kernels = re.findall(r'(?m)^(?:KERNEL\w*|extern "C" __global__ void) (\w+)\(', code)
    (folder / "kernels.cpp").write_text(code + "".join(f"EMULATE({name})\n" for name in kernels))
    header = Path(__file__).with_name("cuda_emulator.h")
    warnings = "-Wall", "-Werror", "-Wno-unknown-pragmas"
    command = ["g++", "-Og", "-shared", "-fPIC", "-fcf-protection=none", *warnings, *flags]
    subprocess.run([*command, "-include", header, "kernels.cpp"], cwd=folder, check=True)
    return ctypes.CDLL(str(folder / "a.out"))


class DeviceArray:
    """Opaque, so that host code cannot read device memory without copying it."""

    def __init__(self, values):
        self._values = values

    def __setitem__(self, place, other):
        self._values[place] = other._values


class EmulatedCupy(ModuleType):
    """Two devices that share one memory. As in CuPy, freed memory stays in a pool.

    If `unified`, `asarray` does not copy, as with CUPY_ENABLE_UMP=1.
    """

    def __init__(
        self, memory=1 << 30, architecture=900, flags=(), scratch_filling=0x55, unified=False
    ):
        super().__init__("cupy")
        self.unified, self.pool_limit = unified, memory
        self.memory, self.in_use, self.pooled, self.peak = memory, 0, 0, 0
        self.launches, self.launched_on = [], []  # each one's blocks, and its device
        self.flags, self.filling = (f"-D__CUDA_ARCH__={architecture}", *flags), scratch_filling
        self._thread = threading.local()
        runtime = SimpleNamespace(
            getDeviceCount=lambda: 2,
            getDeviceProperties=lambda device: {"name": b"CPU emulation, not a GPU"},
        )
        self.cuda = SimpleNamespace(
            runtime=runtime, Device=self._device, set_allocator=lambda allocator: None
        )

    def _device(self, number=None):
        number = getattr(self._thread, "device", 0) if number is None else number
        return SimpleNamespace(
            id=number,
            use=lambda: setattr(self._thread, "device", number),
            attributes={"MultiProcessorCount": 1},
            mem_info=(self.memory - self.in_use - self.pooled, self.memory),
            synchronize=lambda: None,
        )

    def get_default_memory_pool(self):
        return SimpleNamespace(
            malloc=None,
            free_bytes=lambda: self.pooled,
            free_all_blocks=lambda: setattr(self, "pooled", 0),
        )

    def asarray(self, values):
        if self.in_use + values.nbytes > min(self.memory, self.pool_limit):
            raise MemoryError("out of emulated device memory")
        array = DeviceArray(values if self.unified else values.copy(order="K"))
        self._account(values.nbytes)
        weakref.finalize(array, self._account, -values.nbytes)
        return array

    def _account(self, change):
        self.in_use += change
        self.pooled = max(0, self.pooled - change)
        self.peak = max(self.peak, self.in_use)

    def zeros(self, shape, dtype):
        return self.asarray(np.zeros(shape, dtype))

    def empty(self, shape, dtype):
        return self.asarray(np.full(shape, np.iinfo(dtype).max // 255 * self.filling, dtype))

    def asnumpy(self, array):
        return array._values.copy()

    def RawModule(self, *, code, options):
        library = build(code, (*options, *self.flags))
        return SimpleNamespace(get_function=lambda name: self._kernel(library[f"launch_{name}"]))

    def _kernel(self, entry):
        def launch(grid, block, arguments):
            values = [np.array(_by_value(argument)) for argument in arguments]
            addresses = (ctypes.c_void_p * len(values))(*(v.ctypes.data for v in values))
            sizes = (ctypes.c_int * len(values))(*(v.nbytes for v in values))
            self.launches.append(grid[0])
            self.launched_on.append(self._device().id)
            if fault := entry(*grid, *block, addresses, sizes, len(values)):
                raise RuntimeError(FAULTS[fault])

        return launch


def _by_value(argument):
    if isinstance(argument, DeviceArray):
        return np.uintp(argument._values.ctypes.data)
    assert isinstance(argument, np.generic), "pass device arrays and sized scalars only"
    return argument
