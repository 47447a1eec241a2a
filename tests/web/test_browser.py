"""The real server and page, in headless Chromium."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import gpu_hangman as gh

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=90_000)  # the first requests may have to compile


@pytest.fixture(scope="module")
def browser(lacking):
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if not found:
        lacking("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture(scope="module")
def address(browser):
    command = [sys.executable, "-m", "gpu_hangman", "serve", "--words", "common", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


@pytest.fixture
def page(browser, address):
    """At phone width. Every test also checks for errors, overflow and requests to elsewhere."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
    page.goto(address)
    expect(page.locator("footer")).to_contain_text("41,250 words")
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not faults
    page.close()


def shown(page, selector):
    return page.locator(f"section:not([hidden]) {selector}")


def submit_word(page, word):
    shown(page, "[name=word]").fill(word)
    page.keyboard.press("Enter")


def test_play_and_reset_from_the_keyboard(page, common):
    for _ in range(6):  # past the five links
        page.keyboard.press("Tab")
    page.keyboard.type("Days\n")
    game = gh.explain(common, "days")
    expect(shown(page, ".status")).to_contain_text(f"after {game.mistakes} mistakes")
    expect(shown(page, ".verdict")).to_contain_text([turn.guess for turn in game.turns])
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(shown(page, ".result")).to_be_empty()
    expect(shown(page, "[name=word]")).to_have_value("")


def test_reset_stops_a_game_that_is_being_shown(page):
    page.emulate_media(reduced_motion="no-preference")
    submit_word(page, "jazz")
    expect(shown(page, ".turns li").first).to_be_visible()
    page.get_by_role("button", name="Reset").click()
    page.wait_for_timeout(1000)
    assert shown(page, ".result").inner_text() + shown(page, ".status").inner_text() == ""


def test_words_outside_the_list(page):
    submit_word(page, "jazzz")
    page.get_by_role("button", name="jazz", exact=True).click()
    expect(shown(page, ".status")).to_contain_text("Only “jazz” is left")
    submit_word(page, "q" * 60)
    page.get_by_role("button", name="Add").click()
    expect(shown(page, ".score")).to_have_text("0 mistakes")


def test_typed_text_stays_text(page):
    submit_word(page, "<img src=x onerror=alert(1)>")
    expect(shown(page, ".error")).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 0


def test_comparing_two_words(page, common):
    page.get_by_role("link", name="Compare").click()
    page.get_by_role("button", name="Play 500 rounds").click()
    expect(shown(page, ".status")).to_contain_text("seed")
    seed = int(re.search(r"seed (\d+)", shown(page, ".status").inner_text())[1])
    table = gh.simulate(common, only=["jazz", "rock"], games=500, seed=seed, sort="word")
    assert shown(page, ".finals b").all_inner_texts() == [
        f"{m:.2f}" for m in table["mean_mistakes"]
    ]
    lines = shown(page, "polyline").all()
    assert [len(line.get_attribute("points").split()) for line in lines] == [500, 500]


def test_a_click_on_a_hard_word_explains_it(page, common):
    page.get_by_role("link", name="Hardest").click()
    shown(page, "[name=size]").select_option("5")
    shown(page, "[name=strategy]").select_option("alphabetical")
    page.get_by_label("Common words only").check()
    top = gh.simulate(common, length=5, strategy="alphabetical").row(0, named=True)
    expect(shown(page, ".status")).to_contain_text("From 1 game")
    expect(shown(page, ".link").first).to_have_text(top["word"])
    shown(page, ".link").first.click()
    expect(shown(page, ".score")).to_have_text(f"{top['mean_mistakes']:.0f} mistakes")


def test_the_worst_case_table(page, common):
    page.get_by_role("link", name="Worst case").click()
    needed = gh.worst_case(common)["lives_upper"]
    expect(shown(page, "td.L")).to_have_count((needed - 1).sum())


def test_playing_the_cheating_setter(page, common):
    page.get_by_role("link", name="Play", exact=True).click()
    shown(page, "[name=lives]").fill("3")
    page.keyboard.press("Enter")
    expect(shown(page, ".score")).to_have_text("3 lives left")
    page.get_by_role("button", name="q", exact=True).click()
    page.keyboard.type("qzxj")
    expect(shown(page, ".score")).to_have_text("You lose.")
    word = "".join(shown(page, ".tiles span").all_inner_texts())
    assert (word in common, len(word), set(word) & set("qzx")) == (True, 7, set())
