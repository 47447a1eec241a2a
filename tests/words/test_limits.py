"""A small file that would unfold to gigabytes is refused before it does."""

import gzip
import json
import os
import subprocess
import sys

import polars as pl
import pytest
from list_files import parquet, workbook, zipped

from gpu_hangman.words import limits

WORDS = ["blue", "folk", "jazz", "rock", "soul", "swing"]
THREE = [["cat"], ["dog"], ["hen"]]


@pytest.mark.parametrize(
    "pack",
    [
        bytes,
        gzip.compress,
        lambda data: zipped({"a": data}),
        lambda data: zipped({"xl/workbook.xml": data}),
        lambda data: parquet(word=pl.Series(["a" * 2000] * 600, dtype=pl.Categorical)),
        lambda data: workbook(One=[["a" * 2000]] * 600),
    ],
)
def test_the_limit_on_size_counts_unpacked_bytes(refusal, monkeypatch, pack):
    monkeypatch.setattr(limits.BYTES, "most", 2**20)
    assert "more than 1 MB" in refusal(pack(b"jazz\n" * 300_000))


@pytest.mark.parametrize(
    "form",
    [
        "\n".join,
        ",".join,
        json.dumps,
        lambda words: f"words = {words}",
        lambda words: "word,n\n" + ",1\n".join(words) + ",1",
        lambda words: parquet(word=words),
    ],
)
def test_the_limit_on_words(read, refusal, monkeypatch, form):
    monkeypatch.setattr(limits.ENTRIES, "most", len(WORDS))
    assert read(form(WORDS)) == WORDS
    assert "more than 6 entries" in refusal(form([*WORDS, "zydeco"]))


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        (limits.LINE, "jazz\n" + "a" * 101 + "\nrock", "on one line"),
        (limits.CELLS, "word,a,b,c\n" + "jazz,1,2,3\n" * 40, "100 cells"),
        (limits.CELLS, "word n a n\n" + "jazz 1 a 3\n" * 40, "100 cells"),
        (limits.CELLS, parquet(word=WORDS * 10, hint=["a b"] * 60), "100 cells"),
        (limits.PARSED, '[[], [], ["jazz"]]', "JSON values"),
        (limits.SOURCE, f"words = {WORDS * 3}", "MB of source code"),
        (limits.TOKENS, f"words = {WORDS}\n" * 9, "signs of source code"),
    ],
    ids=["line", "commas", "spaces", "Parquet", "JSON", "source", "tokens"],
)
def test_the_other_limits(read, refusal, monkeypatch, limit, content, cause):
    assert "jazz" in read(content)
    monkeypatch.setattr(limit, "most", 100)
    assert cause in refusal(content)


def test_a_stray_cell_that_costs_little_is_read(read):
    assert read(workbook("C50000", One=THREE), column=1) == ["cat", "dog", "hen"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory that is enforced")
def test_refusals_come_before_the_memory_is_spent(write, request):
    def repeated(unit, head=b""):
        return gzip.compress(head) + gzip.compress(unit * (10**6 // len(unit))) * 100

    long_word = pl.Series(["a" * 2000], dtype=pl.Categorical)
    causes = {
        "Z1048576": workbook("Z1048576", One=THREE),
        "XFD1048576": workbook("XFD1048576", One=THREE),
        "once unpacked": parquet(word=long_word.new_from_index(0, 2_000_000)),
        "on one line": repeated(b"a"),
        "cells": repeated(b"ab, "),
        "JSON values": repeated(b"[],", b"["),
    }
    script = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))
import gpu_hangman as gh
for path in sys.argv[1:]:
    try:
        gh.load_words(path)
    except gh.InputError as error:
        print(error)
"""
    paths = [write(content, f"list{n}") for n, content in enumerate(causes.values())]
    few_threads = os.environ | {"POLARS_MAX_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
    messages = subprocess.check_output(
        [sys.executable, "-c", script, *paths],
        cwd=request.config.rootpath,
        env=few_threads,
        text=True,
    )
    for cause, message in zip(causes, messages.splitlines(), strict=True):
        assert cause in message
