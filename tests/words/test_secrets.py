"""A second list, with or without phrases."""

import json

import polars as pl
import pytest
from list_files import parquet, workbook

import gpu_hangman as gh
from gpu_hangman.words.secrets import read_secrets, spell_phrases
from gpu_hangman.words.sources import Pasted

WORDS = gh.load_words(["jazz", "rock"])
FILMS = ["Jaws", "Star Wars", "Spider-Man", "The Lion King", "Don't Look Up", "Toy Story"]
SPELLED = sorted(map(str.lower, FILMS))


def phrases_of(source, words=WORDS):
    return read_secrets(words, source, phrases=True).entries.to_list()


def lines(template, top=""):
    return top + "".join(template.format(film, n=n) + "\n" for n, film in enumerate(FILMS, 1))


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("  Star \xa0\tWars ", "star wars"),
        ("Spider‑Man", "spider-man"),
        ("Bose–Einstein", "bose-einstein"),
        ("Don’t", "don't"),
        ("Rock ‘n’ Roll", "rock 'n' roll"),
        ("jack-o'-lantern", "jack-o'-lantern"),
        ("'tis the boys'", "'tis the boys'"),
        ("Cre\u0300me brûlée", "crème brûlée"),
        ("ΚΑΛΟΣ ΛΟΓΟΣ", "καλος λογος"),
        ("ab " * 21 + "c", "ab " * 21 + "c"),
    ],
)
def test_typed_and_listed_phrases_are_spelled_alike(typed, spelled):
    assert spell_phrases(WORDS, [typed]) == phrases_of([typed]) == [spelled]


UNPLAYABLE = {
    "1984": "has no letter",
    "'": "has no letter",
    "snake_case": "has an underscore, which would look like a blank",
    "Films:": "looks like a heading, or like several entries",
    "cat,dog": "looks like a heading, or like several entries",
    "ab " * 21 + "cd": "longer than 64 characters",
    "ру\u0301ка": "has an accent that only --strip-accents removes",
    "red\x1b[0m": "damaged text",
}


def test_every_entry_that_cannot_be_played_is_named_and_not_logged(caplog):
    expected = UNPLAYABLE | {f"{n}!": "has no letter" for n in range(20)}
    secrets = read_secrets(WORDS, [*expected, *FILMS, "JAWS"], phrases=True)
    assert (secrets.entries.to_list(), dict(secrets.unplayable)) == (SPELLED, expected)
    assert phrases_of(list(expected)) == []
    assert not caplog.text
    with pytest.raises(gh.InputError, match="no usable word"):
        phrases_of([" "])


@pytest.mark.parametrize(("typed", "reason"), [*UNPLAYABLE.items(), ("", "no letter"), (1, "int")])
def test_a_typed_secret_is_refused_with_the_reason(typed, reason):
    with pytest.raises(gh.InputError, match=reason):
        spell_phrases(WORDS, ["Go On", typed, "R2-D3", "go"])


def test_phrases_are_spelled_as_the_list_is():
    unaccented = gh.load_words(["a"], strip_accents=True)
    assert spell_phrases(unaccented, ["Crème Brûlée", "a"]) == ["creme brulee", "a"]
    assert phrases_of(["IŞIK YILI"], gh.load_words(["kapı"])) == ["ışık yılı"]


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    "text",
    [
        "Star Wars",
        "the quick brown fox jumps",
        "Star  Wars\nToy   Story",
        "apple cake\ncorn dog\nfried green\nhot pot\nsoy tofu",
        "\n".join(f"{first} is what you make it" for first in "abcdefghij"),
        "Star Wars\n\njazz\nrock\nblue",
        "Jaws\n\nice cream\nhot dog\nrock\nblue",
        "Jaws\nStar Wars\nToy Story\nTop Gun",
        "TV set\nCD player\nDVD drive",
    ],
)
def test_one_phrase_a_line_is_never_refused_split_or_beheaded(write, text, name):
    expected = sorted(" ".join(line.lower().split()) for line in text.split("\n") if line)
    assert phrases_of(write(text, name)) == expected


