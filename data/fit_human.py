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
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import expit

from gpu_hangman.core.bits import Array
from gpu_hangman.core.pools import RECALL_TRIES

TARGET = Path(__file__).resolve().parents[1] / "gpu_hangman" / "strategies" / "human.json"
CREDIT = (
    "Fitted by data/fit_human.py to games from experiment 2 of Mazor, Firestone and Phillips, "
    "'Pretending not to know' (github.com/self-model/pretendingNotToKnow, MIT licence)."
)
LETTERS = string.ascii_lowercase
VOWELS = np.array([letter in "aeiou" for letter in LETTERS])
RECALL = ("constant", "share_shown", "log_share_of_weight", "first_letter_shown")
SIMULATED_GAMES = 4000

# Where each part of the model stands in the vector of its numbers. Habits and the floor are logs,
# and the leftmost is a logit.
HABITS, ODDS, FLOOR, FADING, LEFTMOST = slice(26), slice(26, 30), 30, 31, 32
NO_FLOOR = -60.0  # so far down that it has no slope, and stays there
FLOOR_WORDS = 50_000  # a list of fewer has that much less of the floor


class Seen(NamedTuple):
    """What the model knows of one position, or of many."""

    features: Array  # as in RECALL, and then the number of words on the list
    success: Array  # the chance that one of a turn's tries finds a candidate
    any_letter: Array  # [letters] the chance of each, if any letter of a recalled word is taken
    leftmost: Array  # the same, if its leftmost is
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
        pool = sum(self.category[word] for word in self.candidates(guessed & set(letters)))
        share_of_weight = pool / sum(self.category.values())
        features = [1, share_shown, np.log(share_of_weight), self.text[0] in guessed]
        features.append(len(self.category))
        unguessed = np.array([letter not in guessed for letter in LETTERS])
        success = np.array(chance_of_success(total / pool))
        return Seen(np.array(features), success, any_letter / total, leftmost / total, unguessed)


def chance_of_success(share_of_pool: float) -> float:
    """Of drawing a candidate in a turn, where candidates have this share of the pool's weight."""
    return 1 - (1 - share_of_pool) ** RECALL_TRIES


def stacked(positions: list[Seen]) -> Seen:
    return Seen(*map(np.array, zip(*positions, strict=True)))


def turns(secrets: list[Secret]) -> tuple[Seen, Array, Array]:
    """Each position that players met, a letter guessed there, and how many times it was."""
    played = Counter(
        (secret, frozenset(game[:turn]), LETTERS.index(letter))
        for secret in secrets
        for game in secret.games
        for turn, letter in enumerate(game)
    )
    seen = stacked([secret.seen(guessed) for secret, guessed, _ in played])
    return seen, np.array([letter for *_, letter in played]), np.array(list(played.values()))


def recall_odds(numbers: Array, features: Array) -> tuple[Array, Array]:
    """The log-odds of trying to think of a word, and their slope along each of the numbers."""
    floored, slopes = features[:, :-1].copy(), np.zeros((len(features), len(numbers)))
    floor = numbers[FLOOR] + np.log(np.minimum(features[:, -1] / FLOOR_WORDS, 1))
    floored[:, 2] = np.logaddexp(features[:, 2], floor)
    slopes[:, ODDS] = floored
    slopes[:, FLOOR] = numbers[ODDS][2] * expit(floor - features[:, 2])
    return floored @ numbers[ODDS], slopes


def mixture(numbers: Array, seen: Seen) -> tuple[Array, Array, Array]:
    """The chance to recall a word, and each letter's chance with one and without."""
    recall = (expit(recall_odds(numbers, seen.features)[0]) * seen.success)[:, None]
    fading, leftmost = numbers[FADING] * seen.features[:, 1:2], expit(numbers[LEFTMOST])
    habit = np.exp(numbers[HABITS] + fading * VOWELS) * seen.unguessed
    recalled = leftmost * seen.leftmost + (1 - leftmost) * seen.any_letter
    return recall, recalled, habit / habit.sum(axis=1, keepdims=True)


