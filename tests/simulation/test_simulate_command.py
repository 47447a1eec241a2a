import io
import os
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api import simulate as simulate_module


def test_the_first_command_ranks_the_bundled_list_on_the_tuned_path(spawn):
    stdout, _ = (process := spawn("simulate", "--games", 10)).communicate()
    assert process.returncode == 0
    assert re.search(r"2,549,100 games over 254,910 words on numba .* games a second", stdout)
    assert "95% interval" in stdout
    ranking = stdout.partition("The hardest familiar word")[0]
    assert len(re.findall(r"^ *=?\d+ +[a-z]+ +\d+\.\d\d ", ranking, re.MULTILINE)) == 20


def test_csv_on_standard_output_is_all_that_goes_there(cli, common):
    result = cli("simulate", "jazz", "rock", "--words", "common", "--games", 50, "--output", "-")
    expected = gh.simulate(common, only=["rock", "jazz"], games=50).drop("histogram")
    assert pl.read_csv(io.StringIO(result.stdout)).equals(expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--games 0", "--games must be a whole number from 1"),
        ("--games -3", "--games must be a whole number from 1"),
        ("jazz zzzz [bold]x", "'zzzz', '[bold]x'"),
        ("--length 40", "no words of length 40"),
        ("--length 6-4", "not a word length"),
        ("jazz --length 5", "--length leaves out 'jazz'"),
        ("jazz --secrets common", "not both"),
        ("--words {tmp}/empty.txt", "empty.txt"),
        ("--words {tmp}/missing.txt", "missing.txt"),
        ("--output {tmp}/missing/out.csv", "no folder"),
        ("--output {tmp}/empty.txt/out.csv", "no folder"),
        ("--output {tmp}/out.xls", ".csv, .parquet"),
        ("--output {tmp}", "is a folder"),
        ("--strategy best", "shuffled, alphabetical, random, proportional"),
        ("--deduction none", "full, loose"),
        ("--backend gpu", "auto, numpy, numba, cuda"),
        ("--lives six", "6,8,13"),
        ("--seed -1", "--seed"),
        ("--threads 0", "--threads"),
        ("--sort loss_7", "loss_6, loss_8, loss_13"),
        ("--refine 0", "--refine"),
        ("--exact --refine 5", "Drop --refine"),
        ("--exact --strategy shuffled", "--strategy random only"),
        ("--exact --backend numpy", "numba back end only"),
        ("--shard 0/3 --output {tmp}/s.parquet", "from 1 to 3"),
        ("--shard 1/1001 --output {tmp}/s.parquet", "from 1 to 1,000"),
        ("--shard 1/3 --output {tmp}/s.csv", "FILE.parquet"),
        ("--checkpoint {tmp}/empty.txt", "checkpoint folder"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, monkeypatch, tmp_path, arguments, message):
    monkeypatch.setattr(simulate_module, "run", lambda *_: pytest.fail("games were played"))
    (tmp_path / "empty.txt").touch()
    arguments = [part.format(tmp=tmp_path) for part in arguments.split()]
    result = cli("simulate", *arguments, *["--words", "common"] * ("--words" not in arguments))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) <= 2


@pytest.mark.parametrize(("command", "needed"), [([], set()), (["simulate"], {"polars", "numpy"})])
def test_help_imports_no_heavy_library(imported_by, command, needed):
    imported = imported_by(*command, "--help")
    assert "typer" in imported
    assert imported & {"numba", "polars", "cupy", "numpy", "scipy.special"} <= needed


def test_pipes_are_in_utf8_whatever_the_locale(spawn, tmp_path):
    (listed := tmp_path / "мир.txt").write_text("мир\n", "utf-8")
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}  # as Windows has it
    process = spawn("play", "--words", listed, stdin=subprocess.PIPE, env=western)
    assert "You win! The word was мир." in process.communicate("м\nи\nр\n")[0]
    assert "миф.txt" in spawn("words", "миф.txt", env=western).communicate()[1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_behind_standard_output_is_a_message(spawn):
    with Path("/dev/full").open("w") as full:
        process = spawn("simulate", "--words", "common", "--output", "-", stdout=full)
    stderr = process.communicate()[1]
    assert (process.returncode, "No space left" in stderr, "Traceback" in stderr) == (
        1,
        True,
        False,
    )
