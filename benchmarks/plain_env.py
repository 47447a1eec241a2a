"""A hangman environment as one would first write it: one game, in plain Python.

It has the rules and the observations of `gh.HangmanEnv`, as lists.
"""

import random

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
