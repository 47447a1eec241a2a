"""`verify`: every available back end against NumPy, game for game."""

from dataclasses import dataclass
from itertools import product
from typing import get_args

import numpy as np

from gpu_hangman import checks
from gpu_hangman.api.requests import VerifyRequest
from gpu_hangman.core.bits import Array
from gpu_hangman.core.limits import Deduction
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import BackendError
from gpu_hangman.simulation.backends import BACKENDS, NUMPY, Backend
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.strategies.registry import every_built_in
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList


@dataclass
class Verdict:
    backend: str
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
    """Play `sample` words of each length under every compiled strategy, and compare."""
    return run_verification(words, VerifyRequest.among(locals()), progress)


def run_verification(
    source: Source, request: VerifyRequest, progress: Progress | None
) -> list[Verdict]:
    games, seed, progress = request.games, request.seed, checks.callback("progress", progress)
    every_rules = [Rules(s, d, seed) for s, d in product(every_built_in(), get_args(Deduction))]
    words = load_words(source)
    verdicts = [
        Verdict(b.name, not_checked=b.why_unavailable())
        for b in BACKENDS.values()
        if b is not NUMPY
    ]
    picker = np.random.default_rng(seed)
    for done, length in enumerate(words.lengths):
        board = words.board(length)
        secrets = Secrets.on(board, np.sort(picker.permutation(board.size)[: request.sample]))
        for rules in every_rules:
            _compare(words, secrets, rules, games if rules.strategy.is_random else 1, verdicts)
        if progress:
            progress(done + 1, len(words.lengths))
    for verdict in verdicts:
        if (device := BACKENDS[verdict.backend].device) and not verdict.not_checked:
            device.release_memory()
    return verdicts


def _compare(
    words: WordList, secrets: Secrets, rules: Rules, games: int, verdicts: list[Verdict]
) -> None:
    def play(backend: Backend) -> Array:
        factory = backend.scorer_for(rules.strategy)
        return factory(words.vocabulary, secrets.length, rules, Stop()).score(secrets, 0, games)

    expected = None
    for verdict in verdicts:
        backend = BACKENDS[verdict.backend]
        if verdict.not_checked or verdict.failure or backend.why_unable(rules.strategy):
            continue
        expected = play(NUMPY) if expected is None else expected
        try:
            verdict.failure = _difference(words, secrets, rules, expected, play(backend))
        except BackendError as error:
            verdict.failure = str(error)
        verdict.games += 0 if verdict.failure else len(secrets) * games


def _difference(
    words: WordList, secrets: Secrets, rules: Rules, expected: Array, found: Array
) -> str | None:
    differing = np.flatnonzero((found != expected).any(axis=1))
    if not len(differing):
        return None
    slot = differing[0]
    theirs, ours = (
        {int(mistakes): int(row[mistakes]) for mistakes in np.flatnonzero(row)}
        for row in (found[slot], expected[slot])
    )
    word = words.of_length(secrets.length)[int(secrets.rows[slot])]
    return (
        f"{word!r} ({rules.strategy.name}, {rules.deduction}, seed {rules.seed}) "
        f"has games by mistakes {theirs}, where numpy has {ours}"
    )
