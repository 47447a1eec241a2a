"""Random word lists, and the comparisons that every back end has to pass on them."""

import itertools
import random
from typing import get_args

import numpy as np

from cpu_fallback.numpy_player import NumpyPlayer
from gpu_hangman.benchmarking.plain_player import PlainPlayer
from gpu_hangman.core.board import Board
from gpu_hangman.core.rules import Deduction, Rules, Stop, Strategy

EVERY_RULE = list(itertools.product(get_args(Strategy), get_args(Deduction)))
LETTERS = "abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюяαβγδεζ"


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


def encode(words, length):
    alphabet = sorted(set("".join(words)))
    rows = [[alphabet.index(c) for c in word] for word in words if len(word) == length]
    return Board(np.array(rows, dtype=np.uint8), len(alphabet))


def assert_matches_plain_player(factory, seed, strategy, deduction):
    words = random_list(seed)
    rules = Rules(strategy, deduction, seed=seed * 0x9E3779B97F4A7C17 % 2**64)
    games = range(seed % 3 * (2**32 - 2), seed % 3 * (2**32 - 2) + 4)
    plain = PlainPlayer(words, strategy, deduction, rules.seed)
    for length in {len(word) for word in words}:
        group = [word for word in words if len(word) == length]
        secrets = np.arange(len(group), dtype=np.int32)[:: -(-len(group) // 6)].copy()
        found = factory(encode(words, length), rules, Stop()).play(secrets, games[0], len(games))
        for row, counts in zip(secrets, found.tolist(), strict=True):
            assert counts == plain.histogram(group[row], games), (group[row], seed)


def large_boards():
    """Several blocks a lane, sizes on either side of a block's edge, and ties from the start."""
    uneven = np.random.default_rng(7).geometric(0.2, size=(6000, 6)).clip(max=64) - 1
    uneven = np.unique(uneven.astype(np.uint8), axis=0)
    grid = np.indices((6, 6, 6)).reshape(3, -1).T.astype(np.uint8).copy()
    return [
        Board(uneven, 64),
        *(Board(uneven[:size], 64) for size in (64, 65, 2048, 2049)),
        *(Board(grid[:size], 6) for size in (216, 36, 33, 32)),
        Board(np.arange(64, dtype=np.uint8)[:, None].copy(), 64),
    ]


def assert_matches_numpy(factory, strategy, deduction, secrets=4, games=70):
    rules = Rules(strategy, deduction, seed=3)
    for board in large_boards():
        rows = np.linspace(0, board.size - 1, secrets, dtype=np.int32)
        expected = NumpyPlayer(board, rules, Stop()).play(rows, 5, games)
        found = factory(board, rules, Stop()).play(rows, 5, games)
        np.testing.assert_array_equal(found, expected, err_msg=f"board of {board.size} words")
