"""Parity on real hardware. benchmarks/gpu_check.sh also runs these under compute-sanitizer."""

import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.cuda.device import why_no_gpu
from parity import (
    assert_ends_on_hostile_boards,
    assert_matches_numpy,
    assert_matches_numpy_on_a_huge_board,
    assert_matches_plain_player,
    assert_plays_any_secret,
    random_weights,
    rules_on,
)

NO_GPU = why_no_gpu()
pytestmark = [pytest.mark.gpu, pytest.mark.skipif(bool(NO_GPU), reason=str(NO_GPU))]


@pytest.fixture
def no_pool():
    """CuPy's pool cuts arrays out of larger blocks, which hides overruns from memcheck."""
    import cupy

    cupy.cuda.set_allocator(None)
    yield
    cupy.cuda.set_allocator(cupy.get_default_memory_pool().malloc)


@pytest.mark.usefixtures("no_pool")
@pytest.mark.parametrize(("strategy", "deduction"), rules_on("cuda"))
def test_small_boards(strategy, deduction):
    """With weights and without."""
    assert_matches_numpy("cuda", strategy, deduction)
    for seed in range(7):
        assert_matches_plain_player("cuda", seed, strategy, deduction)
    if strategy == "person":
        assert_plays_any_secret("cuda", strategy, deduction, seeds=4)


@pytest.mark.parametrize("strategy", ["shuffled", "proportional", "person"])
def test_hostile_boards(strategy):
    assert_ends_on_hostile_boards("cuda", strategy, games=300)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("strategy", "deduction"), rules_on("cuda"))
def test_whole_list(common, strategy, deduction, weighted):
    words = gh.load_words(common, weights=random_weights(common, 0)) if weighted else common
    games = 70 if strategy in ("human", "proportional") else 300  # their CPU twins are slower
    options = {"games": games, "strategy": strategy, "deduction": deduction}
    on_gpu, on_cpu = (gh.simulate(words, backend=b, **options) for b in ("cuda", "numba"))
    assert_frame_equal(on_gpu, on_cpu, check_exact=True)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("strategy", ["proportional", "human"])
def test_a_huge_board(strategy, weighted):
    assert_matches_numpy_on_a_huge_board("cuda", strategy, weighted)


def test_counts_past_32_bits():
    table = gh.simulate(["ab", "ac", "dd"], only="ab", games=10**10, backend="cuda")
    assert table["games"][0] == 10**10
    assert table["mean_mistakes"][0] == pytest.approx(0.5, abs=3e-5)
