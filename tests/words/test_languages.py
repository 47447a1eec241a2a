"""Each language's lists, spelling and frequencies. released/ was written by release 0.3.0."""

import shutil
import unicodedata
from pathlib import Path

import langcodes
import pytest
import wordfreq
from wordfreq.preprocess import preprocess_text

import gpu_hangman as gh
from gpu_hangman.words.bundled import bundled_path, theme_names
from gpu_hangman.words.frequency import ALPHABETS, language_code
from gpu_hangman.words.load import names_in
from gpu_hangman.words.secrets import read_secrets, spell_phrases

RELEASED = Path(__file__).parent / "released"
DIGESTS = {
    language: tuple(digests)
    for language, *digests in map(str.split, (RELEASED / "known.tsv").read_text().splitlines())
}
FAMILY = ["de", "es", "fr"]


def weights_of(words):
    return dict(zip(words, words.weights, strict=True))


@pytest.mark.parametrize("language", sorted(ALPHABETS))
def test_known_has_the_words_that_were_released(language):
    known = gh.load_words("known", language=language)
    assert known.digest[:16] == DIGESTS[language][0]
    if language in ("el", "ro", "sr", "tr"):  # whose letters are folded to be looked up
        weighted = gh.load_words(known, weights="familiarity", language=language, quiet=True)
        assert weighted.weights_digest[:16] == DIGESTS[language][1]
    wordfreq.get_frequency_list.cache_clear()  # together they would fill a gigabyte


def test_every_language_of_wordfreq_has_known_unless_it_has_too_many_letters():
    assert {*wordfreq.available_languages(), "sr"} == {*DIGESTS, "ja", "ko", "vi", "zh"}
    with pytest.raises(gh.InputError, match=r"no list `known` in ja, only in ar, bg,.* a file"):
        gh.load_words(language="ja")


@pytest.mark.parametrize(("language", "secrets"), [("de", "Straße weiß"), ("sr", "kuća ljubav")])
def test_a_released_checkpoint_resumes_on_known(tmp_path, language, secrets):
    folder, summaries = shutil.copytree(RELEASED / f"checkpoint-{language}", tmp_path / "run"), []
    run = {"only": secrets.split(), "games": 50, "backend": "numpy", "checkpoint": folder}
    with pytest.raises(gh.InputError, match=r"was made with .*word list"):
        gh.simulate(gh.load_words(language=language), **run)
    gh.simulate(gh.load_words("known", language=language), **run, on_summary=summaries.append)
    assert summaries[0].games_played == 0


@pytest.mark.parametrize(
    ("language", "present", "absent"),
    [
        ("de", "weiß Straße Soße Maße Masse dass Fluss Kreisstadt", "weiss strasse daß fluß"),
        ("sr", "кућа љубав њива џеп инјекција", "kuća ињекција лјубав"),
    ],
)
def test_the_default_list_is_known_in_its_own_letters(language, present, absent):
    own = gh.load_words(language=language)
    assert own.name == "frequent"
    assert set(own) >= set(present.lower().split())
    assert not set(own) & set(absent.split())
    folds = {preprocess_text(word, language) for word in own}
    assert folds == set(gh.load_words("known", language=language))


def test_the_commands_keep_a_words_letters():
    german = gh.load_words(language="de", weights="familiarity")
    assert gh.hint(german, "wei_").candidates[:2] == ["weil", "weiß"]
    table = gh.grade(german, only=["Soße", "Maße", "Masse"], games=2, backend="numpy")
    assert sorted(table["word", "length", "listed"].rows()) == [
        ("masse", 5, True),
        ("maße", 4, True),
        ("soße", 4, True),
    ]


@pytest.mark.parametrize(
    ("name", "language", "typed", "played"),
    [
        (None, "sr", "Кућа Љубав Ljubav injekcija", "кућа љубав љубав инјекција"),
        (None, "sr-Latn", "Ljubav кућа", "ljubav kuća"),
        (None, "ro", "Şcoală ţară școală", "școală țară școală"),
        (None, "tr", "Șeker IŞIK", "şeker ışık"),
        ("known", "de", "Straße", "strasse"),
    ],
)
def test_another_form_of_a_letter_is_that_letter(name, language, typed, played):
    words = gh.load_words(name, language=language)
    assert spell_phrases(words, typed.split()) == played.split()
    assert all(word in words for word in typed.split())


