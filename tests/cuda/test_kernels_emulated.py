"""The real .cu source and the real host code, executed on the CPU."""

import os
import subprocess
import sys

import numpy as np
import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.core.stop import Stop
from gpu_hangman.cuda.device import CudaError
from gpu_hangman.cuda.most_frequent import CudaMostFrequentScorer
from gpu_hangman.cuda.pools import CudaPoolScorer
from gpu_hangman.errors import Cancelled
from parity import (
    GRID,
    assert_ends_on_hostile_boards,
    assert_matches_numpy,
    assert_matches_numpy_on_a_huge_board,
    assert_matches_plain_player,
    assert_plays_any_secret,
    assert_plays_large_phrases,
    plain_rules_on,
    rules_on,
    scorer,
    secrets_at,
)

UNDER_SANITIZERS = """
import sys, emulated_cupy, parity
from gpu_hangman.cuda import module, pools
sys.modules["cupy"] = emulated_cupy.EmulatedCupy(flags=emulated_cupy.SANITIZERS)
source = module.kernel_source().replace(*sys.argv[1:])
module.kernel_source = lambda: source
for strategy in "shuffled", "random", "proportional", "person":  # these reach every kernel
    parity.assert_matches_numpy("cuda", strategy, "full", secrets=2, games=33)
    for seed, deduction in (0, "full"), (5, "full"), (6, "loose"):
        parity.assert_matches_plain_player("cuda", seed, strategy, deduction)
parity.assert_plays_any_secret("cuda", "person", "loose", seeds=2)
pools.CudaPoolScorer.usual_room = 1, 1
parity.assert_matches_numpy("cuda", "person", "full", secrets=2, games=33)
print("all agreed")
"""


@pytest.mark.parametrize(("strategy", "deduction"), plain_rules_on("cuda"))
def test_matches_the_plain_player(emulate, strategy, deduction):
    emulate()
    for seed in range(14):
        assert_matches_plain_player("cuda", seed, strategy, deduction)


@pytest.mark.parametrize(("strategy", "deduction"), rules_on("cuda"))
def test_matches_numpy_on_large_boards(emulate, strategy, deduction):
    """Older cards have their own code for a warp's sums, whatever the deduction."""
    emulate(architecture={"full": 900, "loose": 750}[deduction])
    assert_matches_numpy("cuda", strategy, deduction)


@pytest.mark.parametrize("strategy", ["proportional", "human"])
def test_matches_numpy_on_a_huge_board(emulate, strategy):
    emulate()
    assert_matches_numpy_on_a_huge_board("cuda", strategy)


@pytest.mark.parametrize("deduction", ["full", "loose"])
def test_person_plays_any_secret_with_its_extra_weight(emulate, deduction):
    emulate()
    assert_plays_any_secret("cuda", "person", deduction, seeds=10)


@pytest.mark.parametrize("strategy", ["shuffled", "proportional", "person"])
def test_every_game_ends_on_hostile_boards(emulate, strategy):
    emulate()
    assert_ends_on_hostile_boards("cuda", strategy)


def test_full_scratch_is_begun_again_without_changing_results(emulate, monkeypatch, common):
    emulate()
    monkeypatch.setattr(CudaPoolScorer, "usual_room", (1, 1))
    monkeypatch.setattr(CudaMostFrequentScorer, "kept_nodes", 1)
    for strategy in ("shuffled", "proportional", "person"):
        assert_matches_numpy("cuda", strategy, "full")
    assert_plays_large_phrases("cuda", list(common)[::3])


def test_grade_gives_the_cpus_table(emulate, cli):
    emulate()
    on_gpu, on_cpu = (
        cli("grade", "Polar Bear", "quidditch", "--games", 64, "--backend", backend, "-o", "-")
        for backend in ("cuda", "numba")
    )
    assert (on_gpu.exit_code, on_gpu.stdout) == (0, on_cpu.stdout)


@pytest.mark.parametrize("strategy", ["shuffled", "proportional", "human"])
def test_many_games_are_split_over_passes_slices_and_launches(emulate, strategy):
    cupy, secrets = emulate(), secrets_at(GRID, [9, 200, 31])
    playing = scorer("cuda", GRID, strategy)
    playing.most_games = 600
    expected = scorer("numpy", GRID, strategy).score(secrets, 7, 1301)
    np.testing.assert_array_equal(playing.score(secrets, 7, 1301), expected)
    assert len(cupy.launches) > 4


@pytest.mark.parametrize("strategy", ["shuffled", "proportional", "human"])
def test_a_weighted_list_gives_numpys_table(emulate, common, strategy):
    emulate()
    listed = [*common.of_length(3)[:100], *common.of_length(5)[:20]]
    words = gh.load_words(listed, weights={w: 3 ** (n % 7) for n, w in enumerate(listed)})
    tables = (gh.simulate(words, strategy=strategy, games=3, backend=b) for b in ("cuda", "numpy"))
    assert_frame_equal(*tables, check_exact=True)


def test_stops_when_asked(emulate):
    emulate()
    playing = scorer("cuda", GRID, "shuffled", stop=(stop := Stop()))
    stop.request()
    with pytest.raises(Cancelled):
        playing.score(secrets_at(GRID, [0]), 0, 10**12)


def test_the_emulator_notices_a_divergent_collective(emulate):
    emulate(edit=("return warp_sum(count);", "return own ? warp_sum(count) : 0;"))
    with pytest.raises(CudaError, match="different collectives"):
        assert_matches_numpy("cuda", "shuffled", "full")


@pytest.mark.parametrize(
    ("barrier", "strategy"),
    [
        ("the games are tallied", "alphabetical"),
        ("the words are listed", "shuffled"),
        ("the node is written", "shuffled"),
        ("the words are copied", "person"),
    ],
)
def test_shuffled_lanes_notice_a_deleted_barrier(emulate, barrier, strategy):
    """Lanes pass data through global scratch here, where racecheck does not look."""
    deleted = f"__syncwarp();  // {barrier}", ""
    emulate(edit=deleted, scratch_filling=0, flags=("-DMOST_ROUNDS=500000",))
    with pytest.raises((AssertionError, CudaError), match=r"not equal|collectives|no end"):
        assert_matches_numpy("cuda", strategy, "full")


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
