"""Fit the `human` strategy to games that people played, and test it on secrets left out.

    python data/fit_human.py FOLDER [--write]

FOLDER has games.csv, with the columns word, category and guesses, and for each category a file of
word and weight. They are from experiment 2 of Mazor, Firestone and Phillips, "Pretending not to
know" (github.com/self-model/pretendingNotToKnow, MIT), less the games that were only pretended.

The model is that of gpu_hangman/strategies/human.py, in floating point. Players were told the
category, so its entries are their list, and a name of two words is one candidate.
"""

import argparse
import json
import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import expit

from gpu_hangman.core.bits import Array

TARGET = Path(__file__).resolve().parents[1] / "gpu_hangman" / "strategies" / "human.json"
CREDIT = (
    "Fitted by data/fit_human.py to games from experiment 2 of Mazor, Firestone and Phillips, "
    "'Pretending not to know' (github.com/self-model/pretendingNotToKnow, MIT licence)."
)
LETTERS = string.ascii_lowercase
VOWELS = np.array([letter in "aeiou" for letter in LETTERS])
RECALL = ("constant", "share_shown", "log_share_of_weight", "first_letter_shown")
SIMULATED_GAMES = 4000


class Seen(NamedTuple):
    """What the model knows of one position, or of many."""

    features: Array  # as in RECALL
    any_letter: Array  # [letters] the chance of each, if she takes any letter of a recalled word
    leftmost: Array  # the same, if she takes its leftmost
    unguessed: Array


@dataclass(frozen=True, eq=False)
class Secret:
    text: str
    category: dict[str, int]
    games: list[str]

    @cache  # noqa: B019 (the secrets live as long as the script)
    def candidates(self, guessed: frozenset[str]) -> list[str]:
        def shown(word: str) -> list[str]:
            return [c if c in guessed or c == " " else "_" for c in word]

        pool = self.candidates(frozenset()) if guessed else self.category
        return [word for word in pool if shown(word) == shown(self.text)]

    @cache  # noqa: B019
    def seen(self, guessed: frozenset[str]) -> Seen:
        weights = {word: self.category[word] for word in self.candidates(guessed)}
        any_letter, leftmost = np.zeros((2, len(LETTERS)))
        for word, weight in weights.items():
            left = [LETTERS.index(c) for c in dict.fromkeys(word) if c not in {*guessed, " "}]
            any_letter[left] += weight / len(left)
            leftmost[left[0]] += weight
        total, letters = sum(weights.values()), self.text.replace(" ", "")
        share_shown = sum(c in guessed for c in letters) / len(letters)
        share_of_weight = total / sum(self.category.values())
        features = [1, share_shown, np.log(share_of_weight), self.text[0] in guessed]
        unguessed = np.array([letter not in guessed for letter in LETTERS])
        return Seen(np.array(features), any_letter / total, leftmost / total, unguessed)


def stacked(positions: list[Seen]) -> Seen:
    return Seen(*map(np.array, zip(*positions, strict=True)))


def turns(secrets: list[Secret]) -> tuple[Seen, Array]:
    """Every position that a player met, and the letter guessed there."""
    played = [(s, game, turn) for s in secrets for game in s.games for turn in range(len(game))]
    positions = [secret.seen(frozenset(game[:turn])) for secret, game, turn in played]
    return stacked(positions), np.array([LETTERS.index(game[turn]) for _, game, turn in played])


def mixture(numbers: Array, seen: Seen) -> tuple[Array, Array, Array]:
    """The chance to recall a word, and each letter's chance if she does and if she does not.

    `numbers` are the 26 log habits, those of RECALL, the vowels' fading, and the leftmost's logit.
    """
    recall, leftmost = expit(seen.features @ numbers[26:-2])[:, None], expit(numbers[-1])
    habit = np.exp(numbers[:26] + numbers[-2] * seen.features[:, 1:2] * VOWELS) * seen.unguessed
    recalled = leftmost * seen.leftmost + (1 - leftmost) * seen.any_letter
    return recall, recalled, habit / habit.sum(axis=1, keepdims=True)


