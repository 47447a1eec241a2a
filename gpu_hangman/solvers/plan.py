"""A guesser for one length, written out as a graph of positions, and its loss on each word."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.candidates import ranges, starts_of
from gpu_hangman.errors import HangmanError

OFF_PLAN = -1  # from here on the guesser plays `alphabetical`


@dataclass(frozen=True, eq=False)
class Plan:
    """Play starts at position 0, if there is one. Every edge leads to a later position."""

    moves: Array  # [positions] how many moves each has; they are numbered in that order
    letter: Array  # [moves]
    odds: Array  # int64 [moves], each from 1: its chance is its share of its position's total
    edge_move: Array  # [edges]
    edge_answer: Array  # uint64 [edges]: the positions revealed
    edge_target: Array  # [edges]

    @classmethod
    def empty(cls) -> "Plan":
        none = np.empty(0, dtype=np.int64)
        return cls(none, none, none, none, none.astype(np.uint64), none)

    @cached_property
    def running_odds(self) -> Array:
        """[moves + 1]: the odds of all the moves before each."""
        running: Array = np.r_[0, self.odds.cumsum()]
        return running

    @cached_property
    def first_move(self) -> Array:
        return starts_of(self.moves)

    @cached_property
    def total_odds(self) -> Array:
        """[positions]."""
        totals: Array = np.diff(self.running_odds[np.r_[self.first_move, len(self.odds)]])
        return totals

    @property
    def is_mixed(self) -> bool:
        return len(self.letter) > len(self.moves)

    @cached_property
    def _edges(self) -> tuple[Array, Array, Array]:
        answers, kinds = np.unique(np.r_[self.edge_answer, np.uint64(0)], return_inverse=True)
        keys = self.edge_move.astype(np.int64) * len(answers) + kinds[:-1]
        order = np.argsort(keys)
        return (
            answers,
            np.r_[keys[order], np.iinfo(np.int64).max],
            np.r_[self.edge_target[order], 0],
        )

    def following(self, moves: Array, answers: Array) -> Array:
        """The position that each move and its answer lead to, or OFF_PLAN."""
        known, keys, targets = self._edges
        kinds = np.minimum(known.searchsorted(answers), len(known) - 1)
        wanted = moves.astype(np.int64) * len(known) + kinds
        found = keys.searchsorted(wanted)
        return np.where(
            (known[kinds] == answers) & (keys[found] == wanted), targets[found], OFF_PLAN
        )


def replay(plan: Plan, board: Board, rows: Array, lives: int | None) -> Array:
    """Each word's mean mistakes, or with `lives` its chance of a lost game, by playing every line.

    It shares nothing with the searches, and so confirms their bounds. Where a line leaves the plan
    it must be settled: one word is left, or no more words than lives, or no life.
    """
    losses = np.zeros(len(rows))
    if not len(plan.moves):
        _check_settled(np.array([len(rows)]), np.array([lives or 1]))
        return losses
    word: Array = np.arange(len(rows))
    chance: Array = np.ones(len(rows))
    position: Array = np.zeros(len(rows), dtype=np.int64)
    misses = position.copy()
    while len(word):
        move = ranges(plan.first_move[position], plan.moves[position])
        line = np.arange(len(word)).repeat(plan.moves[position])
        word, misses = word[line], misses[line]
        chance = chance[line] * plan.odds[move] / plan.total_odds[position[line]]
        answer = board.positions[rows[word], plan.letter[move]]
        position, misses = plan.following(move, answer), misses + (answer == 0)
        paying = answer == 0 if lives is None else misses == lives
        losses += np.bincount(word[paying], chance[paying], len(rows))
        alive = np.ones(len(word), dtype=bool) if lives is None else ~paying
        if (ending := alive & (position == OFF_PLAN)).any():
            left = np.ones_like(misses) if lives is None else lives - misses
            ends = np.c_[move, answer.view(np.int64), left][ending]
            kinds, sizes = np.unique(ends, axis=0, return_counts=True)
            _check_settled(sizes, kinds[:, 2])
        going = alive & ~ending
        states = (position * len(rows) + word)[going] * 65 + (0 if lives is None else misses[going])
        states, same = np.unique(states, return_inverse=True)
        chance, misses = np.bincount(same, chance[going], len(states)), states % 65
        position, word = np.divmod(states // 65, len(rows))
    return losses


def _check_settled(words: Array, safe: Array) -> None:
    if (words > safe).any():
        raise HangmanError("A solver's strategy ends too early, so its bound cannot be trusted.")
