"""`human` and `person`: sometimes a letter of a word that comes to mind, and otherwise of habit.

They are one model with two sets of numbers, fitted to people's games. docs/grading.md has the model
and how well it does. core/recall.py says how a turn's random number is spent.
"""

import hashlib
import json
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import ONE, Array, bit, first_bits, nth_member
from gpu_hangman.core.candidates import Candidates
from gpu_hangman.core.draws import below
from gpu_hangman.core.recall import CERTAIN, PART_STRIDE, STEPS, HumanTables, TablesFor
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.strategies.kernels import Kernel

_HABIT_SCALE = 1 << 24  # they add up to less than 32 bits
_ENGLISH_SHARE = 0.99


@cache
def fitted(name: str) -> dict[str, Any]:
    record = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    return {key: numbers for key, numbers in record.items() if key != "credit"}


@lru_cache(maxsize=64)
def tables(name: str, vocabulary: Vocabulary, length: int) -> HumanTables:
    shown, fit = np.arange(length + 1)[:, None] / length, fitted(name)["recall"]
    doublings, steps = np.divmod(
        np.arange(int(magnitude(np.array(vocabulary.total_weight))) + 1), STEPS
    )
    share = np.minimum(2.0**doublings * (1 + steps / STEPS) / vocabulary.total_weight, 1)
    share += share_floor(name, vocabulary)
    logit = (
        fit["constant"] + fit["share_shown"] * shown + fit["log_share_of_weight"] * np.log(share)
    )
    recall = CERTAIN / (1 + np.exp(-np.stack([logit, logit + fit["first_letter_shown"]])))
    habits = np.maximum(_HABIT_SCALE * _habits(fitted(name), vocabulary, shown), 1)
    whole = (np.rint(table).astype(np.int32) for table in (recall, habits))
    return HumanTables(next(whole), next(whole), round(CERTAIN * fitted(name)["leftmost"]))


def share_floor(name: str, vocabulary: Vocabulary) -> float:
    """Out of a whole language, a word comes to mind however little weight the candidates have."""
    numbers, words = fitted(name), sum(map(len, vocabulary.letters.values()))
    if "share_floor" not in numbers:
        return 0
    return float(numbers["share_floor"] * min(words / numbers["floor_words"], 1))


def _habits(numbers: dict[str, Any], vocabulary: Vocabulary, shown: Array) -> Array:
    """English habits suit a list in a-z. Otherwise they are the list's own letter counts."""
    shares = vocabulary.holders / vocabulary.holders.sum()
    english = np.array([numbers["habits"].get(letter, 0) for letter in vocabulary.alphabet])
    if shares[english > 0].sum() < _ENGLISH_SHARE:
        return np.tile(shares, (len(shown), 1))
    vowels = np.array([letter in "aeiou" for letter in vocabulary.alphabet])
    habits: Array = english * np.exp(numbers["vowel_fading"] * shown * vowels)
    return habits


def magnitude(weights: Array) -> Array:
    """Weights are far below 2**53, so a float holds them exactly."""
    fraction, exponent = np.frexp(np.maximum(weights, 1).astype(np.float64))
    steps: Array = STEPS * (exponent - 2) + (2 * STEPS * fraction).astype(np.intp)
    return steps


def choose(tables_for: TablesFor, batch: Batch) -> Array:
    letters = np.full(len(batch), -1)
    for place, part in enumerate(batch.states.parts):
        model = tables_for(batch.vocabulary, part.board.length)
        _recall(model, batch, part, batch.draw(batch.turn + PART_STRIDE * place), letters)
    length = sum(part.board.length for part in batch.states.parts)
    games = np.flatnonzero(letters < 0)
    shown = length - np.bitwise_count(batch.games.hidden[games])
    habits = tables_for(batch.vocabulary, length).habits[shown]
    running = (habits * ~batch.guessed[games]).cumsum(axis=1)
    amounts = below(batch.draw(batch.turn)[games], running[:, -1].astype(np.uint64))
    letters[games] = (running > amounts.astype(np.int64)[:, None]).argmax(axis=1)
    return letters


def _recall(
    model: HumanTables, batch: Batch, part: Candidates, numbers: Array, letters: Array
) -> None:
    """Fill in the letters of the games that have none yet and in which a word comes to mind."""
    board, state = part.board, batch.states.of_game
    untried = part.untried(batch.states.guessed)
    masses = part.weights * (untried != 0)
    weight = part.totals(masses)[state]
    shown = ~batch.games.hidden >> np.uint64(part.offset) & first_bits(board.length)
    chance = model.recall[(shown & ONE).astype(np.intp), np.bitwise_count(shown), magnitude(weight)]
    luck, which = (numbers.astype(np.uint32).astype(np.int64) >> by & CERTAIN - 1 for by in (0, 16))
    games = np.flatnonzero((letters < 0) & (weight > 0) & (luck < chance))

    found = part.draw(masses, state[games], numbers[games])
    left, beyond = untried[found], which[games] - model.leftmost
    spelled = board.letters[part.rows[found]]
    leftmost = spelled[np.arange(len(games)), (bit(spelled) & left[:, None] != 0).argmax(axis=1)]
    n = np.maximum(beyond, 0) * np.bitwise_count(left) // (CERTAIN - model.leftmost)
    letters[games] = np.where(beyond < 0, leftmost, nth_member(left, n))


def _strategy(name: str, summary: str, cost: Cost) -> Strategy:
    tables_for = partial(tables, name)
    return Strategy(
        name,
        summary,
        partial(choose, tables_for),
        cost=cost,
        kernels={
            "numba": Kernel("cpu_fallback.human:HumanScorer", tables_for),
            "cuda": Kernel("gpu_hangman.cuda.human:HumanScorer", tables_for),
        },
        any_secret=("numba",),
        digest=hashlib.sha256(json.dumps(fitted(name), sort_keys=True).encode()).hexdigest(),
    )


HUMAN = _strategy(
    "human",
    "a letter of a word that comes to mind, or one from habit, as fitted to people's games",
    Cost(numpy=6e-5, compiled=1.2e-6, unlisted_on_numpy=True),
)
PERSON = _strategy(
    "person",
    "a letter of a word that comes to mind, or one from habit, as fitted for a whole language",
    Cost(numpy=6e-5, compiled=2e-6),
)
