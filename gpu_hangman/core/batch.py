"""Games in lockstep, with all that a strategy needs to choose each one's next letter."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gpu_hangman.core import game
from gpu_hangman.core.bits import Array, unpacked
from gpu_hangman.core.board import Board, Vocabulary
from gpu_hangman.core.candidates import Candidates, Knowledge, Masking, States
from gpu_hangman.core.draws import draw
from gpu_hangman.core.secrets import Secrets


@dataclass(frozen=True, eq=False)
class Batch:
    vocabulary: Vocabulary
    secrets: Secrets
    games: game.Games
    knowledge: Knowledge  # the candidates
    pools: Knowledge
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
        knowledge, pools = (Knowledge(states, Masking(loose, only)) for only in (False, True))
        return cls(vocabulary, secrets, games, knowledge, pools, places, keys, np.zeros_like(keys))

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

    def missed(self, part: int) -> Array:
        """uint64 [games]: the guessed letters that one word of the secret lacks."""
        missed: Array = self.games.guessed & ~self.secrets.letter_sets[self.games.secret, part]
        return missed

    def after(self, letters: Array) -> "Batch":
        games = game.step(self.secrets, self.games, letters)
        answers = self.games.hidden ^ games.hidden
        knowledge, pools = self.knowledge.told(letters, answers), self.pools.told(letters, answers)
        return replace(self, games=games, knowledge=knowledge, pools=pools, turn=self.turn + 1)

    def select(self, chosen: Array) -> "Batch":
        return replace(
            self,
            games=self.games.select(chosen),
            knowledge=self.knowledge.select(chosen),
            pools=self.pools.select(chosen),
            place=self.place[chosen],
            keys=self.keys[chosen],
            memory=self.memory[chosen],
        )

    def split(self, budget: int) -> list["Batch"]:
        """Smaller batches with about `budget` words each, in whichever is in use of the two."""
        in_use = self.pools if self.pools.consulted else self.knowledge
        if not in_use.consulted or in_use.states.sizes.sum() <= budget:
            return [self]
        return [
            replace(self.select(games), pools=own)
            if in_use is self.pools
            else replace(self.select(games), knowledge=own)
            for games, own in in_use.split(budget)
            if len(games)
        ]
