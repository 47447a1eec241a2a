import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh
from cpu_fallback.exact import ExactScorer
from gpu_hangman.strategies.plain_player import leaders, survivors
from parity import LETTERS


def chances(words, secret, deduction):
    """{mistakes: chance} under `random`, by following every tie."""

    @cache
    def onwards(candidates, guessed):
        if len(candidates) == 1:
            return {0: Fraction(1)}
        total, tied = Counter(), leaders(candidates, guessed)
        for letter in tied:
            left = tuple(survivors(candidates, secret, letter, deduction))
            for mistakes, chance in onwards(left, guessed | {letter}).items():
                total[mistakes + (letter not in secret)] += chance / len(tied)
        return total

    return onwards(tuple(words), frozenset())


@pytest.mark.parametrize("deduction", ["full", "loose"])
def test_matches_following_every_tie(deduction):
    chance = np.random.default_rng(1)
    for _ in range(60):
        alphabet, length = list("abcdefgh"[: chance.integers(2, 9)]), chance.integers(1, 5)
        words = sorted({"".join(chance.choice(alphabet, length)) for _ in range(14)})
        for row in gh.simulate(words, exact=True, deduction=deduction).iter_rows(named=True):
            expected = chances(words, row["word"], deduction)
            dense = [float(expected.get(k, 0)) for k in range(len(row["histogram"]))]
            assert row["histogram"] == pytest.approx(dense, abs=1e-12), (words, row["word"])
            assert (row["min_mistakes"], row["max_mistakes"]) == (min(expected), max(expected))


def test_a_family_of_64_is_closed_by_formula():
    table = gh.simulate(list(LETTERS), exact=True, lives=[48])
    assert table["word"].to_list() == sorted(LETTERS)
    assert set(table.select("games", "mean_mistakes", "loss_48").rows()) == {(None, 31.5, 0.25)}


@pytest.mark.parametrize(("backend", "games"), [("numba", 4000), ("numpy", 200)])
def test_sampling_agrees_with_it(common, backend, games):
    exact = gh.simulate(common, exact=True, length=4, sort="word")
    sampled = gh.simulate(
        common, strategy="random", games=games, length=4, sort="word", backend=backend
    )
    assert exact.columns == sampled.columns
    error = (sampled["mean_mistakes"] - exact["mean_mistakes"]) * games**0.5
    assert error.filter(exact["std_mistakes"] == 0).abs().max() == 0
    z = (error / exact["std_mistakes"]).filter(exact["std_mistakes"] > 0.2)
    assert abs(z.mean()) < 4 / len(z) ** 0.5
    assert z.std() == pytest.approx(1, abs=0.07)


def test_stops_at_the_state_limit(monkeypatch):
    monkeypatch.setattr(ExactScorer, "max_states", 100)
    words = map("".join, itertools.product("abcdefghij", repeat=3))
    with pytest.raises(gh.HangmanError, match="'abc' needs more than the limit of 100 states"):
        gh.simulate(words, exact=True, only="abc")


def test_finishes_moby_with_its_single_letters(moby):
    table = gh.simulate(moby, exact=True)
    assert table.height == 351_075
    assert table.filter(pl.col("length") == 1)["mean_mistakes"].to_list() == [12.5] * 26
