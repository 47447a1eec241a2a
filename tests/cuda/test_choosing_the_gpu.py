"""What users see when the GPU works, is missing, fails, or gives wrong answers."""

import sys

import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.cuda import device
from gpu_hangman.simulation import backends

WORDS = ["bill", "fill", "hill", "jazz", "kill", "mill", "rock", "to", "go", "no"]
WRONG_DRAWS = ("z ^ (z >> 31)", "~z")


@pytest.fixture(autouse=True)
def every_job_is_worth_a_gpu(monkeypatch):
    monkeypatch.setattr(backends, "_NUMBA_START", 0)
    monkeypatch.setattr(backends, "_CUDA_START", 0)


def backends_used(**options):
    summaries = []
    table = gh.simulate(WORDS, games=50, on_summary=summaries.append, **options)
    assert_frame_equal(table, gh.simulate(WORDS, games=50, backend="numpy"), check_exact=True)
    return summaries[0].backends


def test_auto_takes_a_working_gpu_for_a_large_job_only(emulate, monkeypatch):
    emulate()
    assert backends_used() == {"cuda"}
    monkeypatch.setattr(backends, "_CUDA_START", 2)
    assert backends_used() == {"numba"}


def test_auto_leaves_a_wrong_gpu_and_cuda_refuses_it(emulate, caplog):
    emulate(edit=WRONG_DRAWS)
    assert backends_used() == {"numba"}
    assert "differ from NumPy" in caplog.text
    with pytest.raises(gh.HangmanError, match="differ from NumPy"):
        gh.simulate(WORDS, backend="cuda")


def test_auto_survives_a_gpu_that_fails_after_its_check(emulate, caplog):
    cupy = emulate()
    assert backends_used(backend="cuda") == {"cuda"}
    cupy.memory = 0
    assert backends_used() == {"numba"}
    assert caplog.text.count("Using the CPU instead") == 1
    with pytest.raises(gh.HangmanError, match="out of emulated device memory"):
        gh.simulate(WORDS, backend="cuda")


def test_cuda_says_which_part_is_missing(emulate, monkeypatch, cli):
    def reason():
        result = cli("simulate", "--words", "common", "--backend", "cuda")
        assert (result.exit_code, result.stdout) == (1, "")
        return result.stderr

    emulate().cuda.runtime.getDeviceCount = lambda: 0
    assert "no CUDA device" in reason()
    monkeypatch.setattr(device, "driver_loads", lambda: False)
    assert "no NVIDIA driver" in reason()
    assert "CuPy" not in reason()
    monkeypatch.setitem(sys.modules, "cupy", None)
    assert "CuPy is not installed" in reason()


def test_verify_names_the_first_differing_word_and_both_values(emulate, cli, tmp_path):
    (path := tmp_path / "words.txt").write_text("\n".join(WORDS))
    emulate()
    result = cli("verify", "--words", path)
    assert (result.exit_code, result.stdout.count("identical to numpy")) == (0, 2)

    emulate(edit=("fork.mistakes += !item", "fork.mistakes += !!item"))
    result = cli("verify", "--words", path)
    assert result.exit_code == 1
    assert "numba: identical" in result.stdout
    assert "cuda: FAILED. 'go' (shuffled, full, seed 0) has games by mistakes {1:" in result.stdout
    assert "where numpy has {0:" in result.stdout


def test_verify_lists_what_it_could_not_check(monkeypatch):
    monkeypatch.setattr(device, "driver_loads", lambda: False)
    numba, cuda = gh.verify(WORDS)
    assert (numba.games, numba.failure) == (len(WORDS) * 2 * (4 * 40 + 1), None)
    assert (cuda.games, "no NVIDIA driver" in cuda.not_checked) == (0, True)
