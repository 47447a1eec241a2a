import json

import numpy as np
import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.core.rules import Rules
from gpu_hangman.files import METADATA_KEY
from gpu_hangman.language.forms import roots
from gpu_hangman.simulation.grades import knowing_unlisted, with_topic
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.selection import select
from gpu_hangman.strategies.human import PERSON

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
    expected = gh.simulate(known, secrets=familiar, strategy="person", length=4, games=20)
    columns, listed = ("word", "mean_mistakes", "loss_6"), table.filter("listed")
    assert listed.select(columns).sort("word").equals(expected.select(columns).sort("word"))
    assert set(table["word"]) == set(familiar.of_length(4))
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
        "accents that the guesser's list lacks: pokémon",
    ):
        assert named in result.stderr
    for flag in "--output", "--pack":
        refused = cli("grade", "--secrets", tmp_path / "tiers.json", flag, tmp_path / "tiers.json")
        assert "would replace" in refused.stderr


@pytest.mark.parametrize("own", [ANIMALS, ANIMALS[:2]], ids=["some phrases", "only phrases"])
def test_the_guesser_knows_the_words_of_its_lists_phrases(tmp_path, own):
    (path := tmp_path / "animals.txt").write_text("\n".join(own))
    cost = mistakes(gh.grade(path, secrets=path))
    assert len(cost) == len(own)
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


def test_the_lists_own_words_are_graded_without_the_offensive_ones(caplog):
    caplog.set_level("INFO")
    words = ["cat", "dog", "jew", "hen"]
    assert sorted(gh.grade(words)["word"]) == ["cat", "dog", "hen"]
    assert "Left out 1 secret that may offend" in caplog.text
    assert gh.grade(words, show_offensive=True).height == 4


def test_offensive_words_follow_the_language_or_the_lack_of_a_list_is_said(cli):
    spanish = cli("grade", "--words", "-", "--language", "es", input="casa\nputas\nnegro\npene")
    assert [word in spanish.stdout for word in ("casa", "negro", "putas")] == [True, True, False]
    for _ in range(2):  # every run says so, once
        welsh = cli("grade", "--words", "-", "--language", "cy", input="cath\nci\nceffyl")
        assert welsh.stderr.count("were filtered, as there is no list of them in cy") == 1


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


def test_size_keeps_one_form_of_a_word(known):
    kept = ["play", "sing", "grows", "hop", "hoping", "even", "evening"]
    secrets = [*kept, "playing", "singing", "growing"]
    assert set(gh.grade(known, only=secrets, tiers=1, size=7, games=2)["word"]) == set(kept)
    with pytest.raises(gh.InputError, match="there are 7"):
        gh.grade(known, only=secrets, tiers=1, size=8)


def test_tiers_without_a_gap_are_named_with_their_category(known, caplog):
    secrets = {"alike": ["bill", "fill"], "apart": ["jazz", "because"]}
    gh.grade(known, secrets=secrets, by_category=True, tiers=2, size=1, games=10)
    (notice,) = [message for message in caplog.messages if "gap" in message]
    assert notice.startswith('Tiers 1 and 2 in "alike" have no clear gap')


def test_a_secret_is_listed_if_it_is_there_as_it_is_played(known):
    table = gh.grade(known, only=["café", "shoelace", "polar bear"], games=2)
    assert table.filter("listed")["word"].to_list() == ["café"]


def metadata(path):
    return json.loads(pl.read_parquet_metadata(path)[METADATA_KEY])


def test_there_is_no_cliff_at_the_edge_of_the_list(known, tmp_path):
    near = ["triceratops", "shoelace", "seahorse"]
    secrets, output = [*near, "iguanodon", "iguanodup"], tmp_path / "grades.parquet"
    cost = mistakes(gh.grade(known, only=secrets, output=output))
    assert max(cost[word] for word in near) < 5 < 8 < cost["iguanodon"] < cost["iguanodup"]
    assert metadata(output)["unlisted_share"] == {"scale": 1.8, "least": 0.1}
    unknown = gh.simulate(known, only=near, unlisted="play", strategy="person", games=200)
    assert unknown["mean_mistakes"].min() > 10


def test_each_unlisted_word_has_a_share_by_its_familiarity(known):
    shares = {  # the list's rarest word has a familiarity of 1,884, and `iguanodon` 663
        "café": [0],
        "seahorse": [1],
        "iguanodon": [1.8 * 663 / 1884],
        "the blorptang's shoelace": [0, 0.1, 0, 1],
    }
    job = Job.of(known, select(known, pl.Series(sorted(shares))), Rules(PERSON), 1)
    for names, secrets, _ in knowing_unlisted(job).selection.groups:
        weights, found = secrets.extras[0].T
        assert found / 65536 == pytest.approx(shares[names.item()], abs=1e-3)
        assert set(weights) == {known.weights.min()}


