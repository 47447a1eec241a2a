"""Random word lists, and the comparisons that every back end has to pass on them."""

import itertools
import random
from dataclasses import replace
from typing import get_args

import numpy as np
import polars as pl

import gpu_hangman as gh
from cpu_fallback.lockstep import LockstepScorer
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.rules import Deduction, Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.simulation.backends import BACKENDS
from gpu_hangman.strategies.plain_player import PlainPlayer
from gpu_hangman.strategies.registry import BUILT_IN, built_in

LETTERS = "abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюяαβγδεζ"


def rules_on(backend, names=BUILT_IN):
    """Every (strategy, deduction) that a back end can play."""
    able = [name for name in names if not BACKENDS[backend].why_unable(built_in(name))]
    return list(itertools.product(able, get_args(Deduction)))


def plain_rules_on(backend):
    return rules_on(backend, PlainPlayer.STRATEGIES)


def random_list(seed):
    """Near-copies of a few stems, so that ties and repeated letters are common."""
    chance = random.Random(seed)
    alphabet = LETTERS[: [1, 2, 3, 6, 26, 33, 64][seed % 7]]
    words = {alphabet}  # uses every letter, and is mostly alone in its length
    for length in chance.sample([1, 2, 3, 4, 5, 9], 2) + chance.sample([31, 32, 33, 64], 1):
        stems = [chance.choices(alphabet, k=length) for _ in range(2)]
        for _ in range(chance.choice([1, 2, 8, 30])):
            word = chance.choice(stems).copy()
            for _ in range(chance.randint(1, 3)):
                word[chance.choice([-1, chance.randrange(length)])] = chance.choice(alphabet)
            words.add("".join(word))
    return sorted(words)


def random_weights(words, seed):
    """Small ones tie often. Large ones pass 32 bits, and dwarf their neighbours."""
    chance = random.Random(seed)
    sizes = chance.choice([[1, 1, 2], [1, 2, 3, 5], [1, 7, 10**10]])
    return {word: chance.choice(sizes) for word in words}


def weighted_list(words, weights):
    column = None if weights is None else np.array([weights[word] for word in words])
    return gh.WordList(pl.Series(words), "test", weights=column)


def scorer(backend, vocabulary, strategy, deduction="full", seed=0, stop=None, length=None):
    rules = Rules(built_in(strategy), deduction, seed)
    length = length or next(iter(vocabulary.letters))
    return BACKENDS[backend].scorer_for(rules.strategy)(vocabulary, length, rules, stop or Stop())


def secrets_at(vocabulary, rows):
    return Secrets.on(vocabulary.board(next(iter(vocabulary.letters))), np.array(rows))


