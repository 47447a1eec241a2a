"""JSON, Parquet, workbooks, archives, and files that are no list at all."""

import bz2
import gzip
import io
import json
import lzma
import random
import sys
import tarfile
import zipfile

import polars as pl
import pytest
from list_files import parquet, workbook, zipped

import gpu_hangman as gh
from gpu_hangman.files import TABLE_SUFFIXES, write_table

WORDS = ["rock", "na", "jazz", "word", "true", "null"]
SORTED = sorted(WORDS)
PLAIN = "\n".join(WORDS).encode()


def tarred(name, content):
    buffer, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "document",
    [
        [*WORDS, 12, None, True],
        [{"id": n, "word": w, "synonyms": [w + "ish"]} for n, w in enumerate(WORDS)],
        [{"text": w, "pos": "noun", "about": "a thing"} for w in WORDS],
        [{"entry": {"word": w}} for w in WORDS],
        [[w, n] for n, w in enumerate(WORDS)],
        [["word", "count"], *([w, 1] for w in WORDS)],
        [{w: 1} for w in WORDS],
        dict.fromkeys(WORDS, "a thing"),
        dict.fromkeys(WORDS, True),
        {w: {"count": 1, "pos": "noun"} for w in WORDS},
        {w: ["a thing", "another thing"] for w in WORDS},
        dict(enumerate(WORDS)),
        {"2": ["na"], "4": [w for w in WORDS if len(w) == 4]},
        {"language": "English", "version": 2, "list": WORDS},
        {"words": WORDS, "tags": ["music", "colours"]},
        {"words": dict.fromkeys(WORDS, 1), "name": "mine"},
        {"meta": {"author": "Ann"}, "data": {"items": [{"word": w} for w in WORDS]}},
    ],
)
def test_json(read, document):
    assert read(json.dumps(document)) == read(json.dumps(document, indent=1), "a.json") == SORTED


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(json.dumps({"word": w, "n": 1}) for w in WORDS),
        f"// mine\n{json.dumps(WORDS)}",
        f"```json\n{json.dumps(WORDS)}\n```\n",
        f"const words = {json.dumps(WORDS)};\n",
        f"WORDS = {[*WORDS, 'it' + chr(39) + 's']}\n",
        json.dumps([*WORDS, "\ud800"]),
    ],
)
def test_json_as_it_is_copied_from_elsewhere(read, text):
    assert read(text) == SORTED


def test_choosing_among_json_lists(read, refusal):
    text = json.dumps({"nouns": WORDS, "verbs": ["run"]})
    assert read(text, column="verbs") == ["run"]
    assert read(text) == read(text, column="all") == sorted([*WORDS, "run"])
    assert read(text, column="keys") == ["nouns", "verbs"]
    translations = json.dumps({"cat": "chat", "dog": "chien"})
    assert "--column" in refusal(translations)
    assert read(translations, column="values") == ["chat", "chien"]


def test_broken_json_names_the_place(refusal):
    assert "line 3" in refusal('[\n"jazz",\n"rock" "blue"]')
    assert "line 2 column 1" in refusal('["jazz",\n"ro')
    assert "nested too deeply" in refusal("[" * 100_000)


@pytest.mark.parametrize("words", [WORDS, ["jazz"]])
@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_our_own_exports(tmp_path, caplog, suffix, words):
    table = pl.DataFrame({"word": words}).with_columns(
        length=pl.col("word").str.len_chars(), games=10, mean_mistakes=1.5, loss_6=0.1
    )
    table = table.with_columns(std_mistakes=None, histogram=pl.lit([5, 0, 5]))
    write_table(table, tmp_path / f"ranking{suffix}", {})
    assert list(gh.load_words(tmp_path / f"ranking{suffix}")) == sorted(words)
    assert not caplog.text


