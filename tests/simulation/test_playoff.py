"""The rankings that are shown come from a play-off, and are checked here against exact figures."""

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.api.simulate import run_simulation
from gpu_hangman.simulation.ranking import places
from gpu_hangman.simulation.table import with_intervals
from gpu_hangman.strategies.plain_player import PlainPlayer

FAMILY = ["bill", "fill", "hill", "kill", "mill", "jazz", "rock", "a"]
RUN = {"length": "3-6", "strategy": "random", "backend": "numba"}


@pytest.fixture(scope="module")
def exact(common):
    return gh.simulate(common, length="3-6", exact=True, histogram=False)


def with_truth(rows, exact, figure="mean_mistakes"):
    return rows.join(exact.select("word", truth=figure), on="word", maintain_order="left")


def covered(rows):
    low, high = (rows["interval"].list.get(end) for end in (0, 1))
    return ((low <= rows["truth"]) & (rows["truth"] <= high)).to_list()


def test_the_main_command_names_the_true_leaders(cli):
    text = cli("simulate", "--games", 10).stdout
    assert text.splitlines()[2].split()[:2] == ["1", "jeu"]
    assert " babes " in text.partition("hardest familiar")[2]
    assert text.count("play-off") == 1


def test_the_leaders_are_the_true_ones_and_their_intervals_hold_on_any_seed(common, exact):
    hits = []
    for seed in range(20):
        leaders = run_simulation(common, seed=seed, show_offensive=True, **RUN).leaders()
        main, familiar = (with_truth(one.rows, exact) for one in leaders[:2])
        assert main["truth"].min() >= exact["mean_mistakes"][19] - 0.05
        best_of_rank = main.group_by("rank").agg(pl.max("truth"), low=pl.min("truth")).sort("rank")
        assert (best_of_rank["low"][:-1] > best_of_rank["truth"][1:]).all()
        for rows in main, familiar:
            assert (rows["mean_mistakes"] - rows["truth"]).abs().max() < 0.2
            hits += covered(rows)
    assert 0.93 < np.mean(hits) < 0.995


@pytest.mark.parametrize("games", [2, 5, 10, 100])
def test_the_intervals_of_named_words_hold_however_few_their_games(common, exact, games):
    table = gh.simulate(common, games=games, **RUN)
    rows = with_truth(with_intervals(table.sample(3000, seed=0)), exact)
    varying = rows.join(exact.filter(pl.col("std_mistakes") > 0), on="word", how="semi")
    assert np.mean(covered(varying)) > 0.94
    assert (rows["interval"].list.get(0) < rows["interval"].list.get(1)).all()


def test_games_that_happen_to_agree_do_not_pass_for_certainty():
    (row,) = run_simulation(only="kindles").leaders().ranking.rows.to_dicts()
    assert (row["games"], row["std_mistakes"]) == (10, 0)
    assert (
        row["interval"][0]
        < row["mean_mistakes"] - 0.6
        < row["mean_mistakes"] + 0.6
        < row["interval"][1]
    )


@pytest.mark.parametrize("view", [{"per_length": True}, {"sort": "loss_13"}])
def test_every_view_is_settled(common, exact, view):
    figure = view.get("sort", "mean_mistakes")
    report = run_simulation(common, top=3, show_offensive=True, **view, **RUN)
    rows = with_truth(report.leaders().ranking.rows, exact, figure)
    best = exact.sort(figure, descending=True)
    best = best.group_by("length").head(3) if "per_length" in view else best.head(3)
    assert sorted(rows["truth"]) == pytest.approx(sorted(best[figure]), abs=0.03)
    assert rows["games"].min() > 10


def test_the_frame_and_the_export_keep_the_games_asked_for(cli, common, tmp_path):
    cli("simulate", "--words", "common", "--length", 4, "--output", tmp_path / "a.parquet")
    table = pl.read_parquet(tmp_path / "a.parquet")
    assert set(table["games"]) == {10}
    assert table.equals(gh.simulate(common, length=4))


def test_refine_replaces_the_leaders_games_with_the_next_ones():
    first, refined = gh.simulate(FAMILY, games=5), gh.simulate(FAMILY, games=5, refine=40, top=3)
    assert set(refined["games"][:3]) == {40}
    assert refined["mean_mistakes"].is_sorted(descending=True)
    player = PlainPlayer(FAMILY, "shuffled", "full", 0)
    for word, games, histogram in refined["word", "games", "histogram"].rows():
        replayed = histogram != first.filter(word=word)["histogram"][0].to_list()
        assert histogram == player.histogram(word, range(5 * replayed, 5 * replayed + games))


def test_words_that_are_alike_are_shown_as_tied(cli, tmp_path):
    (listed := tmp_path / "words.txt").write_text("\n".join(FAMILY))
    text = cli("simulate", "--words", listed).stdout
    assert [line.split()[0] for line in text.splitlines()[2:7]] == ["=1"] * 5


def test_a_place_is_shared_unless_the_gap_is_clear():
    values, errors = np.array([9, 8, 7.9, 7.8, 5, 5, 4.9, 1]), np.full(8, 0.1)
    ranks, tied, rivals = places(values, errors, 5)
    assert (list(ranks), list(tied), rivals) == ([1, 2, 2, 2, 5], [0, 1, 1, 1, 1], 2)
    assert list(places(values, errors * 0, 7)[0]) == [1, 2, 3, 4, 5, 5, 7]
