"""An agent that was trained in the environment, as a policy for `simulate` and `compare`."""

import logging
from collections.abc import Callable
from typing import Any

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.game import BLANK
from gpu_hangman.core.secrets import GAP
from gpu_hangman.errors import InputError
from gpu_hangman.strategies.policy import Observation

log = logging.getLogger(__name__)

Observations = dict[str, Array]
Act = Callable[[Observations], Any]


class AgentPolicy:
    """Shows `act` every game as its environment would, though the two differ.

    A simulation does not pad its patterns, plays on after the last life to count the mistakes,
    and may have another list and so another alphabet.
    """

    def __init__(self, act: Act, alphabet: str, width: int, lives: int) -> None:
        if not callable(act):
            raise InputError(f"as_policy needs a function of the observations, not {act!r}.")
        self.act, self.alphabet, self.width, self.lives = act, alphabet, width, lives
        self.__name__ = getattr(act, "__name__", type(act).__name__)  # its label in a table
        self._warned: set[str] = set()

    def __call__(self, seen: Observation) -> Array:
        # The letters that both know: their places in the simulation's alphabet, and in ours.
        places = np.array([self.alphabet.find(letter) for letter in seen.alphabet])
        theirs = np.flatnonzero(places >= 0)
        ours = places[theirs]
        guessed = np.ones((len(seen), len(self.alphabet)), dtype=np.int8)  # or cannot be played
        guessed[:, ours] = seen.guessed[:, theirs]
        scores = np.full(seen.guessed.shape, -np.inf)  # letters that it lacks come last
        if guessed.all():
            return scores
        observations = {
            "pattern": self._fitted(seen.pattern, np.where(places < 0, GAP, places)),
            "guessed": guessed.copy(),
            "mistakes": np.minimum(seen.mistakes, self.lives - 1),  # it never acted with no life
        }
        scores[:, theirs] = self._scores(self.act(observations), guessed)[:, ours]
        return scores

    def _fitted(self, pattern: Array, numbers: Array) -> Array:
        """int8 [games, width], with each letter renumbered by `numbers`."""
        pattern = np.where(pattern < 0, pattern, numbers[pattern.clip(0)]).astype(np.int8)
        excess = pattern.shape[1] - self.width
        if excess <= 0:
            return np.pad(pattern, ((0, 0), (0, -excess)), constant_values=GAP)
        self._warn_once(
            f"sees {self.width} positions at most, so of a longer secret it is shown a part"
        )
        # The part moves along only as far as it must to hold a blank.
        starts = ((pattern == BLANK).argmax(axis=1) + 1 - self.width).clip(0)
        return np.take_along_axis(pattern, starts[:, None] + np.arange(self.width), axis=1)

    def _scores(self, returned: Any, guessed: Array) -> Array:
        """[games, letters], from scores or from actions."""
        games, letters = guessed.shape
        wanted = (
            f"It must return actions from 0 to {letters - 1} of shape {(games,)}, "
            f"or scores of shape {guessed.shape}."
        )
        try:
            found = np.asarray(returned)
        except (TypeError, ValueError, RuntimeError) as error:  # the last is PyTorch's
            what = f"a {type(returned).__name__} that NumPy cannot convert ({error})"
            raise InputError(f"The agent returned {what}. {wanted}") from None
        if found.shape == guessed.shape and found.dtype.kind in "biuf":
            return found
        if found.shape != (games,) or found.dtype.kind not in "iu":
            raise InputError(f"The agent returned {found.dtype} of shape {found.shape}. {wanted}")
        if found.min() < 0 or found.max() >= letters:
            raise InputError(f"The agent returned {found.min()} to {found.max()}. {wanted}")
        if guessed[np.arange(games), found].any():
            self._warn_once(
                "chose a letter that was guessed already, so the first unguessed one is played. "
                'Mask its actions with observations["guessed"] == 0'
            )
        chosen: Array = found[:, None] == np.arange(letters)
        return chosen

    def _warn_once(self, what: str) -> None:
        if what not in self._warned:
            self._warned.add(what)
            log.warning("The agent %s.", what)
