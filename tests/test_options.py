"""What only a Python caller can send either works or raises InputError."""

import dataclasses
import inspect
import json

import numpy as np
import polars as pl
import pytest
import typer

import gpu_hangman as gh
from gpu_hangman.api import requests
from gpu_hangman.cli.app import app

WORDS = ["bill", "fill", "hill", "jazz", "to", "go"]
CALLS = {
    "simulate": {"words": WORDS},
    "explain": {"words": WORDS, "word": "jazz"},
    "hint": {"words": WORDS, "pattern": "_ill"},
    "review": {"words": WORDS, "secret": "hill", "guesses": "il"},
    "worst_case": {"words": WORDS},
    "verify": {"words": WORDS, "games": 1},
    "grade": {"words": WORDS, "games": 2},
    "compare": {"words": WORDS, "strategy": ["random"], "games": 2},
    "optimal": {"words": WORDS},
    "equilibrium": {"words": WORDS, "length": 4},
    "pick": {"words": WORDS},
    "merge": {"shards": []},
}
ODD_VALUES = [None, object(), -1, 1.5, float("nan"), b"x", [1.5], [None], {"a": object()}]


@pytest.mark.parametrize("name", CALLS)
def test_no_odd_value_raises_a_raw_error(name):
    function, refused = getattr(gh, name), set()
    keywords = inspect.signature(function).parameters
    for keyword in keywords:
        for value in ODD_VALUES[keyword == "words" :]:
            try:
                function(**CALLS[name] | {keyword: value})
            except gh.InputError:
                refused.add(keyword)
    assert refused == set(keywords)


def test_none_is_no_wrong_letter_and_no_time_limit():
    assert gh.hint(WORDS, "_ill", wrong=None, timeout=None) == gh.hint(WORDS, "_ill")


def test_numpy_scalars_are_stored_as_plain_values(tmp_path):
    options = {"exact": np.bool_(False), "games": np.int64(3), "seed": np.uint8(2)}
    gh.simulate(WORDS, lives=np.array([2]), output=tmp_path / "a.parquet", **options)
    record = json.loads(pl.read_parquet_metadata(tmp_path / "a.parquet")["gpu_hangman"])
    assert [record[key] for key in ("exact", "games", "seed", "lives")] == [False, 3, 2, [2]]


def test_merge_takes_a_single_path(tmp_path):
    table = gh.simulate(WORDS, shard=(1, 1), output=tmp_path / "one.parquet")
    assert gh.merge(str(tmp_path / "one.parquet")).equals(table)
    assert gh.merge(tmp_path / "one.parquet").equals(table)


def test_worst_case_exports_and_draws(tmp_path):
    table = gh.worst_case(WORDS, output=tmp_path / "a.parquet", plot=tmp_path / "a.svg")
    assert pl.read_parquet(tmp_path / "a.parquet").equals(table)
    assert "cheats" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("name", sorted({*CALLS, "benchmark"} - {"merge"}))
def test_a_function_and_its_command_take_the_same_options_with_the_same_defaults(name):
    request = getattr(requests, f"{name.title().replace('_', '')}Request")
    declared = {one.name: one.default for one in dataclasses.fields(request)}
    public = {
        p.name: dataclasses.MISSING if p.default is p.empty else p.default
        for p in inspect.signature(getattr(gh, name)).parameters.values()
        if p.name not in ("words", "progress", "histogram", "on_summary")
    }
    assert public == declared
    command = typer.main.get_command(app).commands[name.replace("_", "-")]
    assert set(declared) <= {flag.name for flag in command.params}
