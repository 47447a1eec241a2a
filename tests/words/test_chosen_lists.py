"""The lists that were chosen word by word, read as the files that they are."""

import re
from pathlib import Path

import pytest

LISTS = Path(__file__).parents[2] / "data" / "lists"
THEMES = sorted(f"themes/{file.stem}" for file in (LISTS / "themes").glob("*.txt"))


def entries(name):
    *lines, after_last = (LISTS / f"{name}.txt").read_bytes().decode().split("\n")
    assert not after_last
    return lines


@pytest.mark.parametrize("name", ["children", "everyday", *THEMES])
def test_a_list_is_sorted_and_has_no_repeat_or_offensive_word(name):
    lines = entries(name)
    assert lines == sorted(lines)
    assert len({line.lower() for line in lines}) == len(lines)
    assert not set(re.findall("[a-z]+", " ".join(lines).lower())) & set(entries("offensive"))


def test_everyday_holds_children_and_is_plain_words_of_scowl():
    children, everyday = set(entries("children")), set(entries("everyday"))
    assert len(children) >= 1500
    assert len(everyday) >= 4000
    assert children < everyday <= set(entries("scowl"))
    assert all(re.fullmatch("[a-z]{3,}", word) for word in everyday)
    assert set(map(len, everyday)) >= set(range(3, 13))


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("children", "fox jump puppy scissors zebra", "chaste edict exude mortgage"),
        ("everyday", "buzz fuzzy jazz quiz rhythm", "beer enema excrement gun idiot terrorism"),
        ("everyday", "building child morning raw", "cats children colour fezzes impended rawest"),
    ],
)
def test_words_that_belong_and_words_that_do_not(name, present, absent):
    words = set(entries(name))
    assert words >= set(present.split())
    assert not words & set(absent.split())


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_is_sixty_or_more_words_and_phrases(name):
    lines = entries(name)
    assert re.fullmatch("themes/[a-z]+", name)
    assert len(lines) >= 60
    assert all(re.fullmatch(r"[A-Za-z]+((\. |[ '-])[A-Za-z]+)*", line) for line in lines)


def test_themes_are_spelt_as_people_write_them():
    assert len(THEMES) >= 14
    assert len(entries("themes/animals")) >= 100
    for theme, entry in [
        ("animals", "polar bear"),
        ("clothes", "T-shirt"),
        ("countries", "New Zealand"),
        ("countries", "St. Lucia"),
        ("food", "ice cream"),
        ("jobs", "bus driver"),
        ("sports", "table tennis"),
    ]:
        assert entry in entries(f"themes/{theme}")
