"""Watch and Compare, in the browser."""

import json
import re

import polars as pl
from on_page import field, open_view, press, printed_command, shared_link, shown, submit
from playwright.sync_api import expect

import gpu_hangman as gh
from gpu_hangman.strategies.registry import every_built_in


def expect_means(page, words, secrets, seed=0):
    table = gh.simulate(words, only=secrets, games=500, seed=seed, sort="word")
    expect(shown(page, ".status")).to_contain_text(f"(seed {seed})")
    expect(shown(page, ".finals b")).to_have_text([f"{m:.2f}" for m in table["mean_mistakes"]])


def test_play_and_reset_from_the_keyboard(visit, english):
    page = visit(width=1280)
    for _ in range(page.locator("nav a").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.type("Days")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")  # alphabetical
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    game = gh.explain(english, "days", strategy="alphabetical")
    expect(shown(page, ".status")).to_contain_text(f"after {game.mistakes} mistakes")
    expect(shown(page, ".verdict")).to_contain_text([turn.guess for turn in game.turns])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(shown(page, ".result")).to_be_empty()
    expect(field(page, "word")).to_have_value("")


def test_reset_stops_a_game_that_is_being_shown(visit):
    page = visit()
    page.emulate_media(reduced_motion="no-preference")
    submit(page, word="jazz")
    expect(shown(page, ".turns li").first).to_be_visible()
    press(page, "Reset")
    page.wait_for_timeout(600)
    assert shown(page, ".result").inner_text() + shown(page, ".status").inner_text() == ""


def test_a_ranked_word_shows_its_average_beside_a_typical_game(visit, english):
    page = visit("hardest?size=4")
    row = shown(page, "tbody tr").first
    word, mean = (row.locator("td").nth(n).inner_text() for n in (1, 2))
    row.get_by_role("link").click()
    assert abs(float(shown(page, ".average b").inner_text()) - float(mean)) < 0.15
    assert abs(gh.explain(english, word).mistakes - float(mean)) > 1  # the first game is untypical
    expect(shown(page, ".score")).to_have_text(f"{round(float(mean))} mistakes")
    press(page, "See another game")
    number = int(re.search(r"game=(\d+)", page.url)[1])
    other = gh.explain(english, word, game=number)
    expect(shown(page, ".verdict")).to_contain_text([turn.guess for turn in other.turns])
    expect(shown(page, ".average")).to_contain_text("Games differ by luck")


def test_strategies_letter_counts_and_families_are_explained(visit):
    page = visit("watch?word=wills")
    expect(shown(page, ".legend")).to_contain_text("how many of the fitting words hold it")
    expect(shown(page, ".about")).to_contain_text("_ills. These are alike but for one letter")
    expect(shown(page, ".members")).to_have_text("bills, fills, hills, wills")
    titles = field(page, "strategy").locator("option").all_inner_texts()
    assert len(set(titles) - {strategy.name for strategy in every_built_in()}) == 7
    press(page, "Reset")
    for strategy in every_built_in():
        field(page, "strategy").select_option(strategy.name)
        expect(shown(page, ".strategy")).to_contain_text(strategy.summary)


def test_words_outside_the_list(visit, english):
    page = visit("watch?word=jazzz")
    press(page, "jazz")
    expect(shown(page, ".status")).to_contain_text("“jazz”")
    submit(page, word="q" * 60)
    page.get_by_role("button", name="Add").click()
    expect(shown(page, ".score")).to_have_text("0 mistakes")
    field(page, "strategy").select_option("alphabetical")
    submit(page, word="zyzzx")
    press(page, "Play it as a word the guesser does not know")
    game = gh.explain(english, "zyzzx", strategy="alphabetical", unlisted="play")
    expect(shown(page, ".status")).to_contain_text(f"“zyzzx”, after {game.mistakes} mistakes")
    submit(page, word="I, Robot 2")
    expect(shown(page, ".status")).to_contain_text("“i, robot 2”")
    expect(shown(page, ".turns code").first).to_have_text("_, _____ 2")


def test_typed_text_stays_text(visit):
    page = visit("watch?word=<img src=x onerror=alert(1)>&added=<img src=y>")
    expect(shown(page, ".error")).to_contain_text("<img src=")
    expect(shown(page, ".chip")).to_contain_text("<img src=y>")
    assert page.locator("main img").count() == 0


def test_compare_starts_at_seed_0_and_offers_fresh_games(visit, english):
    page = visit("compare")
    submit(page, first="bill", second="rock")
    expect_means(page, english, ["bill", "rock"])
    lines = shown(page, "polyline").all()
    assert [len(line.get_attribute("points").split()) for line in lines] == [500, 500]
    press(page, "Play fresh games")
    seed = int(re.search(r"seed=(\d+)", page.url)[1])
    expect_means(visit(shared_link(page)), english, ["bill", "rock"], seed)


def test_an_added_word_is_added_for_both_sides_and_stays(visit, english):
    page = visit("compare?first=wills&second=zills")
    press(page, "Add “zills” to the list")
    larger = english.with_word("zills")
    expect_means(page, larger, ["wills", "zills"])
    submit(page, first="Zills", second="")
    expect_means(page, larger, ["zills"])
    open_view(page, "Watch")
    page.reload()
    submit(page, word="wills")
    expect(shown(page, ".members")).to_contain_text("zills")
    press(page, "Remove zills from the list")
    expect(shown(page, ".members")).to_have_text("bills, fills, hills, wills")


def test_the_printed_commands_repeat_the_games_from_any_folder(visit, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = ["mot,anglais", "élève,pupil", "école,school", "écran,screen", "forêt,wood", "fève,bean"]
    (tmp_path / "mes mots.csv").write_text("\n".join(rows), "utf-8")
    words = gh.load_words("mes mots.csv", column="mot", strip_accents=True)
    served = {"source": str(tmp_path / "mes mots.csv"), "column": "mot", "strip_accents": True}
    monkeypatch.chdir(tmp_path.parent)

    page = visit("watch?word=école&strategy=human&game=3", words, **served)
    expect(shown(page, ".about")).to_contain_text("It is game 3.")
    for word, choice in (("école", None), ("-l'école", None), ("étole", "Add “etole” to the list")):
        if word != "école":
            submit(page, word=word)
        if choice:
            press(page, choice)
        expect(shown(page, ".status")).to_contain_text(f"“{words.normalise(word)}”")
        command, *arguments = printed_command(page)
        turns = json.loads(cli(command, "--json", *arguments).stdout)["turns"]
        expect(shown(page, ".verdict bdi")).to_have_text([turn["guess"] for turn in turns])
    submit(page, word="école")
    expect(shown(page, ".about")).to_contain_text("No command repeats it")

    page = visit("compare?first=école&second=la fève&strategy=human&seed=5", words, **served)
    expect(shown(page, ".status")).to_contain_text("(seed 5)")
    table = pl.read_csv(cli(*printed_command(page), "--output", "-").stdout.encode()).sort("word")
    expect(shown(page, ".finals b")).to_have_text([f"{m:.2f}" for m in table["mean_mistakes"]])


def test_a_changed_strategy_plays_again(visit, english):
    page = visit("watch?word=wills")
    expect(shown(page, ".average")).to_be_visible()
    field(page, "strategy").select_option("alphabetical")
    expect(shown(page, ".average")).to_be_hidden()
    game = gh.explain(english, "wills", strategy="alphabetical")
    expect(shown(page, ".verdict bdi")).to_have_text([turn.guess for turn in game.turns])
    page.go_back()
    expect(field(page, "strategy")).to_have_value("shuffled")
    open_view(page, "Compare")
    submit(page, first="wills", second="")
    expect_means(page, english, ["wills"])
    field(page, "strategy").select_option("alphabetical")
    expect(shown(page, ".finals b")).to_have_text([f"{game.mistakes:.2f}"])


def test_added_and_unknown_words_last_across_back_and_a_change_of_strategy(visit):
    page = visit("watch?word=wills")
    submit(page, word="zills")
    press(page, "Add “zills” to the list")
    submit(page, word="Zyzzx")
    press(page, "Play it as a word the guesser does not know")
    field(page, "strategy").select_option("alphabetical")
    page.wait_for_url(re.compile("strategy=alphabetical"))
    expect(shown(page, ".status")).to_contain_text("“zyzzx”, after")
    for word in ("zyzzx", "zyzzx", "zills", "zills", "wills"):
        page.go_back()
        expect(shown(page, ".status")).to_contain_text(re.compile(f"“{word}”( is left)?, after"))
    page.reload()
    expect(shown(page, ".members")).to_contain_text("zills")
    submit(page, word="wilsl")  # the choice was for one word, so a slip is still caught
    expect(shown(page, ".near")).to_contain_text("wills")
    press(page, "Remove zills from the list")
    page.go_back()
    expect(shown(page, ".chip")).to_have_text(["zyzzx ×"])


def test_another_link_leaves_the_added_words_of_the_earlier_one(visit):
    page = visit("watch?word=yeetz")
    press(page, "Add “yeetz” to the list")
    expect(shown(page, ".status")).to_contain_text("“yeetz”")
    address = page.url
    page.goto(address.split("#")[0] + "#hardest?size=5")
    expect(shown(page, "tbody tr")).to_have_count(4)
    page.go_back()
    expect(shown(page, ".chip")).to_have_text(["yeetz ×"])
    assert page.url == address


def test_a_word_stays_unknown_however_it_is_typed(visit):
    page = visit("watch?word=zébuloné", gh.load_words(["zébulons", "ébullier"], strip_accents=True))
    press(page, "Play it as a word the guesser does not know")
    for typed in ("ZÉBULONÉ", "zébuloné"):
        submit(page, word=typed)
        expect(shown(page, ".status")).to_contain_text("“zebulone”, after")


def test_a_phone_follows_the_game_and_keeps_each_word_on_one_line(visit):
    page = visit("watch?word=the deinstitutionalisations of jazz&strategy=alphabetical")
    expect(shown(page, ".status")).to_contain_text("after")
    expect(shown(page, ".turns li").last).to_be_in_viewport(ratio=0.99)
    expect(shown(page, ".tiles")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_text("The average is")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("nav")).to_be_in_viewport(ratio=0.99)
    lines = "part => part.getClientRects().length"
    assert [part.evaluate(lines) for part in shown(page, ".command > span").all()] == [1] * 5
    lines = shown(page, ".tiles span").evaluate_all(
        """tiles => Object.values(Object.groupBy(tiles, tile => tile.offsetTop))
            .map(line => line.map(tile => tile.textContent).join(""))"""
    )
    assert lines == ["the", "deinstitutionalisations", "ofjazz"]
