"""A second list, with or without phrases."""

import json
from pathlib import Path

import polars as pl
import pytest
from list_files import parquet, workbook

import gpu_hangman as gh
from gpu_hangman.words.load import Pasted
from gpu_hangman.words.secrets import read_secrets, spell_phrases

WORDS = gh.load_words(["jazz", "rock"])
FILMS = ["Jaws", "Star Wars", "Spider-Man", "The Lion King", "Don't Look Up", "Toy Story"]
SPELLED = sorted(map(str.lower, FILMS))
SAMPLES = sorted(Path(__file__).parent.glob("samples/secrets/*.expected"))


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
    "ру\u0301ка": "has an accent that only stripping accents removes",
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


@pytest.mark.parametrize(("typed", "reason"), [*UNPLAYABLE.items(), ("", "no letter")])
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
        "apple cake\ncorn dog\nfried green\nhot pot\nsoy tofu",
        "\n".join(f"{first} is what you make it" for first in "abcdefghij"),
        "Jaws\nStar Wars\nToy Story\nTop Gun",
        "Jaws\n\nAlien\n\nTop Gun",
        "jazz\n\nrock\nblue",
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
        ("big cat, red hen, owl", ["big cat", "red hen", "owl"]),
        ("easy come, easy go", ["easy come, easy go"]),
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


def written_with_categories(source):
    rows = read_secrets(WORDS, source, phrases=True).origins.select("written", "category").rows()
    return sorted("\t".join(filter(None, row)) for row in rows)


@pytest.mark.parametrize("expected", SAMPLES, ids=lambda path: path.stem)
def test_lists_as_people_type_them_in_a_file_or_on_the_page(expected):
    path, rows = expected.with_suffix(""), sorted(expected.read_text("utf-8").splitlines())
    assert written_with_categories(path) == rows
    assert written_with_categories(Pasted(path.read_text("utf-8"))) == rows


@pytest.mark.parametrize(
    "title",
    ["Year 3\n\n", "Year 3\n======\n", "Year 3 Spelling List\n", "Spelling Test\nWeek 5\n\n"],
)
@pytest.mark.parametrize("line", ["{}", "{n}. {}", "{n} {}", "- {}"])
def test_a_title_is_left_out_and_named(caplog, title, line):
    assert phrases_of(Pasted(lines(line, title))) == SPELLED
    assert f'Left out "{title.splitlines()[0]}"' in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "Pets:\ncat\nbig dog\nhen\n\npets :\nowl\nFruit:\nfig\nplum",
        "My list\n\n**Pets:**\n- cat\n- big dog\n- hen\n- owl\n**Fruit:**\n- fig\n- plum",
        "Pets\n1. cat\n2. big dog\n3. hen\n4. owl\nFruit\n1. fig\n2. plum",
        "Pets: cat, big dog, hen, owl\nFruit: fig, plum",
        "cat\tPets\nbig dog\tPets\nhen\tPETS\nowl\tPets\nfig\tFruit\nplum\tFruit",
        "luokka;sana\nPets;cat\nPets;big dog\nPets;hen\nPets;owl\nFruit;fig\nFruit;plum",
    ],
)
def test_categories_however_they_are_written(text):
    pets = [f"{pet}\tPets" for pet in ("cat", "big dog", "hen", "owl")]
    assert written_with_categories(Pasted(text)) == sorted([*pets, "fig\tFruit", "plum\tFruit"])


@pytest.mark.parametrize(
    "text",
    [
        "word,category\n,Fruit\n,Animal\n",
        "category,thing\nFruit,\nAnimal,\n",
        '[{"word": null, "category": "Fruit"}, {"word": "", "category": "Animal"}]',
        '{"words": [], "categories": ["Fruit", "Animal"]}',
        '{"Fruit": [], "Animal": []}',
    ],
)
def test_categories_are_not_graded_in_place_of_missing_words(write, text):
    with pytest.raises(gh.InputError, match=r"no usable word|no column looks like"):
        phrases_of(write(text, "a.csv"))


def test_a_category_with_a_terminal_escape_is_named_and_not_passed_on(cli, write):
    path = write("word,category\njazz,\x1b[2JMusic\nrock,Stone\n", "a.csv")
    options = "--words", "common", "--strategy", "alphabetical", "--tiers", 1, "--output", "-"
    result = cli("grade", "--secrets", path, *options)
    assert (result.exit_code, "\x1b" in result.stdout + result.stderr) == (0, False)
    assert "jazz" in result.stdout
    assert r'"\x1b[2JMusic" have no category' in result.stderr


def test_lines_that_may_be_words_with_hints_need_a_choice():
    text = lines("{} - a film")
    with pytest.raises(gh.InputError, match=r'--column 1 for "Jaws".* --column 0 for "Jaws - a'):
        phrases_of(Pasted(text))
    assert phrases_of(Pasted(text, "1")) == SPELLED
    assert phrases_of(Pasted(text, "0")) == [f"{film} - a film" for film in SPELLED]


def test_capitalised_words_between_commas_are_cut_with_a_notice(caplog):
    assert phrases_of(Pasted("Eat, Pray, Love\nJaws")) == ["eat", "jaws", "love", "pray"]
    assert '--column 0 for "Eat, Pray, Love"' in caplog.text
    assert phrases_of(Pasted('"Eat, Pray, Love"\nJaws')) == ["eat, pray, love", "jaws"]
