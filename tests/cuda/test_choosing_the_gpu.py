"""What users see when the GPU works, is missing, fails, or gives wrong answers."""

import sys
import time
from types import SimpleNamespace

import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.cuda import device
from gpu_hangman.simulation import engine, pieces
from gpu_hangman.simulation.backends import Backend

WORDS = ["bill", "fill", "hill", "jazz", "kill", "mill", "rock", "to", "go", "no"]
WRONG_DRAWS = ("z ^ (z >> 31)", "~z")


@pytest.fixture(autouse=True)
def every_job_is_worth_a_gpu(monkeypatch):
    monkeypatch.setattr(engine, "job_seconds", lambda *_: 1e6)


@pytest.fixture(autouse=True)
def scorers(monkeypatch):
    """Each scorer's back end, and the games in each of its calls."""
    made, real = [], Backend.scorer_for

    def scorer_for(backend, strategy):
        def make(*arguments):
            def score(secrets, first_game, games):
                calls.append(len(secrets) * games)
                return scorer.score(secrets, first_game, games)

            scorer, calls = real(backend, strategy)(*arguments), []
            made.append((backend.name, calls))
            return SimpleNamespace(score=score)

        return make

    monkeypatch.setattr(Backend, "scorer_for", scorer_for)
    return made


def backends_used(**options):
    summaries = []
    table = gh.simulate(WORDS, games=50, on_summary=summaries.append, **options)
    assert_frame_equal(table, gh.simulate(WORDS, games=50, backend="numpy"), check_exact=True)
    return summaries[0].backends


def test_auto_takes_a_working_gpu_for_a_large_job_only(emulate, monkeypatch):
    cupy = emulate()
    assert backends_used() == {"cuda"}
    assert (cupy.in_use, cupy.pooled) == (0, 0)
    monkeypatch.setattr(engine, "job_seconds", lambda *_: 3)
    assert backends_used(threads=1) == {"cuda"}
    assert backends_used(threads=2) == {"numba"}


def test_a_gpu_plays_phrases_too(emulate):
    emulate()
    options = {"only": ["jazz", "go to"], "unlisted": "play", "strategy": "human"}
    summaries = []
    table = gh.simulate(WORDS, on_summary=summaries.append, **options)
    assert summaries[0].backends == {"cuda"}
    assert_frame_equal(table, gh.simulate(WORDS, backend="numpy", **options), check_exact=True)


@pytest.mark.parametrize("backend", ["auto", "cuda"])
def test_a_dask_worker_with_a_gpu_gets_large_pieces_and_keeps_its_board(
    emulate, monkeypatch, lacking, scorers, backend
):
    try:
        from distributed import LocalCluster
    except ImportError:
        lacking("the cluster extra is not installed")
    cupy = emulate()
    monkeypatch.setitem(pieces._PIECE_SECONDS, "numba", (1e-6, 1e-6))
    monkeypatch.setitem(pieces._PIECE_SECONDS, "cuda", (2e-5, 2e-5))
    words = [word for word in WORDS if len(word) == 4]
    quiet = {"host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=1, protocol="tcp", **quiet) as cluster:
        table = gh.simulate(words, games=400, backend=backend, scheduler=cluster.scheduler_address)
        assert scorers[-1] == ("cuda", [800, 800, 800, 400])  # one board, and its pieces' games
        deadline = time.monotonic() + 30  # the scheduler tells the worker that the client has left
        while cupy.in_use + cupy.pooled and time.monotonic() < deadline:
            time.sleep(0.05)
        assert (cupy.in_use, cupy.pooled) == (0, 0)
    assert_frame_equal(table, gh.simulate(words, games=400, backend="numpy"), check_exact=True)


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

    emulate(edit=("+ opening.mistakes;", "+ opening.mistakes + 1;"))
    result = cli("verify", "--words", path)
    assert result.exit_code == 1
    assert "numba: identical" in result.stdout
    assert "cuda: FAILED. 'go' (shuffled, full, seed 0) has games by mistakes {1:" in result.stdout
    assert "where numpy has {0:" in result.stdout


def test_verify_lists_what_it_could_not_check(monkeypatch):
    monkeypatch.setattr(device, "driver_loads", lambda: False)
    numba, cuda = gh.verify(WORDS)
    assert (numba.games, numba.failure) == (len(WORDS) * 2 * (5 * 40 + 1), None)
    assert (cuda.games, "no NVIDIA driver" in cuda.not_checked) == (0, True)
