"""What a back end is asked to play, and the interface through which it is asked."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from gpu_hangman.core.board import Array, Board

Strategy = Literal["shuffled", "alphabetical", "random", "proportional"]
Deduction = Literal["full", "loose"]


@dataclass(frozen=True)
class Rules:
    strategy: Strategy = "shuffled"
    deduction: Deduction = "full"
    seed: int = 0

    @property
    def loose(self) -> bool:
        return self.deduction == "loose"


def fits(positions: Array, revealed: Array, loose: bool) -> Array:
    """Does a word that has a letter at `positions` stay a candidate once `revealed` is seen?"""
    stays: Array = positions == revealed
    if loose:
        stays |= (revealed != 0) & (positions & revealed == revealed)
    return stays


class TooManyStates(Exception):
    """An exact answer is out of reach. The arguments are the secret's row and the limit."""


class Stopped(Exception):
    """A player gave up because it was told to."""


class Stop:
    """A request to give up. It is an array, so that compiled loops can watch it."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, dtype=np.uint8)

    def request(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Stopped


class Player(Protocol):
    """A back end, made ready for one board. Several threads may call it at once."""

    def play(self, secrets: Array, first_game: int, games: int) -> Array:
        """Play games first_game, first_game + 1, ... against each of `secrets` (int32 rows).

        Returns int64 [secrets, alphabet]: how many games ended with 0, 1, 2, ... mistakes.
        """


class PlayerFactory(Protocol):
    def __call__(self, board: Board, rules: Rules, stop: Stop) -> Player: ...
