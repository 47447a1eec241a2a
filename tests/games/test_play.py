import random
import re

import pytest

import gpu_hangman as gh
from gpu_hangman.games.play import evil_round, honest_round


def test_the_secret_is_a_hard_everyday_word():
    words = gh.load_words()
    secrets = {honest_round(words, 4, None, seed).secret for seed in range(3)}
    table = gh.simulate(words, secrets="everyday", length=4, games=300)
    assert len(secrets) > 1
    assert secrets <= set(table["word"].head(table.height // 5))


def test_the_filters_choose_the_secret_and_mean_nothing_to_a_cheat(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("cats\ndogs\nhens\nlion\n")
    assert "The word was lion." in cli("play", "--words", listed, "--base-forms", input="").stdout
    assert "no word is chosen" in cli("play", "--evil", "--commonest", 9).stderr


def test_slips_cost_no_life_and_the_game_can_be_won(cli, common):
    secret = honest_round(common, 5, None, seed=1).secret
    typed = ["", "12", "é", secret[0].upper(), secret[0], "?", *sorted(set(secret))]
    arguments = ["--words", "common", "--length", 5, "--seed", 1, "--lives", 1]
    text = cli("play", *arguments, input="\n".join(typed) + "\n").stdout
    for part in ("Guess one letter.", "already guessed", "Most likely letter"):
        assert part in text
    assert text.endswith(f"You win! The word was {secret}.\n")


@pytest.mark.parametrize("length", [4, 7, 10])
def test_perfect_play_needs_exactly_the_worst_case_lives(common, length):
    needed = gh.worst_case(common, length=length)["lives_upper"][0]
    assert evil_round(common, length, None).lives == needed
    for lives in (needed, needed - 1):
        game = evil_round(common, length, lives)
        while not game.over:
            game = game.guess(
                gh.hint(common, game.position.pattern, game.position.wrong).safest_letter
            )
        assert game.won == (lives == needed)


def test_the_cheating_setter_shows_a_word_that_fits_all_its_answers(common):
    for seed in range(5):
        game, letters = evil_round(common, 6, 9), random.Random(seed).sample(common.alphabet, 26)
        answers = []
        while not game.over:
            game = game.guess(letter := letters.pop())
            answers.append((letter, [c == letter for c in game.position.pattern]))
        assert game.word() in common
        assert all([c == letter for c in game.word()] == shown for letter, shown in answers)


def test_a_hint_is_from_the_cheats_list_or_else_from_the_words_that_people_set(cli):
    def candidates(*options):
        shown = cli("play", "--length", 12, *options, input="?\n").stdout
        return int(re.search(r"([\d,]+) candidates", shown)[1].replace(",", ""))

    assert candidates("--evil") == len(gh.load_words().of_length(12))
    assert candidates() == len(gh.hint(None, "_" * 12, show_offensive=True).candidates)


def test_two_misses_are_not_composed_into_a_third_letter():
    game = honest_round(gh.load_words(["কম", "কেন", "কাজ", "কোন"]), 2, 3).guess("ে").guess("া")
    assert (game.lives_left, game.position.guessed) == (1, {"ে", "া"})


def test_the_end_of_input_gives_up(cli, common):
    result = cli("play", "--evil", "--words", "common", "--length", 6, input="e\n")
    word = re.search(r"You gave up. The word was (\w+)\.", result.stdout)[1]
    assert (result.exit_code, len(word), word in common) == (0, 6, True)
