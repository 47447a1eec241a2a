import importlib
import random

import numpy as np
import pytest

import gpu_hangman as gh
from gpu_hangman.simulation.grades import UNLISTED_SHARE
from gpu_hangman.strategies.human import fitted, tables

either = pytest.mark.parametrize("name", ["human", "person"])


@pytest.fixture
def scripts(request, monkeypatch):
    monkeypatch.syspath_prepend(request.config.rootpath / "data")
    return {name: importlib.import_module(f"fit_{name}") for name in ("human", "person")}


def as_numbers(record, script):
    numbers = np.zeros(script.LEFTMOST + 1)
    numbers[script.HABITS] = np.log(list(record["habits"].values()))
    numbers[script.ODDS] = list(record["recall"].values())
    floor = record.get("share_floor")
    numbers[script.FLOOR] = np.log(floor) if floor else script.NO_FLOOR
    numbers[script.FADING] = record["vowel_fading"]
    numbers[script.LEFTMOST] = np.log(record["leftmost"] / (1 - record["leftmost"]))
    return numbers


@either
def test_the_committed_numbers_are_the_scripts(name, shared, scripts):
    folder, script = shared / "human-games", scripts[name]
    rounds = [script.read_rounds(folder)] if name == "person" else []
    record = script.as_record(script.fit(scripts["human"].read_secrets(folder), *rounds))
    assert record.keys() - {"credit"} == fitted(name).keys()
    for key, numbers in fitted(name).items():
        assert record[key] == pytest.approx(numbers, rel=0.03, abs=0.02 * (key == "recall"))


def test_the_share_who_know_an_unlisted_word_is_the_scripts(shared, scripts):
    script, numbers = scripts["person"], as_numbers(fitted("person"), scripts["human"])
    rounds = script.read_rounds(shared / "human-games")
    assert script.fit_scale(numbers, rounds) == UNLISTED_SHARE["scale"]


@either
def test_the_product_plays_the_model_that_was_fitted(name, common, scripts):
    """The script works in floating point, and the product in whole numbers."""
    chance, script = random.Random(0), scripts["human"]
    weights = {word: chance.randint(1, 50) for word in chance.sample(list(common), 300)}
    words = gh.load_words(list(weights), weights=weights)
    assert len(words.alphabet) == 26
    table = gh.simulate(words, only=list(weights)[:1], strategy=name, games=50_000)
    numbers = as_numbers(fitted(name), script)
    for word, mean, spread in table.select("word", "mean_mistakes", "std_mistakes").rows():
        expected = script.mean_mistakes(numbers, script.Secret(word, weights, []))
        assert mean == pytest.approx(expected, abs=4 * spread / script.SIMULATED_GAMES**0.5)


@either
def test_recall_never_falls_as_the_weight_rises(name, common):
    """The kernels rely on it, to leave out totals that cannot matter."""
    heavy = gh.load_words(common, weights={word: len(word) ** 6 for word in common})
    for length in (1, 7, 64):
        assert (np.diff(tables(name, heavy.vocabulary, length).recall) >= 0).all()


def test_another_alphabet_takes_its_habits_from_the_list():
    words = ["аб", "ав", "аг", "ад", "ае"]
    unknown_length = gh.simulate(words, only="аааа", unlisted="play", strategy="human", games=4000)
    assert unknown_length["histogram"][0][0] == pytest.approx(
        2000, abs=130
    )  # а is half the letters