def test_a_grade_does_not_depend_on_the_other_entries(known):
    secrets = ["iguanodon", "blorptang", "hayloft door", "inchworm", "cat"]
    together = mistakes(gh.grade(known, only=secrets, games=100))
    for secret in secrets:
        assert mistakes(gh.grade(known, only=[secret], games=100)) == {secret: together[secret]}


def test_a_vocabulary_that_was_given_is_all_that_the_guesser_knows(familiar, tmp_path):
    options, output = {"only": ["wednesday"], "games": 100}, tmp_path / "grades.parquet"
    unknown = mistakes(gh.simulate(familiar, unlisted="play", strategy="person", **options))
    assert mistakes(gh.grade(familiar, output=output, **options)) == unknown
    assert "unlisted_share" not in metadata(output)
    by_use = gh.load_words(familiar, weights="familiarity")
    assert mistakes(gh.grade(by_use, **options))["wednesday"] < unknown["wednesday"] - 4


def test_a_topic_holds_half_of_the_weight():
    usual = gh.load_words(["cab", "bad", "dab"], weights={"cab": 1, "bad": 2, "dab": 9})
    told = with_topic(usual, pl.Series(["càd", "bad add", "zzz"]))
    assert dict(zip(told, told.weights, strict=True)) == {
        "cab": 1,
        "bad": 2 + 4,
        "dab": 9,
        "cad": 4,
        "add": 4,
    }


@pytest.mark.parametrize("by_category", [False, True])
def test_each_category_is_told_in_turn(known, tmp_path, by_category):
    given, steps, pack = {"animals": ANIMALS, "food": FOOD}, [], tmp_path / "pack.json"
    table = gh.grade(
        known,
        secrets=given,
        told=True,
        by_category=by_category,
        games=100,
        pack=pack,
        progress=lambda done, total: steps.append(done / total),
    )
    assert steps == sorted(steps)
    assert steps[-1] == 1
    for category, entries in given.items():
        told = mistakes(table.filter(category=category))
        assert told == mistakes(gh.grade(known, only=entries, told=True, games=100))
        untold = mistakes(gh.grade(known, only=entries, games=100))
        assert all(told[word] < untold[word] - 1 for word in untold)
        tiers = json.loads(pack.read_bytes())[category].values()
        assert sorted(entry for tier in tiers for entry in tier) == sorted(entries)


def test_a_topic_keeps_the_entries_that_are_not_played(known):
    whole = mistakes(gh.grade(known, secrets=ANIMALS, told=True, games=100))
    short = mistakes(gh.grade(known, secrets=ANIMALS, told=True, games=100, length=3))
    assert short == {word: whole[word] for word in ("cat", "dog", "fox")}


def test_the_screen_says_whether_the_category_was_told(cli):
    assert "players are not told the category" in cli("grade", "cat", "--games", 2).stdout
    assert "players are told the category" in cli("grade", "cat", "--games", 2, "--told").stdout


@pytest.mark.parametrize(
    ("language", "entries", "meant"),
    [
        ("en", "Wendesday,Tuesday", "wednesday for wendesday"),
        ("en", "girafe,hosue", "giraffe for girafe, house for hosue"),
        ("en", "baby penquin,bannana", "penguin for penquin, banana for bannana"),
        ("es", "elefamte,ornitorrinco", "elefante for elefamte"),
        ("en", "quidditch,Thanos,Smaug,Ponyo,Mork,Pokémon,iguanodon,blorptang,fuckinng", None),
    ],
)
def test_a_slip_is_asked_about_and_a_name_is_not(cli, language, entries, meant):
    result = cli("grade", *entries.split(","), "--language", language, "--games", 2)
    asked = [line for line in result.stderr.splitlines() if "Did you mean" in line]
    assert (result.exit_code, asked) == (0, [f"Did you mean {meant}?"] if meant else [])


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"by_category": True}, "needs secrets in categories"),
        ({"told": True}, "needs a topic"),
        ({"size": 100_000, "length": 4}, "needs 300,000 words"),
        ({"secrets": {"a": ANIMALS, "b": FOOD}, "by_category": True, "size": 3}, 'are 6 in "b"'),
        (
            {"secrets": {"a": ["cat"], "b": FOOD}, "told": True}
            | {"strategy": "shuffled", "backend": "numba"},
            "cannot play unlisted",
        ),
    ],
)
def test_what_can_be_refused_is_refused_before_any_game(known, caplog, options, refusal):
    with pytest.raises(gh.InputError, match=refusal):
        gh.grade(known, progress=lambda *_: pytest.fail("games were played"), **options)
    assert "read these" not in caplog.text
