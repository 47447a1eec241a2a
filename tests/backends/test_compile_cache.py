"""A cache that is damaged or cannot be written costs a compilation, and nothing else."""

import os
import subprocess
import sys

import pytest

KERNEL = """
from gpu_hangman.core.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


@pytest.fixture
def run(tmp_path):
    (script := tmp_path / "script.py").write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def answer_and_hits():
        return subprocess.check_output([sys.executable, script], env=environment, text=True).split()

    assert answer_and_hits() == ["42", "0"]
    return answer_and_hits


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_compiled_again_and_mended(run, tmp_path, suffix):
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:40])
    assert [run(), run()] == [["42", "0"], ["42", "1"]]


def test_a_file_that_cannot_be_replaced_is_compiled_around(run, tmp_path):
    (file,) = tmp_path.rglob("*.nbi")
    file.unlink()
    file.mkdir()
    assert run() == ["42", "0"]
