import json

import polars as pl
import pytest

import gpu_hangman as gh

THEMED = "Star Wars\nSpider-Man\ndon't\nseparate\nQuidditch\nPokémon\nR2-D2\nМосква\nbastard\n"


@pytest.fixture(scope="module")
def familiar():
    return gh.load_words("familiar")


def test_the_lists_that_are_fit_to_ship(familiar, common):
    offensive = set(gh.load_words("offensive"))
    assert offensive.isdisjoint(familiar)
    assert set(familiar) < set(common)
    assert {"jew", "jews", "whores", "bitched", "faggot"} <= offensive
    assert not {"zac", "luvs", "wizes", "cs", "abrupter"} & set(familiar)
    assert {"separate", "jazz", "colder", "class", "assess", "spicy", "earnest"} <= set(familiar)


def test_the_released_lists_are_frozen(common):
    assert (gh.load_words().digest[:16], common.digest[:16]) == (
        "6c53b95a48ee4a00",
        "c765c9d33538b51a",
    )


def test_tiers_are_thirds_by_simulates_means(familiar):
    table = gh.grade(length=4, games=20)
    expected = gh.simulate(familiar, strategy="human", length=4, games=20)
    columns = "word", "mean_mistakes", "loss_6"
    assert table.select(columns).sort("word").equals(expected.select(columns).sort("word"))
    assert table["mean_mistakes"].is_sorted()
    assert table["tier"].is_sorted()
    assert table["tier"].value_counts()["count"].to_list() == pytest.approx(
        [table.height / 3] * 3, rel=0.05
    )


def test_a_themed_list_is_graded_whole_and_what_cannot_be_played_is_named(cli, tmp_path):
    (themed := tmp_path / "themed.txt").write_text(THEMED, encoding="utf-8")
    result = cli("grade", "--secrets", themed, "--games", 30, "--output", tmp_path / "tiers.json")
    rows = json.loads((tmp_path / "tiers.json").read_bytes())
    graded = {"star wars", "spider-man", "don't", "separate", "quidditch", "pokémon", "bastard"}
    assert {row["word"] for row in rows} == graded
    assert all(word in result.stdout for word in graded)
    assert min(row["mean_mistakes"] for row in rows) > 1
    for named in ('"R2-D2" (has a digit)', '"москва" (has a letter', "`offensive`: bastard"):
        assert named in result.stderr
    assert (
        "would replace"
        in cli("grade", "--secrets", tmp_path / "tiers.json", "-o", tmp_path / "tiers.json").stderr
    )


def test_her_own_words_are_graded_without_the_offensive_ones(caplog):
    caplog.set_level("INFO")
    words = ["cat", "dog", "jew", "hen"]
    assert sorted(gh.grade(words)["word"]) == ["cat", "dog", "hen"]
    assert "Left out 1 secret that `offensive` holds" in caplog.text
    assert gh.grade(words, show_offensive=True).height == 4


@pytest.mark.parametrize("command", ["grade", "simulate"])
def test_length_does_not_drop_a_named_word_in_silence(cli, command):
    result = cli(command, "jazz", "rhythm", "--length", 4)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--length leaves out 'rhythm', which has 6 letters" in result.stderr


def test_size_picks_separate_words_with_gaps_between_the_tiers(caplog):
    table = gh.grade(length="4-5", games=100, size=100)
    assert table["tier"].to_list() == [1] * 100 + [2] * 100 + [3] * 100
    spans = (
        table.group_by("tier")
        .agg(low=pl.min("mean_mistakes"), high=pl.max("mean_mistakes"))
        .sort("tier")
    )
    assert (spans["low"][1:] - spans["high"][:-1]).min() > 0.4
    words = set(table["word"])
    assert not {word + end for word in words for end in ("s", "d", "ed", "er", "y")} & words
    with pytest.raises(gh.InputError, match="--size 5 needs 15 words"):
        gh.grade(only=["cat", "cats", "dog"], size=5, games=2)
