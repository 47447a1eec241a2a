import numpy as np
import polars as pl
import pytest
from scipy import stats

import gpu_hangman as gh
from gpu_hangman.simulation.comparison import mean_interval, rate_interval


def test_the_figures_are_simulates_and_the_test_is_paired(common):
    options = {"length": "5-6", "lives": [4, 6], "games": 3, "seed": 2}
    names = ["proportional", "alphabetical"]
    table = gh.compare(common, names, **options)
    each = [gh.simulate(common, strategy=name, sort="word", **options) for name in names]
    for row, own in zip(table.to_dicts(), each, strict=True):
        assert row["games"] == own["games"].sum()
        assert row["win_6"] == pytest.approx(1 - own["loss_6"].mean())
        # On so many secrets, the interval is all but Student's.
        interval = stats.ttest_1samp(own["mean_mistakes"], 0).confidence_interval()
        assert (row["mean_mistakes_low"], row["mean_mistakes_high"]) == pytest.approx(
            interval, abs=3e-3
        )
        five = own.filter(length=5)
        assert row["by_length"][0]["mean_mistakes"] == pytest.approx(five["mean_mistakes"].mean())
    wins = int((each[1]["loss_4"] == 0).sum())
    wilson = stats.binomtest(wins, each[1].height).proportion_ci(method="wilsoncc")
    assert table.select("win_4_low", "win_4_high").row(1) == pytest.approx(wilson)
    assert table.select("best", "wins_differ").rows() == [(False, True), (True, False)]


@pytest.mark.parametrize(
    ("strategy", "games", "length"),
    [("shuffled", 20, "3-8"), ("proportional", 20, 5), ("alphabetical", 1, 8), ("order:eta", 1, 4)],
)
def test_the_intervals_hold_on_few_secrets(common, strategy, games, length):
    """The whole list gives the true figures, and seeded samples of it give the intervals."""
    whole = gh.simulate(common, strategy=strategy, games=games, length=length, lives=6, sort="word")
    mistakes, wins = whole["mean_mistakes"].to_numpy(), 1 - whole["loss_6"].to_numpy()
    for size in 3, 10, 30:
        samples = np.random.default_rng(size).integers(whole.height, size=(1500, size))
        means = np.array([mean_interval(mistakes[sample], 25) for sample in samples])
        rates = np.array([rate_interval(wins[sample], games * size) for sample in samples])
        for (_, low, high), truth in (means.T, mistakes.mean()), (rates.T, wins.mean()):
            assert np.mean((low <= truth) & (truth <= high)) > 0.94  # 95%, less two standard errors
    # They do not hold by being far too wide.
    assert np.mean(means[:, 2] - means[:, 1]) < 1.3 * 2 * 1.96 * mistakes.std() / 30**0.5


def test_an_interval_is_never_a_point_or_past_what_can_happen():
    alike = gh.compare(["ab", "ba"], "alphabetical").row(0, named=True)
    assert (alike["mean_mistakes"], alike["win_6"], alike["win_6_high"]) == (0, 1, 1)
    assert (alike["mean_mistakes_high"], alike["win_6_low"]) == (1, pytest.approx(0.198, abs=1e-3))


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


def test_it_says_whether_the_guessers_knew_the_secrets(cli, common):
    command = "compare", "--words", "common", "--strategy", "shuffled", "--sample", 200
    assert "The guessers knew every one of the 200 secrets." in cli(*command).stdout
    assert "knew none of the 200 secrets" in cli(*command, "--held-out", 0.2).stdout
    some = gh.compare(common, "shuffled", secrets=["jazz", "rock", "quidditch"], games=1)
    assert some["secrets", "listed"].row(0) == (3, 2)


def test_held_out_plays_the_two_halves_of_split(common):
    train, test = gh.split(common, 0.1, seed=4)
    options = {"strategy": ["shuffled", "order:etaoin"], "sample": 100, "games": 2, "seed": 4}
    table = gh.compare(common, held_out=0.1, **options)
    assert table.equals(gh.compare(train, secrets=test, **options))
    with pytest.raises(gh.InputError, match="Drop `secrets`"):
        gh.compare(common, held_out=0.1, secrets=["jazz"], **options)