def test_parquet(read, refusal):
    assert read(parquet(n=range(7), text=[*WORDS, None])) == SORTED
    assert read(parquet(text=pl.Series(WORDS, dtype=pl.Categorical))) == SORTED
    both = parquet(n=[1, 2], en=["cat", "dog"], fr=["chat", "chien"])
    assert "--column" in refusal(both)
    assert read(both, column=3) == read(both, column="fr") == ["chat", "chien"]
    assert "no usable word" in refusal(parquet(n=[1, 2]))
    assert "damaged" in refusal(both[:-20])


def test_workbooks(read, refusal):
    typed = [True if word == "true" else word for word in WORDS]  # as Excel stores it
    rows = [["My list"], [], ["No", "Word"], *enumerate(typed)]
    assert read(workbook(One=rows, Empty=[]), "a.xlsx") == SORTED
    assert read(workbook(One=[[w] for w in WORDS]), "a.xlsx") == SORTED
    assert read(workbook(About=[["Made by us, in 2019"]], List=rows), "a.xlsx") == SORTED
    two = workbook(Easy=[["word"], ["cat"], ["dog"]], Hard=rows)
    assert 'Easy.word for "cat", "dog"; or --column Hard.Word for "rock"' in refusal(two)
    assert read(two, column="Easy") == read(two, column="Easy.word") == ["cat", "dog"]
    assert "no usable word" in refusal(workbook(Empty=[]))
    assert "damaged" in refusal(zipped({"xl/workbook.xml": "nonsense"}))


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(PLAIN),
        bz2.compress(PLAIN),
        lzma.compress(PLAIN),
        tarred("lists/words.txt", PLAIN),
        zipped({"README.txt": "hello", "a/words.txt": PLAIN, "__MACOSX/a/._words.txt": "x"}),
        zipped({"LICENSE": "free", "en.aff": "SET UTF-8", "en.dic": b"6\n" + PLAIN}),
        zipped({"words.csv.gz": gzip.compress(b"word\n" + PLAIN)}),
    ],
    ids=["gzip", "bzip2", "xz", "tar", "zip", "zipped Hunspell", "two layers"],
)
def test_archives_are_known_by_their_content(read, content):
    assert read(content, "download") == SORTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no usable word"),
        (b"# nothing\n\n", "no usable word"),
        (b"12\n34\n", "has a digit"),
        (b'"', "no usable word"),
        (b"[]", "no usable word"),
        (b"{}", "no usable word"),
        (b",,\n,,\n", "no usable word"),
        (random.Random(0).randbytes(4000), "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        (bytes(500), "no usable word"),
        (b"%PDF-1.7\nobj\nstream\n", "PDF"),
        (b"<!DOCTYPE html>\n<p>\nNot\nFound\n", "HTML"),
        (zipped({"word/document.xml": ""}), "Word or LibreOffice"),
        (zipped({"mimetype": "", "content.xml": ""}), "Word or LibreOffice"),
        (zipped({"a.txt": PLAIN, "b.txt": PLAIN}), '"a.txt", "b.txt"'),
        (zipped({}), "no word list"),
        (zipped({"a.txt": PLAIN})[:-10], "damaged"),
        (zipped({"a.txt": PLAIN})[:-6] + b"\xff\0\0\0\0\0", "damaged"),
        (gzip.compress(PLAIN)[:-10], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_list(refusal, content, cause):
    assert cause in refusal(content)


def test_folders_and_missing_files(tmp_path):
    with pytest.raises(gh.InputError, match="is a folder"):
        gh.load_words(tmp_path)
    with pytest.raises(gh.InputError, match=r"no such file.*enable"):
        gh.load_words("enabel")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="earlier ones cannot read Zstandard")
def test_a_damaged_zstandard_zip_is_called_damaged(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "words.zip", "w", zipfile.ZIP_ZSTANDARD) as archive:
        archive.writestr("words.txt", PLAIN)
    assert list(gh.load_words(path)) == SORTED
    path.write_bytes(path.read_bytes().replace(b"\x28\xb5\x2f\xfd", b"junk"))  # its magic number
    with pytest.raises(gh.InputError, match="damaged"):
        gh.load_words(path)
