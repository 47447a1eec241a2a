"""Fit the `person` strategy to two kinds of game, and test it on what each fit left out.

    python data/fit_person.py FOLDER [--write]

FOLDER has what fit_human.py reads, and wheel.csv: bonus rounds of Wheel of Fortune, with the
columns year, puzzle, called and solved (from github.com/zkornbluth/WheelOfFortune). The hangman
games show how people choose letters. The rounds show how well they recall one word of all English.

A round counts as one turn of the model, on the list `known` with `familiarity`: the player solves
it if the right word comes to mind. A puzzle that the list lacks is added to it as its rarest word,
since the show sets none that its players have not heard.

Players of the show recall a word however small a share of the language the pool is, so the
share has a floor. The games in categories show no such floor, so it shrinks with the list.

`grade` has a word that the list lacks known to only a share of players: UNLISTED_SHARE in
gpu_hangman/simulation/grades.py. Its scale is fitted afterwards, on the rounds with such a puzzle,
and is printed for you to copy there. No round has a made-up word, so its least value is assumed.
"""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import fit_human
import numpy as np
import polars as pl
from fit_human import FLOOR, FLOOR_WORDS, LEFTMOST, Secret, chance_of_success, recall_odds
from scipy.optimize import minimize
from scipy.special import expit

import gpu_hangman as gh
from gpu_hangman.core.bits import Array
from gpu_hangman.simulation.grades import UNLISTED_SHARE
from gpu_hangman.words.frequency import familiarity, frequency_weights
from gpu_hangman.words.reading import Reading

TARGET = fit_human.TARGET.with_name("person.json")
CREDIT = (
    "Fitted by data/fit_person.py to games from experiment 2 of Mazor, Firestone and Phillips, "
    "'Pretending not to know' (github.com/self-model/pretendingNotToKnow, MIT licence), and to "
    "fans' records of Wheel of Fortune, as collected in github.com/zkornbluth/WheelOfFortune."
)
GIVEN = "rstlne"  # shown in every round
GUESSES_A_ROUND = 50  # a round's weight in the fit, so that the few rounds are not drowned
LAPSE = 0.05  # the chance to solve a round by means that the model lacks, such as its category
BANDS = (0.4, 0.6, 0.8)  # of the share of letters shown
SCALES = np.arange(0.1, 10, 0.1)  # a grid, since the kink at a share of 1 makes local optima
_FIRST_FLOOR = -7.0


class Rounds(NamedTuple):
    features: Array  # as in fit_human.Seen
    right: Array  # the chance to think of the puzzle, once the player tries
    solved: Array
    year: Array
    unlisted: Array
    familiarity: Array  # the puzzle's, over that of the list's rarest word

    def where(self, chosen: Array) -> "Rounds":
        return Rounds(*(column[chosen] for column in self))


def read_rounds(folder: Path) -> Rounds:
    """Those of one word."""
    known = gh.load_words("known", weights="familiarity")
    words = pl.DataFrame({"word": known.sorted_words(), "weight": known.weights})
    weights = dict(words.rows())
    total, least = sum(weights.values()), min(weights.values())
    rounds = pl.read_csv(folder / "wheel.csv").filter(pl.col("puzzle").str.contains("^[a-z]+$"))
    rows = []
    for year, puzzle, called, solved in rounds.select("year", "puzzle", "called", "solved").rows():
        tried, added = GIVEN + called, least * (puzzle not in weights)
        hits = "".join(set(tried) & set(puzzle))
        candidates, pool = (_fitting(words, puzzle, letters) + added for letters in (tried, hits))
        shown = sum(c in tried for c in puzzle) / len(puzzle)
        features = [1, shown, np.log(pool / total), puzzle[0] in tried, len(weights)]
        right = weights.get(puzzle, least) / candidates * chance_of_success(candidates / pool)
        rows.append((features, right, solved == 1, year, puzzle not in weights))
    uses = frequency_weights(rounds["puzzle"], "en", known.spelling, Reading("wheel.csv"))
    columns = [np.array(column) for column in zip(*rows, strict=True)]
    return Rounds._make([*columns, familiarity(uses) / least])


def _fitting(words: pl.DataFrame, puzzle: str, letters: str) -> int:
    """The weight of the words that show what the puzzle does once these letters are tried."""
    pattern = "".join(c if c in letters else f"[^{letters} ]" for c in puzzle)
    return int(words.filter(pl.col("word").str.contains(f"^{pattern}$"))["weight"].sum())


def solving(numbers: Array, rounds: Rounds) -> tuple[Array, Array]:
    """The chance to solve each round, and its slope along each of the numbers."""
    odds, slopes = recall_odds(numbers, rounds.features)
    recall, scale = expit(odds), (1 - LAPSE) * rounds.right
    return LAPSE + scale * recall, (scale * recall * (1 - recall))[:, None] * slopes


