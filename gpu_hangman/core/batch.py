"""Games in lockstep, with all that a strategy needs to choose each one's next letter."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gpu_hangman.core import game
from gpu_hangman.core.bits import Array, unpacked
from gpu_hangman.core.board import Board
from gpu_hangman.core.candidates import Candidates, Knowledge, States
from gpu_hangman.core.draws import draw
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Batch:
    vocabulary: Vocabulary
    secrets: Secrets
    games: game.Games
    knowledge: Knowledge
    place: Array  # [games] where each game stood in the batch at the start
    keys: Array  # uint64 [games]
    memory: Array  # uint64 [games], zero at first: a strategy's own, to keep between turns
    turn: int = 0  # how many letters every game has guessed

    @classmethod
    def start(
        cls,
        vocabulary: Vocabulary,
        secrets: Secrets,
        which: Array,
        numbers: Array,
        *,
        seed: int,
        loose: bool,
        boards: Callable[[int], Board] | None = None,
    ) -> "Batch":
        """Game number numbers[i] against secrets[which[i]]. `boards` may keep boards for reuse."""
        parts = []
        for positions in secrets.parts:
            board = (boards or vocabulary.board)(len(positions))
            everyone = np.arange(board.size, dtype=np.int32)
            parts.append(Candidates(board, positions.start, np.array([board.size]), everyone))
        states = States(np.zeros(len(which), np.intp), np.zeros(1, np.uint64), tuple(parts))
        keys = draw(secrets.keys(seed)[which], numbers.astype(np.uint64))
        games, places = game.start(secrets, which), np.arange(len(which))
        knowledge = Knowledge(states, loose)
        return cls(vocabulary, secrets, games, knowledge, places, keys, np.zeros_like(keys))

    def __len__(self) -> int:
        return len(self.place)

    @property
    def states(self) -> States:
        return self.knowledge.states

    @cached_property
    def guessed(self) -> Array:
        """bool [games, alphabet]."""
        return unpacked(self.games.guessed, self.secrets.alphabet_size)

    @property
    def pattern(self) -> Array:
        return game.pattern(self.secrets, self.games)

    @property
    def over(self) -> Array:
        return game.is_over(self.secrets, self.games)

    def draw(self, counter: int) -> Array:
        """uint64 [games]: each game's random number of that index."""
        numbers: Array = draw(self.keys, np.array([counter], dtype=np.uint64))
        return numbers

    def after(self, letters: Array) -> "Batch":
        games = game.step(self.secrets, self.games, letters)
        knowledge = self.knowledge.told(letters, self.games.hidden ^ games.hidden)
        return replace(self, games=games, knowledge=knowledge, turn=self.turn + 1)

    def select(self, chosen: Array, knowledge: Knowledge | None = None) -> "Batch":
        return replace(
            self,
            games=self.games.select(chosen),
            knowledge=knowledge or self.knowledge.select(chosen),
            place=self.place[chosen],
            keys=self.keys[chosen],
            memory=self.memory[chosen],
        )

    def split(self, budget: int) -> list["Batch"]:
        """Smaller batches with about `budget` candidates each, if candidates are in use."""
        if not self.knowledge.consulted or self.states.sizes.sum() <= budget:
            return [self]
        groups = self.knowledge.split(budget)
        return [self.select(games, knowledge) for games, knowledge in groups if len(games)]
