"""A hangman environment as one would first write it: one game, in plain Python.

It has the rules and the observations of `gh.HangmanEnv`, as lists. GymnasiumEnv is the same game
behind Gymnasium's interface, which is what a training loop would step.
"""

import random
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Space

Observation = dict[str, list[int] | int]


class PlainEnv:
    def __init__(self, words: list[str], alphabet: str, lives: int = 6) -> None:
        self.words, self.lives, self.chance = words, lives, random.Random(0)
        self.numbers = {letter: number for number, letter in enumerate(alphabet)}
        self.reset()

    def reset(self) -> None:
        self.secret = [self.numbers[letter] for letter in self.chance.choice(self.words)]
        self.guessed = [0] * len(self.numbers)
        self.mistakes, self.ended = 0, False

    def step(self, letter: int) -> tuple[Observation, float, bool, bool, dict[str, list[int]]]:
        """A game that has ended starts again on the next step, whose action it ignores."""
        if self.ended:
            self.reset()
        else:
            self.mistakes += self.guessed[letter] or letter not in self.secret
            self.guessed[letter] = 1
        pattern = [number if self.guessed[number] else -1 for number in self.secret]
        won = -1 not in pattern
        self.ended = won or self.mistakes >= self.lives
        seen: Observation = {
            "pattern": pattern,
            "guessed": self.guessed.copy(),
            "mistakes": self.mistakes,
        }
        return seen, float(won), self.ended, False, {"action_mask": [1 - g for g in self.guessed]}


class GymnasiumEnv(Env[dict[str, Any], int]):
    def __init__(self, game: PlainEnv, observations: Space[Any], actions: Space[Any]) -> None:
        self.game, self.observation_space, self.action_space = game, observations, actions
        self.width = observations.sample()["pattern"].size

    def reset(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self.game.ended = True
        seen, *_rest, info = self.step(0)
        return seen, info

    def step(self, action: int) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        seen, reward, ended, truncated, info = self.game.step(int(action))
        arrays: dict[str, Any] = {**seen, "guessed": np.array(seen["guessed"], np.int8)}
        pattern = np.full(self.width, -2, np.int8)
        pattern[: len(self.game.secret)] = seen["pattern"]
        mask = {"action_mask": np.array(info["action_mask"], np.int8)}
        return arrays | {"pattern": pattern}, reward, ended, truncated, mask
