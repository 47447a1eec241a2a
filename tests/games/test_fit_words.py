"""Which words are set in each language, and what is said when nobody has read them."""

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.language.lists import filtered, fit_to_set, usual_secrets
from gpu_hangman.language.offensive import OffensiveFilter

FAMILY = ["de", "es", "fr"]


@pytest.mark.parametrize("language", FAMILY)
def test_a_default_pack_is_everyday_words(cli, language):
    options = "--language", language, "--size", 20, "--length", 5, "--games", 2, "-o", "-"
    result = cli("grade", *options)
    graded = pl.read_csv(result.stdout.encode())["word"]
    assert len(graded) == 60
    assert set(graded) <= set(gh.load_words("everyday", language=language))
    assert "unread" not in result.stderr


@pytest.mark.parametrize("language", FAMILY)
@pytest.mark.parametrize("strip_accents", [False, True])
def test_no_filter_drops_an_everyday_word(language, strip_accents):
    words = gh.load_words("everyday", language=language, strip_accents=strip_accents)
    assert list(filtered(words, words.sorted_words(), None, base_forms=True)) == list(words)
    assert OffensiveFilter.for_list(words).split(list(words)).hidden.is_empty()


def test_play_and_pick_set_everyday_words(cli):
    everyday = gh.load_words("everyday", language="fr")
    played = cli("play", "--language", "fr", "--length", 11, "--seed", 1, input="")
    picked = cli("pick", "--language", "fr", "--length", 11, "--seed", 1)
    assert played.stdout.split()[-1].rstrip(".") in everyday
    assert picked.stdout.split()[0] in everyday
    assert "unread" not in played.stderr + picked.stderr


@pytest.mark.parametrize("command", [["grade", "--games", 2], ["pick"], ["play"]])
def test_in_another_language_the_screen_says_once_that_the_words_are_unread(cli, command):
    result = cli(*command, "--language", "ur", "--length", 9, input="")
    assert (result.exit_code, result.stderr.count("These words are unread")) == (0, 1)


def test_with_too_few_everyday_words_the_others_are_said_to_be_unread(caplog):
    words, secrets = gh.load_words(language="es"), pl.Series(["casa", "impuesto", "the"])
    assert (list(fit_to_set(words, secrets, 1)), caplog.text) == (["casa"], "")
    assert list(fit_to_set(words, secrets, 2)) == ["casa", "impuesto"]
    assert "unread" in caplog.text


def test_a_list_of_the_users_own_is_taken_on_trust(caplog):
    words = gh.load_words(["kot", "pies"], language="pl")
    assert (list(fit_to_set(words, words.sorted_words(), 1)), caplog.text) == (["kot", "pies"], "")
    assert usual_secrets(words) is None


def test_a_default_pack_has_its_words_as_they_are_written():
    words = gh.load_words(language="de", weights="familiarity", strip_accents=True)
    assert {"Bär", "Fuß", "süß"} <= set(gh.grade(words, length=3, games=2)["written"])


def test_play_prefers_everyday_words_in_a_list_of_the_users_own(cli, tmp_path):
    everyday = gh.load_words("everyday", language="es").of_length(5).head(20).to_list()
    (listed := tmp_path / "palabras.txt").write_text("\n".join([*everyday, "zuzxk"]), "utf-8")
    for seed in range(8):
        played = cli("play", "--words", listed, "--language", "es", "--seed", seed, input="")
        assert played.stdout.split()[-1].rstrip(".") in everyday


def test_a_secret_is_judged_by_its_own_spelling(caplog):
    words = gh.load_words(["año", "coño", "casa"], language="es", strip_accents=True)
    gh.grade(words, only=["ano", "cono"], games=2)
    assert "1 entry may be offensive: ano." in caplog.text


def test_exclude_offensive_leaves_out_inflections_in_the_lists_language():
    words = gh.load_words(["año", "putas"], language="es", strip_accents=True)
    assert list(gh.simulate(words, exclude="offensive", games=1)["word"]) == ["ano"]
