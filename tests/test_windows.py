"""What Windows does differently, with its answers mocked so that any machine runs these."""

import errno
import os
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

import gpu_hangman as gh
from gpu_hangman import __main__ as program
from gpu_hangman.words.bundled import CACHE_VARIABLE

WORDS = ["data", "date", "jazz"]


def as_on_windows():
    """The `os` module, for one other module to see. Pathlib could not work if all did."""
    return SimpleNamespace(**vars(os) | {"name": "nt"})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("\n".join(WORDS))


@pytest.fixture
def locked(tmp_path, monkeypatch):
    """A folder that `os.access` calls writable, and in which no file can be made."""
    (folder := tmp_path / "locked").mkdir()
    real_open, refusals = os.open, []

    def open_unless_locked(path, *arguments, **options):
        if not Path(path).resolve().is_relative_to(folder.resolve()):
            return real_open(path, *arguments, **options)
        refusals.append(path)
        if len(refusals) > 1000:
            pytest.fail("it would go on trying for hours")
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "open", open_unless_locked)
    monkeypatch.setattr(tempfile, "_os", as_on_windows())
    return folder


def test_a_locked_folder_is_an_error_that_gives_its_cause(locked, monkeypatch):
    for option in {"output": locked / "a.csv"}, {"checkpoint": locked}:
        with pytest.raises(gh.InputError, match="Permission denied"):
            gh.simulate(WORDS, **option)
    monkeypatch.setenv(CACHE_VARIABLE, str(locked))
    monkeypatch.setattr("pooch.Pooch", lambda *_, **__: pytest.fail("a download began"))
    with pytest.raises(gh.HangmanError, match="Permission denied"):
        gh.load_words("enable")


@pytest.fixture
def run_as_on_windows(monkeypatch):
    """The command in this process, which is put back as it was."""
    monkeypatch.setattr(program, "os", as_on_windows())
    monkeypatch.setattr(typer.core, "os", as_on_windows())
    monkeypatch.setattr(program, "gc", SimpleNamespace(set_threshold=int, freeze=int))
    monkeypatch.setattr(tempfile, "TMP_MAX", 2**31 - 1)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["gpu-hangman", *arguments])
        with pytest.raises(SystemExit):
            program._run()

    return run


def test_a_locked_cache_does_not_hold_up_the_command(locked, monkeypatch, run_as_on_windows):
    from gpu_hangman.core.jit import kernel

    run_as_on_windows("--version")
    monkeypatch.setattr("numba.config.CACHE_DIR", str(locked))
    doubled = kernel(lambda number: 2 * number)
    assert not Path(doubled.stats.cache_path).is_relative_to(locked)


def test_a_pattern_arrives_as_typed(run_as_on_windows, capsys):
    Path("data").touch()
    run_as_on_windows("hint", "?a??", "--words", "words.txt")
    assert "2 candidates" in capsys.readouterr().out  # data's second `a` would have been shown


def test_commands_that_take_several_files_expand_wildcards_themselves(cli):
    for number in (1, 2):
        gh.simulate(WORDS, shard=(number, 2), output=f"[{number}].parquet")
    assert "jazz" in cli("merge", "*.parquet").stdout
    assert "jazz" in cli("merge", "[1].parquet", "[2].parquet").stdout
    assert "none*.parquet" in cli("merge", "none*.parquet").stderr
    gh.worst_case(WORDS, proofs="proofs")
    assert "verified" in cli("check-proof", "proofs/*.json", "--words", "words.txt").stdout


def test_a_tilde_is_a_home_folder_only_before_a_slash(cli, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    for missing in ("~best.json", "~mine.py:policy", "~no-such-user/best.json"):
        assert cli("simulate", "--words", "words.txt", "--strategy", missing).exit_code == 2
    gh.optimal(WORDS, save="~best.json")
    gh.simulate(WORDS, strategy="~best.json", output="~/table.csv")
    assert (tmp_path / "~best.json").exists()
    assert (home / "table.csv").exists()
