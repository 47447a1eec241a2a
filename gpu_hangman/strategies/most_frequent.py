"""The strategies that guess the letter in most candidates. They differ in how they break ties."""

from dataclasses import replace
from functools import partial

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array, bit
from gpu_hangman.core.candidates import ranges, starts_of
from gpu_hangman.core.draws import TieBreak, below, draw
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.strategies.registry import Kernel


def choose(tie_break: TieBreak, batch: Batch) -> Array:
    counts, state = batch.states.letter_counts, batch.states.of_game
    most = counts.max(axis=1)
    tied = counts == most[:, None]
    tied_letters, ties = np.nonzero(tied)[1], tied.sum(axis=1)
    pick = starts_of(ties)[state]  # index into tied_letters
    torn = np.flatnonzero(ties[state] > 1)
    options = ties[state[torn]]
    if tie_break == TieBreak.AFRESH:
        pick[torn] += below(batch.draw(batch.turn)[torn], options.astype(np.uint64)).astype(np.intp)
    elif tie_break == TieBreak.SHUFFLED:
        offered = ranges(pick[torn], options)
        rank = draw(batch.keys[torn].repeat(options), tied_letters[offered].astype(np.uint64))
        pick[torn] = offered[rank == np.maximum.reduceat(rank, starts_of(options)).repeat(options)]
    letters: Array = tied_letters[pick]
    stuck = np.flatnonzero(most[state] == 0)
    letters[stuck] = without_candidates(batch, stuck)
    return letters


def without_candidates(batch: Batch, games: Array) -> Array:
    """With no word to go by, the guesser takes the unguessed letter in most words of the list."""
    if not len(games):
        return games
    guessed = batch.games.guessed[games]
    letters, waiting = np.empty(len(games), dtype=np.intp), np.arange(len(games))
    for letter in np.argsort(-batch.vocabulary.holders, kind="stable"):
        letters[waiting] = letter
        waiting = waiting[guessed[waiting] & bit(letter) != 0]
    return letters


def _strategy(name: str, ties: str, tie_break: TieBreak) -> Strategy:
    return Strategy(
        name,
        f"the letter in most candidates, with {ties}",
        partial(choose, tie_break),
        is_random=tie_break != TieBreak.FIRST,
        cost=Cost(numpy=1e-5, compiled=2e-8),
        kernels={
            "numba": Kernel("cpu_fallback.most_frequent:MostFrequentScorer", tie_break),
            "cuda": Kernel("gpu_hangman.cuda.most_frequent:CudaMostFrequentScorer", tie_break),
        },
        knows_last_word=True,
    )


SHUFFLED = _strategy("shuffled", "ties by an alphabet shuffled for each game", TieBreak.SHUFFLED)
ALPHABETICAL = _strategy("alphabetical", "ties in alphabetical order", TieBreak.FIRST)
RANDOM = _strategy("random", "each tie drawn afresh", TieBreak.AFRESH)
EXACT = replace(
    RANDOM, is_random=False, exact=True, kernels={"numba": Kernel("cpu_fallback.exact:ExactScorer")}
)
