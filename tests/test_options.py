"""Options: any value either works or is refused, by the name that the caller knows."""

import inspect
import json

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh

WORDS = ["bill", "fill", "hill", "jazz", "to", "go"]
CALLS = {
    "simulate": {"words": WORDS},
    "hardest": {"words": {"mine": WORDS}, "strategy": "alphabetical"},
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


@pytest.mark.parametrize(
    ("options", "keyword", "flag"),
    [
        ({"games": 0}, "`games` must be", "--games must be"),
        ({"exact": True, "strategy": "person"}, "`strategy='random'`", "--strategy random"),
        ({"only": ["jazz rock"]}, "`unlisted='play'`", "--unlisted play"),
    ],
)
def test_a_function_names_the_keyword_and_the_command_the_flag(cli, options, keyword, flag):
    with pytest.raises(gh.InputError, match=keyword) as caught:
        gh.simulate("common", **options)
    assert "--" not in str(caught.value)
    typed = [*options.pop("only", ()), "--words", "common"]
    for name, value in options.items():
        typed += [f"--{name}"] if value is True else [f"--{name}", value]
    assert flag in cli("simulate", *typed).stderr


@pytest.mark.parametrize(
    "twice", ["--strategy random --strategy person", "-o a.csv --output b.csv", "--seed 1 --seed=1"]
)
def test_an_option_given_twice_is_refused(cli, twice):
    result = cli("simulate", "--words", "common", *twice.split())
    assert (result.exit_code, "is given twice" in result.stderr) == (2, True)


def test_an_option_that_takes_several_values_may_be_repeated(cli):
    result = cli("compare", "--words", "common", "--strategy", "random", "--strategy", "shuffled")
    assert (result.exit_code, "random" in result.stdout) == (0, True)
