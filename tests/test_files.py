"""Outputs are written whole, beside their inputs and never over them."""

import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman import files
from gpu_hangman.files import protect_inputs, written_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes and signals")
TABLE = pl.DataFrame({"word": ["jazz", "été", "it's"], "histogram": [[1], [2, 3], []]})


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text("old")
    return tmp_path / "mine.csv"


@posix_only
@pytest.mark.parametrize(
    "output", ["mine.csv", "./sub/../mine.csv", "soft.csv", "hard.csv", "here/mine.csv"]
)
def test_an_input_is_protected_under_every_name(mine, output):
    Path("sub").mkdir()
    Path("soft.csv").symlink_to(mine)
    Path("hard.csv").hardlink_to(mine)
    Path("here").symlink_to(mine.parent)
    with pytest.raises(gh.InputError, match="would replace the input"):
        protect_inputs([output], [mine])
    with pytest.raises(gh.InputError, match="would replace the input"):
        protect_inputs([mine], [Path(output)])


@posix_only
def test_two_outputs_may_not_be_one_file(mine):
    Path("plot.png").symlink_to("new.csv")
    protect_inputs(["new.csv", "other.csv", "-"], [mine, Path("-")])
    for second in ("./new.csv", "plot.png"):
        with pytest.raises(gh.InputError, match="they are one file"):
            protect_inputs(["new.csv", second], [])


@posix_only
def test_a_loop_of_links_is_no_traceback(mine):
    Path("loop.csv").symlink_to("loop.csv")
    with pytest.raises(gh.InputError, match="as a checkpoint folder"):
        gh.simulate(["jazz"], checkpoint="loop.csv", output="new.csv")
    gh.simulate(["jazz"], output="loop.csv")
    assert "jazz" in Path("loop.csv").read_text()


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(mine, mode):
    mine.chmod(mode)
    with written_whole(mine) as scratch:
        assert not scratch.stat().st_mode & ~mode & 0o777
        scratch.write_text("new")
    assert (mine.read_text(), stat.S_IMODE(mine.stat().st_mode)) == ("new", mode)


def test_a_new_file_has_the_usual_permissions(mine):
    files.write_table(TABLE, "new.csv", {})
    assert Path("new.csv").stat().st_mode == mine.stat().st_mode


@pytest.mark.parametrize("failing", [["replace"], ["replace", "rename"]])
def test_a_file_that_cannot_be_moved_into_place_is_kept(mine, monkeypatch, failing):
    def locked(*arguments):
        raise PermissionError(13, "Permission denied")

    for method in failing:
        monkeypatch.setattr(Path, method, locked)
    with pytest.raises(gh.HangmanError, match=r"Could not replace mine\.csv") as caught:
        files.write_table(TABLE, "mine.csv", {})
    kept = Path(str(caught.value).split("kept as ")[1])
    assert kept.read_text("utf-8") == "word\njazz\nété\nit's\n"
    assert kept.suffix == (".partial" if "rename" in failing else ".csv")
    assert mine.read_text() == "old"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, which is always full")
@pytest.mark.parametrize("suffix", files.TABLE_SUFFIXES)
def test_a_full_disk_is_called_a_full_disk(mine, monkeypatch, suffix):
    real_open = Path.open
    monkeypatch.setattr(Path, "open", lambda path, mode: real_open(Path("/dev/full"), mode))
    with pytest.raises(gh.HangmanError, match="No space left on device"):
        files.write_table(TABLE, f"new{suffix}", {})
    assert list(mine.parent.iterdir()) == [mine]


@pytest.mark.parametrize("rows", [0, 2, 3])
def test_a_table_written_in_pieces_is_the_same_file(mine, monkeypatch, rows):
    monkeypatch.setattr(files, "_PIECE", 2)
    table = TABLE.head(rows)
    whole = {
        "new.csv": table.drop("histogram").write_csv(),
        "new.json": table.write_json(),
        "new.ndjson": table.write_ndjson(),
    }
    for name, text in whole.items():
        files.write_table(table, name, {})
        assert Path(name).read_bytes() == text.encode()


def test_text_that_a_spreadsheet_would_run_gets_an_apostrophe_in_csv_only(mine):
    risky, plain = ["-sin", "=1+1", "+a", "@home", "\tx", "＝a", "'-sin"], ["'tis", "r2-d2", None]
    table = pl.DataFrame({"word": risky + plain, "change": -1.5}).with_columns(written="word")
    for name in ("new.csv", "new.json"):
        files.write_table(table, name, {})
    expected = [(f"'{text}", -1.5, f"'{text}") for text in risky] + [(t, -1.5, t) for t in plain]
    assert pl.read_csv("new.csv").rows() == expected
    assert Path("new.csv").read_bytes() == files.csv_text(table).encode()
    assert pl.read_json("new.json").equals(table)


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGHUP", -1)])
def test_a_signal_leaves_the_old_file_and_no_partial_one(mine, request, name, status):
    script = f"""
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores these
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.fsync = lambda _: signal.raise_signal(signal.{name})
sys.argv[1:] = ["simulate", "jazz", "--backend", "numpy", "--output", {str(mine)!r}]
runpy.run_module("gpu_hangman", run_name="__main__")
"""
    command = [sys.executable, "-c", script]
    ended = subprocess.run(command, cwd=request.config.rootpath, capture_output=True)
    assert ended.returncode == status
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "old"


def test_writing_works_in_any_thread(mine):
    files.write_table(TABLE, "main.csv", {})
    thread = threading.Thread(target=files.write_table, args=(TABLE, "thread.csv", {}))
    thread.start()
    thread.join()
    assert Path("thread.csv").read_bytes() == Path("main.csv").read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "simulate --words {mine} --output {link}",
        "simulate --secrets {mine} --words common --output {mine}",
        "simulate --exclude {mine} --words common --output {mine}",
        "worst-case --words {mine} --output {mine}",
        "grade --secrets {mine} --output {link}",
        "compare --words {mine} --strategy random --output {mine}",
        "optimal --words {mine} --save {link}",
        "equilibrium --words {mine} --output {mine}",
        "benchmark --words {mine} --output {mine}",
    ],
)
def test_no_output_replaces_an_input(cli, tmp_path, command):
    (mine := tmp_path / "mine.json").write_text(text := '["bill", "fill", "hill"]')
    link = tmp_path / "link.json"
    if os.name == "posix":
        link.symlink_to(mine)
    else:  # Windows lets few users make a symbolic link.
        link.hardlink_to(mine)
    result = cli(*(part.format(mine=mine, link=link) for part in command.split()))
    assert (result.exit_code, mine.read_text()) == (2, text)
    assert "mine.json" in result.stderr
