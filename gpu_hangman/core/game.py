"""The rules of hangman, for many games at once. These functions serve NumPy and CuPy arrays."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array, bit, first_bits, unpacked
from gpu_hangman.core.secrets import Secrets

BLANK = -1


class Games(NamedTuple):
    secret: Array  # [games] which of the secrets
    hidden: Array  # uint64 [games] the positions still blank
    guessed: Array  # uint64 [games] the letters guessed
    mistakes: Array  # int64 [games]

    def select(self, chosen: Array) -> "Games":
        return Games(*(column[chosen] for column in self))


def start(secrets: Secrets, which: Array) -> Games:
    hidden = secrets.blanks[which]
    return Games(which, hidden, np.zeros_like(hidden), np.zeros_like(hidden, dtype=np.int64))


def step(secrets: Secrets, games: Games, letters: Array) -> Games:
    """A guess reveals every copy of its letter. One that reveals nothing is a mistake."""
    # One flat index is faster than a pair of them.
    revealed = secrets.answers.take(games.secret * secrets.alphabet_size + letters) & games.hidden
    return Games(
        secret=games.secret,
        hidden=games.hidden ^ revealed,
        guessed=games.guessed | bit(letters),
        mistakes=games.mistakes + (revealed == 0),
    )


def is_over(secrets: Secrets, games: Games) -> Array:
    """A game ends when its secret is fully revealed.

    Once the alphabet is used up, only the secret's foreign letters are left to try, and they hit.
    """
    over: Array = (games.hidden == 0) | (games.guessed == first_bits(secrets.alphabet_size))
    return over


def pattern(secrets: Secrets, games: Games) -> Array:
    """int8 [games, length]: what the guesser sees, as letters' numbers, BLANK and GAP."""
    letters = secrets.letters.take(games.secret, axis=0)
    shown: Array = letters | -unpacked(games.hidden, secrets.length).view(np.int8)
    return shown
