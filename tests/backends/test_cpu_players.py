import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from cpu_fallback.most_frequent import MostFrequentPlayer
from cpu_fallback.numba_player import numba_player
from cpu_fallback.numpy_player import NumpyPlayer
from gpu_hangman.core.board import REPEAT
from gpu_hangman.core.rules import Rules, Stop, Stopped
from parity import (
    EVERY_RULE,
    assert_matches_numpy,
    assert_matches_plain_player,
    encode,
    large_boards,
)


def test_the_encoding_of_a_word():
    board = encode(["jazz", "zaja"], 4)  # the alphabet is a, j, z
    assert board.positions.tolist() == [[0b0010, 0b0001, 0b1100], [0b1010, 0b0100, 0b0001]]
    assert board.first_copies.tolist() == [[1, 0, 2, REPEAT], [2, 0, 1, REPEAT]]
    assert board.bitsets(1)[2, :, 0].tolist() == [0b10, 0, 0b01, 0b01, 0, 0b10, 0b01, 0, 0]
    assert encode(["aa", "ab"], 2).presence.tolist() == [[True, False], [True, True]]


@pytest.mark.parametrize("factory", [NumpyPlayer, numba_player])
@pytest.mark.parametrize(("strategy", "deduction"), EVERY_RULE)
def test_matches_the_plain_player(factory, strategy, deduction):
    for seed in range(42):
        assert_matches_plain_player(factory, seed, strategy, deduction)


@pytest.mark.parametrize(("strategy", "deduction"), EVERY_RULE)
def test_numba_matches_numpy_on_large_boards(strategy, deduction):
    assert_matches_numpy(numba_player, strategy, deduction, secrets=30, games=30)


@pytest.mark.parametrize("strategy", ["shuffled", "random"])
def test_a_full_graph_is_begun_again_without_changing_results(monkeypatch, strategy):
    monkeypatch.setattr(MostFrequentPlayer, "graph_nodes", 70)
    assert_matches_numpy(numba_player, strategy, "full")


@pytest.mark.parametrize("strategy", ["shuffled", "random", "proportional"])
def test_numpy_batch_sizes_do_not_change_results(strategy):
    def cramped(*arguments):
        player = NumpyPlayer(*arguments)
        player.batch_games, player.batch_candidates = 11, 50
        return player

    assert_matches_numpy(cramped, strategy, "loose", secrets=3, games=9)


def test_numpy_memory_is_bounded_by_the_batch():
    player = NumpyPlayer(large_boards()[5], Rules("proportional"), Stop())
    player.batch_games = 1000
    peaks = []
    for games in (1000, 20_000):
        tracemalloc.start()
        player.play(np.array([5], dtype=np.int32), 0, games)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


@pytest.mark.parametrize("factory", [NumpyPlayer, numba_player])
@pytest.mark.parametrize("strategy", ["shuffled", "proportional"])
def test_stops_when_asked(factory, strategy):
    player = factory(large_boards()[5], Rules(strategy), stop := Stop())
    stop.request()
    with pytest.raises(Stopped):
        player.play(np.array([0], dtype=np.int32), 0, 10**12)


def test_cpu_fallback_imports_only_the_core():
    code = "import sys, cpu_fallback.numba_player, cpu_fallback.exact, cpu_fallback.numpy_player;"
    code += "print('gpu_hangman.words' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