def fit(secrets: list[Secret], rounds: Rounds) -> Array:
    """By maximum likelihood, over both."""
    seen, letters, times = fit_human.turns(secrets)
    weight = GUESSES_A_ROUND / times.sum()

    def loss(numbers: Array) -> tuple[float, Array]:
        surprise, gradient = fit_human.surprise(numbers, seen, letters, times)
        chance, slopes = solving(numbers, rounds)
        signed = np.where(rounds.solved, chance, chance - 1)  # of what happened; minus for a loss
        surprise -= weight * np.log(abs(signed)).sum()
        return surprise, gradient - weight * (1 / signed) @ slopes

    start = np.zeros(LEFTMOST + 1)
    start[FLOOR] = _FIRST_FLOOR
    return minimize(loss, start, jac=True, method="L-BFGS-B").x


def solving_unlisted(numbers: Array, scale: float, rounds: Rounds) -> Array:
    """The chance to solve each round, if only a share of players know its puzzle."""
    share = np.clip(scale * rounds.familiarity, UNLISTED_SHARE["least"], 1)
    chance: Array = LAPSE + share * (solving(numbers, rounds)[0] - LAPSE)
    return chance


def fit_scale(numbers: Array, rounds: Rounds) -> float:
    """By maximum likelihood, over the rounds whose puzzle the list lacks."""
    rounds = rounds.where(rounds.unlisted)
    surprises = [bits(solving_unlisted(numbers, s, rounds), rounds).sum() for s in SCALES]
    return round(float(SCALES[np.argmin(surprises)]), 1)


def bits(chance: Array, rounds: Rounds) -> Array:
    """The surprise at each round's result."""
    surprise: Array = -np.log2(np.where(rounds.solved, chance, 1 - chance))
    return surprise


def report_unlisted(rounds: Rounds, chances: dict[str, Array]) -> None:
    """The standard error is that of the difference from the first of `chances`."""
    own = rounds.unlisted
    print(
        f"{own.sum()} rounds off the list, of which people solved {rounds.solved[own].mean():.0%}"
    )
    print("the puzzle is known    solved  bits a round  standard error")
    first = bits(next(iter(chances.values())), rounds)[own]
    for name, chance in chances.items():
        surprise = bits(chance, rounds)[own]
        error = (surprise - first).std(ddof=1) / own.sum() ** 0.5
        print(f"{name:22} {chance[own].mean():6.0%} {surprise.mean():13.3f} {error:15.3f}")


def report_years_left_out(secrets: list[Secret], rounds: Rounds) -> None:
    model, constant, fitted, unscaled = np.zeros((4, len(rounds.year)))
    for year in np.unique(rounds.year):
        own, others = rounds.year == year, rounds.where(rounds.year != year)
        numbers = fit(secrets, others)
        model[own] = solving(numbers, rounds.where(own))[0]
        constant[own] = others.solved.mean()
        fitted[own] = solving_unlisted(numbers, fit_scale(numbers, others), rounds.where(own))
        unscaled[own] = solving_unlisted(numbers, 1, rounds.where(own))
    shares = {"to the fitted share": fitted, "to that with scale 1": unscaled}
    report_unlisted(rounds, shares | {"to all": model, "to none": np.full_like(model, LAPSE)})
    for name, chance in ("model", model), ("a constant", constant):
        print(f"bits a round, {name}: {bits(chance, rounds).mean():.3f}")
    print("shown from  rounds  people  model")
    bands = np.digitize(rounds.features[:, 1], BANDS)
    for band, least in enumerate((0, *BANDS)):
        own = bands == band
        people = rounds.solved[own].mean()
        print(f"{least:10.0%} {own.sum():7} {people:7.0%} {model[own].mean():6.0%}")


def as_record(numbers: Array) -> dict[str, Any]:
    floor = round(float(np.exp(numbers[FLOOR])), 5)
    own = {"credit": CREDIT, "share_floor": floor, "floor_words": FLOOR_WORDS}
    return fit_human.as_record(numbers) | own


def main() -> None:
    arguments = fit_human.parsed_arguments(__doc__, TARGET)
    secrets, rounds = fit_human.read_secrets(arguments.folder), read_rounds(arguments.folder)
    numbers = fit(secrets, rounds)
    fit_human.show(as_record(numbers), TARGET if arguments.write else None)
    print(f"scale of the unlisted share: {fit_scale(numbers, rounds)}")
    report_years_left_out(secrets, rounds)
    fit_human.report_left_out(secrets, partial(fit, rounds=rounds))


if __name__ == "__main__":
    main()
