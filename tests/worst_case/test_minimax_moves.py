"""Best moves in any position, and families."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gpu_hangman as gh
from gpu_hangman.minimax.moves import Guess, best_answer, safest_guess
from gpu_hangman.solvers import partition
from gpu_hangman.solvers.partition import Family, find_memberships, largest_family
from minimax_oracle import (
    SIXTY_FOUR,
    answers,
    flat,
    intractable_words,
    lives_needed,
    misses_after,
    small_list,
)


def positions(seeds):
    """Random subsets of small lists, as (words, length, rows, the candidates)."""
    for seed in seeds:
        rng, by_length = random.Random(seed), small_list(seed, (2, 3, 4, 64), SIXTY_FOUR)
        words = gh.load_words(flat(by_length))
        for length, listed in by_length.items():
            for size in len(listed), rng.randint(1, len(listed)):
                rows = rng.sample(range(len(listed)), size)
                yield words, length, rows, frozenset(listed[row] for row in rows)


def test_the_safest_guess_is_optimal():
    for words, length, rows, candidates in positions(range(60)):
        guess = safest_guess(words, length, rows, timeout=600)
        assert guess.proved
        assert guess.lives == lives_needed(candidates)
        if len(candidates) == 1:
            assert guess == Guess(None, 1, 1)
        else:
            assert len(answers(candidates, guess.letter)) > 1
            assert misses_after(candidates, guess.letter) + 1 == guess.lives


def test_the_best_answer_is_optimal_and_prefers_a_miss():
    for words, length, rows, candidates in positions(range(25)):
        for letter in {*"".join(candidates), "ß"}:
            answer = best_answer(words, length, rows, letter, timeout=600)
            options = answers(candidates, letter)
            left = set(words.of_length(length).gather(answer.rows))
            assert answer.proved
            assert left == options[answer.positions]
            assert answer.lives_lower == answer.lives_upper == lives_needed(left)
            cost = misses_after(candidates, letter)
            assert lives_needed(left) - bool(answer.positions) == cost
            if () in options and lives_needed(options[()]) == cost:
                assert answer.positions == ()


def test_perfect_players_in_many_threads_use_exactly_the_lives_needed():
    words = gh.load_words("common")

    def play(length):
        rows, lives = np.arange(len(words.of_length(length))), 1
        while letter := safest_guess(words, length, rows, timeout=600).letter:
            answer = best_answer(words, length, rows, letter, timeout=600)
            rows, lives = answer.rows, lives + (not answer.positions)
        return lives

    needed = dict(gh.worst_case(words, length="4-7").select("length", "lives_upper").rows())
    lengths = sorted([*needed] * 3)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(play, lengths)) == [needed[length] for length in lengths]


@pytest.mark.parametrize("timeout", [0, 0.2])
def test_out_of_time_a_move_is_legal_and_marked_unproved(timeout):
    words = gh.load_words(intractable_words())
    rows = np.arange(len(words.of_length(3)))
    guess = safest_guess(words, 3, rows, timeout=timeout)
    assert guess.letter in words.alphabet
    assert not guess.proved
    assert guess.lives_lower < guess.lives <= 64
    answer = best_answer(words, 3, rows, "a", timeout=timeout)
    assert not answer.proved
    left = set(words.of_length(3).gather(answer.rows))
    assert left == answers(words.of_length(3), "a")[answer.positions]


def test_with_no_time_at_all_the_lives_are_close_to_those_needed():
    """Ten are enough. Without any search, the bound is a life for each of the 40 letters."""
    words = gh.load_words(language="fr")
    assert 10 <= safest_guess(words, 6, range(len(words.of_length(6))), timeout=0).lives <= 12


@pytest.mark.parametrize(("length", "rows"), [(3, []), (3, [2]), (3, [-1]), (3, [0.5]), (4, [0])])
def test_rows_outside_the_board_are_refused(length, rows):
    with pytest.raises(gh.InputError, match="rows"):
        safest_guess(gh.load_words(["cat", "hat"]), length, rows)


@pytest.mark.parametrize("letter", ["", "at"])
def test_a_guess_is_one_letter(letter):
    with pytest.raises(gh.InputError, match="one letter"):
        best_answer(gh.load_words(["cat", "hat"]), 3, [0, 1], letter)


def test_a_words_largest_family():
    words = gh.load_words(
        ["bays", "days", "rays", "says", "dabs", "jazz", "jamm", "jams", "dabz", "quiz"]
    )
    assert largest_family(words, "Days") == Family(".ays", ("bays", "days", "rays"))
    assert largest_family(words, "jazz") == Family("ja..", ("jamm", "jazz"))
    assert largest_family(words, "says") is None  # guessing s exposes it for nothing
    assert largest_family(words, "quiz") is None
    assert largest_family(words, "absent") is None


def family_members(words, length):
    found, listed = find_memberships(words.board(length)), words.of_length(length).to_list()
    patterns = {}
    for row, letter, family in zip(found.rows, found.letters, found.families, strict=True):
        patterns.setdefault(family, []).append(listed[row].replace(words.alphabet[letter], "."))
    return list(patterns.values())


def test_every_family_is_found():
    words = gh.load_words("common")
    patterns = [word.replace(c, ".") for word in words.of_length(4) for c in set(word)]
    sizes = dict(zip(*np.unique(patterns, return_counts=True), strict=True))
    found = {members[0]: len(members) for members in family_members(words, 4)}
    assert found == {pattern: size for pattern, size in sizes.items() if size > 1}


def test_colliding_hashes_invent_no_sibling(monkeypatch):
    monkeypatch.setattr(
        partition, "_pattern_hashes", lambda board: np.zeros(board.presence.size, np.uint64)
    )
    (members,) = family_members(gh.load_words(["bat", "bit", "cat", "dog"]), 3)
    assert members == ["b.t", "b.t"]
