"""`worst-case`, `check-proof` and the benchmark, as a user runs them."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest

from minimax_oracle import intractable_words

ROOT = Path(__file__).resolve().parents[2]
HEADER = "length,words,lives_lower,lives_upper,family"


@pytest.fixture
def words(tmp_path):
    file = tmp_path / "[red]words.txt"
    file.write_text("bill\nfill\nhill\nlill\nan\nto\nanswer\n")
    return file


def rows(screen):
    return [" ".join(line.split()) for line in screen.splitlines()]


def test_the_table_has_marks_lives_families_and_a_key(cli, words):
    result = cli("worst-case", "--words", words)
    assert result.exit_code == 0
    assert "[red]words.txt" in result.stdout
    assert rows(result.stdout)[3:9] == [
        "Length Words 1 5 Needed Family",
        "2 2 LWWWW 2",
        "3 0 -----",
        "4 4 LLWWW 3 .ill",
        "5 0 -----",
        "6 1 WWWWW 1",
    ]
    assert "W the guesser wins L the guesser loses - no words ? undecided" in rows(result.stdout)


def test_a_length_that_was_not_asked_for_is_not_shown_as_empty(cli, words):
    shown = rows(cli("worst-case", "--words", words, "--length", "2,6").stdout)
    assert not any(row.startswith("4 ") for row in shown)


def test_always_no_shows_no_win(cli, words):
    shown = rows(cli("worst-case", "--words", words, "--method", "always-no").stdout)
    assert "2 2 L???? 2+" in shown
    assert "4 4 ????? 1+" in shown


@pytest.mark.parametrize(("lives", "outcome"), [(2, "loses (L)"), (3, "wins (W)")])
def test_one_game(cli, words, lives, outcome):
    result = cli("worst-case", "--words", words, "--length", 4, "--lives", lives)
    assert result.stdout.startswith(f"Length 4 with {lives} lives: the guesser {outcome}")


def test_exports(cli, words, tmp_path):
    printed = cli("worst-case", "--words", words, "--output", "-").stdout
    assert printed.splitlines() == [HEADER, "2,2,2,2,", "4,4,3,3,.ill", "6,1,1,1,"]
    cli("worst-case", "--words", words, "--output", tmp_path / "table.parquet")
    assert pl.read_parquet(tmp_path / "table.parquet").write_csv() == printed


@pytest.mark.parametrize(
    "arguments",
    [
        ("worst-case", "--output", "table.txt"),
        ("worst-case", "--length", "x"),
        ("worst-case", "--lives", "0"),
        ("check-proof", "absent.json"),
    ],
)
def test_bad_input_gets_one_line(cli, words, arguments):
    result = cli(*arguments, "--words", words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.splitlines()[-1].startswith("Error: ")


def test_proofs_are_written_and_checked(cli, words, tmp_path):
    folder = tmp_path / "new" / "proofs"
    assert cli("worst-case", "--words", words, "--proofs", folder).exit_code == 0
    result = cli("check-proof", folder, "--words", words)
    assert (result.exit_code, result.stdout.count("verified")) == (0, 3)
    assert "length 4 needs exactly 3 lives" in result.stdout

    cut, binary, good = sorted(folder.iterdir())
    cut.write_bytes(cut.read_bytes()[:80])
    binary.write_bytes(b"\xff\x1b[2J")
    result = cli("check-proof", cut, binary, good, "--words", words)
    assert (result.exit_code, result.stdout.count("rejected: it is cut short")) == (1, 2)
    assert "length 6 needs exactly 1 life" in result.stdout
    assert "another word list" in cli("check-proof", good, "--words", "common").stdout


def test_the_checker_does_without_numba(cli, imported_by, words, tmp_path):
    cli("worst-case", "--words", words, "--proofs", tmp_path / "proofs")
    imported = imported_by("check-proof", tmp_path / "proofs", "--words", words)
    assert "gpu_hangman.minimax.checker" in imported
    assert "numba" not in imported


def test_families_need_no_numba():
    script = "import sys, gpu_hangman.solvers.partition; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_prints_and_exports_the_bounds_so_far(spawn, tmp_path):
    file, table = tmp_path / "hard.txt", tmp_path / "table.csv"
    file.write_text("\n".join(intractable_words()), encoding="utf-8")
    options = "--words", file, "--threads", 1, "--proofs", tmp_path, "--output", table
    process = spawn(
        "worst-case", *options, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    while not (tmp_path / "length-05.json").exists():
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    screen, notices = process.communicate()
    assert process.returncode == 130
    assert "?????" in screen
    assert "Traceback" not in notices
    hard, _, easy = pl.read_csv(table).rows()
    assert 1 < hard[2] < hard[3]
    assert easy == (5, 3, 3, 3, ".ills")


@pytest.mark.skipif(sys.platform == "win32", reason="needs wait4 and a shell")
@pytest.mark.parametrize(("answer", "verdict"), [(2, "ratio"), (3, "disagrees at lengths [3]")])
def test_the_benchmark_compares_with_a_baseline(tmp_path, answer, verdict):
    file, baseline = tmp_path / "words.txt", tmp_path / "baseline"
    file.write_text("cat\nhat\n")
    baseline.write_text(f"#!/bin/sh\necho {answer}\n")
    baseline.chmod(0o755)
    command = [sys.executable, "benchmarks/worst_case.py", "--repeats", "1"]
    command += ["--words", file, "--baseline", baseline]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "peak memory" in result.stdout
    assert verdict in result.stdout + result.stderr
    assert result.returncode == (answer != 2)
