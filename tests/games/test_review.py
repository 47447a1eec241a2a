import itertools
import json
import random
import re

import pytest

import gpu_hangman as gh
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import Cancelled
from gpu_hangman.games import position
from gpu_hangman.games import review as reviewing
from gpu_hangman.solvers import optimal
from minimax_oracle import lives_needed, misses_after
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
    for module in position, reviewing:
        monkeypatch.setattr(module, "MOST_PHRASES", 20)
    game = gh.review(FAMILY, "Kill Bill", "ikbl", lives=2)
    assert [turn.cost for turn in game.turns] == [None, 0, 0, 0]
    assert (game.opening_chance, game.won) == (None, True)
    assert "at most 20 phrases" in game.notes[0]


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
        reviewing.review_game(common, "jazz", "e", 8, 60, stop=stop)


def follow_hint(words, secret, lives):
    guessed = wrong = ""
    while len(wrong) < lives and "_" in (pattern := position.masked(secret, guessed)):
        letter = gh.hint(words, pattern, wrong, lives=lives - len(wrong)).recommended_letter
        guessed, wrong = guessed + letter, wrong + letter * (letter not in secret)
    return guessed


def test_what_hint_advised_costs_nothing_for_listed_words_unlisted_ones_and_phrases():
    judged = 0
    for seed in range(30):
        weights, lives = small_list(seed, 14), 1 + seed % 3
        words, listed = gh.load_words(weights, weights=2), sorted(weights)
        unlisted = listed[-1][:-1] + "z"
        for secret in listed[0], unlisted, f"{listed[0]} {listed[-1]}", f"{unlisted} {listed[0]}":
            if len(secret) > 1 and len(words.alphabet) > lives + len(secret):
                game = gh.review(words, secret, follow_hint(words, secret, lives), lives=lives)
                assert {turn.cost for turn in game.turns} <= {0, None}
                judged += sum(turn.best_letter == turn.guess for turn in game.turns)
    assert judged > 50


def test_an_unlisted_secret_is_judged_only_while_a_listed_word_fits():
    game = gh.review(["bonsai", "monkey"], "monday", "oabr", lives=4)
    assert [turn.cost for turn in game.turns] == [0, 0, 0, None]
    assert (game.turns[2].chance_after, game.turns[3].candidates) == (None, 0)
    assert "'monday' is not in" in game.notes[0]


def test_the_default_follows_hint_into_the_whole_dictionary():
    game = gh.review(None, "syzygy", "yzgs", timeout=0.01)
    assert [turn.candidates for turn in game.turns][1:] == [1, 1, 1]
    assert game.notes[0].startswith("From guess 2")
    assert_adds_up(game)


def test_an_unfinished_search_charges_a_blunder_but_not_its_own_error():
    close, poor = (gh.review(None, "monday", guess, timeout=1e-9).turns[0] for guess in "rq")
    assert (close.cost, close.best_letter, close.proved) == (0, "r", False)
    assert (poor.cost > 0.02, poor.best_letter) == (True, "e")


def test_a_phrase_is_proved_only_where_its_weights_were_not_rounded():
    words = gh.load_words({"cab": 100_000, "cat": 9, "car": 1}, weights=2)
    game = gh.review(words, "cat cat cat", "cabr", lives=2)
    last = game.turns[3]
    assert (last.best_letter, last.chance_before) == ("t", pytest.approx(0.999))
    assert [turn.proved for turn in game.turns] == [False, False, False, True]
    assert "rounded" in game.notes[0]


def test_a_reviews_memory_follows_its_candidates(monkeypatch):
    reserved, allocate = [], optimal.new_workspace

    def counting(problem):
        workspace = allocate(problem)
        reserved.append(sum(array.nbytes for array in workspace))
        return workspace

    monkeypatch.setattr(optimal, "new_workspace", counting)
    monkeypatch.setattr("gpu_hangman.games.advice.core_count", lambda: 1)
    game = gh.review("familiar", "congratulations grandchildren", "eaiostrn", timeout=None)
    assert (game.turns[0].candidates, game.opening_chance) == (85_215, 1)
    assert sum(reserved) < 1000 * sum(turn.candidates for turn in game.turns)


def test_against_a_cheat_the_losing_guess_is_that_of_brute_force():
    kinds = set()
    for seed in range(60):
        left, chance = frozenset(small_list(seed, 14)), random.Random(seed)
        secret, lives = chance.choice(sorted(left)), max(1, lives_needed(left) - (seed % 5 == 0))
        game = gh.review(sorted(left), secret, chance.sample("abcdefgz", 8), lives=lives, evil=True)
        lost = 0 if lives_needed(left) > lives else None
        for number, turn in enumerate(game.turns, 1):
            assert turn.lives_needed == lives_needed(left)
            assert (turn.best_letter is None) == (turn.lives_needed > turn.lives)
            if turn.best_letter and len({answer(word, turn.best_letter) for word in left}) > 1:
                assert misses_after(left, turn.best_letter) < turn.lives
            shown = answer(secret, turn.guess)
            left = frozenset(word for word in left if answer(word, turn.guess) == shown)
            if lost is None and lives_needed(left) > turn.lives - (not turn.hit):
                lost = number
        assert game.turning_point == (lost or None)
        assert ("never be won" in game.verdict[1]) == (lost == 0)
        kinds.add(lost and "lost")
    assert kinds == {None, 0, "lost"}


def test_by_default_a_game_against_the_cheat_is_on_the_cheats_list(cli):
    shown = cli("review", "zill", "esinlbcdfghjkmprtvwy", "--lives", 18, "--evil").stdout
    assert "Guess 1, e, lost the game" in shown
    assert "you needed 18 lives, and had 17. The safe letter was s." in shown
    with pytest.raises(gh.InputError, match="holds only words of scowl"):
        gh.review(None, "monday", "e", evil=True)


def test_the_command_prints_a_table_or_json(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("\n".join(FAMILY))
    command = "review", "bill", "ifh", "--lives", 2, "--words", listed
    assert re.search(r"2 +_i__ +2 +4 +f miss +f +50.0% +33.3% +0.0 +-16.7", cli(*command).stdout)
    printed = json.loads(cli(*command, "--json").stdout)
    assert (printed["opening_chance"], printed["won"]) == (pytest.approx(0.6), False)
    assert {"guess", "best_letter", "cost", "luck", "proved"} <= printed["turns"][0].keys()
