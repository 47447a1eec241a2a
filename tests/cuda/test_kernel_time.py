"""The benchmark's columns for a GPU. The emulator's figures mean nothing, and are named as its."""

import polars as pl

from gpu_hangman.api import benchmark

WORDS = ["bill", "fill", "hill", "jazz", "batch", "catch"]


def test_kernel_time_is_reported_apart_from_the_call(emulate, cli, monkeypatch, tmp_path):
    emulate()
    monkeypatch.setattr(benchmark, "first_call_seconds", lambda *_: (3.0, 0.5))
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    files = "--output", tmp_path / "speed.parquet", "--plot", tmp_path / "speed.svg"
    result = cli("benchmark", "--words", words, "--games", 2, "--backends", "numpy,cuda", *files)

    numpy, cuda = pl.read_parquet(tmp_path / "speed.parquet").rows(named=True)
    assert (numpy["kernel_seconds"], numpy["kernel_games_per_second"]) == (None, None)
    assert (cuda["games"], cuda["short_words"]) == (12, 4)
    assert 0 < cuda["kernel_seconds"] < cuda["seconds"]
    assert cuda["kernel_games_per_second"] == cuda["games"] / cuda["kernel_seconds"]
    assert f"{cuda['kernel_games_per_second']:,.0f} games a second" in result.stdout
    for shown in result.stdout, (tmp_path / "speed.svg").read_text():
        assert "CPU emulation, not a GPU" in shown
