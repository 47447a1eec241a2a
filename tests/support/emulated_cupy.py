"""A stand-in for the part of CuPy that the host code uses. Kernels run on the CPU. Tests only."""

import atexit
import ctypes
import re
import shutil
import subprocess
import tempfile
import weakref
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np

FAULTS = [None, "wrong arguments", "a partial warp mask", "lanes at different collectives"]
SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


@cache
def build(code, flags):
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    kernels = re.findall(r"(\w+)\(JOB_PARAMETERS\)", code)
    (folder / "kernels.cpp").write_text(code + "".join(f"EMULATE({name})\n" for name in kernels))
    header = Path(__file__).with_name("cuda_emulator.h")
    command = ["g++", "-O1", "-shared", "-fPIC", "-fcf-protection=none", "-Wall", "-Werror", *flags]
    subprocess.run([*command, "-include", header, "kernels.cpp"], cwd=folder, check=True)
    return ctypes.CDLL(str(folder / "a.out"))


class DeviceArray:
    """Opaque, so that host code cannot read device memory without copying it."""

    def __init__(self, values):
        self._values = values


class EmulatedCupy(ModuleType):
    def __init__(self, memory=1 << 30, architecture=900, flags=()):
        super().__init__("cupy")
        self.memory, self.in_use, self.launches = memory, 0, []
        self.flags = (f"-D__CUDA_ARCH__={architecture}", *flags)
        runtime = SimpleNamespace(
            getDeviceCount=lambda: 1,
            getDeviceProperties=lambda device: {"name": b"CPU emulation, not a GPU"},
        )
        self.cuda = SimpleNamespace(runtime=runtime, Device=self._device)

    def _device(self):
        return SimpleNamespace(
            id=0,
            attributes={"MultiProcessorCount": 1},
            mem_info=(self.memory - self.in_use, self.memory),
            synchronize=lambda: None,
        )

    def get_default_memory_pool(self):
        return SimpleNamespace(free_bytes=lambda: 0)

    def asarray(self, values):
        if self.in_use + values.nbytes > self.memory:
            raise MemoryError("out of emulated device memory")
        array = DeviceArray(values.copy(order="K"))
        self._account(values.nbytes)
        weakref.finalize(array, self._account, -values.nbytes)
        return array

    def _account(self, change):
        self.in_use += change

    def zeros(self, shape, dtype):
        return self.asarray(np.zeros(shape, dtype))

    def empty(self, shape, dtype):
        return self.asarray(np.full(shape, np.iinfo(dtype).max // 3, dtype))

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
            if fault := entry(*grid, *block, addresses, sizes, len(values)):
                raise RuntimeError(FAULTS[fault])

        return launch


def _by_value(argument):
    if isinstance(argument, DeviceArray):
        return np.uintp(argument._values.ctypes.data)
    assert isinstance(argument, np.generic), "pass device arrays and sized scalars only"
    return argument
