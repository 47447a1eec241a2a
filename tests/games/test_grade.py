import json

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.language.forms import roots

THEMED = "Star Wars\nSpider-Man\ndon't\nseparate\nPokémon\nR2-D2\n1984\nМосква\nbastard\nSEPARATE\n"
ANIMALS = ["Polar Bear", "guinea pig", "cat", "dog", "horse", "zebra", "rabbit", "donkey", "fox"]
FOOD = ["rice", "Hot Dog", "rabbit", "crème brûlée", "bread", "butter"]


@pytest.fixture(scope="module")
def familiar():
    return gh.load_words("familiar")


@pytest.fixture(scope="module")
def known():
    return gh.load_words("known", weights="familiarity")


def mistakes(table):
    return dict(table.select("word", "mean_mistakes").rows())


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


def test_by_default_person_guesses_familiars_words_and_tiers_are_thirds(familiar, known):
    table = gh.grade(length=4, games=20)
    expected = gh.simulate(
        known, secrets=familiar, unlisted="play", strategy="person", length=4, games=20
    )
    columns = "word", "mean_mistakes", "loss_6"
    assert table.select(columns).sort("word").equals(expected.select(columns).sort("word"))
    assert table["mean_mistakes"].is_sorted()
    assert table["tier"].is_sorted()
    assert table["tier"].value_counts()["count"].to_list() == pytest.approx(
        [table.height / 3] * 3, rel=0.05
    )


@pytest.mark.parametrize(
    ("language", "everyday", "hard"),
    [
        ("en", "because separate wednesday", "jazz quiz"),
        ("es", "también siempre mañanas trabajo", "jazz fax"),
        ("de", "vielleicht zusammen Geburtstag Straßenbahn", "Jazz Quiz"),
    ],
)
def test_long_everyday_words_are_easy_in_any_language(cli, language, everyday, hard):
    shown = cli("grade", *everyday.split(), *hard.split(), "--language", language, "-o", "-")
    cost = dict(pl.read_csv(shown.stdout.encode())["written", "mean_mistakes"].rows())
    easy = [cost[word] for word in everyday.split()]
    assert np.mean(easy) < 6
    assert max(easy) < min(cost[word] for word in hard.split())


def test_a_themed_list_is_graded_whole_and_what_is_dropped_is_named(cli, tmp_path):
    (themed := tmp_path / "themed.txt").write_text(THEMED, encoding="utf-8")
    result = cli("grade", "--secrets", themed, "--games", 30, "--output", tmp_path / "tiers.json")
    rows = json.loads((tmp_path / "tiers.json").read_bytes())
    graded = {"Star Wars", "Spider-Man", "don't", "separate", "Pokémon", "R2-D2", "bastard"}
    assert {row["written"]: row["word"] for row in rows} == {w: w.lower() for w in graded}
    assert all(word in result.stdout for word in [*graded, "to guess, and not to spell"])
    for named in (
        '"1984" (has no letter)',
        '"москва" (has a letter',
        "offensive: bastard",
        "1 repeat: SEPARATE",
        "accents that known lacks: pokémon",
    ):
        assert named in result.stderr
    for flag in "--output", "--pack":
        refused = cli("grade", "--secrets", tmp_path / "tiers.json", flag, tmp_path / "tiers.json")
        assert "would replace" in refused.stderr


@pytest.mark.parametrize("hers", [ANIMALS, ANIMALS[:2]], ids=["some phrases", "only phrases"])
def test_she_knows_the_words_of_her_lists_phrases(tmp_path, hers):
    (path := tmp_path / "animals.txt").write_text("\n".join(hers))
    cost = mistakes(gh.grade(path, secrets=path))
    assert len(cost) == len(hers)
    assert max(cost["guinea pig"], cost["polar bear"]) < 3


def test_lives_are_the_fewest_that_win_often_enough(known, cli):
    words, lives = ["because", "water", "jazz", "dog"], range(1, 28)
    table = gh.grade(known, only=words, lives=lives, tiers=1, games=200, win_rate=85)
    losses = (table.select("^loss_.*$").to_numpy() * 200).round()
    assert table["lives"].to_list() == ((losses > 30).sum(axis=1) + 1).tolist()
    shown = cli("grade", *words, "--tiers", 1, "--games", 200, "--win-rate", 85).stdout
    assert f"{(losses.sum(axis=0) > 120).sum() + 1} for tier 1" in shown
    with pytest.raises(gh.InputError, match="a percentage"):
        gh.grade(known, only=words, win_rate=0.7)


