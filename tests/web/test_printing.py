"""What the page prints, read back from a PDF, in Chromium and in Firefox."""

import json
import re
import string
import unicodedata
from io import BytesIO
from urllib.parse import quote

import polars as pl
import pytest
from marionette_driver import Wait
from on_page import field, shown
from playwright.sync_api import expect
from pypdf import PdfReader

import gpu_hangman as gh

PHRASES = ["I, Robot", "R2-D2", "don't", "hill of the big red jazz band", "reinstitutionalisations"]


@pytest.fixture(scope="module")
def sixty(english, tmp_path_factory):
    """The address that grades 60 entries, their rows, and their pack."""
    folder, words = tmp_path_factory.mktemp("sixty"), english.of_length(4).gather_every(30)[:55]
    text = "\n".join(["Films:", *PHRASES, "", "Spelling:", *words])
    (folder / "secrets.txt").write_text(text)
    table = gh.grade(english, secrets=folder / "secrets.txt", pack=folder / "pack.json")
    assert table.height == 60
    return f"grade?text={quote(text)}", table, (folder / "pack.json").read_bytes()


def pages_of(pdf):
    """The text of each page, with ligatures such as ﬁ as their letters."""
    return [
        unicodedata.normalize("NFKC", page.extract_text()) for page in PdfReader(BytesIO(pdf)).pages
    ]


def squeezed(text):
    return "".join(text.split())


def check_worksheet(pdf, table):
    *sheets, key = pages_of(pdf)
    rows = list(enumerate(table.iter_rows(named=True), 1))
    for number, row in rows:
        blanks = re.sub("[a-z]", "_", row["word"])
        puzzle = f"{number}.{row['category']}{blanks}{string.ascii_lowercase}" + "☐" * row["lives"]
        heading = f"Tier{row['tier']}" * (number == 1 or row["tier"] != table["tier"][number - 2])
        whole = re.escape(squeezed(heading + puzzle)) + "(?!☐)"
        assert sum(bool(re.search(whole, squeezed(sheet))) for sheet in sheets) == 1
        assert squeezed(f"{number}.{row['written']}") in squeezed(key)
    assert "_, _____" in "".join(sheets)
    assert ("Answer key" in key, "_" in key) == (True, False)
    assert not re.search("Robot|http|mistakes", "".join(sheets))  # not even in a page's header


def test_chromium_prints_a_worksheet_and_its_key(visit, sixty):
    address, table, _ = sixty
    page = visit(address)
    expect(shown(page, ".print")).to_be_visible()
    for paper in ("A4", "Letter"):
        check_worksheet(page.pdf(format=paper, display_header_footer=True), table)
    assert page.url.endswith(address)
    field(page, "tiers").fill("2")
    assert "☐" not in "".join(pages_of(page.pdf()))


def test_a_long_table_is_printed_whole(visit):
    page = visit("hardest?size=3&strategy=alphabetical")
    expect(shown(page, "tbody a")).to_have_count(50)
    assert set(shown(page, "tbody a").all_inner_texts()) < set(
        " ".join(pages_of(page.pdf())).split()
    )


def test_firefox_downloads_and_prints(firefox, serve, english, sixty, tmp_path):
    address, table, pack = sixty
    firefox.navigate(f"{serve(english)}#{address}")

    def saved_by(button, name, ending):
        firefox.find_element("xpath", f"//button[.='{button}']").click()
        is_whole = lambda _: (tmp_path / name).read_bytes().rstrip().endswith(ending)  # noqa: E731
        Wait(firefox, 60, ignored_exceptions=FileNotFoundError).until(is_whole)
        return (tmp_path / name).read_bytes()

    assert saved_by("Download pack", "pack.json", b"}") == pack
    assert json.loads(saved_by("Download JSON", "tiers.json", b"]")) == table.to_dicts()
    last = str(table["lives"][-1]).encode()
    assert pl.read_csv(saved_by("Download CSV", "tiers.csv", last)).equals(table)
    check_worksheet(saved_by("Print worksheet", "printed.pdf", b"%%EOF"), table)
