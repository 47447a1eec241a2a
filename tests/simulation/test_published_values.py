import polars as pl
import pytest

import gpu_hangman as gh


@pytest.mark.parametrize("backend", ["numba", "numpy"])
@pytest.mark.parametrize(
    ("deduction", "column", "total"),
    [("full", "full", 332_402), ("loose", "published_and_loose", 388_236)],
)
def test_alphabetical(shared, enable, backend, deduction, column, total):
    expected = pl.read_csv(shared / "expected" / "enable-alphabetical.tsv", separator="\t")
    table = gh.simulate(enable, strategy="alphabetical", deduction=deduction, backend=backend)
    assert table["mean_mistakes"].sum() == total
    assert set(table["games"]) == {1}
    found = dict(table.select("word", "mean_mistakes").rows())
    assert [found[word] for word in expected["word"]] == expected[column].to_list()


@pytest.mark.parametrize("deduction", ["full", "loose"])
@pytest.mark.parametrize("strategy", ["shuffled", "random", "proportional"])
def test_sampled_strategies(shared, enable, strategy, deduction):
    expected = pl.read_csv(shared / "expected" / "enable-sampled.tsv", separator="\t")
    expected = expected.filter(strategy=strategy, deduction=deduction).sort("word")
    games = 100_000
    table = gh.simulate(
        enable, only=expected["word"], games=games, strategy=strategy, deduction=deduction
    ).sort("word")
    error = (1 / games + 1 / 1_000_000) ** 0.5  # of a difference, for each unit of spread
    assert table.height == 9
    for found, wanted in zip(table.to_dicts(), expected.to_dicts(), strict=True):
        spreads = {"mean_mistakes": wanted["std_mistakes"], "std_mistakes": wanted["std_mistakes"]}
        spreads |= {c: (wanted[c] * (1 - wanted[c])) ** 0.5 for c in wanted if "loss" in c}
        for column, spread in spreads.items():
            assert found[column] == pytest.approx(wanted[column], abs=4 * spread * error + 1e-4)
