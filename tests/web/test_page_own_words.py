"""The user's own list, words to grade and real position, in the browser."""

import json
import re

import polars as pl
from on_page import column, field, open_view, press, printed_command, shown, submit
from playwright.sync_api import expect

import gpu_hangman as gh
from gpu_hangman.api.grade import run_grading

# The characters of an element's text, as they stand on the screen from right to left.
FROM_THE_RIGHT = """element => {
  const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
  const left = (i) => {
    const range = new Range();
    range.setStart(text, i);
    range.setEnd(text, i + 1);
    return range.getBoundingClientRect().left;
  };
  return [...text.data].map((c, i) => [left(i), c]).sort((a, b) => b[0] - a[0]).map(p => p[1]);
}"""


def graded(page, number):
    return shown(page, f".tiers td:nth-child({number})")


def test_a_french_list_is_not_treated_as_english(visit, french):
    page = visit(words=french)
    assert field(page, "word").input_value() in set(french) - {"jazz"}
    expect(page.locator("footer")).to_contain_text("No offensive words were filtered")
    submit(page, word="coeur")
    press(page, "cœur")
    expect(shown(page, ".status")).to_contain_text("“cœur”")
    open_view(page, "Compare")
    press(page, "Play 500 rounds")
    expect(shown(page, ".finals b")).to_have_count(2)
    open_view(page, "Hardest")
    expect(column(page, 2)).to_have_count(len(french))
    expect(field(page, "familiar")).to_be_hidden()
    open_view(page, "Grade")
    expect(field(page, "secrets")).to_be_hidden()
    submit(page, text="école")
    expect(shown(page, ".result")).to_contain_text("give “Language” on the command line")


def test_a_word_with_a_repeated_letter_is_not_called_unlike_any_other(visit):
    page = visit("watch?word=été", gh.load_words(["été", "ôté", "eau"]))
    expect(shown(page, ".about")).to_contain_text(
        "one letter fills every blank and is nowhere else"
    )


def test_grade_offers_the_lists_of_other_languages_and_a_told_category(visit):
    page = visit("grade")
    page.get_by_label("What to grade").select_option(label="Words for children")
    page.get_by_label("Language").select_option(label="Spanish")
    expect(field(page, "secrets")).to_have_value("everyday")  # Spanish has no list for children
    page.get_by_label("What to grade").select_option(label="Theme: animals")
    page.get_by_label("Players are told the category").check()
    submit(page, each=3)
    words = gh.load_words("known", language="es", weights="familiarity")
    table = gh.grade(words, secrets="theme:animals", size=3, told=True)
    expect(graded(page, 2)).to_contain_text(table["written"].to_list())
    expect(graded(page, 3)).to_have_text([f"{mean:.2f}" for mean in table["mean_mistakes"]])
    assert printed_command(page)[-3:] == ["--told", "--language", "es"]
    assert " m n ñ o ó p " in shown(page, ".alphabet").first.text_content()


def test_a_result_is_withdrawn_when_its_settings_change(visit):
    page = visit("grade?text=jazz%0Arock%0Ahill&strategy=alphabetical")
    download = page.locator("button", has_text="Download pack")
    expect(download).to_be_visible()
    for name, value in {"tiers": "2", "win_rate": "90", "text": "bill"}.items():
        before = field(page, name).input_value()
        field(page, name).fill(value)
        expect(download).to_be_hidden()
        expect(shown(page, ".caution")).to_have_text(
            "The settings have changed. Press “Grade” again."
        )
        field(page, name).fill(before)
        expect(download).to_be_visible()
    submit(page, tiers=2)
    with page.expect_download() as saved:
        download.click()
    assert list(json.loads(saved.value.path().read_bytes())["words"]) == ["1", "2"]


def test_hebrew_runs_from_right_to_left(visit, hebrew):
    page = visit("watch?word=שלום&strategy=alphabetical", hebrew)
    expect(shown(page, ".tiles span")).to_have_text(list("שלום"))
    lefts = [tile.bounding_box()["x"] for tile in shown(page, ".tiles span").all()]
    assert lefts == sorted(lefts, reverse=True)
    patterns = [turn.pattern for turn in gh.explain(hebrew, "שלום", strategy="alphabetical").turns]
    drawn = [code.evaluate(FROM_THE_RIGHT) for code in shown(page, ".turns code").all()]
    assert drawn == list(map(list, patterns))
    assert shown(page, ".about code:not(.command)").evaluate(FROM_THE_RIGHT) == list("_לום")
    open_view(page, "Best letter")
    submit(page, pattern="של__", wrong="ו")
    assert shown(page, ".fitting bdi").first.evaluate(FROM_THE_RIGHT) == list("של__")


