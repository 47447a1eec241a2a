"""`hardest`: ranks across lists and guessers."""

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api.hardest import run_hardest

SETTINGS = {"words": ["common", "children"], "strategy": ["shuffled", "person"], "length": 4}


def test_the_table_follows_from_each_settings_ranking():
    guessers = {"abc": "alphabetical", "eta": "order:etaoinshrdlu"}
    table = gh.hardest(["common", "children"], guessers, length=4)
    ranks = []
    for name in ("common", "children"):
        for label, strategy in guessers.items():
            own = gh.simulate(name, strategy=strategy, secrets=table["word"])
            own = table.select("word").join(own, on="word", maintain_order="left")["mean_mistakes"]
            ranks.append(own.rank("min", descending=True).to_numpy())
            assert table[f"mean_mistakes_{name}_{label}"].equals(own)
            assert list(table[f"rank_{name}_{label}"]) == list(ranks[-1])
    assert list(table["best_rank"]) == list(np.min(ranks, axis=0))
    assert list(table["worst_rank"]) == list(np.max(ranks, axis=0))
    assert list(table["typical_rank"]) == pytest.approx(sorted(np.prod(ranks, 0, float) ** 0.25))
    lists = [set(gh.load_words(name).of_length(4)) for name in ("common", "children", "familiar")]
    assert set(table["word"]) == set.intersection(*lists)


def test_the_leaders_change_with_the_seed_only_where_they_are_shown_as_tied():
    runs = [run_hardest(top=5, seed=seed, **SETTINGS).rows for seed in range(4)]
    for rows in runs:
        for other in runs:
            place = dict(zip(other["word"], range(5), strict=True))
            found = rows.head(3).with_columns(place=pl.col("word").replace_strict(place, default=5))
            spans = (
                found.group_by("rank").agg(low=pl.min("place"), high=pl.max("place")).sort("rank")
            )
            assert (spans["high"][:-1] < spans["low"][1:]).all()


def test_the_command_shows_exports_and_draws(cli, tmp_path):
    options = "--words", "common", "--words", "children", "--strategy", "random", "--length", 3
    files = "--output", tmp_path / "a.csv", "--plot", tmp_path / "a.svg"
    lines = cli("hardest", *options, "--top", 2, *files).stdout.splitlines()
    first = pl.read_csv(tmp_path / "a.csv").row(0, named=True)
    assert lines[0].split()[-2:] == ["common", "children"]
    assert lines[2].split()[1:] == [
        *(first["word"], f"{first['typical_rank']:.1f}"),
        *f"{first['best_rank']} - {first['worst_rank']}".split(),
        *(str(first[f"rank_{name}_random"]) for name in ("common", "children")),
    ]
    chart = (tmp_path / "a.svg").read_text()
    assert all(text in chart for text in (first["word"], "random, knowing children", "Seed 0"))


def test_secrets_that_a_list_lacks_and_offensive_ones_are_accounted_for(caplog):
    lists = {"one": ["jew", "few", "new", "dew"], "two": ["jew", "few", "new"]}
    report = run_hardest(lists, "alphabetical", secrets=["jew", "few", "dew"])
    assert (sorted(report.table["word"]), list(report.rows["word"])) == (["few", "jew"], ["few"])
    assert (report.hidden, "Left out 1 secret that not every list" in caplog.text) == (1, True)
    with pytest.raises(gh.InputError, match="No secret is on every list"):
        gh.hardest(lists, secrets=["dew"])
