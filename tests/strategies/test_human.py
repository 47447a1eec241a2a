import importlib.util
import random
import sys

import numpy as np
import pytest

import gpu_hangman as gh
from gpu_hangman.strategies.human import FITTED, tables


@pytest.fixture(scope="module")
def fitting(request):
    spec = importlib.util.spec_from_file_location(
        "fit", request.config.rootpath / "data/fit_human.py"
    )
    sys.modules["fit"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def fitted_numbers():
    leftmost = FITTED["leftmost"]
    recall = [*FITTED["recall"].values(), FITTED["vowel_fading"], np.log(leftmost / (1 - leftmost))]
    return np.r_[np.log(list(FITTED["habits"].values())), recall]


def test_the_committed_numbers_are_the_scripts(shared, fitting):
    numbers = fitting.fit(fitting.read_secrets(shared / "human-games"))
    record = fitting.as_record(numbers)
    for key in ("recall", "leftmost", "vowel_fading"):
        assert record[key] == pytest.approx(FITTED[key], abs=0.02)
    assert record["habits"] == pytest.approx(FITTED["habits"], rel=0.03)


def test_the_product_plays_the_model_that_was_fitted(common, fitting):
    """The script works in floating point, and the product in whole numbers."""
    chance = random.Random(0)
    weights = {word: chance.randint(1, 50) for word in chance.sample(list(common), 300)}
    words = gh.load_words(list(weights), weights=weights)
    assert len(words.alphabet) == 26
    table = gh.simulate(words, only=list(weights)[:2], strategy="human", games=50_000)
    for word, mean, spread in table.select("word", "mean_mistakes", "std_mistakes").rows():
        expected = fitting.mean_mistakes(fitted_numbers(), fitting.Secret(word, weights, []))
        assert mean == pytest.approx(expected, abs=4 * spread / fitting.SIMULATED_GAMES**0.5)


def test_recall_never_falls_as_the_weight_rises(common):
    """The kernels rely on it, to leave out totals that cannot matter."""
    heavy = gh.load_words(common, weights={word: len(word) ** 6 for word in common})
    for length in (1, 7, 64):
        assert (np.diff(tables(heavy.vocabulary, length).recall) >= 0).all()


def test_another_alphabet_takes_its_habits_from_the_list():
    words = ["аб", "ав", "аг", "ад", "ае"]
    unknown_length = gh.simulate(words, only="аааа", unlisted="play", strategy="human", games=4000)
    assert unknown_length["histogram"][0][0] == pytest.approx(
        2000, abs=130
    )  # а is half the letters
