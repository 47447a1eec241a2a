import numpy as np
import polars as pl
import pytest
from scipy import stats

import gpu_hangman as gh
from gpu_hangman.simulation.significance import critical_t, two_sided_p


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 100, 4999, 10**6])
def test_students_t(freedom):
    assert critical_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-3)
    for t in (0, 0.5, -2, 6):
        assert two_sided_p(t, freedom) == pytest.approx(2 * stats.t.sf(abs(t), freedom), abs=1e-5)


def test_the_figures_are_simulates_and_the_test_is_paired(common):
    options = {"length": "5-6", "lives": [4, 6], "games": 3, "seed": 2}
    names = ["proportional", "alphabetical"]
    table = gh.compare(common, names, **options)
    each = [gh.simulate(common, strategy=name, sort="word", **options) for name in names]
    for row, own in zip(table.to_dicts(), each, strict=True):
        assert row["games"] == own["games"].sum()
        assert row["win_6"] == pytest.approx(1 - own["loss_6"].mean())
        interval = stats.ttest_1samp(own["mean_mistakes"], 0).confidence_interval()
        assert (row["mean_mistakes_low"], row["mean_mistakes_high"]) == pytest.approx(
            interval, abs=1e-4
        )
        five = own.filter(length=5)
        assert row["by_length"][0]["mean_mistakes"] == pytest.approx(five["mean_mistakes"].mean())
    wins = int((each[1]["loss_4"] == 0).sum())
    wilson = stats.binomtest(wins, each[1].height).proportion_ci(method="wilson")
    assert table.select("win_4_low", "win_4_high").row(1) == pytest.approx(wilson)
    assert table.select("best", "wins_differ").rows() == [(False, True), (True, False)]


def test_equal_strategies_are_seldom_said_to_differ(common):
    def noisy(skip):
        return lambda seen: seen.random(skip + 26)[:, skip:] * seen.letter_counts

    words = gh.load_words(common.of_length(4)[::8])
    found = [
        gh.compare(words, [noisy(0), noisy(26)], games=1, seed=s)["wins_p"].min() for s in range(30)
    ]
    assert np.sum(np.array(found) < 0.05) <= 4
    assert np.min(found) < 0.5


def test_the_command_prints_exports_and_draws(cli, tmp_path):
    (secrets := tmp_path / "secrets.txt").write_text("jazz\nStar Wars\nquidditch\nrock\n")
    files = "--output", tmp_path / "a.csv", "--plot", tmp_path / "a.svg"
    strategies = "--strategy", "shuffled", "--strategy", "order:etaoin", "--strategy", "shuffled"
    result = cli("compare", "--words", "common", "--secrets", secrets, *strategies, *files)
    assert "the best" in result.stdout
    assert result.stdout.count("no real") == 2
    table = pl.read_csv(tmp_path / "a.csv")
    assert table.select("strategy", "games").rows() == [
        ("shuffled", 400),
        ("order:etaoin", 4),
        ("shuffled (2)", 400),
    ]
    assert "4 secrets from secrets.txt" in (tmp_path / "a.svg").read_text()
    assert cli("compare", "--words", "common").exit_code == 2
