"""Spelling, cleaning, the WordList itself, and secrets."""

import hashlib
import random
import unicodedata

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.simulation.selection import choose_secrets

GREEK_AND_RUSSIAN = "αβγδεζηθικλμνξοπρστυφχψω" + "абвгдежзиклмнопрстуфхцчшщъыьэюя"
SIXTY_FOUR = GREEK_AND_RUSSIAN + "abcdefghi"


def secrets_of(words, secrets):
    return sorted(choose_secrets(words, secrets=secrets, unlisted="skip").selection().names)


@pytest.mark.parametrize(
    ("entry", "kept", "stripped"),
    [
        ("ÉTÉ", "été", "ete"),
        ("e\u0301te\u0301", "été", "ete"),
        ("Straße", "straße", "straße"),
        ("ŁÓDŹ", "łódź", "lodz"),
        ("İnci", "inci", "inci"),
        ("ΛΌΓΟΣ", "λόγος", "λογος"),
        ("ЁЖ", "ёж", "еж"),
        ("ﬁsh", "fish", "fish"),
        ("hy\xadphen\u200b", "hyphen", "hyphen"),
        ("किताब", "किताब", "किताब"),
        ("한글", "한글", "한글"),
    ],
)
def test_entries_and_typed_words_are_spelled_alike(entry, kept, stripped):
    for expected, strip_accents in ((kept, False), (stripped, True)):
        words = gh.load_words([entry], strip_accents=strip_accents)
        assert list(words) == [expected]
        assert words.normalise(f" {entry} ") == words.normalise(expected) == expected
        assert entry in words


@pytest.mark.parametrize("blank", "_.?")
def test_patterns_keep_their_blanks(blank):
    words = gh.load_words(["σεισμός"], strip_accents=True)
    assert words.normalise("Σ_ΙΣ_ΌΣ".replace("_", blank)) == "σ_ισ_ος".replace("_", blank)
    assert words.normalise("__Σ".replace("_", blank)) == "__ς".replace("_", blank)


def test_capital_i_is_dotless_only_in_a_turkish_list():
    turkish = gh.load_words(["IŞIK", "İNCİ", "KAPI"])
    assert list(turkish) == ["inci", "kapı", "ışık"]
    assert turkish.normalise("KAP_I") == "kap_ı"
    assert secrets_of(turkish, ["KAPI"]) == ["kapı"]
    english = gh.load_words(["İzmir", "Ireland", *("a" * n for n in range(1, 40))])
    assert {"izmir", "ireland"} <= set(english)


def test_skipped_entries_are_counted_by_reason(caplog):
    entries = ["jazz", "Jazz", "it's", "x-ray", "10th", "a b", "and/or", "a" * 65, "b" * 64, " "]
    words = gh.load_words([*entries, "ру\u0301ка", "bad\udc80"])
    assert list(words) == ["b" * 64, "jazz"]
    assert {skipped.reason: skipped.examples[0][:6] for skipped in words.reading.skipped} == {
        "repeat": "jazz",
        "has an apostrophe": "it's",
        "has a hyphen": "x-ray",
        "has a digit": "10th",
        "more than one word": "a b",
        "has a sign that is not a letter": "and/or",
        "longer than 64 letters": "aaaaaa",
        "has an accent that only stripping accents removes": "ру\u0301ка",
        "damaged text": "bad\ufffd",
    }
    assert len(caplog.records) == 1
    assert "Skipped 8 entries" in caplog.text


def test_drop_capitalised():
    entries = ["Paris", "Élodie", "NASA", "Rock", "rock", "élan"]
    assert list(gh.load_words(entries, drop_capitalised=True)) == ["rock", "élan"]
    with pytest.raises(gh.InputError, match="Leave out --drop-capitalised"):
        gh.load_words(["JAZZ", "ROCK"], drop_capitalised=True)


