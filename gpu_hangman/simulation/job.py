"""What is to be played."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.vocabulary import Vocabulary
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
