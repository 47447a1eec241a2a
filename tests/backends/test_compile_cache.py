"""A cache that is damaged or cannot be written costs a compilation, and a sound one saves it."""

import os
import subprocess
import sys

import pytest

from gpu_hangman.cli.rankings import _summary_line
from gpu_hangman.core import jit
from gpu_hangman.simulation.runner import Summary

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


def test_minimax_is_compiled_again_when_the_code_that_it_shares_changes(tmp_path):
    (tmp_path / "solvers").mkdir()
    digests = set()
    for value in 63, 64:
        (tmp_path / "solvers" / "partition.py").write_text(f"ANY_LETTER = {value}")
        digests.add(jit._sources_digest.__wrapped__(tmp_path / "minimax"))
    assert len(digests) == 2


ALLOCATING = """
import sys
import numpy as np
from gpu_hangman.core.jit import allocating_kernel

@allocating_kernel
def ones(count):
    return np.ones(count)

print(ones(3).sum(), "numba.np.arraymath" in sys.modules)
"""


def test_a_cached_kernel_runs_without_loading_the_compiler(tmp_path):
    (script := tmp_path / "script.py").write_text(ALLOCATING)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    runs = [subprocess.check_output([sys.executable, script], env=environment) for _ in range(2)]
    assert [run.split() for run in runs] == [[b"3.0", b"True"], [b"3.0", b"False"]]


def test_the_closing_rate_leaves_compiling_out(spawn, tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = "simulate", "jazz", "--strategy", "proportional", "--backend", "numba"
    cold, warm = (spawn(*command, env=environment).communicate()[0] for _ in range(2))
    assert "games a second.\nCompiling took another" in cold
    assert warm.endswith("games a second.\n")
    summary = Summary(1000, backends={"numba"}, seconds=4.5, compile_seconds=4)
    assert _summary_line(summary, 10, exact=False).endswith(
        "in 0.50 s: 2,000 games a second.\nCompiling took another 4.0 s."
    )