def test_titles_with_colons_and_numbers_are_not_cut_short(write):
    odd = [
        "Mission: Impossible",
        "Alien: Covenant",
        "Tron: Legacy",
        "Apollo 13",
        "Rocky 2",
        "Se7en",
    ]
    secrets = read_secrets(WORDS, write("\n".join([*odd, *FILMS])), phrases=True)
    assert secrets.entries.to_list() == sorted([*SPELLED, *map(str.lower, odd)])


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("I, Robot", ["I, Robot"]),
        ("Monsters, Inc.\nI, Robot", ["Monsters, Inc.", "I, Robot"]),
        ("1. Jaws\n2. I, Robot", ["Jaws", "I, Robot"]),
        ("cat, dog", ["cat", "dog"]),
        ("cat,dog\nbird,fish\nowl", ["cat", "dog", "bird", "fish", "owl"]),
        (
            "cat, dog, bird\nfish, owl, hen\nrat",
            ["cat", "dog", "bird", "fish", "owl", "hen", "rat"],
        ),
        ("كتاب، قلم، باب", ["كتاب", "قلم", "باب"]),
        ("Animals:\ncat\ndog\n\nFood:\nrice\nbread", ["cat", "dog", "rice", "bread"]),
    ],
)
def test_pasted_text(text, entries):
    secrets = read_secrets(WORDS, Pasted(text), phrases=True)
    assert (sorted(secrets.origins["written"]), secrets.unplayable) == (sorted(entries), [])


@pytest.mark.parametrize(
    "content",
    [
        lines("{n}. {}"),
        lines("- {}"),
        lines('"{}",'),
        lines("{} (197{n})"),
        lines("{} - a film that was made in 197{n}"),
        lines("{},197{n}"),
        lines("{}\ta film of some kind"),
        lines("{:20}film"),
        lines("{},a film that I saw", "Title,Hint\n"),
        lines("{n};{};film", "id;what;kind\n"),
        ", ".join(FILMS),
        json.dumps(FILMS),
        json.dumps({"Old": FILMS[:1], "New": FILMS[1:]}),
        json.dumps({"Old": FILMS[1:2], "New": FILMS[3:], "Other": [FILMS[0], FILMS[2]]}),
        json.dumps([{"hint": f"not {film[::-1]}", "text": film} for film in FILMS]),
        json.dumps([{"genre": film[:3], "phrase": film} for film in FILMS]),
        json.dumps({film: f"not {film[::-1]}" for film in FILMS}),
        json.dumps([{"name": "Films", "items": FILMS}]),
        f"films = {FILMS}",
        parquet(n=range(6), text=FILMS),
        workbook(One=[["Film", "Year"], *([film, 1977] for film in FILMS)]),
    ],
    ids=lambda content: repr(content)[:30],
)
def test_phrases_in_every_shape(write, content):
    secrets = read_secrets(WORDS, write(content), phrases=True)
    assert secrets.entries.to_list() == SPELLED
    assert {reason for _, reason in secrets.unplayable} <= {"header"}


def test_the_column_of_the_first_list_does_not_split_phrases(write):
    words = gh.load_words(write("cat,chat\ndog,chien\n", "table.csv"), column=2)
    assert phrases_of(write(lines("{}")), words) == SPELLED
    assert phrases_of(write(json.dumps({"a": FILMS[:3], "bb": FILMS[3:]})), words) == SPELLED


def test_any_source_will_do(common):
    assert phrases_of("common") == phrases_of(common) == list(common)
    assert phrases_of(pl.DataFrame({"film": FILMS, "n": 1})) == phrases_of(iter(FILMS)) == SPELLED
    assert read_secrets(WORDS, common, phrases=True).reading.files == common.reading.files


@pytest.mark.parametrize(
    "text", ["Star Wars\nToy Story\n", "don't\nx-ray\n", "Star Wars,1\nTop Gun,2\n", '["Top Gun"]']
)
def test_without_phrases_a_refusal_names_the_option(write, text):
    with pytest.raises(gh.InputError, match="--unlisted play"):
        read_secrets(WORDS, write(text), phrases=False)


def test_without_phrases_a_notice_names_the_option_only_if_it_would_help(caplog):
    assert read_secrets(WORDS, ["Jaws", "10th"], phrases=False).unplayable == [
        ("10th", "has a digit")
    ]
    assert "Skipped 1 entry" in caplog.text
    assert "--unlisted" not in caplog.text
    assert read_secrets(WORDS, FILMS, phrases=False).entries.to_list() == ["jaws"]
    assert "--unlisted play" in caplog.text