@pytest.mark.parametrize("by_category", [False, True])
def test_a_pack_has_every_entry_as_written_in_each_of_its_categories(known, tmp_path, by_category):
    given, pack = {"animals": ANIMALS, "food": FOOD}, tmp_path / "pack.json"
    table = gh.grade(known, secrets=given, games=50, by_category=by_category, pack=pack)
    found = json.loads(pack.read_bytes())
    assert list(found) == list(given)
    for category, tiers in found.items():
        assert list(tiers) == ["1", "2", "3"]
        assert sorted(e for tier in tiers.values() for e in tier) == sorted(given[category])
        assert not by_category or len({len(tier) for tier in tiers.values()}) == 1
    assert table.height == len(ANIMALS + FOOD) - (not by_category)  # a rabbit is both
    for written, category, tier in table.select("written", "category", "tier").rows():
        assert written in found[category][str(tier)]


def test_without_categories_a_pack_has_words(known, tmp_path):
    table = gh.grade(known, only=["Jazz", "because"], tiers=2, pack=tmp_path / "pack.json")
    assert json.loads((tmp_path / "pack.json").read_bytes()) == {
        "words": {"1": ["because"], "2": ["Jazz"]}
    }
    assert table["category"].to_list() == [None, None]
    with pytest.raises(gh.InputError, match="needs secrets in categories"):
        gh.grade(known, only=["jazz"], by_category=True)


def test_her_own_words_are_graded_without_the_offensive_ones(caplog):
    caplog.set_level("INFO")
    words = ["cat", "dog", "jew", "hen"]
    assert sorted(gh.grade(words)["word"]) == ["cat", "dog", "hen"]
    assert "Left out 1 secret that may offend" in caplog.text
    assert gh.grade(words, show_offensive=True).height == 4


def test_offensive_words_follow_the_language_or_the_lack_of_a_list_is_said(cli):
    spanish = cli("grade", "--words", "-", "--language", "es", input="casa\nputas\nnegro\npene")
    assert [word in spanish.stdout for word in ("casa", "negro", "putas")] == [True, True, False]
    welsh = cli("grade", "--words", "-", "--language", "cy", input="cath\nci\nceffyl")
    assert "No offensive words were filtered, as there is no list of them in cy" in welsh.stderr


@pytest.mark.parametrize("command", ["grade", "simulate"])
def test_length_does_not_drop_a_named_word_in_silence(cli, command):
    result = cli(command, "jazz", "rhythm", "--length", 4)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--length leaves out 'rhythm', which has 6 letters" in result.stderr


def test_size_picks_separate_everyday_words_with_gaps_between_the_tiers(known):
    table = gh.grade(known, length="4-5", games=100, size=100)
    assert table["tier"].to_list() == [1] * 100 + [2] * 100 + [3] * 100
    spans = (
        table.group_by("tier")
        .agg(low=pl.min("mean_mistakes"), high=pl.max("mean_mistakes"))
        .sort("tier")
    )
    assert (spans["low"][1:] - spans["high"][:-1]).min() > 0.4
    assert set(table["word"]) <= set(gh.load_words("everyday"))
    assert roots(table["word"], "en").is_unique().all()
    with pytest.raises(gh.InputError, match=r"`size=1` needs 3 words .* there are 2\."):
        gh.grade(known, only=["cat", "cats", "dog"], size=1, games=2)


def test_size_passes_over_words_that_are_hard_only_because_she_lacks_them(known):
    secrets = ["because", "water", "jazz", "shoelace", "hopscotch"]
    assert set(gh.grade(known, secrets=secrets, size=1, games=50)["word"]) == set(secrets[:3])


def test_a_secret_is_on_her_list_if_it_is_there_as_it_is_played(known):
    table = gh.grade(known, only=["café", "shoelace", "polar bear"], games=2)
    assert table.filter("listed")["word"].to_list() == ["café"]
