import itertools
import json
import random
import re

import pytest

import gpu_hangman as gh
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import Cancelled
from gpu_hangman.games import review as reviewing
from solver_oracle import least_loss, small_list

FAMILY = ["bill", "fill", "hill", "kill", "jazz"]


def answer(word, letter):
    return tuple(c == letter for c in word)


def weight_won(weights, lives):
    return sum(weights.values()) - least_loss(weights, lives) if lives else 0


def chance_with(weights, letter, lives):
    outcomes = {}
    for word, weight in weights.items():
        outcomes.setdefault(answer(word, letter), {})[word] = weight
    won = sum(weight_won(part, lives - (not any(shown))) for shown, part in outcomes.items())
    return won / sum(weights.values())


def assert_is_brute_force(game, weights):
    lives = game.lives
    for turn in game.turns:
        best = weight_won(weights, lives) / sum(weights.values())
        chosen = chance_with(weights, turn.guess, lives)
        assert chance_with(weights, turn.best_letter, lives) == pytest.approx(best)
        assert (turn.lives, turn.candidates, turn.proved) == (lives, len(weights), True)
        shown = answer(game.secret, turn.guess)
        weights = {word: w for word, w in weights.items() if answer(word, turn.guess) == shown}
        lives -= not any(shown)
        after = weight_won(weights, lives) / sum(weights.values())
        figures = turn.chance_before, turn.chance_after, turn.cost, turn.luck
        assert figures == pytest.approx((best, after, best - chosen, after - chosen), abs=1e-9)
    assert_adds_up(game)


def assert_adds_up(game):
    total = game.opening_chance + sum(turn.luck - turn.cost for turn in game.turns)
    assert total == pytest.approx(int(game.won) if game.finished else game.final_chance, abs=1e-9)
    assert all(turn.cost >= 0 for turn in game.turns)


def test_every_figure_is_that_of_brute_force():
    results = set()
    for seed in range(60):
        weights, chance = small_list(seed, 14), random.Random(seed)
        secret, guesses = chance.choice(list(weights)), chance.sample("abcdefgz", 3 + seed % 6)
        words = gh.load_words(list(weights), weights=weights)
        game = gh.review(words, secret, guesses, lives=1 + seed % 4)
        assert_is_brute_force(game, weights)
        results.add((game.finished, game.won))
    assert len(results) == 3


def test_a_phrase_is_every_choice_of_its_words():
    weights = {"ab": 3, "ac": 1, "db": 2, "abe": 1, "cbe": 5, "dde": 1, "eca": 2}
    pairs = itertools.product(list(weights)[:3], list(weights)[3:])
    phrases = {f"{a} {b}": weights[a] * weights[b] for a, b in pairs}
    words = gh.load_words(list(weights), weights=weights)
    for seed, secret in enumerate(phrases):
        guesses = random.Random(seed).sample("abcde", 5)
        assert_is_brute_force(gh.review(words, secret, guesses, lives=1 + seed % 2), phrases)


def test_guesses_among_too_many_phrases_have_no_figures(monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_PHRASES", 20)
    game = gh.review(FAMILY, "Kill Bill", "ikbl", lives=2)
    assert [turn.cost for turn in game.turns] == [None, 0, 0, 0]
    assert (game.opening_chance, game.won) == (None, True)
    assert "guess 2 is the first" in game.notes[0]


def test_unproved_chances_are_marked_and_are_lower_bounds(common):
    exact, hasty = (gh.review(common, "fuzzy", "eaiouyzf", timeout=t) for t in (None, 1e-9))
    assert all(turn.proved for turn in exact.turns)
    assert not hasty.turns[0].proved
    assert "at least" in hasty.verdict[0]
    assert_adds_up(hasty)
    for true, found in zip(exact.turns, hasty.turns, strict=True):
        assert found.chance_before <= true.chance_before
        assert not found.proved or (found.cost, found.luck) == (true.cost, true.luck)


@pytest.mark.parametrize(
    ("secret", "guesses", "counted", "note"),
    [
        ("bill", "E, e,i", "ei", "costs no life, and is left out: e."),
        ("bill", "eaou", "ea", "over after guess 2. The rest is left out: o, u."),
        ("bill", "bilx", "bil", "over after guess 3"),
        ("Pill", "pé", "pé", "'pill' is not in"),
    ],
)
def test_an_odd_game_is_reviewed_with_a_note(secret, guesses, counted, note):
    game = gh.review(FAMILY, secret, guesses, lives=2)
    assert "".join(turn.guess for turn in game.turns) == counted
    assert note in game.notes[0]
    assert_adds_up(game)


@pytest.mark.parametrize(
    ("secret", "guesses", "message"),
    [("bill", "a4", "'4' is not one"), ("", "a", "Cannot play"), ("bill", None, "must be text")],
)
def test_bad_input_is_named(secret, guesses, message):
    with pytest.raises(gh.InputError, match=re.escape(message)):
        gh.review(FAMILY, secret, guesses)


def test_the_verdict_tells_a_blunder_from_luck():
    blunder, lucky = (
        gh.review(FAMILY, "jazz", "ae", lives=1),
        gh.review(FAMILY, "bill", "ib", lives=2),
    )
    assert (blunder.turning_point, blunder.costliest) == (2, 2)
    assert "the choice, not luck: guessing j was better by 100.0 points" in blunder.verdict[1]
    assert (lucky.turning_point, lucky.costliest) == (2, None)
    assert "from 50.0% to 100%. That was good luck" in lucky.verdict[1]


def test_a_review_can_be_stopped(common):
    (stop := Stop()).request()
    with pytest.raises(Cancelled):
        reviewing.review_game(common, "jazz", "e", 8, 60, stop)


def test_the_command_prints_a_table_or_json(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("\n".join(FAMILY))
    command = "review", "bill", "ifh", "--lives", 2, "--words", listed
    assert re.search(r"2 +_i__ +2 +4 +f miss +f +50.0% +33.3% +0 +-16.7", cli(*command).stdout)
    printed = json.loads(cli(*command, "--json").stdout)
    assert (printed["opening_chance"], printed["won"]) == (pytest.approx(0.6), False)
    assert {"guess", "best_letter", "cost", "luck", "proved"} <= printed["turns"][0].keys()
