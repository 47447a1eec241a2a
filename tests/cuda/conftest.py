import shutil
import sys

import pytest

from emulated_cupy import EmulatedCupy
from gpu_hangman.cuda import device, module
from gpu_hangman.simulation import backends


@pytest.fixture
def compiler(lacking):
    if sys.platform != "linux" or not shutil.which("g++"):
        lacking("emulating the kernels needs Linux and g++")


@pytest.fixture
def emulate(compiler, monkeypatch):
    """Put the emulator where CuPy would be. `edit` plants a fault in the kernels' source."""
    source = module.kernel_source()

    def forget():
        module._module.cache_clear()
        backends._check.cache_clear()

    def install(edit=None, **options):
        forget()
        monkeypatch.setitem(sys.modules, "cupy", EmulatedCupy(**options))
        monkeypatch.setattr(device, "driver_loads", lambda: True)
        if edit:
            assert edit[0] in source
            monkeypatch.setattr(module, "kernel_source", lambda: source.replace(*edit))
        return sys.modules["cupy"]

    yield install
    forget()