def test_grading_pasted_words_and_downloading_the_tiers(visit, english, tmp_path):
    text = "Pets:\nBig Cat\njazz\nJazz\n-ing\n\nFilms:\nCafé\nI, Robot\nR2-D2\n<img src=x>\na_b"
    secrets, pack = tmp_path / "secrets.txt", tmp_path / "expected.json"
    secrets.write_text(text, "utf-8")
    options = {"tiers": 2, "lives": 8, "win_rate": 90}
    table = gh.grade(english, secrets=secrets, pack=pack, **options)
    page = visit("grade")
    submit(page, text=text, **options)
    entries = [f"{written} {group}" for written, group in table["written", "category"].rows()]
    assert {"I, Robot Films", "R2-D2 Films", "<img src=x> Films"} < set(entries)
    expect(graded(page, 2)).to_have_text(entries)
    expect(graded(page, 1)).to_have_text(table["tier"].cast(str).to_list())
    expect(graded(page, 4)).to_have_text(table["lives"].cast(str).to_list())
    expect(shown(page, ".unplayable li")).to_contain_text("“a_b”: has an underscore")
    for said in ("Dropped 1 repeat: Jazz", "lacks: café", "wins 90% of games"):
        expect(shown(page, ".result")).to_contain_text(said)
    expect(shown(page, ".lead")).to_contain_text("to guess, and not to spell")
    assert page.locator("main img").count() == 0
    for kind in ("pack", "CSV", "JSON"):
        with page.expect_download() as download:
            press(page, f"Download {kind}")
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert (tmp_path / "pack.json").read_bytes() == pack.read_bytes()
    assert json.loads((tmp_path / "tiers.json").read_bytes()) == table.to_dicts()
    assert (tmp_path / "tiers.csv").read_bytes().startswith("\N{BYTE ORDER MARK}word,".encode())
    no_formula = table.with_columns(pl.col("word", "written").replace("-ing", "'-ing"))
    assert pl.read_csv(tmp_path / "tiers.csv").equals(no_formula)

    field(page, "by_category").check()
    expect(shown(page, ".whole-tiers tbody th")).to_have_text(["Pets", "Films"])
    field(page, "secrets").select_option("theme:space")
    submit(page, each=4)
    page.reload()
    grades = run_grading(english, secrets="theme:space", size=4, by_category=True, **options).grades
    expect(graded(page, 2)).to_contain_text(grades.table["written"].to_list())
    lives = [f"{lives} lives" for lives in grades.tiers["lives"]]
    expect(shown(page, ".whole-tiers b")).to_have_text(lives)
    expect(field(page, "text")).to_be_hidden()
    expect(field(page, "text")).to_have_value(text)


def test_the_page_offers_the_choice_of_column(visit):
    page = visit("grade")
    submit(page, text="jazz\trock\n<i\tpill\nhill\tbill", tiers=1)
    expect(shown(page, ".error")).to_contain_text("several columns could hold the words")
    expect(shown(page, ".status")).not_to_contain_text("--column")
    press(page, 'Column 2: "rock", "pill", "bill"')
    expect(graded(page, 2)).to_have_count(3)
    expect(shown(page, ".tiers")).to_contain_text("pill")
    assert printed_command(page)[3:5] == ["--column", "2"]
    submit(page, lives=7)  # the choice holds until the text changes
    expect(shown(page, ".tiers")).to_contain_text("lost with 7 lives")
    submit(page, text="Eat, Pray, Love")
    expect(shown(page, ".result")).to_contain_text("as several entries")
    press(page, 'Whole lines: "Eat, Pray, Love"')
    expect(graded(page, 2)).to_have_text(["Eat, Pray, Love"])


def test_the_best_letter_in_a_real_position(visit, english):
    page = visit("hint")
    submit(page, pattern="_ a _ _", wrong="e, s", lives=3)
    hint = gh.hint(english, "_a__", "es", lives=3)
    expect(shown(page, ".advice b")).to_have_text([hint.winning_letter])
    expect(shown(page, ".advice")).to_contain_text(f"3 lives: {hint.win_chance:.1%}")
    expect(shown(page, ".safest")).to_contain_text(f"“{hint.safest_letter}” is safest")
    page.reload()
    expect(shown(page, "h3").first).to_have_text(
        f"{len(hint.candidates) + hint.parts[0].hidden} words fit"
    )
    expect(shown(page, ".fitting")).to_contain_text(re.compile("^back, want, "))
    submit(page, pattern="-a--")
    expect(shown(page, ".stage")).to_contain_text("Each dash was read as a blank: _a__")
    expect(shown(page, ".advice b")).to_have_text([hint.winning_letter])
    submit(page, pattern="zzzz")
    expect(shown(page, ".status")).to_contain_text("No word fits")
    submit(page, pattern="_a_ _a__", wrong="e")
    hint = gh.hint(english, "_a_ _a__", "e", lives=3)
    expect(shown(page, ".advice b")).to_have_text([hint.winning_letter])
    submit(page, wrong="a")
    expect(shown(page, ".error")).to_contain_text("cannot also be a wrong guess")


def test_a_review_shows_the_commands_figures(visit):
    """Of five words, `a` finds four and leaves three tries for them. `q` throws one try away."""
    words = gh.load_words(["bat", "cat", "hat", "mat", "dog"])
    page = visit("review", words, source="five.txt")
    submit(page, secret="Mat", guesses="aqqbc", lives=3)
    expect(shown(page, ".status")).to_contain_text("You lost at _a_.")
    expect(shown(page, ".verdict")).to_have_text(["a hit", "q miss", "b miss", "c miss"])
    chances = ["80.0% → 75.0%", "75.0% → 50.0%", "50.0% → 33.3%", "33.3% → 0%"]
    expect(shown(page, ".chance")).to_have_text(chances)
    expect(shown(page, ".figures").nth(1)).to_contain_text("cost 25.0luck 0.0")
    expect(shown(page, ".turning-point .verdict")).to_have_text("c miss")
    expect(shown(page, ".stage")).to_contain_text("A repeated guess costs no life")
    assert printed_command(page) == [
        "review",
        "mat",
        "aqqbc",
        "--lives",
        "3",
        "--words",
        "five.txt",
    ]
    submit(page, guesses="a7")
    expect(shown(page, ".error")).to_contain_text("'7'")
