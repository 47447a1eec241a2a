import shutil
import sys

import pytest

from emulated_cupy import EmulatedCupy
from gpu_hangman.cuda import device, player, self_check


@pytest.fixture
def compiler(lacking):
    if sys.platform != "linux" or not shutil.which("g++"):
        lacking("emulating the kernels needs Linux and g++")


@pytest.fixture
def emulate(compiler, monkeypatch):
    """Put the emulator where CuPy would be. `edit` plants a fault in the kernels' source."""
    source = player.kernel_source()

    def forget():
        player._module.cache_clear()
        self_check.check_gpu.cache_clear()

    def install(edit=None, **options):
        forget()
        monkeypatch.setitem(sys.modules, "cupy", EmulatedCupy(**options))
        monkeypatch.setattr(device, "driver_loads", lambda: True)
        if edit:
            assert edit[0] in source
            monkeypatch.setattr(player, "kernel_source", lambda: source.replace(*edit))
        return sys.modules["cupy"]

    yield install
    forget()
