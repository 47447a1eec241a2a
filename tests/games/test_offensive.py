"""One filter, which knows the list's language and never changes the game."""

import pytest
from fastapi.testclient import TestClient

import gpu_hangman as gh
from gpu_hangman.language.lists import bundled_words
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.web import create_app
from gpu_hangman.web.served import Served
from gpu_hangman.words.bundled import bundled_path
from gpu_hangman.words.secrets import read_secrets

FRENCH = ["les", "des", "mes", "tes", "ces", "une", "été", "île", "âme", "retard", "fenêtre"]
FRENCH += ["école", "forêt", "élève", "cœur", "maison", "oiseau", "bonjour"]
LISTED = sorted(path.stem for path in bundled_path("offensive", "es").parent.glob("*.txt"))


def client_of(words):
    return TestClient(
        create_app(Served(gh.load_words(words), "words.txt", {})), base_url="http://127.0.0.1"
    )


def hidden_from(words):
    return OffensiveFilter.for_list(words).split(words.sorted_words()).hidden.to_list()


def test_the_english_list_applies_to_english_only():
    assert {"les", "retard"} <= set(gh.load_words("offensive"))
    assert hidden_from(gh.load_words(FRENCH)) == []
    assert hidden_from(gh.load_words(["retard", "delay", "hinder"])) == ["retard"]
    assert hidden_from(gh.load_words(["retard", "zax", "syzygy", "cwm"])) == ["retard"]


@pytest.mark.parametrize(("language", "hidden"), [("fr", []), ("en", ["retard"])])
def test_a_language_that_is_named_decides(language, hidden):
    words = gh.load_words(["retard", "table", "train"], weights="frequency", language=language)
    assert hidden_from(words) == hidden


@pytest.mark.parametrize("language", LISTED)
@pytest.mark.parametrize("joining", [{"strip_accents": True}, {"same_letter": ["aeiouаеоا", "sß"]}])
def test_joining_letters_lets_no_listed_word_through(monkeypatch, language, joining):
    # Only inflections need simplemma, which would take half a minute to load for them all.
    monkeypatch.setattr("gpu_hangman.language.offensive.forms_of", lambda bases, *_: bases.clear())
    words = gh.load_words("offensive", language=language, **joining)
    offensive = OffensiveFilter.for_list(words)
    assert offensive.split(list(words)).kept.is_empty()


@pytest.mark.parametrize("joining", [{"strip_accents": True}, {"same_letter": ["nñ", "oó"]}])
def test_a_word_is_judged_as_it_is_really_spelled(joining):
    def hidden(*entries):
        return hidden_from(gh.load_words(entries, language="es", **joining))

    assert hidden("año", "años", "cono") == hidden("año", "ano") == []
    assert hidden("ano", "coños", "cagó") == ["ano", "cago", "conos"]
    assert hidden("maricon", "maricón") == ["maricon"]  # the first is only a misspelling

    words = gh.load_words(["año", "coño"], language="es", **joining)
    secrets = read_secrets(words, ["ano", "cono"], phrases=True)
    offensive = OffensiveFilter.for_list(words, secrets=secrets.origins)
    assert list(offensive.split(secrets.entries).hidden) == ["ano"]


def test_english_is_judged_by_its_real_spelling_too():
    assert hidden_from(gh.load_words(["retard", "delay", "hinder"], same_letter="ae")) == ["ratard"]


@pytest.mark.parametrize(
    ("language", "harmless", "inflected"),
    [
        ("de", "vögel", "nutten"),
        ("es", "anales", "putas"),
        ("fr", "baisers", "salopes"),
    ],
)
def test_inflections_are_hidden_but_not_words_that_only_look_like_one(
    language, harmless, inflected
):
    assert hidden_from(gh.load_words([harmless, inflected], language=language)) == [inflected]


def test_no_list_holds_a_word_that_is_labelled_harmless():
    labels = bundled_path("harmless").with_suffix(".tsv").read_text("utf-8").splitlines()
    assert "pl\tjajko" in labels
    for language, word in map(str.split, labels):
        assert word not in bundled_words("offensive", language)


