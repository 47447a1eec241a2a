"""Finished work is not lost to one output that fails, to Ctrl-C, or to another output."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api import solve

ROOT = Path(__file__).parents[1]
WORDS = ["bill", "fill", "hill", "jazz"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("\n".join(WORDS))


@pytest.fixture
def full_disk(monkeypatch):
    """The folder `full` takes an empty file, as a full disk does, and so passes the early check."""
    Path("full").mkdir()

    def fsync(descriptor):
        if any(Path("full").iterdir()):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize(
    ("command", "shown", "good"),
    [
        ("optimal --output full/a.csv --save good.json", "proved", "good.json"),
        ("optimal --save full/a.json --output good.csv", "proved", "good.csv"),
        ("equilibrium --output full/a.csv --save good.json", "The value", "good.json"),
        ("worst-case --proofs full --output good.csv", "Needed", "good.csv"),
        ("grade --games 2 --output full/a.csv --pack good.json", "jazz", "good.json"),
        ("grade --games 2 --pack full/a.json --output good.csv", "jazz", "good.csv"),
        ("compare --strategy random --output full/a.csv --plot good.svg", "the best", "good.svg"),
        ("simulate --output full/a.csv", "jazz", None),
        ("benchmark --backends python --seconds 0.01 --games 1 -o full/a.csv", "python", None),
    ],
)
def test_a_failed_output_costs_neither_the_screen_nor_another(cli, full_disk, command, shown, good):
    result = cli(*command.split(), "--words", "words.txt")
    assert (result.exit_code, shown in result.stdout) == (1, True)
    assert "No space left" in result.stderr
    told = [line for line in result.stderr.splitlines() if line.startswith(("Wrote", "Saved"))]
    assert told == [f"Wrote {good}."] * bool(good)
    assert good is None or Path(good).stat().st_size


def test_merge_shows_its_table_though_it_cannot_write_it(cli, full_disk):
    gh.simulate(WORDS, shard="1/1", output="1.parquet")
    result = cli("merge", "1.parquet", "--output", "full/a.csv")
    assert (result.exit_code, "jazz" in result.stdout) == (1, True)


def test_the_error_names_every_failure_and_holds_the_result(full_disk, monkeypatch):
    monkeypatch.setattr("gpu_hangman.api.solve.plot_optimal", lambda *given: 1 / 0)
    with pytest.raises(gh.HangmanError, match=r"(?s)a\.json: No space.*a\.svg \(Zero") as caught:
        gh.optimal(WORDS, save="full/a.json", plot="a.svg", output="a.csv")
    assert caught.value.found.equals(pl.read_csv("a.csv"))


@pytest.mark.parametrize("command", ["equilibrium", "optimal"])
def test_ctrl_c_writes_beside_the_files_that_are_there(cli, monkeypatch, command):
    def interrupt(*given):
        raise KeyboardInterrupt

    monkeypatch.setattr(solve, "take_turns", interrupt)
    old = ["keep.csv", "keep.json", "keep-interrupted.json"]
    for name in old:
        Path(name).write_text("old")
    result = cli(command, "--words", "words.txt", "--output", "keep.csv", "--save", "keep.json")
    assert (result.exit_code, {Path(name).read_text() for name in old}) == (130, {"old"})
    assert pl.read_csv("keep-interrupted.csv").height
    assert gh.simulate(WORDS, strategy="keep-interrupted-2.json").height == len(WORDS)
    assert "so far to keep-interrupted.csv" in result.stderr
    assert "so far to keep-interrupted-2.json" in result.stderr


def test_no_output_lands_on_a_checkpoint(cli):
    def refused(command):
        result = cli(*command.split(), "--words", "words.txt")
        return result.exit_code == 2 and "belongs to a checkpoint" in result.stderr

    Path("run").mkdir()
    assert refused("simulate --checkpoint run --output run/checkpoint.json")
    assert refused("simulate --checkpoint new.csv --output new.csv")
    gh.simulate(WORDS, checkpoint="run")
    before = {path: path.read_bytes() for path in Path("run").iterdir()}
    assert refused("simulate --checkpoint run --output run/../run/checkpoint.json")
    assert refused("optimal --save run/checkpoint.json")
    if os.name == "posix":
        Path("link.csv").symlink_to(next(Path("run").glob("*.piece")))
        assert refused("simulate --output link.csv")
    assert {path: path.read_bytes() for path in Path("run").iterdir()} == before


@pytest.mark.parametrize("name", ["run/table.json", "checkpoint.json"])
def test_a_file_beside_a_checkpoint_or_merely_named_like_one_can_be_written(name):
    gh.simulate(WORDS, checkpoint="run")
    for _ in range(2):
        gh.simulate(WORDS, checkpoint="run", output=name)
    assert len(json.loads(Path(name).read_text())) == len(WORDS)


def test_a_closed_standard_output_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    with pytest.raises(gh.InputError, match="standard output: it is closed"):
        gh.optimal(WORDS, output="-", progress=lambda *given: pytest.fail("it began"))


@pytest.mark.skipif(os.name != "posix", reason="Windows gives no BrokenPipeError")
def test_a_reader_that_has_gone_ends_the_command_quietly_with_its_files_written(spawn, tmp_path):
    options = "--words", tmp_path / "words.txt", "--games", 2, "--pack", tmp_path / "pack.json"
    process = spawn("grade", *options, "--backend", "numpy", "--output", "-")
    process.stdout.close()
    assert ("Error" in process.stderr.read(), process.wait()) == (False, 0)
    assert "jazz" in Path("pack.json").read_text()


@pytest.mark.parametrize("raised", ["raise", "raise ImportError('as NumPy does')"])
def test_ctrl_c_during_imports_is_one_line(raised):
    script = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "typer":
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            {raised}
sys.addaudithook(interrupt)
runpy.run_module("gpu_hangman", run_name="__main__")
"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "Interrupted.\n")