def test_too_many_letters_names_the_rarest_and_the_remedy():
    entries = [SIXTY_FOUR, SIXTY_FOUR[::-1]]
    assert len(gh.load_words(entries).alphabet) == 64
    with pytest.raises(
        gh.InputError, match=r"65 different.*rarest are é \(1\)\.\n.*--strip-accents"
    ):
        gh.load_words([*entries, "é"])
    with pytest.raises(gh.InputError, match=r"rarest are z \(1\)\.\nGive --drop-rare-letters"):
        gh.load_words([*entries, "z"])
    assert list(gh.load_words([*entries, "az"], drop_rare_letters=True)) == sorted(entries)
    assert list(gh.load_words(["az"], drop_rare_letters=True)) == ["az"]


@pytest.mark.parametrize("source", [12, [b"jazz"], ["jazz", None], []])
def test_sources_that_are_not_words(source):
    with pytest.raises(gh.InputError):
        gh.load_words(source)


@pytest.mark.parametrize("seed", range(10))
def test_boards_spell_the_words_in_code_point_order(seed):
    chance = random.Random(seed)
    letters = chance.choice(["abc", "aéz", "aяzé", "a𐐨ｚ"])
    entries = ["".join(chance.choices(letters, k=chance.randint(1, 5))) for _ in range(200)]
    words = gh.load_words(unicodedata.normalize("NFD", entry) for entry in entries)
    expected = sorted(set(entries), key=lambda word: (len(word), word))
    spelled = [
        "".join(words.alphabet[letter] for letter in row)
        for length in words.lengths
        for row in words.board(length).letters
    ]
    assert spelled == expected
    assert words.alphabet == "".join(sorted(letters))
    assert words.digest == hashlib.sha256("\n".join([*expected, ""]).encode()).hexdigest()
    assert gh.WordList(pl.Series(entries), "unsorted").digest == words.digest
    assert all(words.of_length(len(word))[words.row(word)] == word for word in expected)


def test_bundled_lists(caplog):
    default = gh.load_words()
    assert (default.name, len(default), len(gh.load_words("common"))) == ("scowl", 254_910, 41_250)
    assert gh.load_words(default, strip_accents=True) is default
    assert not caplog.text


def test_with_word():
    words = gh.load_words(["rock", "été"], strip_accents=True)
    more = words.with_word("Cafés")
    assert (list(words), list(more)) == (["ete", "rock"], ["cafes", "ete", "rock"])
    assert more.normalise("É") == "e"
    assert words.with_word("ROCK").digest == words.digest


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("x-ray", "letters only"),
        ("", "letters only"),
        ("a" * 65, "65 letters"),
        ("z", "65 diff"),
    ],
)
def test_with_word_refuses(word, cause):
    with pytest.raises(gh.InputError, match=cause):
        gh.load_words([SIXTY_FOUR]).with_word(word)


def test_secrets_are_spelled_as_the_list_is_and_missing_ones_are_named(caplog):
    words = gh.load_words(["été", "jazz", "rock"], strip_accents=True, drop_capitalised=True)
    assert secrets_of(words, ["Été", "ROCK", "zzz", "blue"]) == ["ete", "rock"]
    assert "2 of the 4 secrets" in caplog.text
    assert "blue, zzz" in caplog.text
    with pytest.raises(gh.InputError, match="None of the words"):
        secrets_of(words, ["blue"])


def test_options_reach_a_secrets_file_only_where_it_needs_them(write):
    table = write("cat,кот\ndog,пёс\n".encode("cp1251"), "table.txt")
    words = gh.load_words(table, column=2, encoding="cp1251")
    assert secrets_of(words, write("кот\n")) == ["кот"]
    assert secrets_of(words, write("word,length\nкот,3\n")) == ["кот"]
    assert secrets_of(words, write("пёс\n".encode("cp1251"))) == ["пёс"]
    assert secrets_of(words, table) == ["кот", "пёс"]


def test_with_a_named_list_the_options_are_for_the_secrets(write):
    words = gh.load_words("common", column="en", encoding="utf-16")
    assert secrets_of(words, write("fr,en\nchat,cat\nchien,dog\n")) == ["cat", "dog"]
