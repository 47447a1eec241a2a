"""`verify`: every available back end against NumPy, game for game."""

from dataclasses import dataclass
from itertools import product
from typing import get_args

import numpy as np

from gpu_hangman.core.board import Array
from gpu_hangman.core.rules import Deduction, Rules, Stop, Strategy
from gpu_hangman.cuda.device import CudaError
from gpu_hangman.simulation.backends import BACKENDS, Backend, player_factory, why_unavailable
from gpu_hangman.simulation.job import MAX_GAMES, checked_rules, whole_number
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList


@dataclass
class Verdict:
    backend: Backend
    games: int = 0  # played and found to agree
    failure: str | None = None  # the first difference, or an error
    not_checked: str | None = None  # why the back end cannot run here


def verify(
    words: Source = None,
    *,
    games: int = 40,
    sample: int = 20,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[Verdict]:
    """Play `sample` words of each length under every strategy and deduction, and compare."""
    games = whole_number("--games", games, 1, MAX_GAMES)
    sample = whole_number("--sample", sample, 1, 10**9)
    every_rules = [
        checked_rules(strategy, deduction, seed)
        for strategy, deduction in product(get_args(Strategy), get_args(Deduction))
    ]
    words = load_words(words)
    verdicts = [Verdict(b, not_checked=why_unavailable(b)) for b in BACKENDS if b != "numpy"]
    picker = np.random.default_rng(seed)
    for done, length in enumerate(words.lengths):
        board = words.board(length)
        secrets = np.sort(picker.permutation(board.size)[:sample]).astype(np.int32)
        for rules in every_rules:
            played = 1 if rules.strategy == "alphabetical" else games
            expected = player_factory("numpy")(board, rules, Stop()).play(secrets, 0, played)
            for verdict in verdicts:
                if verdict.not_checked or verdict.failure:
                    continue
                try:
                    player = player_factory(verdict.backend)(board, rules, Stop())
                    found = player.play(secrets, 0, played)
                except CudaError as error:
                    verdict.failure = str(error)
                    continue
                verdict.failure = _difference(words, length, secrets, rules, expected, found)
                verdict.games += 0 if verdict.failure else len(secrets) * played
        if progress:
            progress(done + 1, len(words.lengths))
    return verdicts


def _difference(
    words: WordList, length: int, secrets: Array, rules: Rules, expected: Array, found: Array
) -> str | None:
    differing = np.flatnonzero((found != expected).any(axis=1))
    if not len(differing):
        return None
    slot = differing[0]
    theirs, ours = (
        {int(mistakes): int(row[mistakes]) for mistakes in np.flatnonzero(row)}
        for row in (found[slot], expected[slot])
    )
    return (
        f"{words.of_length(length)[int(secrets[slot])]!r} ({rules.strategy}, {rules.deduction}, "
        f"seed {rules.seed}) has games by mistakes {theirs}, where numpy has {ours}"
    )
