"""One filter, which knows the list's language and never changes the game."""

import pytest
from fastapi.testclient import TestClient

import gpu_hangman as gh
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.web import create_app

FRENCH = ["les", "des", "mes", "tes", "ces", "une", "été", "île", "âme", "retard", "fenêtre"]
FRENCH += ["école", "forêt", "élève", "cœur", "maison", "oiseau", "bonjour"]


def client_of(words):
    return TestClient(create_app(gh.load_words(words)), base_url="http://127.0.0.1")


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
