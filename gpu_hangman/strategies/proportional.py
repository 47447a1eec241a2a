"""`proportional`: a letter's chance is in proportion to the candidates that hold it.

Each candidate offers each of its unguessed letters once, and one offer is drawn. So nothing has to
be counted by letter.
"""

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import ONE, Array, bit, nth_member
from gpu_hangman.core.board import REPEAT
from gpu_hangman.core.draws import HALF, below, below_wide, draw
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.strategies.choosing import without_candidates
from gpu_hangman.strategies.kernels import Kernel


def choose(batch: Batch) -> Array:
    if len(batch.states.parts) == 1 and batch.vocabulary.weights is None:
        letters = _by_trial(batch)
    else:
        letters = _by_mass(batch)
    stuck = np.flatnonzero(letters < 0)
    letters[stuck] = without_candidates(batch, stuck)
    return letters


def _by_trial(batch: Batch) -> Array:
    """Draw a candidate and a position until they show the first copy of an unguessed letter."""
    states, (part,) = batch.states, batch.states.parts
    board, sizes = part.board, part.sizes.astype(np.uint64)
    letters = np.full(len(batch), -1)
    waiting = np.arange(len(batch))
    if not batch.secrets.listed:  # a listed secret always has a letter to offer
        waiting = np.flatnonzero(part.totals(part.untried(states.guessed) != 0)[states.of_game])
    while len(waiting):
        state = states.of_game[waiting]
        number = draw(batch.keys[waiting], batch.memory[waiting])
        batch.memory[waiting] += ONE  # the attempts so far
        word = part.rows[part.starts[state] + below(number, sizes[state]).astype(np.intp)]
        position = below(number << HALF, np.uint64(board.length)).astype(np.intp)
        letters[waiting] = letter = board.first_copies[word, position]
        waiting = waiting[(letter == REPEAT) | (states.guessed[state] & bit(letter & 63) != 0)]
    return letters


def _by_mass(batch: Batch) -> Array:
    """Draw once among all the offers. Trials might never get past a heavy word with none left."""
    states, state = batch.states, batch.states.of_game
    untried = [part.untried(states.guessed) for part in states.parts]
    masses = [p.weights * np.bitwise_count(u) for p, u in zip(states.parts, untried, strict=True)]
    totals = [p.totals(s)[state] for p, s in zip(states.parts, masses, strict=True)]
    amounts = below_wide(batch.draw(batch.turn), np.sum(totals, axis=0))
    letters = np.full(len(batch), -1)
    for part, offers, mass, total in zip(states.parts, untried, masses, totals, strict=True):
        here = np.flatnonzero((letters < 0) & (amounts < total))
        found, into = part.locate(mass, state[here], amounts[here])
        letters[here] = nth_member(offers[found], into.astype(np.int64) // part.weights[found])
        amounts -= total
    return letters


PROPORTIONAL = Strategy(
    "proportional",
    "a letter drawn in proportion to the candidates that hold it",
    choose,
    cost=Cost(numpy=1e-4, compiled=8e-7, each_word=1e-6),
    kernels={
        "numba": Kernel("cpu_fallback.proportional:proportional_scorer"),
        "cuda": Kernel("gpu_hangman.cuda.proportional:ProportionalScorer"),
    },
    knows_last_word=True,
)