def chances(numbers: Array, seen: Seen) -> Array:
    recall, recalled, habit = mixture(numbers, seen)
    mixed: Array = recall * recalled + (1 - recall) * habit
    return mixed


def surprise(numbers: Array, seen: Seen, letters: Array, times: Array) -> tuple[float, Array]:
    """The mean negative log-likelihood of the guesses, and its gradient."""
    guessed = np.eye(len(LETTERS), dtype=bool)[letters]
    recall, recalled, habit = mixture(numbers, seen)
    r, leftmost = recall[:, 0], expit(numbers[LEFTMOST])
    chance = r * recalled[guessed] + (1 - r) * habit[guessed]
    by_chance = times / chance
    by_habit = (by_chance * (1 - r) * habit[guessed])[:, None] * (guessed - habit)
    by_recall = by_chance * r * (1 - r / seen.success) * (recalled - habit)[guessed]
    by_leftmost = by_chance * r * (seen.leftmost - seen.any_letter)[guessed]
    gradient = by_recall @ recall_odds(numbers, seen.features)[1]
    gradient[HABITS] = by_habit.sum(axis=0)
    gradient[FADING] = seen.features[:, 1] @ by_habit @ VOWELS
    gradient[LEFTMOST] = by_leftmost.sum() * leftmost * (1 - leftmost)
    return -np.average(np.log(chance), weights=times), -gradient / times.sum()


def fit(secrets: list[Secret]) -> Array:
    """By maximum likelihood."""
    start = np.zeros(LEFTMOST + 1)
    start[FLOOR] = NO_FLOOR
    return minimize(surprise, start, turns(secrets), jac=True, method="L-BFGS-B").x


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


def report_left_out(secrets: list[Secret], fitted: Callable[[list[Secret]], Array]) -> None:
    surprises, people, model = [], [], []
    print(f"{'secret':14} people  model")
    for secret in secrets:
        numbers = fitted([other for other in secrets if other is not secret])
        surprises.append(surprise(numbers, *turns([secret]))[0] / np.log(2))
        people.append(np.mean([sum(c not in secret.text for c in game) for game in secret.games]))
        model.append(mean_mistakes(numbers, secret))
        print(f"{secret.text:14} {people[-1]:6.2f} {model[-1]:6.2f}")
    guesses = [sum(map(len, secret.games)) for secret in secrets]
    print(f"bits a guess: {np.average(surprises, weights=guesses):.3f}")
    print(f"mean error: {np.abs(np.subtract(people, model)).mean():.2f}")
    print(f"correlation: {np.corrcoef(people, model)[0, 1]:.2f}")


def as_record(numbers: Array) -> dict[str, Any]:
    habits = np.exp(numbers[HABITS]) / np.exp(numbers[HABITS]).sum()
    return {
        "credit": CREDIT,
        "recall": dict(zip(RECALL, numbers[ODDS].round(3).tolist(), strict=True)),
        "leftmost": round(float(expit(numbers[LEFTMOST])), 3),
        "vowel_fading": round(float(numbers[FADING]), 3),
        "habits": dict(zip(LETTERS, habits.round(5).tolist(), strict=True)),
    }


def read_secrets(folder: Path) -> list[Secret]:
    secrets = []
    games = pl.read_csv(folder / "games.csv").group_by("word", "category").agg("guesses")
    for word, category, played in games.sort("word").rows():
        name = category.removeprefix("a ").lower().replace(" ", "-")
        secrets.append(Secret(word, dict(pl.read_csv(folder / f"{name}.csv").rows()), played))
    return secrets


def parsed_arguments(description: str, target: Path) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help=f"replace {target.name}")
    return parser.parse_args()


def show(record: dict[str, Any], target: Path | None) -> None:
    print(text := json.dumps(record, indent=1))
    if target:
        target.write_text(text + "\n")


def main() -> None:
    arguments = parsed_arguments(__doc__, TARGET)
    secrets = read_secrets(arguments.folder)
    report_left_out(secrets, fit)
    show(as_record(fit(secrets)), TARGET if arguments.write else None)


if __name__ == "__main__":
    main()
