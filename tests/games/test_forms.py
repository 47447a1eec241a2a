"""Base forms, and what is built on them: the filters on secrets, and `split`."""

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.language.forms import is_base_form, is_ordinary, roots


@pytest.mark.parametrize(
    "forms",
    [
        "run runs running ran",
        "happy happier happiest",
        "carry carries carried carrying",
        "wolf wolves",
        "go goes going went",
        "fireman firemen",
        "child children",
        "fez fezzes",
    ],
)
def test_forms_of_one_word_share_a_root(forms):
    assert roots(pl.Series(forms.split()), "en").n_unique() == 1


def test_words_that_only_look_alike_stay_apart():
    assert roots(pl.Series(["car", "can", "corn", "cost"]), "en").n_unique() == 4


@pytest.mark.parametrize(
    ("language", "base", "inflected"),
    [
        ("en", "raw wednesday scissors", "rawest fezzes impended"),
        ("es", "casa niño comer video guion", "casas niños comiendo"),
        ("de", "haus schule gehen groß gross", "häuser kinder gegangen mütter"),
        ("fr", "cœur coeur oeil", "yeux aimé"),
        ("hi", "लड़का किताब यहां ज़रूरत", "लड़के किताबें हैं"),
        ("ru", "ребёнок ребенок мед мой", "ребёнка мои"),
        ("sr", "кућа kuća", "куће kuće"),
    ],
)
def test_base_forms(language, base, inflected):
    assert is_base_form(pl.Series(base.split()), language).all()
    assert not is_base_form(pl.Series(inflected.split()), language).any()


def test_turkish_names_are_no_ordinary_words():
    assert not is_ordinary(pl.Series(["istanbul", "izmir", "ısparta", "ankara"]), "tr").any()
    assert is_ordinary(pl.Series(["insan", "içmek", "ıslak", "kedi"]), "tr").all()


def played(words, **options):
    return set(gh.simulate(words, games=1, backend="numpy", **options)["word"])


def test_commonest_goes_by_the_weights_or_else_by_use():
    words = ["cat", "cats", "gnu", "the"]
    weighted = gh.load_words(words, weights={"cat": 1, "cats": 9, "gnu": 5, "the": 2})
    assert played(weighted, commonest=2) == {"cats", "gnu"}
    assert played(weighted, commonest=2, base_forms=True) == {"gnu", "the"}
    assert played(words, commonest=2) == {"cat", "the"}


@pytest.mark.parametrize("weights", [None, "familiarity"])
def test_commonest_ranks_phrases_and_unlisted_words_by_use(weights):
    secrets = ["Ouagadougou", "United States", "Burkina Faso", "France", "Qqxq Road"]
    words = gh.load_words(["ouagadougou", "cat", "dog"], weights=weights)
    chosen = {"secrets": secrets, "unlisted": "play"}
    assert played(words, **chosen, commonest=2) == {"france", "united states"}
    assert "qqxq road" not in played(words, **chosen, commonest=4)


def test_a_phrase_has_the_weight_of_its_words_where_the_list_has_its_own():
    words = gh.load_words({"ant": 1, "red": 9, "fox": 9}, weights=2)
    assert played(words, secrets=["ant", "red fox"], unlisted="play", commonest=1) == {"red fox"}


def test_a_filter_never_drops_a_named_word_in_silence():
    with pytest.raises(gh.InputError, match="leaves out 'cats'"):
        played(["cat", "cats"], only=["cat", "cats"], base_forms=True)


@pytest.mark.parametrize("option", [{"commonest": 1}, {"base_forms": True}])
def test_a_filter_asks_for_a_language_that_it_cannot_tell(option):
    with pytest.raises(gh.InputError, match="`language`"):
        played(["kissa", "koira"], **option)


def test_split_keeps_the_forms_of_a_word_on_one_side():
    whole = gh.load_words("familiar")
    train, test = gh.split(whole, 0.25, seed=3)
    assert sorted([*train, *test]) == list(whole)
    assert len(test) == pytest.approx(0.25 * len(whole), abs=20)
    for forms in (["jump", "jumps", "jumped", "jumping"], ["go", "went"], ["wolf", "wolves"]):
        assert len({form in test for form in forms}) == 1
    assert not set(roots(train.sorted_words(), "en")) & set(roots(test.sorted_words(), "en"))
    assert list(gh.split(whole, 0.25, seed=3)[1]) == list(test) != list(gh.split(whole, 0.25)[1])


def test_split_keeps_weights_and_refuses_what_leaves_a_side_empty():
    weights = {"cat": 2, "dog": 3, "hen": 5, "owl": 7}
    for side in gh.split(gh.load_words(list(weights), weights=weights), 0.5):
        assert side.weights.tolist() == [weights[word] for word in side]
    for words, share in ((["cat", "cats"], 0.5), (["cat", "dog"], 1), (["cat", "dog"], "half")):
        with pytest.raises(gh.InputError):
            gh.split(words, share)
