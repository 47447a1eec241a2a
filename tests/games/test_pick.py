import pytest

import gpu_hangman as gh
from gpu_hangman.games.play import honest_round

FAMILY = ["bill", "dill", "fill", "gill", "hill", "kill", "mill", "pill"]


@pytest.fixture(scope="module")
def everyday():
    return gh.load_words("everyday")


@pytest.fixture(scope="module")
def familiar():
    return gh.load_words("familiar")


def test_pick_draws_from_the_mix_by_its_seed():
    words = [*FAMILY, "jazz"]
    drawn = [gh.pick(words, seed=seed).word for seed in range(12)]
    assert drawn[3] == gh.pick(words, seed=3).word
    assert len(set(drawn)) > 3
    assert set(drawn) <= set(FAMILY)


def test_pick_draws_no_offensive_word_but_solves_the_whole_game(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("buck\nduck\nfuck\nluck\n")
    result = cli("pick", "--words", listed, "--lives", 1)
    assert "Left out 1 offensive word" in result.stderr
    assert "That is 25% of the mix" in result.stderr
    assert "a chance of 33%, in a mix of 4 words" in result.stdout
    assert "is between 75.00% and 7" in result.stdout
    assert {gh.pick(listed, lives=1, seed=n).word for n in range(20)} == {"buck", "duck", "luck"}


def test_where_she_never_loses_the_draw_is_among_words_hard_for_a_person(familiar, everyday):
    drawn = [gh.pick(familiar, length=12, seed=seed) for seed in range(4)]
    assert {(one.equilibrium.upper, one.from_mix) for one in drawn} == {(0, False)}
    assert len({one.word for one in drawn}) > 1
    graded = gh.grade(secrets=list(everyday.of_length(12)), games=1000)
    assert {one.word for one in drawn} <= set(graded["word"].tail(graded.height // 4))
    figures = graded.filter(word=drawn[0].word).select("loss_6", "mean_mistakes").row(0)
    assert (drawn[0].person_loss, drawn[0].person_mistakes) == figures


def test_filters_narrow_the_draw_and_leave_the_game_alone(everyday):
    family = ["bounding", "founding", "hounding", "mounding", "pounding", "rounding", "wounding"]
    words = gh.load_words([*family, *everyday.of_length(8)[::30]])
    usual = [gh.pick(words, lives=3, seed=seed) for seed in range(8)]
    assert {one.from_mix for one in usual} == {True}
    assert {one.word for one in usual} <= set(family) - {"wounding"}  # `wound` is not everyday
    plain = gh.pick(words, lives=3, base_forms=True)
    assert (plain.from_mix, plain.word in everyday) == (False, True)
    assert plain.equilibrium == usual[0].equilibrium


def test_commonest_goes_by_the_weights():
    words = gh.load_words({word: rank for rank, word in enumerate(FAMILY, 1)}, weights=2)
    assert {gh.pick(words, commonest=2, seed=n).word for n in range(8)} == {"mill", "pill"}
    assert {honest_round(words, 4, 8, n, commonest=2).secret for n in range(8)} == {"mill", "pill"}


def test_how_hard_it_is_comes_before_the_bounds(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("мир\nпир\nтир\n", "utf-8")
    word, plain, *rest = cli("pick", "--words", listed, "--lives", 30).stdout.splitlines()
    assert word in ("мир", "пир", "тир")
    assert plain.startswith("Not very hard: with 30 lives, our model of a person loses seldom.")
    assert rest[-1].startswith("The value is 0")


def test_with_nothing_to_offer_the_error_says_why():
    with pytest.raises(gh.InputError, match="Drop `base_forms`"):
        gh.pick(["cats", "dogs"], base_forms=True)
    with pytest.raises(gh.InputError, match="Give `show_offensive=True`"):
        gh.pick(["fuck", "to", "go"])
    assert gh.pick(["fuck", "to", "go"], show_offensive=True).word == "fuck"