def assert_matches_plain_player(backend, seed, strategy, deduction):
    """Every other seed has weights."""
    words = random_list(seed)
    weights = random_weights(words, seed) if seed % 2 else None
    vocabulary = weighted_list(words, weights).vocabulary
    game_seed = seed * 0x9E3779B97F4A7C17 % 2**64
    games = range(seed % 3 * (2**32 - 2), seed % 3 * (2**32 - 2) + 4)
    plain = PlainPlayer(words, strategy, deduction, game_seed, weights)
    for length in vocabulary.letters:
        group = [word for word in words if len(word) == length]
        rows = np.arange(len(group))[:: -(-len(group) // 6)]
        playing = scorer(backend, vocabulary, strategy, deduction, game_seed, length=length)
        found = playing.score(Secrets.on(vocabulary.board(length), rows), games[0], len(games))
        for row, counts in zip(rows, found.tolist(), strict=True):
            assert counts == plain.histogram(group[row], games), (group[row], seed)


def of_one_board(letters, alphabet, weights=None):
    length = letters.shape[1]
    by_length = None if weights is None else {length: weights}
    return Vocabulary(LETTERS[:alphabet], {length: letters.astype(np.uint8, order="C")}, by_length)


GRID = of_one_board(np.indices((6, 6, 6)).reshape(3, -1).T, 6)


def assert_matches_numpy_on_a_huge_board(backend, strategy, weighted=False):
    """It has more than 32 x 32 blocks of words, and long runs of misses."""
    letters = np.indices((20,) * 4).reshape(4, -1).T[:150_001]
    board = of_one_board(letters, 20, np.arange(len(letters)) % 97 + 1 if weighted else None)
    secrets = secrets_at(board, [4321, 150_000])
    found, expected = (scorer(b, board, strategy).score(secrets, 0, 20) for b in (backend, "numpy"))
    np.testing.assert_array_equal(found, expected)


def large_boards():
    """Several blocks a lane, sizes on either side of a block's edge, and ties from the start."""
    chance = np.random.default_rng(7)
    uneven = np.unique(chance.geometric(0.2, size=(6000, 6)).clip(max=64) - 1, axis=0)
    grid = GRID.letters[3]
    return [
        of_one_board(uneven, 64),
        *(of_one_board(uneven[:size], 64) for size in (64, 65, 2048, 2049)),
        *(of_one_board(grid[:size], 6) for size in (216, 36, 33, 32)),
        of_one_board(np.arange(64)[:, None], 64),
        of_one_board(uneven, 64, chance.geometric(0.5, len(uneven)).clip(max=6) ** 13),
        of_one_board(grid, 6, np.full(len(grid), 3)),
        of_one_board(np.arange(64)[:, None], 64, np.arange(64) // 16 + 1),
    ]


def assert_matches_numpy(backend, strategy, deduction, secrets=4, games=70):
    for vocabulary in large_boards():
        ((length, letters),) = vocabulary.letters.items()
        chosen = secrets_at(vocabulary, np.linspace(0, len(letters) - 1, secrets, dtype=int))
        rules = Rules(built_in(strategy), deduction, seed=3)
        reference = LockstepScorer(vocabulary, length, rules, Stop())
        reference.batch_games, reference.batch_candidates = 1 << 16, 1 << 18
        found = scorer(backend, vocabulary, strategy, deduction, seed=3).score(chosen, 5, games)
        expected = reference.score(chosen, 5, games)
        np.testing.assert_array_equal(found, expected, err_msg=f"board of {len(letters)} words")


def small_game(seed):
    """A list over a few letters, and secrets on it, near it, beyond its alphabet and in phrases."""
    chance = random.Random(seed)
    letters = chance.choice(["ab", "abce", "abcdeiouy", "aбвгд"])

    def word(extra=""):
        return "".join(chance.choices(letters + extra, k=chance.randint(1, 4)))

    words = sorted({word() for _ in range(chance.choice([2, 12, 60]))})
    secrets = {*chance.choices(words, k=2), word(), word(), word("z"), word() + word()}
    for _ in range(3):
        parts = [chance.choice([word(), chance.choice(words)]) for _ in range(chance.randint(2, 3))]
        secrets.add(chance.choice(" -'").join(parts))
    return words, sorted(secrets), random_weights(words, seed) if seed % 2 else None


def assert_plays_any_secret(backend, strategy, deduction, seeds):
    """As the plain player does, with an extra weight for most words that the list lacks."""
    longest = [LETTERS[::-1], " ".join(LETTERS[:32]), "a" * 64, "aaa aab-b'a", "zzzzzzz q"]
    cases = [small_game(seed) for seed in range(seeds)]
    cases += [([*LETTERS[:size], LETTERS[:size], "aaa"], longest, None) for size in (8, 9, 64)]
    for seed, (words, texts, weights) in enumerate(cases):
        chance, vocabulary = random.Random(seed), weighted_list(words, weights).vocabulary
        for text in sorted(set(texts) - set(words)):
            secret = Secrets.unlisted([text], vocabulary.alphabet)
            parts = [text[part.start : part.stop] for part in secret.parts]
            extra = {
                part: (chance.choice([1, 30, 2**33]), chance.choice([0, 30_000, 65_536]))
                for part in parts
                if part not in words
            }
            own = np.array([[extra.get(part, (0, 0)) for part in parts]])
            playing = scorer(backend, vocabulary, strategy, deduction, seed, length=len(text))
            (found,) = playing.score(replace(secret, extra_weights=own), 2, 6).tolist()
            plain = PlainPlayer(words, strategy, deduction, seed, weights, extra)
            expected = plain.histogram(text, range(2, 8))
            assert found == expected + [0] * (len(found) - len(expected)), (seed, text)


def hostile_boards():
    """Lists on which tries fail most, and pools are largest."""
    three_letters = np.indices((26, 26, 26)).reshape(3, -1).T
    billion_to_one = np.where(np.arange(216) % 50, 1, 10**9)
    alike_but_the_end = np.c_[
        np.tile(np.arange(10), (4096, 1)), np.indices((64, 64)).reshape(2, -1).T
    ]
    return [
        of_one_board(three_letters, 26),
        of_one_board(GRID.letters[3], 6, billion_to_one),
        of_one_board(alike_but_the_end, 64),
    ]


def assert_ends_on_hostile_boards(backend, strategy, games=33):
    for vocabulary in hostile_boards():
        secrets = secrets_at(vocabulary, [1, 215])
        found, expected = (
            scorer(b, vocabulary, strategy).score(secrets, 0, games) for b in (backend, "numpy")
        )
        np.testing.assert_array_equal(found, expected)


def assert_plays_large_phrases(backend, words):
    """Their pools are too many for a store that has been made small."""
    words = weighted_list(words, random_weights(words, 0))
    options = {"only": ["tomorrow never dies", "qwerty", "the the"], "unlisted": "play"}
    found, expected = (
        gh.simulate(words, strategy="person", games=40, backend=b, **options)
        for b in (backend, "numpy")
    )
    assert found.equals(expected)