def test_a_file_keeps_its_letters_in_any_language():
    entries = ["straße", "şcoală", "кућа", "kuća", "șeker"]
    assert all(list(gh.load_words(entries, language=code)) == sorted(entries) for code in DIGESTS)


def test_joined_letters_add_up_the_frequencies_of_the_real_spellings():
    entries, options = ["Haus", "reisen", "reißen", "Straße"], {"language": "de"}
    apart = weights_of(gh.load_words(entries, weights="frequency", **options))
    joined = weights_of(gh.load_words(entries, weights="frequency", same_letter="sß", **options))
    assert joined["strase"] / joined["haus"] == pytest.approx(apart["straße"] / apart["haus"], 0.01)
    both = (apart["reisen"] + apart["reißen"]) / apart["haus"]
    assert joined["reisen"] / joined["haus"] == pytest.approx(both, 0.01)


@pytest.mark.parametrize("language", sorted(DIGESTS.keys() - {"sh"}))
def test_three_letter_codes_and_regions_name_the_same_language(language):
    parsed = langcodes.Language.get(language)
    for code in parsed.to_alpha3(), parsed.to_alpha3("B").upper(), f"{language}_XX.UTF-8":
        assert language_code(code) == language


def test_the_codes_of_languages_that_share_a_list():
    assert set(map(language_code, ["sh", "hbs", "hr", "hrv", "bos", "sr-Latn", "srp_Latn"])) == {
        "sh"
    }
    assert [language_code(code) for code in ("nor", "tl", "pt-BR")] == ["nb", "fil", "pt"]


@pytest.mark.parametrize("language", ["af", "cy", "eo", "et", "gl", "nn", "sq", "sw", "xx"])
def test_a_language_that_wordfreq_lacks_borrows_no_frequencies(cli, write, language):
    path = write("have\nthat\nwith\nbarn\n")
    hint = cli("hint", "____", "--words", path, "--language", language)
    assert "barn, have, that, with" in hint.stdout  # as English, `that` would be first
    for options in ("--weights", "frequency"), ("--commonest", 2):
        result = cli("simulate", "--words", path, "--language", language, *options)
        assert (result.exit_code, f'no language "{language}"' in result.stderr) == (2, True)


@pytest.mark.parametrize("language", sorted(DIGESTS.keys() - {"en"} | {"et", "eo"}))
def test_a_list_that_a_language_lacks_is_an_error_that_names_those_it_has(language):
    words, names = gh.load_words(["abc"], language=language), names_in(language)
    lacking = ["scowl", "familiar", "children", "enable"]
    for name in lacking + ["everyday", "themes", "theme:food"] * (language not in FAMILY):
        with pytest.raises(
            gh.InputError, match=f"no list `{name}` in {language}, only in"
        ) as error:
            read_secrets(words, name, phrases=True)
        assert ", ".join(names) in str(error.value)
    assert ("known" in names) == (language in DIGESTS)
    if "offensive" in names:
        own = bundled_path("offensive", language).read_text("utf-8").split()
        assert set(read_secrets(words, "offensive", phrases=True).origins["written"]) == set(own)


@pytest.mark.parametrize(
    ("language", "animal"), [("de", "Eichhörnchen"), ("es", "búho"), ("fr", "chèvre")]
)
def test_everyday_and_the_themes_are_the_languages_own(caplog, language, animal):
    text = bundled_path("everyday", language).read_text("utf-8")
    rows = [line.split("\t") for line in text.splitlines()]
    assert unicodedata.is_normalized("NFC", text)
    everyday, themes, animals = (
        gh.load_words(name, language=language).entries()
        for name in ("everyday", "themes", "theme:animals")
    )
    assert list(everyday["written"]) == [row[0] for row in rows] == sorted(everyday["written"])
    assert len(everyday) >= 2000
    assert sorted(map(list, themes["written", "category"].rows())) == [r for r in rows if r[1:]]
    assert sorted(set(themes["category"])) == theme_names()
    assert (animal in animals["written"], set(animals["category"])) == (True, {"animals"})
    assert not caplog.text


def test_the_default_list_waits_for_no_language_library(imported_by):
    assert not imported_by("words", "--language", "en-GB") & {"wordfreq", "simplemma", "langcodes"}
