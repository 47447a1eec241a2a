"""Hardest and Worst case, in the browser, and moving between views."""

import threading

from on_page import (
    FOCUS_IS_UNCOVERED,
    column,
    field,
    open_view,
    printed_command,
    shared_link,
    shown,
    submit,
)
from playwright.sync_api import expect

import gpu_hangman as gh
from gpu_hangman.api.hardest import run_hardest
from gpu_hangman.errors import Cancelled
from gpu_hangman.web import tables


def test_the_address_keeps_the_word_and_the_filters(visit):
    page = visit()
    submit(page, word="rock")
    open_view(page, "Hardest")
    field(page, "size").select_option("3")
    field(page, "strategy").select_option("alphabetical")
    page.get_by_label("Familiar words only").check()
    page.wait_for_url("**familiar=1")
    expect(shown(page, ".status")).to_contain_text("leaves nothing to luck")
    ranked, link = column(page, 2).all_inner_texts(), shared_link(page)
    assert "zax" not in ranked
    page.reload()
    for tab in (page, visit(link)):
        expect(column(tab, 2)).to_have_text(ranked)
        expect(field(tab, "size")).to_have_value("3")
        expect(field(tab, "familiar")).to_be_checked()
    while "#hardest" in page.url:
        page.go_back()
    expect(field(page, "word")).to_have_value("rock")
    expect(shown(page, ".status")).to_contain_text("“rock”")


def test_the_row_is_kept_across_back_and_a_reload(visit):
    page = visit("hardest?size=4")
    link = shown(page, "tbody a").nth(30)
    word = link.inner_text()
    link.focus()
    page.keyboard.press("Enter")
    expect(shown(page, "h2")).to_be_focused()
    expect(field(page, "word")).to_have_value(word)
    page.go_back()
    expect(page.get_by_role("link", name=word, exact=True)).to_be_focused()
    page.reload()
    expect(page.get_by_role("link", name=word, exact=True)).to_be_focused()
    page.evaluate("document.activeElement.blur()")
    shown(page, "tbody tr").last.scroll_into_view_if_needed()
    page.wait_for_function("() => history.state.place.focus.startsWith('BODY')")
    page.reload()
    expect(shown(page, "tbody tr").last).to_be_in_viewport()


def test_what_an_address_gets_wrong_is_ignored_and_named(visit):
    page = visit("hardest?size=99&familiar=0&strategy=alphabetical&offensive=perhaps")
    expect(field(page, "familiar")).not_to_be_checked()
    expect(shown(page, ".caution")).to_contain_text("is ignored: size=99, offensive=perhaps")
    expect(shown(page, "tbody tr")).to_have_count(50)
    page = visit("watch?word=jazz&game=abc")
    expect(shown(page, ".caution")).to_contain_text("is ignored: game=abc")
    expect(shown(page, ".average")).to_contain_text("This is a typical game.")


def test_hardest_across_all_guessers_is_that_of_the_library(visit, english):
    page = visit("hardest?size=3")
    field(page, "strategy").select_option(label="Across all guessers")
    rows = run_hardest(english, length=3).rows
    expect(column(page, 3)).to_have_text([f"{rank:.1f}" for rank in rows["typical_rank"]])
    expect(column(page, 2)).to_have_text(rows["word"].to_list())
    expect(column(page, 7)).to_have_text(rows[rows.columns[-4]].cast(str).to_list())
    assert printed_command(page) == ["hardest", "--length", "3", "--words", "words.txt"]
    expect(shown(page, ".sideways")).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 740})
    expect(shown(page, ".sideways")).to_be_hidden()


def test_offensive_words_and_ties_are_accounted_for(visit, english):
    page = visit("hardest?size=3&strategy=alphabetical")
    table = gh.simulate(english, length=3, strategy="alphabetical")
    decent = table.filter(table["word"] != "hos")
    expect(column(page, 2)).to_have_text(decent["word"].head(50).to_list())
    tied = (decent["mean_mistakes"] == decent["mean_mistakes"][49]).sum()
    expect(shown(page, ".result")).to_contain_text(f"of {tied} words that tie")
    expect(shown(page, ".result")).to_contain_text("Left out 1 offensive word.")
    expect(shown(page, ".result")).to_contain_text("With 8 lives or fewer, the guesser loses over")
    expect(shown(page, "thead th")).to_contain_text(["word", "mean mistakes", "lost with 13 lives"])
    page.get_by_role("button", name="Include it").click()
    expect(column(page, 2)).to_have_text(table["word"].head(50).to_list())


def test_the_latest_choice_wins_and_the_others_stop(visit, english, monkeypatch):
    begun, stopped, simulate = threading.Semaphore(0), threading.Semaphore(0), tables.run_simulation

    def endless_unless_five(words, **options):
        if options["length"] == 5:
            return simulate(words, **options)
        begun.release()
        try:
            while True:
                options["progress"](0, 1)
                threading.Event().wait(0.01)
        except Cancelled:
            stopped.release()
            raise

    monkeypatch.setattr(tables, "run_simulation", endless_unless_five)
    page = visit("hardest?strategy=proportional")
    for length in (3, 4, 23, 3, 4, 5):
        assert begun.acquire(timeout=60)
        expect(shown(page, ".busy")).to_be_visible()
        field(page, "size").select_option(str(length))
        assert stopped.acquire(timeout=60)
    expect(shown(page, ".status")).to_contain_text("4 words, from")
    assert sorted(column(page, 2).all_inner_texts()) == english.of_length(5).to_list()
    field(page, "size").select_option("3")
    assert begun.acquire(timeout=60)
    open_view(page, "Watch")
    assert stopped.acquire(timeout=60)


def test_the_worst_case_table_fits_a_laptop(visit, english):
    page = visit("worst", width=1280)
    needed = gh.worst_case(english)["lives_upper"]
    expect(shown(page, "td.L")).to_have_count((needed - 1).sum())
    expect(shown(page, ".family").last).to_have_text("_einstitutionalisations")
    expect(shown(page, ".result")).to_contain_text("A family is a set of words")
    assert shown(page, ".scroll").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_phone_keeps_the_tables_labels_and_the_focus_in_view(visit):
    to_the_end = "box => { box.scrollIntoView(); box.scrollTo(box.scrollWidth, box.scrollHeight) }"
    page = visit("worst")
    shown(page, ".scroll").evaluate(to_the_end)
    expect(shown(page, "tbody th").last).to_be_in_viewport(ratio=0.9)
    open_view(page, "Hardest")
    shown(page, ".scroll").evaluate(to_the_end)
    expect(column(page, 2).last).to_be_in_viewport()
    expect(page.get_by_role("columnheader", name="mean mistakes")).to_be_in_viewport()
    shown(page, "tbody a").last.focus()
    for _ in range(25):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(FOCUS_IS_UNCOVERED)
