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


@pytest.mark.parametrize(
    ("typed", "pattern", "note"),
    [
        ("l-nt-rn", "l_nt_rn", "as a blank"),
        ("-a--", "_a__", "as a blank"),
        ("- a – —", "_a__", "as a blank"),
        ("----", "____", "as a blank"),
        ("-q--", "_q__", "as a blank"),
        ("ca-ed", "ca-ed", "For blanks, type ca_ed"),
        ("ja__-a", "ja__-a", None),
        ("j___ - a", "j___ - a", None),
    ],
)
def test_a_dash_is_a_blank_where_a_hyphen_fits_nothing(typed, pattern, note):
    result = gh.hint(["a", "ca", "ed", "cared", "jazz", "lantern"][typed[:2] == "j_" :], typed)
    assert result.pattern == pattern
    assert [note in said for said in result.notes] == ([True] if note else [])


def test_a_pattern_may_start_with_a_dash(cli):
    printed = json.loads(cli("hint", "-a--", "--wrong", "e", "--words", "common", "--json").stdout)
    assert (printed["pattern"], printed["wrong"]) == ("_a__", "e")


@pytest.mark.parametrize(("typed", "complete"), [("jazz", True), ("zzzz", False), ("q-q", False)])
def test_only_a_pattern_that_fits_is_called_complete(typed, complete):
    result = gh.hint(WORDS, typed)
    assert (result.complete, "complete" in result.reason) == (complete, complete)


def test_one_letter_is_recommended_and_lives_can_change_it():
    words = gh.load_words(
        ["ab", "ac", "ad", "eb", "fg"], weights={"ab": 1, "ac": 1, "ad": 1, "eb": 1, "fg": 2}
    )
    likely, winning = gh.hint(words, "__"), gh.hint(words, "__", lives=1)
    assert (likely.recommended_letter, likely.reason[-4:]) == ("a", "50%.")
    assert (winning.recommended_letter, winning.reason[-6:]) == (winning.winning_letter, "33.3%.")
    assert winning.recommended_letter != "a"


def test_the_screen_leads_with_the_letter_and_shows_used_words_first(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("baff\nbalk\nback\nbank\nwank\n")
    result = cli("hint", "_a__", "--words", listed)
    assert result.stdout.startswith("Guess b. ")
    assert "back, bank, balk, baff, wank" in result.stdout
    assert "--words known --weights familiarity" in result.stderr


def test_the_likeliest_candidates_come_first():
    words = gh.load_words(WORDS, weights=dict.fromkeys(WORDS, 1) | {"hill": 5, "kill": 3})
    result = gh.hint(words, "_ill")
    assert result.candidates == ["hill", "kill", "bill", "fill"]
    assert result.chances == {"h": 0.5, "k": 0.3, "b": 0.1, "f": 0.1}
