"""`human` and `person`: sometimes a letter of a word that comes to mind, and otherwise of habit.

They are one model with two sets of numbers, fitted to people's games. docs/grading.md has the model
and how well it does. core/pools.py says how the random numbers are spent.
"""

import hashlib
import json
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import ONE, Array, bit, first_bits, nth_member
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.draws import below, below_wide, draw
from gpu_hangman.core.pools import (
    CERTAIN,
    KNOWS_SECRET,
    MAGNITUDES,
    RECALL_TRIES,
    STEPS,
    HumanTables,
    TablesFor,
    try_number,
)
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.strategies.proportional import by_trial, offers_of
from gpu_hangman.strategies.registry import Kernel

_HABIT_SCALE = 1 << 24  # they add up to less than 32 bits
_ENGLISH_SHARE = 0.99


@cache
def fitted(name: str) -> dict[str, Any]:
    record = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    return {key: numbers for key, numbers in record.items() if key != "credit"}


@lru_cache(maxsize=64)
def tables(name: str, vocabulary: Vocabulary, length: int) -> HumanTables:
    shown, fit = np.arange(length + 1)[:, None] / length, fitted(name)["recall"]
    doublings, steps = np.divmod(np.arange(MAGNITUDES), STEPS)
    share = np.minimum(2.0**doublings * (1 + steps / STEPS) / vocabulary.total_weight, 1)
    share += share_floor(name, vocabulary)
    logit = (
        fit["constant"] + fit["share_shown"] * shown + fit["log_share_of_weight"] * np.log(share)
    )
    recall = CERTAIN / (1 + np.exp(-np.stack([logit, logit + fit["first_letter_shown"]], axis=1)))
    habits = np.maximum(_HABIT_SCALE * _habits(fitted(name), vocabulary, shown), 1)
    whole = (np.rint(table).astype(np.int32) for table in (recall, habits))
    return HumanTables(next(whole), next(whole), round(CERTAIN * fitted(name)["leftmost"]))


def share_floor(name: str, vocabulary: Vocabulary) -> float:
    """Out of a whole language, a word comes to mind however little weight the pool has."""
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
    for p, part in enumerate(batch.secrets.parts):
        tried = _recall(tables_for(batch.vocabulary, len(part)), batch, p, letters)
    length = sum(map(len, batch.secrets.parts))
    games = np.flatnonzero(letters < 0)
    shown = length - np.bitwise_count(batch.games.hidden[games])
    habits = tables_for(batch.vocabulary, length).habits[shown]
    running = (habits * ~batch.guessed[games]).cumsum(axis=1)
    unspent = try_number(batch.turn, p, RECALL_TRIES * tried[games]).astype(np.uint64)
    amounts = below(draw(batch.keys[games], unspent), running[:, -1].astype(np.uint64))
    letters[games] = (running > amounts.astype(np.int64)[:, None]).argmax(axis=1)
    return letters


def _recall(model: HumanTables, batch: Batch, p: int, letters: Array) -> Array:
    """Give a letter of part p to the games that have none yet, if a word comes to mind in them.

    Returns bool [games]: whether the guesser tried to think of one.
    """
    secrets, secret = batch.secrets, batch.games.secret
    pool, state = batch.pools.states.parts[p], batch.pools.states.of_game
    board, listed_weight = pool.board, pool.total_weights[state]
    extra, share = secrets.extras[secret, p].T
    knows_secret = _chance_bits(batch.draw(try_number(0, p, KNOWS_SECRET))) < share
    weight = listed_weight + (extra * knows_secret).astype(np.uint64)
    shown = ~batch.games.hidden >> np.uint64(pool.offset) & first_bits(board.length)
    count = np.bitwise_count(shown)
    chance = model.recall[count, (shown & ONE).astype(np.intp), magnitude(weight)]
    tries: Array = _chance_bits(batch.draw(try_number(batch.turn, p, 0))) < chance
    tries &= (letters < 0) & (weight > 0) & (count < board.length)

    def one_try(games: Array, numbers: Array) -> Array:
        amounts = below_wide(numbers, weight[games])
        # The secret's own weight comes last, so it is the word unless the draw falls in the pool.
        spelled = secrets.letters[secret[games], pool.offset : pool.offset + board.length]
        letter_sets = secrets.letter_sets[secret[games], p]
        listed = np.flatnonzero(amounts < listed_weight[games])
        rows = pool.row_at(state[games[listed]], amounts[listed])
        spelled[listed], letter_sets[listed] = board.letters[rows], board.letter_sets[rows]
        offers, found = offers_of(batch, p, games, letter_sets), np.full(len(games), -1)
        fits = np.flatnonzero(offers)
        found[fits] = _letter_of(model, spelled[fits], offers[fits], numbers[fits])
        return found

    games = np.flatnonzero(tries)
    letters[games] = by_trial(batch, p, games, np.full(len(games), RECALL_TRIES), one_try)
    return tries


def _letter_of(model: HumanTables, spelled: Array, offers: Array, numbers: Array) -> Array:
    beyond = _chance_bits(numbers >> np.uint64(16)) - model.leftmost
    unguessed = bit(spelled) & offers[:, None] != 0
    leftmost = spelled[np.arange(len(spelled)), unguessed.argmax(axis=1)]
    n = np.maximum(beyond, 0) * np.bitwise_count(offers) // (CERTAIN - model.leftmost)
    return np.where(beyond < 0, leftmost, nth_member(offers, n))


def _chance_bits(numbers: Array) -> Array:
    return numbers.astype(np.uint16).astype(np.int64)


def _strategy(name: str, summary: str, cost: Cost) -> Strategy:
    tables_for = partial(tables, name)
    return Strategy(
        name,
        summary,
        partial(choose, tables_for),
        cost=cost,
        kernels={
            "numba": Kernel("cpu_fallback.human:HumanScorer", tables_for),
            "cuda": Kernel("gpu_hangman.cuda.pools:CudaHumanScorer", tables_for),
        },
        any_secret=("numba", "cuda"),
        draws_version=2,
        same_chances_since=2,
        digest=hashlib.sha256(json.dumps(fitted(name), sort_keys=True).encode()).hexdigest(),
    )


HUMAN = _strategy(
    "human",
    "a letter of a word that comes to mind, or one from habit, as fitted to people's games",
    Cost(numpy=6e-5, compiled=8e-7),
)
PERSON = _strategy(
    "person",
    "a letter of a word that comes to mind, or one from habit, as fitted for a whole language",
    Cost(numpy=6e-5, compiled=8e-7),
)
