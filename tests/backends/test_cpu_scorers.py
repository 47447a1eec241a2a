import tracemalloc

import pytest

import gpu_hangman as gh
from cpu_fallback import pools
from cpu_fallback.lockstep import LockstepScorer
from cpu_fallback.most_frequent import MostFrequentScorer
from gpu_hangman.core.board import REPEAT
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import Cancelled
from gpu_hangman.strategies.registry import BUILT_IN
from parity import (
    GRID,
    assert_ends_on_hostile_boards,
    assert_matches_numpy,
    assert_matches_numpy_on_a_huge_board,
    assert_matches_plain_player,
    assert_plays_large_phrases,
    plain_rules_on,
    rules_on,
    scorer,
    secrets_at,
)


def test_the_encoding_of_a_word():
    board = gh.load_words(["jazz", "zaja"]).board(4)  # the alphabet is a, j, z
    assert board.positions.tolist() == [[0b0010, 0b0001, 0b1100], [0b1010, 0b0100, 0b0001]]
    assert board.first_copies.tolist() == [[1, 0, 2, REPEAT], [2, 0, 1, REPEAT]]
    board = gh.load_words(["aa", "ab"]).board(2)
    assert board.presence.tolist() == [[True, False], [True, True]]
    assert board.letter_sets.tolist() == [0b01, 0b11]


@pytest.mark.parametrize(
    ("backend", "strategy", "deduction"),
    [(backend, *rule) for backend in ("numpy", "numba") for rule in plain_rules_on(backend)],
)
def test_matches_the_plain_player(backend, strategy, deduction):
    for seed in range(14):
        assert_matches_plain_player(backend, seed, strategy, deduction)


@pytest.mark.parametrize(("strategy", "deduction"), rules_on("numba"))
def test_numba_matches_numpy_on_large_boards(strategy, deduction):
    assert_matches_numpy("numba", strategy, deduction, secrets=30, games=30)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("strategy", ["proportional", "human"])
def test_numba_matches_numpy_on_a_huge_board(strategy, weighted):
    assert_matches_numpy_on_a_huge_board("numba", strategy, weighted)


@pytest.mark.parametrize("strategy", ["proportional", "person"])
def test_every_game_ends_on_hostile_boards(strategy):
    assert_ends_on_hostile_boards("numba", strategy)


@pytest.mark.parametrize("deduction", ["full", "loose"])
def test_a_full_store_of_pools_is_begun_again_without_changing_results(
    monkeypatch, common, deduction
):
    monkeypatch.setattr(pools, "_MOST_LASTING_BYTES", 1)
    monkeypatch.setattr(pools, "_PASSING_WORDS", 64)
    for strategy in ("proportional", "person"):
        assert_matches_numpy("numba", strategy, deduction)
    assert_plays_large_phrases("numba", list(common)[::3])


@pytest.mark.parametrize("strategy", ["shuffled", "random"])
def test_a_full_graph_is_begun_again_without_changing_results(monkeypatch, strategy):
    monkeypatch.setattr(MostFrequentScorer, "graph_nodes", 70)
    assert_matches_numpy("numba", strategy, "full")


@pytest.mark.parametrize("strategy", BUILT_IN)
def test_numpy_batch_sizes_do_not_change_results(monkeypatch, strategy):
    monkeypatch.setattr(LockstepScorer, "batch_games", 11)
    monkeypatch.setattr(LockstepScorer, "batch_candidates", 50)
    assert_matches_numpy("numpy", strategy, "loose", secrets=3, games=6)


def test_numpy_memory_is_bounded_by_the_batch():
    playing = scorer("numpy", GRID, "proportional")
    playing.batch_games = 1000
    peaks = []
    for games in (1000, 20_000):
        tracemalloc.start()
        playing.score(secrets_at(GRID, [5]), 0, games)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


@pytest.mark.parametrize("backend", ["numpy", "numba"])
@pytest.mark.parametrize("strategy", ["shuffled", "proportional", "person"])
def test_stops_when_asked(backend, strategy):
    playing = scorer(backend, GRID, strategy, stop=(stop := Stop()))
    stop.request()
    with pytest.raises(Cancelled):
        playing.score(secrets_at(GRID, [0]), 0, 10**12)
