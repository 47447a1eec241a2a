"""What a benchmark ran on, and what a back end costs before it plays its first game."""

import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gpu_hangman.cores import core_count
from gpu_hangman.cuda.device import gpu_name, why_no_gpu
from gpu_hangman.errors import HangmanError

_FIRST_CALL = """
import sys, time
started = time.perf_counter()
import gpu_hangman as gh
backend, strategy, weighted = sys.argv[1:]
counts = {"ab": 1, "ac": 2, "bc": 3}
words = gh.load_words(list(counts), weights=counts if weighted == "True" else None)
gh.simulate(words, backend=backend, strategy=strategy)
print(time.perf_counter() - started)
"""


def hardware() -> dict[str, str | int | None]:
    return {"cpu": _cpu_name(), "cores": core_count(), "gpu": None if why_no_gpu() else gpu_name()}


def _cpu_name() -> str:
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    model = re.search(r"^model name\s*: (.+)", info, re.MULTILINE)
    vectors = "AVX-512 popcount" if "avx512_vpopcntdq" in info else "AVX2" if "avx2" in info else ""
    name = model[1] if model else platform.processor() or platform.machine()
    return f"{name} ({vectors})" if vectors else name


def empty_caches(folder: str) -> dict[str, str]:
    """An environment in which Numba and CuPy have compiled nothing yet."""
    names = ("NUMBA_CACHE_DIR", "CUPY_CACHE_DIR", "CUDA_CACHE_PATH")
    return os.environ | {name: str(Path(folder, name)) for name in names}


def first_call_seconds(backend: str, strategy: str, weighted: bool = False) -> tuple[float, float]:
    """Compilation and start-up, from two new processes: one fills a cache and one reads it."""

    def first_call(environment: dict[str, str]) -> float:
        command = [sys.executable, "-c", _FIRST_CALL, backend, strategy, str(weighted)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode:
            raise HangmanError(f"{backend} failed in a new process:\n{done.stderr[-500:]}")
        return float(done.stdout)

    with tempfile.TemporaryDirectory() as folder:
        cold, warm = first_call(empty_caches(folder)), first_call(empty_caches(folder))
        compiled = backend != "numpy" or any(Path(folder).rglob("*.nbc"))  # `ngram` does
    return max(0.0, cold - warm) if compiled else 0.0, warm
