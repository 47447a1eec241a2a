"""Playing the cheating setter, in the browser."""

import re

from on_page import FOCUS_IS_UNCOVERED, field, open_view, press, shared_link, shown, submit
from playwright.sync_api import expect

import gpu_hangman as gh
from gpu_hangman.games import play
from gpu_hangman.web import limits


def test_a_game_is_played_to_its_end_and_reviewed(visit, english):
    page = visit("cheat")
    submit(page, lives=3)
    expect(shown(page, ".score")).to_have_text("3 lives left")
    press(page, "q")
    page.keyboard.type("qzxj")
    expect(shown(page, ".score")).to_have_text("You lose.")
    word = "".join(shown(page, ".tiles span").all_inner_texts())
    assert (word in english, len(word), set(word) & set("qzx")) == (True, 4, set())
    page.keyboard.type("a")
    expect(shown(page, ".status")).to_contain_text("This game is over")
    page.reload()
    page.get_by_role("link", name="Review this game").click()
    expect(shown(page, ".verdict")).to_have_text(["q miss", "z miss", "x miss"])
    expect(field(page, "secret")).to_have_value(word)
    expect(shown(page, ".stage")).to_contain_text("this game could never be won")
    expect(shown(page, ".figures").first).to_contain_text("no letter is safe")
    press(page, "Review")
    expect(shown(page, ".command")).to_contain_text("--evil")
    expect(page.get_by_label("The setter cheated")).to_be_checked()
    page.go_back()
    expect(shown(page, ".score")).to_have_text("You lose.")


def test_a_game_in_progress_links_to_a_hint(visit):
    page = visit("cheat?size=5")
    page.get_by_role("link", name="Get a hint").click()
    expect(shown(page, ".advice")).to_contain_text("With 4 lives and best play, you are sure")
    assert "evil=1" in page.url


def test_the_address_keeps_a_game_in_progress(visit):
    page = visit("cheat?size=5")
    expect(shown(page, ".result")).to_contain_text("4 lives: just enough")
    page.keyboard.type("lb")
    expect(shown(page, ".score")).to_have_text("3 lives left")

    def expect_the_same(tab):
        expect(shown(tab, ".tiles span")).to_have_text(["", "", "l", "l", ""])
        expect(shown(tab, ".keys .miss")).to_have_text("b")
        expect(shown(tab, ".score")).to_have_text("3 lives left")

    link = shared_link(page)
    page.reload()
    expect_the_same(page)
    open_view(page, "Watch")
    page.reload()
    open_view(page, "Play")
    expect_the_same(page)
    press(page, "New game")
    expect(shown(page, ".score")).to_have_text("4 lives left")
    page.go_back()
    expect_the_same(page)
    page.keyboard.type("f")
    expect(shown(page, ".score")).to_have_text("2 lives left")
    expect_the_same(visit(link))


def test_enter_after_a_typed_guess_does_not_start_another_game(visit):
    page = visit("cheat?size=5&lives=9")
    press(page, "New game")
    expect(shown(page, ".score")).to_have_text("9 lives left")
    for misses, control in ((["q"], ".primary"), (["q", "z"], "[name=lives]")):
        shown(page, control).focus()
        page.keyboard.type(f"{misses[-1]}\n")
        expect(shown(page, ".status")).to_have_text(f"“{misses[-1]}” is a miss.")
        expect(shown(page, ".keys .miss")).to_have_text(misses)


def test_including_offensive_words_keeps_the_game(visit):
    page = visit("cheat?lives=3", gh.load_words(["jew", "few", "new", "dew"]))
    expect(shown(page, ".score")).to_have_text("3 lives left")
    page.keyboard.type("fnd")
    press(page, "Include it")
    expect(shown(page, ".status")).to_have_text("The word was “jew”.")
    expect(shown(page, ".keys .miss")).to_have_text(list("dfn"))
    press(page, "New game")
    expect(shown(page, ".result")).to_contain_text("Offensive words are included")
    page.keyboard.type("f")
    expect(shown(page, ".score")).to_have_text("2 lives left")
    press(page, "Leave them out")
    expect(shown(page, ".result")).to_have_text("Get a hint")
    expect(shown(page, ".score")).to_have_text("2 lives left")


def test_a_shortcut_is_no_guess_and_an_ignored_key_says_why(visit):
    page = visit("cheat?size=4&lives=9")
    expect(shown(page, ".score")).to_have_text("9 lives left")
    page.keyboard.press("Alt+d")
    field(page, "size").focus()
    page.keyboard.type("Q")
    expect(shown(page, ".status")).to_have_text("“q” is a miss.")
    expect(shown(page, ".keys [aria-disabled=true]")).to_have_text(["q"])
    shown(page, "h2").focus()
    for key, reason in {"q": "already guessed", "7": "not a letter", "é": "No word of"}.items():
        page.locator("body").dispatch_event("keydown", {"key": key})
        expect(shown(page, ".status")).to_contain_text(reason)
    expect(shown(page, ".score")).to_have_text("8 lives left")


def test_lives_and_reviews_that_are_not_proved_say_so(visit, tangled, monkeypatch):
    monkeypatch.setattr(play, "THINKING_SECONDS", 0.01)
    page = visit("cheat", tangled)
    expect(shown(page, ".result")).to_contain_text("fewer may do")
    page.reload()
    expect(shown(page, ".result")).to_contain_text("fewer may do")
    monkeypatch.setattr(limits, "REVIEW_SECONDS", 0.01)
    open_view(page, "Review")
    submit(page, secret=next(iter(tangled)), guesses="z", lives=12)
    expect(shown(page, ".figures")).to_contain_text(
        re.compile("^at least .*cost [.\\d]+\\*luck [-+.\\d]+\\*")
    )
    expect(shown(page, ".stage")).to_contain_text("Time ran out")


def test_a_phone_keeps_the_board_the_messages_and_the_focus_in_view(visit):
    page = visit("cheat?size=4&lives=9")
    page.set_viewport_size({"width": 360, "height": 320})
    press(page, "z")
    expect(shown(page, ".status p")).to_have_text("“z” is a miss.")
    expect(shown(page, ".status p")).to_be_in_viewport(ratio=1)
    expect(shown(page, ".tiles")).to_be_in_viewport(ratio=1)
    for _ in range(26):
        assert page.evaluate(FOCUS_IS_UNCOVERED)
        page.keyboard.press("Shift+Tab")
    for view, typed in {"Play": {}, "Review": {"secret": "jazz", "guesses": "eaio"}}.items():
        open_view(page, view)
        submit(page, **typed)
        expect(shown(page, ".tiles")).to_be_visible()
        expect(page.locator(":focus")).to_be_in_viewport()
    open_view(page, "Watch")
    submit(page, word="wilsl")
    expect(shown(page, ".error")).to_be_in_viewport(ratio=1)
