"""A strategy that a solver saved: playing it. plan_file.py has the file."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array, bit
from gpu_hangman.core.draws import TieBreak, below_wide
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.solvers.plan import OFF_PLAN, Plan
from gpu_hangman.strategies import most_frequent
from gpu_hangman.strategies.plan_file import read_plans
from gpu_hangman.words.word_list import WordList

_LEFT_THE_PLAN = np.iinfo(np.uint64).max  # in a game's memory, in place of its last move


def load_saved(path: Path, words: WordList) -> Strategy:
    plans, digest = read_plans(path, words)
    return Strategy(
        str(path),
        "as a solver saved it",
        partial(choose, plans),
        lucky=any(plan.is_mixed for plan in plans.values()),
        cost=Cost(numpy=2e-5),
        files=(path,),
        lengths=tuple(plans),
        knows_last_word=True,
        digest=digest,
    )


def choose(plans: Mapping[int, Plan], batch: Batch) -> Array:
    plan = plans[batch.secrets.length]
    position = _position(plan, batch)
    on_plan = np.flatnonzero(position != OFF_PLAN)
    running, position = plan.running_odds, position[on_plan]
    amounts = below_wide(
        batch.draw(batch.turn)[on_plan], plan.total_odds[position].astype(np.uint64)
    )
    moves = (
        running.searchsorted(running[plan.first_move[position]] + amounts.astype(np.int64), "right")
        - 1
    )
    is_new = batch.games.guessed[on_plan] & bit(plan.letter[moves]) == 0  # a solver's always is
    on_plan, moves = on_plan[is_new], moves[is_new]

    letters = np.empty(len(batch), dtype=np.intp)
    if len(on_plan) < len(batch):
        letters = most_frequent.choose(TieBreak.FIRST, batch)
    letters[on_plan] = plan.letter[moves]
    batch.memory[:], batch.memory[on_plan] = _LEFT_THE_PLAN, moves
    return letters


def _position(plan: Plan, batch: Batch) -> Array:
    if batch.turn == 0:
        return np.full(len(batch), 0 if len(plan.moves) else OFF_PLAN)
    position, games = np.full(len(batch), OFF_PLAN), np.flatnonzero(batch.memory != _LEFT_THE_PLAN)
    moves = batch.memory[games].astype(np.intp)
    shown = batch.pattern[games] == plan.letter[moves, None]
    position[games] = plan.following(moves, shown @ bit(np.arange(batch.secrets.length)))
    return position
