"""The real .cu source and the real host code, executed on the CPU."""

import os
import subprocess
import sys

import numpy as np
import pytest

from cpu_fallback.numpy_player import NumpyPlayer
from gpu_hangman.core.rules import Rules, Stop, Stopped
from gpu_hangman.cuda.device import CudaError
from gpu_hangman.cuda.player import CudaPlayer
from parity import EVERY_RULE, assert_matches_numpy, assert_matches_plain_player, large_boards

UNDER_SANITIZERS = """
import sys, emulated_cupy, parity
from gpu_hangman.cuda import player
sys.modules["cupy"] = emulated_cupy.EmulatedCupy(flags=emulated_cupy.SANITIZERS)
source = player.kernel_source().replace(*sys.argv[1:])
player.kernel_source = lambda: source
for rule in parity.EVERY_RULE:
    parity.assert_matches_numpy(player.CudaPlayer, *rule, secrets=3, games=35)
    for seed in (0, 5, 6):
        parity.assert_matches_plain_player(player.CudaPlayer, seed, *rule)
print("all agreed")
"""


@pytest.mark.parametrize(("strategy", "deduction"), EVERY_RULE)
def test_matches_the_plain_player(emulate, strategy, deduction):
    emulate()
    for seed in range(21):
        assert_matches_plain_player(CudaPlayer, seed, strategy, deduction)


@pytest.mark.parametrize("architecture", [750, 900])
@pytest.mark.parametrize(("strategy", "deduction"), EVERY_RULE)
def test_matches_numpy_on_large_boards(emulate, strategy, deduction, architecture):
    emulate(architecture=architecture)
    assert_matches_numpy(CudaPlayer, strategy, deduction)


@pytest.mark.parametrize("strategy", ["shuffled", "proportional"])
def test_many_games_are_split_over_slices_and_launches(emulate, strategy):
    cupy, board, rules = emulate(), large_boards()[5], Rules(strategy)
    player, secrets = CudaPlayer(board, rules, Stop()), np.array([9, 200], dtype=np.int32)
    player.launch_games = 600
    expected = NumpyPlayer(board, rules, Stop()).play(secrets, 7, 1301)
    np.testing.assert_array_equal(player.play(secrets, 7, 1301), expected)
    assert len(cupy.launches) == 6


def test_batches_shrink_to_fit_free_memory(emulate):
    board, secrets = large_boards()[5], np.arange(216, dtype=np.int32).repeat(4)
    cupy = emulate()
    player = CudaPlayer(board, Rules(), Stop())
    expected = player.play(secrets, 0, 3)
    assert cupy.launches == [8]

    cupy.launches, cupy.memory = [], cupy.in_use + 60_000
    np.testing.assert_array_equal(player.play(secrets, 0, 3), expected)
    assert len(cupy.launches) > 1
    assert max(cupy.launches) < 8

    cupy.memory = cupy.in_use + 5_000
    with pytest.raises(CudaError, match="too little free memory"):
        player.play(secrets, 0, 3)


def test_stops_when_asked(emulate):
    emulate()
    player = CudaPlayer(large_boards()[5], Rules(), stop := Stop())
    stop.request()
    with pytest.raises(Stopped):
        player.play(np.array([0], dtype=np.int32), 0, 10**12)


def test_the_emulator_notices_a_divergent_collective(emulate):
    emulate(edit=("return warp_sum(count);", "return own ? warp_sum(count) : 0;"))
    with pytest.raises(CudaError, match="different collectives"):
        assert_matches_numpy(CudaPlayer, "shuffled", "full")


def test_the_emulator_notices_a_missing_barrier(emulate):
    emulate(edit=("tally});\n    __syncwarp();", "tally});"))
    with pytest.raises(AssertionError, match="Arrays are not equal"):
        assert_matches_numpy(CudaPlayer, "alphabetical", "full")


def run_under_sanitizers(*edit):
    libraries = [
        subprocess.check_output(["g++", f"-print-file-name={name}"], text=True).strip()
        for name in ("libasan.so", "libstdc++.so")
    ]
    environment = os.environ | {
        "LD_PRELOAD": " ".join(libraries),
        "ASAN_OPTIONS": "detect_leaks=0:detect_stack_use_after_return=0",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, "-c", UNDER_SANITIZERS, *edit]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_clean_under_address_and_undefined_behaviour_sanitizers(compiler):
    result = run_under_sanitizers("", "")
    assert (result.returncode, result.stdout) == (0, "all agreed\n"), result.stderr[-3000:]


def test_the_sanitizers_notice_a_read_out_of_bounds(compiler):
    result = run_under_sanitizers("job.keys[slot]", "job.keys[slot + 1]")
    assert "heap-buffer-overflow" in result.stderr