def chances(numbers: Array, seen: Seen) -> Array:
    recall, recalled, habit = mixture(numbers, seen)
    mixed: Array = recall * recalled + (1 - recall) * habit
    return mixed


def fit(secrets: list[Secret]) -> Array:
    """By maximum likelihood."""
    seen, letters = turns(secrets)
    guessed = np.eye(len(LETTERS), dtype=bool)[letters]

    def loss(numbers: Array) -> tuple[float, Array]:
        recall, recalled, habit = mixture(numbers, seen)
        r, leftmost = recall[:, 0], expit(numbers[-1])
        chance = r * recalled[guessed] + (1 - r) * habit[guessed]
        by_habit = ((1 - r) * habit[guessed] / chance)[:, None] * (guessed - habit)
        by_recall = r * (1 - r) * (recalled - habit)[guessed] / chance
        by_leftmost = r * (seen.leftmost - seen.any_letter)[guessed] / chance
        gradient = np.r_[
            by_habit.sum(axis=0),
            by_recall @ seen.features,
            seen.features[:, 1] @ by_habit @ VOWELS,
            by_leftmost.sum() * leftmost * (1 - leftmost),
        ]
        return -np.log(chance).mean(), -gradient / len(chance)

    return minimize(loss, np.zeros(26 + len(RECALL) + 2), jac=True, method="L-BFGS-B").x


def mean_mistakes(numbers: Array, secret: Secret) -> float:
    random, mistakes = np.random.default_rng(0), 0
    games = [frozenset[str]()] * SIMULATED_GAMES
    while games:
        running = chances(numbers, stacked(list(map(secret.seen, games)))).cumsum(axis=1)
        drawn = (running > random.random((len(games), 1)) * running[:, -1:]).argmax(axis=1)
        mistakes += sum(LETTERS[letter] not in secret.text for letter in drawn)
        games = [game | {LETTERS[letter]} for game, letter in zip(games, drawn, strict=True)]
        games = [game for game in games if set(secret.text) - game - {" "}]
    return mistakes / SIMULATED_GAMES


def report_left_out(secrets: list[Secret]) -> None:
    surprises, people, model = [], [], []
    print(f"{'secret':14} people  model")
    for secret in secrets:
        numbers = fit([other for other in secrets if other is not secret])
        seen, letters = turns([secret])
        surprises.append(-np.log2(chances(numbers, seen)[np.arange(len(letters)), letters]))
        people.append(np.mean([sum(c not in secret.text for c in game) for game in secret.games]))
        model.append(mean_mistakes(numbers, secret))
        print(f"{secret.text:14} {people[-1]:6.2f} {model[-1]:6.2f}")
    print(f"bits a guess: {np.concatenate(surprises).mean():.2f}")
    print(f"mean error: {np.abs(np.subtract(people, model)).mean():.2f}")
    print(f"correlation: {np.corrcoef(people, model)[0, 1]:.2f}")


def as_record(numbers: Array) -> dict[str, Any]:
    habits = np.exp(numbers[:26]) / np.exp(numbers[:26]).sum()
    return {
        "credit": CREDIT,
        "recall": dict(zip(RECALL, numbers[26:-2].round(3).tolist(), strict=True)),
        "leftmost": round(float(expit(numbers[-1])), 3),
        "vowel_fading": round(float(numbers[-2]), 3),
        "habits": dict(zip(LETTERS, habits.round(5).tolist(), strict=True)),
    }


def read_secrets(folder: Path) -> list[Secret]:
    secrets = []
    games = pl.read_csv(folder / "games.csv").group_by("word", "category").agg("guesses")
    for word, category, played in games.sort("word").rows():
        name = category.removeprefix("a ").lower().replace(" ", "-")
        secrets.append(Secret(word, dict(pl.read_csv(folder / f"{name}.csv").rows()), played))
    return secrets


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help=f"replace {TARGET.name}")
    arguments = parser.parse_args()
    secrets = read_secrets(arguments.folder)
    report_left_out(secrets)
    record = json.dumps(as_record(fit(secrets)), indent=1) + "\n"
    print(record, end="")
    if arguments.write:
        TARGET.write_text(record)


if __name__ == "__main__":
    main()
