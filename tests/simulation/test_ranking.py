"""What a person is shown of a run: on the screen, and in its plot."""

import re

import polars as pl
import pytest

import gpu_hangman as gh

FAMILY = ["bill", "dill", "fill", "gill", "hill", "kill", "mill", "pill"]


def shown_words(text):
    return re.findall(r"^[ =\d]+ ([a-z]+) +\d+\.\d\d ", text, re.MULTILINE)


def drawn_words(path, among):
    """Matplotlib's SVG names each piece of text in a comment. The left panel comes first."""
    left = path.read_text().partition('id="axes_2"')[0]
    return [text for text in re.findall(r"<!-- ([a-z]+)(?:  \(\d+\))? -->", left) if text in among]


@pytest.fixture
def listed(tmp_path):
    def write(words):
        (tmp_path / "list.txt").write_text("\n".join(words), encoding="utf-8")
        return tmp_path / "list.txt"

    return write


def test_an_english_list_gets_its_hardest_familiar_words(cli, common, listed):
    text = cli("simulate", "--words", "common", "--exact").stdout
    below = text.partition("hardest familiar word")[2]
    table = gh.simulate(common, exact=True).filter(
        pl.col("word").is_in(list(gh.load_words("familiar")))
    )
    hardest = dict(table.unique("length", keep="first").select("length", "word").rows())
    assert len(shown_words(below)) > 5
    assert all(word == hardest[len(word)] for word in shown_words(below))
    german = listed(["haus", "maus", "hund", "katze", "vogel", "bäume", "hand"])
    assert "familiar" not in cli("simulate", "--words", german).stdout


@pytest.mark.parametrize("view", ["--top 7", "--sort loss_6 --top 4", "--per-length --top 2"])
def test_the_plot_has_the_rows_of_the_screen(cli, common, tmp_path, view):
    options = "--words", "common", "--length", "4-6", "--plot", tmp_path / "a.svg"
    text = cli("simulate", *options, *view.split()).stdout.partition("hardest familiar")[0]
    assert len(shown_words(text)) == {"7": 7, "4": 4, "2": 6}[view[-1]]
    assert drawn_words(tmp_path / "a.svg", common) == shown_words(text)


def test_the_caption_names_the_secrets_and_weights(tmp_path):
    (tmp_path / "mine.csv").write_text("word,uses\nbill,3\nfill,2\nhill,1\n")
    (tmp_path / "week.txt").write_text("bill\nhill\n")
    words = gh.load_words(tmp_path / "mine.csv", weights="uses")
    gh.simulate(words, secrets=tmp_path / "week.txt", plot=tmp_path / "a.svg")
    chart = (tmp_path / "a.svg").read_text()
    assert re.search(r"mine.csv weighted by .*uses.*: 2 secrets from week.txt", chart)
    assert "All words of 4 letters" in chart  # and not one bar for the one length


def test_ties_beyond_the_rows_shown_are_counted(cli, listed):
    text = cli("simulate", "--words", listed([*FAMILY, "to"]), "--exact", "--top", 3).stdout
    assert "The last 3 rows are some of 8 words that tie, at 3.50." in text


def test_offensive_words_are_left_out_unless_named_or_asked_for(cli, listed, tmp_path):
    options = "--words", listed(["jew", "few", "new"]), "--plot", tmp_path / "a.svg"
    text = cli("simulate", *options, "--output", tmp_path / "a.csv").stdout
    assert "jew" not in text + (tmp_path / "a.svg").read_text()
    assert "Left out 1 offensive word" in text
    assert "jew" in pl.read_csv(tmp_path / "a.csv")["word"]
    assert "jew" in cli("simulate", *options, "--show-offensive").stdout
    assert "jew" in cli("simulate", "jew", *options).stdout


def test_a_table_without_histograms_is_the_same_and_its_export_keeps_them(tmp_path):
    whole = gh.simulate(FAMILY)
    assert gh.simulate(FAMILY, histogram=False).equals(whole.drop("histogram"))
    light = gh.simulate(FAMILY, histogram=False, output=tmp_path / "all.parquet")
    assert light.equals(whole.drop("histogram"))
    assert pl.read_parquet(tmp_path / "all.parquet").equals(whole)
