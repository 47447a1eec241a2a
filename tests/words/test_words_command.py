import gzip
import io
import re
import sys

import pytest

import gpu_hangman as gh
from gpu_hangman.words.secrets import read_secrets


def test_the_report(cli, write):
    content = gzip.compress("n;word\n1;été\n2;jazz\n3;rock\n4;x-ray\n".encode("utf-16"))
    result = cli("words", write(content, "list.csv.gz"))
    assert (result.exit_code, result.stderr) == (0, "")
    report = re.sub(r" +", " ", result.stdout)
    for fact in (
        "Packed in compressed file",
        "Shape table, separated by semicolons",
        "Column word",
        "Encoding UTF-16",
        "Words 3",
        "Alphabet acjkortzé (9 letters)",
        "\n 4 2 jazz",
        '1 has a hyphen: "x-ray"',
    ):
        assert fact in report


def test_list_prints_only_words_with_one_line_of_notice(cli):
    result = cli("words", "-", "--list", input="Zoo\nété\nit's\n10th\nab\n")
    assert result.stdout == "ab\nzoo\nété\n"
    assert len(result.stderr.splitlines()) == 1
    assert "Skipped 2 entries" in result.stderr


def test_every_option_reaches_the_reader(cli, write):
    path = write("a,b\ncat,Paris\ndog,été\n".encode("cp850"))
    options = "--column", "b", "--encoding", "cp850", "--strip-accents", "--drop-capitalised"
    assert cli("words", path, "--list", *options).stdout == "ete\n"


@pytest.mark.parametrize("options", [[], ["--list"], ["--column", "none"]])
def test_text_from_a_file_stays_text(cli, write, options):
    path = write("word,[red]\x1b[2J\njazz,1\nrock,2\n[bold]x[/oops]\x1b]0;title\x07,3\n", "[b].csv")
    result = cli("words", path, *options)
    shown = result.stdout + result.stderr
    assert "\x1b" not in shown
    assert "\x07" not in shown
    assert "[b].csv" in shown
    assert "[bold]x[/oops]\\x1b" in shown or "[red]\\x1b" in shown


def test_the_report_shows_the_weights(cli, write):
    result = cli("words", write("jazz 1\nrock 6\nblue 2\nfolk 1\n"), "--weights", "2")
    assert "count; heaviest rock (60.0%), blue (20.0%), folk (10.0%)" in result.stdout
    result = cli("words", write("og\nthe\n"), "--weights", "frequency", "--language", "da")
    assert "frequency (da); heaviest og" in result.stdout


def test_the_files_that_were_read_are_recorded(write, monkeypatch):
    affixes, dictionary = write("SET UTF-8", "en.aff"), write("1\njazz/S", "en.dic")
    monkeypatch.chdir(dictionary.parent)
    assert gh.load_words("en.dic").reading.files == (dictionary, affixes)
    assert [path.name for path in gh.load_words("common").reading.files] == ["common.txt"]
    assert gh.load_words(["jazz"]).reading.files == ()
    if sys.platform == "linux":
        with write("jazz").open() as redirected:
            monkeypatch.setattr(sys, "stdin", redirected)
            assert gh.load_words("-").reading.files == (dictionary.with_name("list.txt"),)


def test_bad_input_exits_with_status_two(cli, tmp_path):
    result = cli("words", tmp_path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr == (
        f"Error: Cannot read {tmp_path}: it is a folder. Give the file that holds the words.\n"
    )


def test_standard_input_serves_one_list_only(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"jazz\n")))
    with pytest.raises(gh.InputError, match="cannot both be standard input"):
        read_secrets(gh.load_words("-"), "-", phrases=False)


def test_a_reader_that_stops_early_causes_no_traceback(spawn):
    process = spawn("words", "common", "--list")
    assert process.stdout.readline().strip().isalpha()
    process.stdout.close()
    assert process.stderr.read() == ""


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numba", "cupy"}),
        (
            ["tests/words/samples/other/russian.txt"],
            {"numba", "chardet", "fastexcel", "pooch", "requests", "wordfreq", "pygments.lexers"},
        ),
    ],
)
def test_libraries_are_imported_only_when_needed(imported_by, arguments, unwanted):
    imported = imported_by("words", *arguments)
    assert "typer" in imported
    assert not imported & unwanted
