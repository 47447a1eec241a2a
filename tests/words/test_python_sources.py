"""Frames, mappings and loaded lists as sources, and options of the wrong type."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh

WORDS = ["jazz", "rock", "word"]
TABLE = {"n": [1, 2, 3], "word": WORDS, "fr": ["chat", "chien", "mot"]}


@pytest.mark.parametrize(
    "source",
    [
        {"word": WORDS},
        {"music": np.array(WORDS), "n": range(3)},
        TABLE,
        pl.DataFrame(TABLE),
        pl.LazyFrame(TABLE),
        pl.Series([*WORDS, None]),
        pl.Series(WORDS, dtype=pl.Categorical),
        dict.fromkeys(WORDS, 1),
        dict.fromkeys(WORDS, "thing"),
        {word: ["a thing", "another thing"] for word in WORDS},
        {word: {"text": word[::-1]} for word in WORDS},
    ],
)
def test_tables_and_mappings(source):
    assert list(gh.load_words(source)) == WORDS


@pytest.mark.parametrize("table", [dict, pl.DataFrame, pl.LazyFrame])
def test_a_column_of_a_table_is_chosen(table):
    assert list(gh.load_words(table(TABLE), column="fr")) == TABLE["fr"]
    with pytest.raises(gh.InputError, match="no column"):
        gh.load_words(table(TABLE), column="de")


@pytest.mark.parametrize(
    "source",
    [
        {},
        {1: "jazz"},
        {"word": []},
        pl.DataFrame(),
        pl.Series([1, 2]),
        pl.LazyFrame({"a": [1]}).select("missing"),
        SimpleNamespace(columns=["word"]),
    ],
    ids=type,
)
def test_what_holds_no_words(source):
    with pytest.raises(gh.InputError):
        gh.load_words(source)


def test_options_take_effect_on_a_loaded_list_and_keep_its_weights():
    words = gh.load_words({"côte": 2, "côté": 3, "jazz": 4}, weights=2)
    stripped = gh.load_words(words, strip_accents=True)
    assert (list(stripped), stripped.weights.tolist()) == (["cote", "jazz"], [5, 4])
    assert (stripped.normalise("É"), stripped.reading.weights) == ("e", "count")
    assert (len(words), words.normalise("É")) == (3, "é")
    equal = gh.load_words(words, weights=dict.fromkeys(words, 7))
    assert equal.weights is None
    assert gh.load_words(equal, strip_accents=True).weights.tolist() == [2, 1]
    assert gh.load_words(words, weights="frequency").reading.weights == "frequency (en)"
    assert words.reading.weights == "count"


def test_a_loaded_list_is_returned_if_nothing_changes_and_refused_if_nothing_can():
    words = gh.load_words(TABLE, column="word", weights="n")
    for options in ({"strip_accents": True, "drop_rare_letters": True}, {"column": "word"}):
        assert gh.load_words(words, **options) is words
    for options in (
        {"column": 3},
        {"encoding": "cp850"},
        {"drop_capitalised": True},
        {"weights": 2},
    ):
        with pytest.raises(gh.InputError, match="loaded already"):
            gh.load_words(words, **options)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("column", 1.5),
        ("column", True),
        ("column", ["word"]),
        ("encoding", 8),
        ("strip_accents", "no"),
        ("drop_capitalised", 2),
        ("drop_rare_letters", [1]),
        ("quiet", "yes"),
        ("weights", [1, 2, 3]),
        ("weights", np.arange(3)),
        ("weights", True),
        ("language", None),
    ],
)
def test_an_option_of_the_wrong_type(option, value):
    with pytest.raises(gh.InputError, match=f"^--{option.replace('_', '-')} must be"):
        gh.load_words(WORDS, **{option: value})


def test_numpy_scalars_are_options_too():
    words = gh.load_words(pl.DataFrame(TABLE), column=np.int64(2), strip_accents=np.bool_(True))
    assert list(words) == WORDS
