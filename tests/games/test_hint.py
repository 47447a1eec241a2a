import json
import re
from functools import partial
from itertools import groupby

import pytest

import gpu_hangman as gh
from gpu_hangman.games import advice, position
from solver_oracle import least_loss, losses_by_first_letter, small_list

WORDS = ["bill", "fill", "hill", "kill", "bilk", "lilt", "jazz", "to"]


@pytest.mark.parametrize("pattern", ["_a__", ".A..", "?a_.", "_ a _ _"])
def test_candidates_and_chances(cli, common, pattern):
    result = cli(
        "hint", pattern, "--wrong", "E,i o", "--words", "common", "--json", "--show-offensive"
    )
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
    assert "5 candidates: back, bank, balk, baff\n" in result.stdout


@pytest.mark.parametrize(
    ("pattern", "wrong", "likeliest"),
    [("_o_da_", "eis", "monday"), ("_ondon", "", "london"), ("_hoela_e", "", "shoelace")],
)
def test_by_default_the_secret_is_a_word_that_people_set(pattern, wrong, likeliest):
    result = gh.hint(None, pattern, wrong)
    assert (result.candidates[0], result.notes) == (likeliest, [])


def test_by_default_a_lone_letter_is_a_or_i(cli):
    printed = json.loads(cli("hint", "_ love you", "--json").stdout)
    assert sorted(printed["parts"][0]["candidates"][:2]) == ["a", "i"]
    assert printed["chances"]["a"] + printed["chances"]["i"] > 0.95


def test_only_the_default_goes_on_to_the_whole_dictionary():
    result = gh.hint(None, "the s_z_g_")
    assert (result.parts[1].candidates, result.best_letter) == (["syzygy"], "y")
    assert "whole dictionary" in result.notes[0]
    assert gh.hint("known", "s_z_g_").candidates == []


def test_the_default_wins_nine_in_ten_everyday_words():
    """Even by the likeliest letter, which needs no search. benchmarks/advice.py searches."""
    words = position.advisers_words(None)

    def games_won(secrets, guessed, wrong):
        """These secrets have all given the same answers."""
        pattern = position.masked(secrets[0], guessed)
        if len(wrong) == 6 or (phrase := position.read_phrase(words, pattern, wrong)).size == 1:
            return len(secrets) * (len(wrong) < 6)
        guessed += (letter := next(iter(advice.hit_chances(phrase))))
        answer = partial(position.masked, guessed=guessed)
        groups = [list(group) for _, group in groupby(sorted(secrets, key=answer), answer)]
        return sum(games_won(g, guessed, wrong + letter * (letter not in g[0])) for g in groups)

    everyday = gh.load_words(list(gh.load_words("everyday"))[::5])
    won = sum(games_won(everyday.of_length(n).to_list(), "", "") for n in everyday.lengths)
    assert won >= 0.9 * len(everyday)


def test_of_equal_letters_the_more_used_is_advised():
    for lives in None, 1, 2:
        result = gh.hint(["bilk", "milk"], "_ilk", lives=lives)
        assert (result.recommended_letter, result.safest_letter) == ("m", "m")
    words = ["hammy", "hanky", "happy", "birthday"]
    assert gh.hint(words, "ha__y birthday", lives=1).recommended_letter == "p"
    assert gh.hint(gh.load_words(["bilk", "milk"], language="xx"), "_ilk").best_letter == "b"


@pytest.mark.parametrize("threads", [1, 4])
def test_equal_chances_to_win_go_by_the_chance_to_hit_and_then_by_code_point(threads, monkeypatch):
    monkeypatch.setattr(advice, "core_count", lambda: threads)
    monkeypatch.setattr(advice, "_uses", lambda words: None)
    ties = 0
    for seed in range(40):
        weights, lives = dict.fromkeys(small_list(seed, 40), 1), 1 + seed % 3
        losses, least = losses_by_first_letter(weights, lives), least_loss(weights, lives)
        letters = sorted(set("".join(weights)))
        best = [letter for letter in letters if losses.get(letter, least) == least]
        expected = max(best, key=lambda letter: sum(letter in word for word in weights))
        assert gh.hint(weights, "_" * len(min(weights)), lives=lives).winning_letter == expected
        ties += len(best) > 1
    assert ties > 10


def test_a_sure_win_is_only_for_a_listed_word():
    assert "sure to win if the word is on the list" in gh.hint(WORDS, "_ill", lives=4).reason


def test_a_word_that_fits_only_with_an_accent_is_named():
    result = gh.hint(["fenêtre", "voiture"], "_ene_re")
    assert result.notes == [
        "A word fits only if accents are ignored (fenêtre), so this advice ignores them."
    ]
    assert result.recommended_letter == "f"
    misspelt = gh.load_words({"fenêtre": 50, "fenetre": 1}, weights=2)
    assert "(fenêtre)" in gh.hint(misspelt, "_ene_re").notes[0]
    assert gh.hint(misspelt, "_en__re").notes == []
    assert gh.hint(["fenêtre", "voiture"], "_ene_re", wrong="ê").notes == []


def test_the_likeliest_candidates_come_first():
    words = gh.load_words(WORDS, weights=dict.fromkeys(WORDS, 1) | {"hill": 5, "kill": 3})
    result = gh.hint(words, "_ill")
    assert result.candidates == ["hill", "kill", "bill", "fill"]
    assert result.chances == {"h": 0.5, "k": 0.3, "b": 0.1, "f": 0.1}


def test_by_default_a_blank_after_an_apostrophe_ends_a_contraction():
    assert set(gh.hint(None, "don'_").parts[1].candidates) == {"m", "s", "t"}
    assert "a" in gh.hint(None, "don _").parts[1].candidates
    assert "clock" in gh.hint(None, "o'__o__").parts[1].candidates
