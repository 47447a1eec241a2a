"""What a back end is asked to play, and the interface through which it is asked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop

Deduction = Literal["full", "loose"]


class Scorer(Protocol):
    """A back end, made ready for secrets of one length. Several threads may call it at once."""

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        """Play games first_game, first_game + 1, ... against each secret.

        Returns whole numbers [secrets, at least the alphabet]: how many games ended with
        0, 1, 2, ... mistakes. For an exact strategy, they are chances.
        """


ScorerFactory = Callable[[Vocabulary, int, "Rules", Stop], Scorer]  # the int is the length


class Cost(NamedTuple):
    """Rough seconds a game on one core. simulation/job.py prices a job from them."""

    numpy: float = 1e-4
    compiled: float = 1e-6
    has_candidates: bool = True  # if not, a longer list does not slow the games


@dataclass(frozen=True, eq=False)
class Strategy:
    """A guesser. gpu_hangman/strategies has the records."""

    name: str
    summary: str  # the next letter, in a line of help
    choose: Callable[[Batch], Array]  # an unguessed letter for each game, on NumPy
    is_random: bool = True  # if not, all games against a secret are alike, and one is played
    cost: Cost = field(default_factory=Cost)
    kernels: Mapping[str, ScorerFactory] = field(default_factory=dict)  # by back end
    any_secret: tuple[str, ...] = ()  # those kernels that also play unlisted secrets and phrases
    batch_games: int = 1 << 16  # the most that `choose` is given at once
    files: tuple[Path, ...] = ()  # those that it was read from
    lengths: tuple[int, ...] | None = None  # if so, it plays only single words of these
    knows_last_word: bool = False  # it never misses once the secret is the only candidate
    extra_letters: str = ""  # it guesses these even if no word of the list holds them
    digest: str | None = (
        None  # tells apart, in stored runs, strategies from files and fitted numbers
    )
    draws_version: int = 1  # raised when a seed comes to give other games
    same_chances_since: int = 1  # games from this version on have today's distribution
    foreign_code: bool = False  # the user's own, which may not be thread-safe or repeatable
    exact: bool = False  # its scorer plays no games, and returns the chance of each score

    def is_done(self, batch: Batch) -> Array:
        """bool [games]: is the game over, or at least sure to cost no further mistake?"""
        if not (self.knows_last_word and batch.secrets.listed):
            return batch.over
        alone: Array = batch.states.sizes[batch.states.of_game] == 1
        return alone


@dataclass(frozen=True)
class Rules:
    strategy: Strategy
    deduction: Deduction = "full"
    seed: int = 0

    @property
    def loose(self) -> bool:
        return self.deduction == "loose"
