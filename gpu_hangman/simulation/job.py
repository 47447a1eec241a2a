"""What is to be played, and what that should cost in seconds of one CPU core.

A cost goes by the strategy's stated ones and never by the clock, so that a command which takes its
number of games from it is repeatable.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.simulation.backends import NUMBA, Backend
from gpu_hangman.simulation.selection import Selection
from gpu_hangman.words.word_list import WordList


@dataclass(frozen=True, eq=False)
class Job:
    words: WordList
    selection: Selection
    rules: Rules
    games: int  # against each secret
    first_game: int = 0

    @classmethod
    def of(cls, words: WordList, selection: Selection, rules: Rules, games: int) -> "Job":
        """Where nothing is left to luck, one game a secret is enough."""
        alphabet = words.vocabulary.with_letters(rules.strategy.extra_letters).alphabet
        if alphabet != words.alphabet:
            selection = selection.in_alphabet(alphabet)
        return cls(words, selection, rules, games if rules.strategy.is_random else 1)

    @property
    def exact(self) -> bool:
        return self.rules.strategy.exact

    @property
    def groups(self) -> list[Secrets]:
        return [group.secrets for group in self.selection.groups]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.words.vocabulary.with_letters(self.rules.strategy.extra_letters)

    @property
    def possible_scores(self) -> int:
        """The width of the histogram."""
        return max(secrets.possible_scores for secrets in self.groups)

    @property
    def count_type(self) -> np.dtype[Any]:
        """The smallest that holds the histogram, which is the largest array of a run."""
        return np.dtype(np.float64) if self.exact else np.min_scalar_type(self.games)

    def by_word(self) -> Array:
        """The slots in order of their secrets' names. The list knows that without a sort."""
        if not self.selection.all_listed or len(self.selection) < len(self.words) // 8:
            return self.selection.names.arg_sort().to_numpy()
        slots = np.full(len(self.words), len(self.selection), dtype=np.uint32)
        for (_, secrets, _), own in zip(self.selection.groups, self.selection.slots, strict=True):
            slots[self.words.places(secrets.length)[secrets.rows]] = np.arange(own.start, own.stop)
        chosen: Array = slots[slots < len(self.selection)]
        return chosen

    def identity(self) -> dict[str, Any]:
        """All that decides the histograms, as plain JSON values."""
        optional = {
            "weights_sha256": self.words.weights_digest,
            "strategy_sha256": self.rules.strategy.digest,
        }
        return {
            "strategy": self.rules.strategy.name,
            "draws_version": self.rules.strategy.draws_version,
            "deduction": self.rules.deduction,
            "seed": self.rules.seed,
            "games": None if self.exact else self.games,
            "exact": self.exact,
            "words_sha256": self.words.digest,
            "secrets": len(self.selection),
            "secrets_sha256": self.selection.digest,
        } | {key: value for key, value in optional.items() if value}


_SECRET_SECONDS = 6e-7  # to set up a secret
_NUMPY_WORD_SECONDS = 1e-6  # to put a word on a board
_WORDS_A_GAME = (
    25_000  # on NumPy, an unlisted word costs a listed game for so many words of the list
)


def game_seconds(job: Job, secrets: Secrets, backend: Backend) -> float:
    """Of one game against one of these secrets. Each word of a phrase has its own candidates."""
    cost = job.rules.strategy.cost
    seconds = cost.numpy if backend.general_scorer else cost.compiled
    if secrets.listed:
        return seconds
    grows = backend.general_scorer and cost.has_candidates
    return seconds * len(secrets.parts) * (max(2, len(job.words) / _WORDS_A_GAME) if grows else 1)


def secret_seconds(job: Job, secrets: Secrets, backend: Backend, games: int) -> float:
    return _SECRET_SECONDS + games * game_seconds(job, secrets, backend)


def board_seconds(job: Job, secrets: Secrets, backend: Backend) -> float:
    """Paid once for each piece of work on these secrets."""
    cost = job.rules.strategy.cost
    each_word = _NUMPY_WORD_SECONDS if backend.general_scorer else 0
    words = sum(len(job.words.of_length(len(part))) for part in secrets.parts)
    return each_word * words * cost.has_candidates


def job_seconds(job: Job, backend: Backend = NUMBA, only: Iterable[Secrets] | None = None) -> float:
    """In a run on this back end. `only` takes some of the job's groups of secrets."""
    total = 0.0
    for secrets in job.groups if only is None else only:
        playing = backend.or_fallback(job.rules.strategy, secrets.listed)
        total += board_seconds(job, secrets, playing)
        total += len(secrets) * secret_seconds(job, secrets, playing, job.games)
    return total


def round_seconds(job: Job) -> float:
    """Of one more game against each secret, by which default numbers of games are chosen."""
    playing = (NUMBA.or_fallback(job.rules.strategy, secrets.listed) for secrets in job.groups)
    return sum(len(s) * game_seconds(job, s, b) for s, b in zip(job.groups, playing, strict=True))


def listed_game_seconds(strategy: Strategy) -> float:
    return strategy.cost.numpy if NUMBA.why_unable(strategy) else strategy.cost.compiled


def most_games(choices: Sequence[int], each_seconds: float, budget: float) -> int:
    """The first of the choices that fits the budget, or else the last."""
    return next((games for games in choices if games * each_seconds <= budget), choices[-1])
