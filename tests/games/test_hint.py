import json
import re

import pytest

import gpu_hangman as gh

WORDS = ["bill", "fill", "hill", "kill", "bilk", "lilt", "jazz", "to"]


@pytest.mark.parametrize("pattern", ["_a__", ".A..", "?a_.", "_ a _ _"])
def test_candidates_and_chances(cli, common, pattern):
    result = cli("hint", pattern, "--wrong", "E,i o", "--words", "common", "--json")
    printed = json.loads(result.stdout)
    expected = [word for word in common if re.fullmatch("[^aeio]a[^aeio]{2}", word)]
    shares = {c: sum(c in w for w in expected) / len(expected) for c in set("".join(expected))}
    del shares["a"]
    assert (printed["candidates"], printed["chances"]) == (expected, shares)
    assert printed["best_letter"] == max(sorted(shares), key=shares.get)


def test_the_safest_letter_comes_with_its_lives():
    result = gh.hint(WORDS, "_ill", wrong="k")
    assert (result.candidates, result.lives_needed, result.proved) == (WORDS[:3], 3, True)
    assert result.safest_letter in "bfh"


def test_the_end_of_a_game():
    last, done = gh.hint(WORDS, "_a__"), gh.hint(WORDS, "jazz")
    assert (last.best_letter, last.safest_letter, last.lives_needed) == ("j", "j", 1)
    assert (done.candidates, done.best_letter, done.safest_letter) == (["jazz"], None, None)


@pytest.mark.parametrize(
    ("pattern", "wrong", "message"),
    [
        ("_a__", "ea", "'a' is in the pattern"),
        ("_" * 65, "", "the limit is 64"),
        ("_a*", "", "not a pattern"),
        ("", "", "not a pattern"),
        ("____", "4", "must be letters"),
    ],
)
def test_a_contradiction_is_named(pattern, wrong, message):
    with pytest.raises(gh.InputError, match=re.escape(message)):
        gh.hint(WORDS, pattern, wrong)


@pytest.mark.parametrize(
    ("pattern", "wrong", "message", "letter"),
    [
        ("___", "", "no words of length 3", "i"),
        ("_q__", "i", "has the letters of _q__", "l"),
        ("__z_", "", "every copy of its letter, but each word that fits __z_ (jazz) has more", "i"),
        ("_ill", "bfhk", "(bill, fill, hill, kill) holds one of the wrong letters", "t"),
    ],
)
def test_when_no_word_fits_it_says_why_and_still_advises(pattern, wrong, message, letter):
    result = gh.hint(WORDS, pattern, wrong, lives=3)
    assert message in result.parts[0].misfit
    assert (result.candidates, result.best_letter, result.win_chance) == ([], letter, None)


@pytest.mark.parametrize(
    ("typed", "pattern"),
    [
        ("C _ A _ T", "c_a_t"),
        ("_o__ __o__", "_o__ __o__"),
        ("_ o _ _   _ _ o _ _", "_o__ __o__"),
        ("_ o / _ _", "_o __"),
        ("d _ _ ’ t", "d__'t"),
        ("s..-?a?", "s__-_a_"),
    ],
)
def test_spaces_part_words_unless_every_letter_is_spaced_out(typed, pattern):
    assert gh.hint(WORDS, typed).pattern == pattern


def test_each_word_of_a_phrase_has_its_own_candidates(cli):
    result = gh.hint(["at", "go", "to", "cat", "cot", "dot", "dog"], "__ _o_")
    assert [part.candidates for part in result.parts] == [["at"], ["cot", "dog", "dot"]]
    assert result.chances == pytest.approx({"a": 1, "t": 1, "d": 2 / 3, "c": 1 / 3, "g": 1 / 3})
    shown = cli("hint", "_o__ q_q", "--words", "common").stdout
    assert "q_q: No word fits." in shown
    assert "Most likely letter" in shown


def test_the_likeliest_candidates_come_first():
    words = gh.load_words(WORDS, weights=dict.fromkeys(WORDS, 1) | {"hill": 5, "kill": 3})
    result = gh.hint(words, "_ill")
    assert result.candidates == ["hill", "kill", "bill", "fill"]
    assert result.chances == {"h": 0.5, "k": 0.3, "b": 0.1, "f": 0.1}
