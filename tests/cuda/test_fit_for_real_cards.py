"""Launch times, memory and devices, through the stand-in for CuPy."""

import itertools
import sys

import numpy as np
import pytest

import gpu_hangman as gh
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.cuda import device
from gpu_hangman.cuda import scorer as pacing
from gpu_hangman.cuda.device import CudaError
from gpu_hangman.simulation import engine
from parity import GRID, of_one_board, scorer, secrets_at

WORDS = ["bill", "fill", "hill", "jazz", "to", "go"]


@pytest.mark.parametrize("item_seconds", [1e-7, 1e-4, 1e-2])
def test_launches_start_small_and_settle_at_a_tenth_of_a_second(monkeypatch, item_seconds):
    clock, launches = [0.0], []
    monkeypatch.setattr(pacing, "perf_counter", lambda: clock[0])

    def launch(first, count):
        launches.append((first, count))
        clock[0] += 2e-5 + count * item_seconds

    items = int(5 / item_seconds)
    assert pacing.paced(items, 4, launch) == pytest.approx(5, rel=0.01)
    firsts, counts = zip(*launches, strict=True)
    assert (*firsts, items) == (0, *itertools.accumulate(counts))
    assert counts[0] == 4
    assert 0.08 < max(counts) * item_seconds <= 0.1
    assert len(counts) < 70


def test_a_long_run_of_one_word_starts_with_one_block(emulate, monkeypatch):
    monkeypatch.setattr(pacing, "perf_counter", lambda: 0.0)  # as on a card, however slow the host
    cupy = emulate()
    playing = scorer("cuda", GRID, "shuffled")
    cupy.launches.clear()
    playing.score(secrets_at(GRID, [9]), 0, 8_000)
    assert cupy.launches[0] == 1 < cupy.launches[1]


def test_scratch_follows_the_ties_and_not_the_board(emulate, common):
    cupy = emulate()
    playing = scorer("cuda", common.vocabulary, "shuffled", length=7)
    cupy.peak = board_bytes = cupy.in_use
    playing.score(Secrets.on(common.board(7), np.arange(64)), 0, 2)
    whole_board_tie = 24 * (common.board(7).size // 32) * (2 * 26 + 32) * 4
    assert cupy.peak - board_bytes < whole_board_tie / 3


def test_a_tie_across_the_whole_board_gets_more_room(emulate):
    emulate()
    grid = of_one_board(np.indices((9, 9, 9)).reshape(3, -1).T, 9)
    secrets = secrets_at(grid, [0, 100, 728])
    found, expected = (scorer(b, grid, "random").score(secrets, 0, 40) for b in ("cuda", "numpy"))
    np.testing.assert_array_equal(found, expected)


def test_batches_shrink_to_fit_free_memory(emulate):
    cupy, secrets = emulate(), secrets_at(GRID, np.arange(216).repeat(4))
    playing = scorer("cuda", GRID, "shuffled")
    expected = playing.score(secrets, 0, 3)
    assert max(cupy.launches) == 6

    device.release_memory()
    cupy.launches, cupy.memory = [], cupy.in_use + 120_000
    np.testing.assert_array_equal(playing.score(secrets, 0, 3), expected)
    assert max(cupy.launches) < 6

    device.release_memory()
    cupy.memory = cupy.in_use + 5_000
    with pytest.raises(CudaError, match="too little free memory"):
        playing.score(secrets, 0, 3)


@pytest.mark.parametrize("strategy", ["shuffled", "person"])
def test_the_limit_of_cupys_pool_is_kept(emulate, strategy):
    """The driver shows plenty of free memory."""
    cupy, secrets = emulate(), secrets_at(GRID, np.arange(216))
    expected = scorer("cuda", GRID, strategy).score(secrets, 0, 3)
    cupy.pool_limit, cupy.peak = cupy.peak // 3, 0
    np.testing.assert_array_equal(scorer("cuda", GRID, strategy).score(secrets, 0, 3), expected)
    assert 0 < cupy.peak <= cupy.pool_limit


@pytest.mark.parametrize(
    "work", [lambda: gh.simulate(WORDS, backend="cuda"), lambda: gh.verify(WORDS, games=1)]
)
def test_memory_is_given_back(emulate, work):
    cupy = emulate()
    work()
    assert cupy.peak > 0
    assert (cupy.in_use, cupy.pooled) == (0, 0)


def letters_after_play_in_unified_memory(emulate, strategy, edit=None):
    emulate(unified=True, edit=edit)
    vocabulary = of_one_board(GRID.letters[3].copy(), 6, np.arange(1, 217))
    scorer("cuda", vocabulary, strategy).score(secrets_at(vocabulary, [7]), 0, 3)
    np.testing.assert_array_equal(vocabulary.weights[3], np.arange(1, 217))
    return vocabulary.letters[3]


@pytest.mark.parametrize("strategy", ["shuffled", "proportional", "human"])
def test_unified_memory_leaves_the_callers_list_alone(emulate, strategy):
    letters = letters_after_play_in_unified_memory(emulate, strategy)
    np.testing.assert_array_equal(letters, GRID.letters[3])


def test_the_stand_in_shows_a_write_to_the_callers_list(emulate):
    in_place = "letter_sets[word] = seen;", "letter_sets[word] = seen, *(u8*)letters = 255;"
    assert letters_after_play_in_unified_memory(emulate, "shuffled", in_place)[0, 0] == 255


def test_games_are_played_on_the_callers_device_after_it_is_checked(emulate):
    cupy, launches = emulate(), []
    for number in (1, 1, 0):
        cupy.cuda.Device(number).use()
        cupy.launched_on.clear()
        gh.simulate(WORDS, backend="cuda", threads=2)
        assert set(cupy.launched_on) == {number}
        launches.append(len(cupy.launched_on))
    assert launches[1] < min(launches[0], launches[2])  # each device is checked, once


@pytest.mark.parametrize("error", ["TypeError", "OSError", "ImportError", "AttributeError"])
def test_auto_goes_on_however_cupy_fails_to_load(monkeypatch, tmp_path, error):
    (tmp_path / "cupy.py").write_text(f"raise {error}('broken')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "cupy", raising=False)
    monkeypatch.setattr(device, "driver_loads", lambda: True)
    monkeypatch.setattr(engine, "job_seconds", lambda *_: 1e6)
    summaries = []
    gh.simulate(WORDS, on_summary=summaries.append)
    assert summaries[0].backends == {"numba"}
    with pytest.raises(gh.HangmanError, match=f"does not load .{error}: broken"):
        gh.simulate(WORDS, backend="cuda")
