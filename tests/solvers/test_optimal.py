import csv
import itertools
import json
import random
import re
from functools import cache

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api.outputs import Interrupted
from gpu_hangman.errors import HangmanError
from gpu_hangman.solvers import optimal
from solver_oracle import least_loss, losses_by_first_letter, small_list


def solved(weights, **options):
    return gh.optimal(gh.load_words(weights, weights=2), **options).row(0, named=True)


@pytest.mark.parametrize("lives", [None, 1, 2, 3])
def test_agrees_with_brute_force_on_small_weighted_lists(lives):
    for seed in range(60):
        weights = small_list(seed, 40)
        row = solved(weights, lives=lives, threads=1 + seed % 2, memory=1)
        least = least_loss(weights, lives)
        assert row["lower"] == row["upper"] == pytest.approx(least / sum(weights.values())), seed
        assert row["upper"] <= row["greedy"]
        if least:
            assert losses_by_first_letter(weights, lives)[row["first_letter"]] == least


@pytest.mark.parametrize("lives", [None, 2])
def test_a_width_gives_an_upper_bound(lives):
    worse = 0
    for seed in range(30):
        weights = small_list(seed, 40)
        least = least_loss(weights, lives) / sum(weights.values())
        row = solved(weights, lives=lives, width=1)
        assert row["lower"] - 1e-12 <= least <= row["upper"] + 1e-12
        worse += row["upper"] > least + 1e-12
    assert worse


def test_the_expected_values(shared):
    """Those that are quick. The long solves belong to benchmarks/solvers.py."""

    @cache
    def load(name):
        return gh.load_words(shared / "wordlists" / name, weights=2 if "counts" in name else None)

    with (shared / "expected" / "optimal.tsv").open() as file:
        rows = [r for r in csv.DictReader(file, delimiter="\t") if int(r["reference_seconds"]) < 2]
    assert len(rows) > 15
    for row in rows:
        lives = None if row["lives"] == "-" else int(row["lives"])
        found = gh.optimal(load(row["list"]), length=int(row["length"]), lives=lives)
        expected = int(row["loss"]) / int(row["total_weight"])
        assert found.select("lower", "upper").row(0) == (expected, expected), row


def test_greedy_is_the_alphabetical_strategy(common):
    row = gh.optimal(common, length=11).row(0, named=True)
    mean = gh.simulate(common, strategy="alphabetical", length=11)["mean_mistakes"].mean()
    assert row["upper"] < row["greedy"] == pytest.approx(mean)


def test_a_timeout_and_ctrl_c_leave_true_bounds(common, tmp_path, caplog):
    best = gh.optimal(common, length=8)["upper"][0]
    hurried = gh.optimal(common, length=8, timeout=1e-6)
    assert "Time ran out" in caplog.text

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted):
        gh.optimal(common, length="4,8", progress=interrupt, output=tmp_path / "a.csv")
    for table in hurried, pl.read_csv(tmp_path / "a.csv"):
        assert table["lower"][-1] <= best <= table["upper"][-1] <= table["greedy"][-1]
        assert not table["proved"][0]


@pytest.mark.parametrize(
    ("solver", "early_step"),
    [
        ("optimal", "_greedy"),
        ("optimal", "load_words"),
        ("equilibrium", "load_words"),
        ("worst_case", "load_words"),
    ],
)
def test_an_early_ctrl_c_has_an_empty_table_and_writes_nothing(
    solver, early_step, monkeypatch, tmp_path, cli
):
    def interrupt(*_):
        raise KeyboardInterrupt

    (listed := tmp_path / "words.txt").write_text("bill\nfill\n")
    found = getattr(gh, solver)(listed)
    monkeypatch.setattr(f"gpu_hangman.api.solve.{early_step}", interrupt)
    with pytest.raises(KeyboardInterrupt) as stop:
        getattr(gh, solver)(listed, output=tmp_path / "a.csv")
    assert stop.value.table.equals(getattr(found, "table", found).clear())
    result = cli(solver.replace("_", "-"), "--words", listed, "--output", tmp_path / "a.csv")
    assert (result.exit_code, result.stdout, result.stderr) == (130, "", "Interrupted.\n")
    assert not (tmp_path / "a.csv").exists()


def test_a_loss_that_the_replay_does_not_confirm_is_never_reported(monkeypatch):
    replay = optimal.replay
    monkeypatch.setattr(optimal, "replay", lambda *given: replay(*given) + 1)
    with pytest.raises(HangmanError, match="but its strategy loses"):
        gh.optimal(["bill", "fill", "hill"])


def test_the_command_shows_exports_and_draws(cli, tmp_path):
    options = "optimal", "--words", "common", "--length", "11-12"
    result = cli(*options, "--output", tmp_path / "a.csv", "--plot", tmp_path / "a.svg")
    table = pl.read_csv(tmp_path / "a.csv")
    assert table.columns[:6] == ["length", "words", "lower", "upper", "greedy", "first_letter"]
    assert f"{table['upper'][0]:.4f}" in result.stdout
    assert "Every figure is proved" in result.stdout
    assert "greedy guesser" in (tmp_path / "a.svg").read_text()
    assert "upper bounds" in cli(*options, "--width", 1).stdout


def test_the_best_is_never_shown_above_the_greedy(cli, tmp_path):
    """A figure such as 2.28571 is 2.2857 to the nearest, and 2.2858 as an upper bound."""
    (listed := tmp_path / "list.txt").write_text("bill\nfill\nhill\nkill\nmill\npill\njazz\n")
    exact = gh.optimal(listed, width=1).row(0, named=True)
    assert (exact["upper"], exact["proved"]) == (exact["greedy"], False)
    best, greedy = re.findall(r"\d\.\d{4}", cli("optimal", "--words", listed, "--width", 1).stdout)
    assert best == greedy != f"{exact['greedy']:.4f}"


def test_hint_gives_the_letter_with_the_best_chance_to_win():
    for seed in range(25):
        weights, lives = small_list(seed, 40), 1 + seed % 2
        words = gh.load_words(weights, weights=2)
        advice = gh.hint(words, "_" * words.lengths[0], lives=lives)
        least = least_loss(weights, lives)
        assert advice.win_proved
        assert advice.win_chance == pytest.approx(1 - least / sum(weights.values()))
        if len(weights) > 1:
            assert losses_by_first_letter(weights, lives).get(advice.winning_letter, 0) == least


def test_hint_says_when_its_chance_is_not_proved(cli):
    options = "hint", "_____", "--words", "common", "--lives", 6, "--timeout", 0.001
    assert "not proved" in cli(*options).stdout
    advice = json.loads(cli(*options, "--json").stdout)
    assert 0 < advice["win_chance"] < 1
    assert (len(advice["winning_letter"]), advice["win_proved"]) == (1, False)


def test_lengths_with_equally_many_words_are_not_confused_in_the_table():
    for seed in range(10):
        chance = random.Random(seed)
        every = [["".join(w) for w in itertools.product("abcdefg", repeat=n)] for n in (3, 4)]
        groups = [dict.fromkeys(sorted(chance.sample(words, 12)), 1) for words in every]
        table = gh.optimal([*groups[0], *groups[1]], threads=1)
        assert table["lower"].to_list() == [least_loss(group, None) / 12 for group in groups]
