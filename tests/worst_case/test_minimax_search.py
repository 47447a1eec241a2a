"""The search and the always-no bound, against the literal rules."""

import random

import numpy as np
import pytest

import gpu_hangman as gh
from gpu_hangman.minimax import bounds
from gpu_hangman.minimax.checker import check_proof
from gpu_hangman.minimax.proofs import build_proof
from gpu_hangman.minimax.search import Solver
from gpu_hangman.minimax.word_sets import new_word_index
from minimax_oracle import (
    LATIN,
    SIXTY_FOUR,
    dense_words,
    fewest_letters_touching,
    flat,
    lives_needed,
    small_list,
)


def never():
    return False


def solve(words, length, **options):
    search = Solver(new_word_index(words.board(length)), **options)
    known = bounds.Bounds(np.arange(len(words.of_length(length))), len(words.alphabet))
    while not known.solved:
        known.take_turn(search, never)
    return known.upper + 1, search


def assert_matches_brute_force(by_length, others=()):
    words = gh.load_words([*flat(by_length), *others])
    for length, listed in by_length.items():
        lives, search = solve(words, length)
        assert lives == lives_needed(listed), listed
        proof = build_proof(words, length, search, lives, never)
        assert check_proof(proof, words.of_length) == (length, lives), listed


@pytest.mark.parametrize("batch", range(2))
def test_small_lists_match_brute_force_and_their_proofs_check(batch):
    for seed in range(100 * batch, 100 * (batch + 1)):
        assert_matches_brute_force(small_list(seed))


def test_the_64th_letter_and_the_64th_position_work():
    whole_alphabet = [letter * 9 for letter in SIXTY_FOUR]
    for seed in range(40):
        by_length = small_list(seed, (2, 3, 64), SIXTY_FOUR[-8:])
        assert_matches_brute_force(by_length, whole_alphabet)


@pytest.mark.parametrize("method", ["search", "always-no"])
def test_64_single_letters_need_64_lives(method):
    assert gh.worst_case(list(SIXTY_FOUR), method=method)["lives_lower"].to_list() == [64]


def test_lists_too_large_for_brute_force_have_proofs_that_check():
    kinds = set()
    for seed in range(60):
        rng = random.Random(seed)
        length = rng.randint(2, 5)
        alphabet = SIXTY_FOUR[-rng.randint(8, 14) :]
        listed = dense_words(seed, rng.randint(30, 400), length, alphabet)
        words = gh.load_words(listed + [letter * 9 for letter in SIXTY_FOUR])
        lives, search = solve(words, length)
        proof = build_proof(words, length, search, lives, never)
        assert check_proof(proof, words.of_length) == (length, lives)
        kinds |= {kind for kind in ("family", "denial", "branch") if f'["{kind}"' in proof}
    assert len(kinds) == 3


def test_a_tiny_table_and_constant_pauses_change_no_answer(monkeypatch):
    lists = [gh.load_words(dense_words(seed, 120, 3, LATIN[:11])) for seed in range(15)]
    expected = [solve(words, 3)[0] for words in lists]
    monkeypatch.setattr("gpu_hangman.minimax.search.SLICE", 500)
    monkeypatch.setattr(bounds, "FIRST_WORK_LIMIT", 64)
    for words, lives in zip(lists, expected, strict=True):
        found, search = solve(words, 3, table_bytes=512)
        assert found == lives
        assert search.table.nbytes <= 512


def test_a_stuck_length_takes_its_lower_bound_from_the_always_no_game(monkeypatch):
    def first_lower_bound():
        task = bounds.MinimaxTask(words, 3, None, search=True, prove=False)
        task.take_turn(never, unfinished=1)
        return task.lives()[0]

    words = gh.load_words(dense_words(0, 8000, 3, SIXTY_FOUR))
    plain = first_lower_bound()
    monkeypatch.setattr(bounds, "_STUCK_WORK_LIMIT", 0)
    assert first_lower_bound() > plain
    monkeypatch.setattr(bounds, "FIRST_WORK_LIMIT", 16)  # every length is now stuck for some turns
    for seed in range(30):
        by_length = small_list(seed)
        lives = gh.worst_case(flat(by_length), threads=1)["lives_lower"].to_list()
        assert lives == [lives_needed(listed) for listed in by_length.values()]


def test_a_guess_with_100_000_classes_is_decided_in_one_turn():
    words = gh.load_words(dense_words(0, 100_000, 40, "ab"))
    task = bounds.MinimaxTask(words, 40, None, search=True, prove=False)
    task.take_turn(never, unfinished=1)
    assert task.lives() == (1, 1)


def test_the_table_grows_to_its_limit_and_keeps_what_it_knows():
    words = gh.load_words()
    lives, search = solve(words, 7, table_bytes=1 << 21)
    assert search.table.nbytes == 1 << 21
    rows, nodes = np.arange(len(words.of_length(7))), search.nodes
    search.table_bytes *= 2
    assert search.decide(rows, lives - 1, never)[:2] == (lives - 1, lives - 1)
    assert (search.table.nbytes, search.nodes) == (1 << 22, nodes)


def test_a_miss_on_the_last_life_loses_even_if_it_leaves_one_word():
    assert gh.worst_case(["cat", "hat"])["lives_upper"].to_list() == [2]


def test_a_letter_that_every_word_holds_costs_nothing():
    for method in "search", "always-no":
        assert gh.worst_case(["dog", "god"], method=method)["lives_lower"].to_list() == [1]


def test_always_no_is_the_smallest_set_of_letters_touching_every_word():
    for seed in range(150):
        by_length = small_list(seed)
        table = gh.worst_case(flat(by_length), method="always-no", threads=1)
        expected = [fewest_letters_touching(listed) for listed in by_length.values()]
        assert table["lives_lower"].to_list() == expected
        assert table["lives_upper"].count() == 0
        assert all(map(int.__le__, expected, map(lives_needed, by_length.values())))
