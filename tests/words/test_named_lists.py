"""`known`, themes, `familiarity` and --same-letter."""

from pathlib import Path

import pytest
import wordfreq

import gpu_hangman as gh


def test_known_holds_names_and_days_and_is_weighted_by_the_root_of_frequency():
    words = gh.load_words("known", weights="familiarity")
    weights = dict(zip(words, words.weights, strict=True))
    assert {"wednesday", "sushi", "france"} <= set(weights)
    assert (len(words.alphabet), 45_000 < len(words) < 50_000) == (26, True)
    ratio = wordfreq.word_frequency("the", "en") / wordfreq.word_frequency("jazz", "en")
    assert weights["the"] / weights["jazz"] == pytest.approx(ratio**0.5, rel=0.01)


@pytest.mark.parametrize(
    ("language", "word", "extra", "letters"),
    [("el", "Κόσμος", "ς", 35), ("tr", "IŞIK", "ı", 29), ("hi", "पानी", "ी", 60)],
)
def test_a_language_alone_gives_its_words_in_its_own_alphabet(language, word, extra, letters):
    words = gh.load_words(language=language)
    assert (words.name, word in words, extra in words.alphabet) == ("known", True, True)
    assert len(words.alphabet) == letters
    assert not {"q", "w", "é"} & set(words.alphabet)


@pytest.mark.parametrize("name", ["known", "children", "scowl", "themes"])
def test_a_name_means_the_list_and_a_path_the_file(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text("qqa\nqqb\n")
    assert "qqa" not in gh.load_words(name)
    for path in (f"./{name}", Path(name)):
        words = gh.load_words(path)
        assert (words.name, list(words)) == (f"./{name}", ["qqa", "qqb"])


def test_themes_are_listed_and_named(cli):
    shown = cli("words", "themes").stdout
    assert all(theme in shown for theme in ("animals", "food", "countries", "sports", "jobs"))
    assert "France" in gh.load_words("theme:countries").entries()["written"]
    with pytest.raises(gh.InputError, match="The themes are animals"):
        gh.load_words("theme:pets")


@pytest.mark.parametrize(
    ("groups", "entries", "words"),
    [
        (["aá", "oó", "UÜ"], ["Cañón", "pingüino", "más", "mas"], ["cañon", "mas", "pinguino"]),
        (["מם", "נן"], ["שלום", "מן"], ["מנ", "שלומ"]),
        ("σς", ["ΛΟΓΟΣ", "φως"], ["λογοσ", "φωσ"]),
        (["uv", "vw"], ["vow", "you"], ["uou", "you"]),
        (["ab", "cd", "bd"], ["abcd"], ["aaaa"]),
    ],
)
def test_same_letters_are_one_in_a_list_and_in_what_is_typed(groups, entries, words):
    for source in entries, gh.load_words(entries):
        loaded = gh.load_words(source, same_letter=groups)
        assert list(loaded) == words
        assert all(entry in loaded for entry in entries)
        assert loaded.digest == gh.load_words(words, same_letter=groups).digest


def test_same_letters_in_secrets_patterns_and_guesses():
    words = gh.load_words(["cañón", "limón", "melón"], same_letter=["oó", "eé"])
    assert gh.explain(words, "Cañón").word == "cañon"
    assert (
        gh.hint(words, "___ón", wrong="é").candidates
        == gh.hint(words, "___on", wrong="e").candidates
    )
    for bad in "a", "a1", "a,e":
        with pytest.raises(gh.InputError, match="two letters or more"):
            gh.load_words(["cat"], same_letter=bad)


def test_typed_guesses_are_separate_letters():
    assert gh.load_words(["কে", "কা", "কো"]).typed_letters("\u09c7\u09be") == "\u09c7\u09be"
    assert gh.load_words(["été", "tel"]).typed_letters("e\u0301") == "é"
