"""What holds for any list, tried on seeded random ones."""

import json
import random
import re

import pytest

import gpu_hangman as gh
from gpu_hangman.words.load import Pasted
from gpu_hangman.words.secrets import read_secrets

WORDS = gh.load_words(["jazz"])
TITLES = [
    "{A}",
    "{A} {n}",
    "{n} {A} {B}",
    "{A}: {B}",
    "{A}, {B}",
    "{A}, Inc.",
    "{A}, {B}, {C}",
    "The {A}, the {B} and the {C}",
    "{n}: A {A} {B}",
    "{A} {n}: {B}, {C}",
    "{n},000 {A}",
    "{A} - {B} ({n})",
]
NUMBERINGS = ["{n}. ", "{n}) ", "({n}) ", "{n}\t", "{n}.\t", "{n}: ", "{n} - ", "{n} ", "#{n} "]
NUMBERINGS += ["{n:02}. ", "{letter}) ", "{letter}. ", "- ", "• ", "* "]
LINES = ["{a}", "{a} {b}", "{a}, {b}, {c}", "{n}. {a}", "- {a}", "{a} {n}", "{A} {B}: {a}, {b}"]
LINES += ["{a} (n.) {b} {c}", "{a}'s", '"{a}"', "{A}: {B} {n}"]


def fill(template, chance, **given):
    """With words that no other line has, and that are no name for a column."""
    small = {key: "".join(chance.choices("bdfgjqvxzé", k=8)) for key in "abc"}
    capital = {key.upper(): "".join(chance.choices("bdfgjqvxz", k=8)).title() for key in "abc"}
    return template.format(**small, **capital, **{"n": chance.randint(2, 300)} | given)


def secrets_of(text):
    return read_secrets(WORDS, Pasted(text), phrases=True)


@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize("seed", range(2))
def test_titles_read_back_whole_under_any_numbering(seed, numbering):
    chance = random.Random(f"{seed}{numbering}")
    # Some lists have every title in one form, as the columns of a table would be.
    forms = chance.sample(TITLES, chance.choice([1, 2, len(TITLES)]))
    titles = [fill(chance.choice(forms), chance) for _ in range(chance.randint(2, 12))]
    marks = (numbering.format(n=n, letter=chr(ord("a") + n - 1)) for n in range(1, 13))
    text = "\n".join(mark + title for mark, title in zip(marks, titles, strict=False))
    assert secrets_of(text).origins["written"].to_list() == titles


@pytest.mark.parametrize("seed", range(8))
def test_shuffling_the_lines_changes_nothing(write, seed):
    chance = random.Random(seed)
    lines = [fill(form, chance) for form in ["{a}", *chance.choices(LINES, k=chance.randint(3, 9))]]
    readings = set()
    for _ in range(4):
        text = "\n".join(chance.sample(lines, len(lines)))
        secrets = frozenset(secrets_of(text).origins.select("written", "category").rows())
        readings.add((secrets, gh.load_words(write(text)).digest))
    assert len(readings) == 1


def random_text(chance):
    forms = [*LINES, "{A}:", "{a}:", "", "#{a}", "{A} {B}", "{a}_{b}"]
    return "\n".join(fill(form, chance) for form in ["{a}", *chance.choices(forms, k=4)])


def random_table(chance):
    header = chance.choice(["word,category", "word,hint,spare", "category,word,count"])
    row = ",".join(["{a}", "{b}", "{c}"][: header.count(",") + 1])
    return "\n".join(
        [chance.choice(["", "{A} {B}"]).format(A="Zq", B="Xq"), header, fill(row, chance)]
    )


def random_json(chance):
    lists = {fill("{A}", chance): fill("{a} {b}", chance).split() for _ in range(2)}
    beside = chance.choice([{"about": fill("{a}", chance)}, {"hints": [fill("{a}", chance)]}, {}])
    return json.dumps(lists | beside, ensure_ascii=False)


@pytest.mark.parametrize("make", [random_text, random_table, random_json])
@pytest.mark.parametrize("seed", range(15))
def test_every_word_is_an_entry_a_category_or_in_a_notice(make, seed):
    text = make(random.Random(seed))
    secrets = secrets_of(text)
    found = [*secrets.origins["written"], *secrets.origins["category"].drop_nulls()]
    told = [*secrets.reading.advice(), *(entry for entry, _ in secrets.unplayable)]
    made_up = re.findall(r"(?i)\b[bdfgjqvxzé]{2,8}\b", text)
    assert made_up
    assert [word for word in made_up if word not in " ".join(found + told)] == []
