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
        ("___", "", "no words of length 3"),
        ("_q__", "", "has the letters of _q__"),
        ("__z_", "", "every copy of its letter, but each word that fits __z_ (jazz) has more"),
        ("_ill", "bfhk", "(bill, fill, hill, kill) holds one of the wrong letters"),
        ("_a*", "", "not a pattern"),
        ("", "", "not a pattern"),
        ("____", "4", "must be letters"),
    ],
)
def test_a_contradiction_is_named(pattern, wrong, message):
    with pytest.raises(gh.InputError, match=re.escape(message)):
        gh.hint(WORDS, pattern, wrong)
