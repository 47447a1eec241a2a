import json

import pytest

import gpu_hangman as gh
from gpu_hangman.strategies.plain_player import PlainPlayer, survivors
from parity import plain_rules_on


@pytest.mark.parametrize(("strategy", "deduction"), plain_rules_on("numba"))
def test_replays_the_games_that_simulate_scored(common, strategy, deduction):
    rules = {"strategy": strategy, "deduction": deduction, "seed": 11}
    table = gh.simulate(common, only=["jazz", "days"], games=6, backend="numba", **rules)
    plain = PlainPlayer(common, **rules)
    for word, games, histogram in table.select("word", "games", "histogram").rows():
        played = [gh.explain(common, word, game=game, **rules) for game in range(games)]
        assert [sum(p.mistakes == k for p in played) for k in range(26)] == histogram
        guesses, whole_game = [t.guess for t in played[-1].turns], plain.guesses(word, games - 1)
        assert guesses == whole_game[: len(guesses)]
        assert set(whole_game[len(guesses) :]) <= set(word)


def test_every_figure_of_a_turn(common):
    result = gh.explain(common, "Days", strategy="proportional", show_offensive=True)
    candidates, misses = common.of_length(4).to_list(), 0
    for turn in result.turns:
        assert (turn.candidates, turn.examples) == (len(candidates), candidates[:8])
        assert turn.guess in turn.letter_counts
        for letter, count in turn.letter_counts.items():
            assert count == sum(letter in word for word in candidates)
        misses += turn.guess not in "days"
        assert (turn.hit, turn.mistakes) == (turn.pattern != turn.revealed, misses)
        candidates = survivors(candidates, "days", turn.guess, "full")
    assert (candidates, result.mistakes) == (["days"], misses)
    assert result.family.pattern == ".ays"
    assert {"bays", "days", "rays"} <= set(result.family.words)


def test_the_command_prints_a_table_or_json(cli, common):
    expected = gh.explain(common, "days", seed=3)
    text = cli("explain", "days", "--words", "common", "--seed", 3).stdout
    assert text.count(" miss ") == expected.mistakes
    assert "family is .ays" in text
    printed = json.loads(cli("explain", "days", "--words", "common", "--seed", 3, "--json").stdout)
    assert (printed["mistakes"], len(printed["turns"])) == (expected.mistakes, len(expected.turns))


def test_a_word_outside_the_list_gets_near_matches_and_can_be_added(cli):
    refused = cli("explain", "jazzz", "--words", "common")
    assert refused.exit_code == 2
    assert "Did you mean jazz" in refused.stderr
    assert "--add" in refused.stderr
    assert "Only jazzz is left" in cli("explain", "jazzz", "--words", "common", "--add").stdout
    assert "only word of its length" in cli("explain", "z" * 40, "--add").stdout


@pytest.mark.parametrize("word", ["", "[red]_x", "a\x1b[2Jb", "a" * 65])
def test_what_is_no_word_is_not_offered_for_adding(cli, word):
    result = cli("explain", word, "--words", "common")
    assert result.exit_code == 2
    assert "--add" not in result.stderr
    assert "\x1b" not in result.stderr


def test_offensive_words_are_left_out_and_counted(cli):
    words = ["jew", "few", "new", "dew"]
    game = gh.explain(words, "few")
    assert ("jew" in repr(game), game.hidden, game.turns[0].candidates) == (False, 1, 4)
    for shown in gh.explain(words, "few", show_offensive=True), gh.explain(words, "jew"):
        assert ("jew" in shown.family.words, shown.hidden) == (True, 0)
    text = cli("explain", "sank").stdout
    assert ("wank" in text, "Left out" in text) == (False, True)