def test_it_returns_what_it_kept_and_hid_and_spares_what_was_typed():
    offensive = OffensiveFilter.for_list(gh.load_words("familiar"))
    kept, hidden, is_hidden = offensive.but_for(["jew"]).split(["few", "jew", "you retard"])
    assert (list(kept), list(hidden), list(is_hidden)) == (
        ["few", "jew"],
        ["you retard"],
        [False, False, True],
    )


def test_no_command_hides_french_words(cli, tmp_path):
    (listed := tmp_path / "mots.txt").write_text("\n".join(FRENCH), "utf-8")
    shard = tmp_path / "all.parquet"
    gh.simulate(listed, shard=(1, 1), output=shard)
    for command in (
        ["simulate", "--words", listed],
        ["grade", "--words", listed, "--games", 5],
        ["equilibrium", "--words", listed, "--length", 3, "--lives", 2],
        ["merge", shard],
    ):
        result = cli(*command)
        assert " les " in result.stdout.replace("\n", " \n ")
        assert "Left out" not in result.stdout + result.stderr


@pytest.mark.parametrize("words", [FRENCH, ["jew", "few", "new", "dew", "cat"]])
def test_play_gives_the_lives_that_best_letter_needs_and_its_advice_wins(words):
    client, shown = client_of(words), {"show_offensive": False}
    game = client.get("/api/evil/start", params={"length": 3} | shown).json()
    assert game["lives"] == gh.worst_case(words, length=3)["lives_upper"][0]
    while not game["word"]:
        position = {"pattern": game["pattern"], "wrong": game["wrong"]} | shown
        advice = client.get("/api/hint", params=position).json()
        assert advice["lives_needed"] <= game["lives_left"]
        guess = {"lives": game["lives"], "letter": advice["safest_letter"]}
        game = client.get("/api/evil/guess", params=position | guess).json()
    assert game["won"]


def test_the_cheat_names_no_offensive_word_that_the_player_did_not_spell(cli, tmp_path):
    (listed := tmp_path / "words.txt").write_text("jew\nfew\nnew\ndew\n")
    play = "play", "--evil", "--words", listed, "--lives"
    shown = cli(*play, 3, input="?\nf\nn\nd\n").stdout
    assert ("jew" in shown, shown.count("Left out 1 offensive word")) == (False, 2)
    assert "word was jew." in cli(*play, 3, "--show-offensive", input="f\nn\nd\n").stdout
    assert "You win! The word was jew." in cli(*play, 4, input="f\nn\nd\nj\ne\nw\n").stdout


def test_hint_leaves_them_out_and_counts_them_but_advises_the_same(cli):
    words = ["bitch", "ditch", "pitch", "witch"]
    usual, whole = (gh.hint(words, "_itch", show_offensive=show) for show in (False, True))
    assert (usual.candidates, usual.parts[0].hidden, whole.candidates) == (words[1:], 1, words)
    assert (usual.chances, usual.lives_needed) == (whole.chances, 4)
    assert "bitch" not in gh.hint(words, "_itch", "bdpw").parts[0].misfit
    assert "(1 offensive)" in gh.hint(words, "bítc_").notes[0]
    shown = cli("hint", "_itch").stdout
    assert ("bitch" in shown, "Left out 1 offensive word" in shown) == (False, True)
    assert "bitch" not in cli("hint", "_itch", "--json").stdout
    assert "bitch" in cli("hint", "_itch", "--show-offensive").stdout


def test_a_mix_is_shown_without_them_and_exported_whole(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("buck\nduck\nfuck\nluck\n")
    for found in gh.equilibrium(listed, lives=1), gh.pick(listed, lives=1).equilibrium:
        assert (sorted(found.setter), found.hidden) == (["buck", "duck", "luck"], 1)
        assert found.table["chance"].sum() == pytest.approx(1)
    command = "equilibrium", "--words", listed, "--lives", 1
    assert "fuck" not in cli(*command, "--json").stdout
    assert "fuck" in cli(*command, "--json", "--show-offensive").stdout
    assert "fuck" in cli(*command, "--output", "-").stdout


def test_why_no_word_fits_names_only_those_that_may_be_shown():
    client = client_of(["jew", "few", "new"])
    (part,) = client.get("/api/hint?pattern=_ew&wrong=jfn").json()["parts"]
    assert part["misfit"] == "Each word that fits _ew (few, new) holds one of the wrong letters."
