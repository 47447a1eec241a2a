import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api import benchmark as compare
from gpu_hangman.benchmarking import machine
from gpu_hangman.benchmarking.plain_player import PlainPlayer
from gpu_hangman.cuda import device

WORDS = ["bill", "fill", "hill", "jazz", "kill", "mill", "rock"]


def test_prints_exports_and_draws_with_absent_back_ends_marked(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(device, "driver_loads", lambda: False)
    monkeypatch.setattr(compare, "first_call_seconds", lambda backend, strategy: (3.0, 0.5))
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    files = ["--output", tmp_path / "speed.csv", "--plot", tmp_path / "speed.svg"]
    result = cli("benchmark", "--words", words, "--games", "5,20", *files)
    assert result.stdout.count("not measured") == 3
    assert "not measured" in (tmp_path / "speed.svg").read_text()

    table = pl.read_csv(tmp_path / "speed.csv")
    assert set(table["backend"]) == {"python", "numpy", "numba", "cuda"}
    assert table.filter(backend="cuda")["games_per_second"].to_list() == [None, None]
    numpy = table.filter(backend="numpy")
    assert numpy["games"].to_list() == [35, 140]
    assert list(numpy["games_per_second"]) == pytest.approx(list(numpy["games"] / numpy["seconds"]))
    assert numpy["cpu"][0] in result.stdout


def test_nothing_is_timed_if_results_differ(monkeypatch):
    monkeypatch.setattr(PlainPlayer, "guesses", lambda *_: [])
    monkeypatch.setattr(compare, "_steady_state", lambda *_: pytest.fail("it was timed"))
    with pytest.raises(gh.HangmanError, match="numpy and plain Python disagree"):
        gh.benchmark(WORDS)


def test_start_up_is_measured_in_a_new_process():
    compiling, starting = machine.first_call_seconds("numpy", "shuffled")
    assert compiling == 0 < starting
    with pytest.raises(gh.HangmanError, match="--strategy must be"):
        machine.first_call_seconds("numpy", "best")
