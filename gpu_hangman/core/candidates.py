"""The words that still fit, in many games at once.

Games that have seen the same answers share one *state*, which is masked and counted once. The same
classes hold pools (see pools.py), which are masked by hits only.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array, bit, first_bits, unpacked
from gpu_hangman.core.board import Board

_MASKED_AT_ONCE = 1 << 18


def fits(positions: Array, revealed: Array, loose: bool) -> Array:
    """Does a word that has a letter at `positions` stay a candidate once `revealed` is seen?"""
    stays: Array = positions == revealed
    if loose:
        stays |= (revealed != 0) & (positions & revealed == revealed)
    return stays


class Masking(NamedTuple):
    loose: bool
    hits_only: bool = False


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each state's candidates for one word of the secret."""

    board: Board
    offset: int  # where that word starts in a phrase
    sizes: Array  # [states] how many each state has
    rows: Array  # int32 [sum of sizes], ascending within each state

    @cached_property
    def starts(self) -> Array:
        return starts_of(self.sizes)

    @cached_property
    def weights(self) -> Array:
        return self.board.weight[self.rows]

    @cached_property
    def _weight_before(self) -> Array:
        return running_total(self.weights)

    @cached_property
    def total_weights(self) -> Array:
        """uint64 [states]."""
        before = self._weight_before
        totals: Array = before[self.starts + self.sizes] - before[self.starts]
        return totals

    def row_at(self, state: Array, amounts: Array) -> Array:
        """With a state's weights laid end to end, the word at an amount."""
        if self.board.weights is None:
            return self.rows.take(self.starts[state] + amounts.astype(np.intp))
        points = self._weight_before[self.starts[state]] + amounts
        return self.rows.take(self._weight_before.searchsorted(points, side="right") - 1)

    def letter_counts(self) -> Array:
        """int64 [states, alphabet]: the weight of the candidates that hold each letter."""
        board, width = self.board, self.board.alphabet_size + 1
        cells = np.minimum(board.first_copies.take(self.rows, axis=0), width - 1).astype(np.intp)
        cells += (np.arange(len(self.sizes)) * width).repeat(self.sizes)[:, None]
        weights = None if board.weights is None else self.weights.repeat(board.length)
        counts = np.bincount(cells.ravel(), weights, minlength=len(self.sizes) * width)
        return counts.reshape(-1, width)[:, :-1].astype(np.int64)

    def masked(self, parent: Array, letter: Array, answer: Array, how: Masking) -> "Candidates":
        """The candidates of new states, each of which is a parent state, a guess and its answer."""
        board = self.board
        answer = answer >> np.uint64(self.offset) & first_bits(board.length)
        new_sizes, new_rows = [], []
        for some in runs_of(self.sizes[parent], _MASKED_AT_ONCE):
            sizes = self.sizes[parent[some]]
            before = self.rows[ranges(self.starts[parent[some]], sizes)]
            cells = before * board.alphabet_size + letter[some].repeat(sizes)
            revealed = answer[some].repeat(sizes)
            fitting = fits(board.positions.take(cells), revealed, how.loose)
            stays = np.flatnonzero(fitting | (revealed == 0) if how.hits_only else fitting)
            new_sizes.append(np.diff(stays.searchsorted(sizes.cumsum()), prepend=0))
            new_rows.append(before[stays])
        return replace(self, sizes=np.concatenate(new_sizes), rows=np.concatenate(new_rows))

    def __getitem__(self, states: slice) -> "Candidates":
        sizes, first = self.sizes[states], self.starts[states.start]
        return replace(self, sizes=sizes, rows=self.rows[first : first + sizes.sum()])


@dataclass(frozen=True, eq=False)
class States:
    of_game: Array  # [games] each game's state
    guessed: Array  # uint64 [states]; it means nothing for pools
    parts: tuple[Candidates, ...]  # one for each word of the secret

    @property
    def sizes(self) -> Array:
        """[states]: how many candidates there are in all the parts together."""
        sizes: Array = np.sum([part.sizes for part in self.parts], axis=0)
        return sizes

    @cached_property
    def letter_counts(self) -> Array:
        """int64 [states, alphabet]: the weight that holds each letter; 0 if it has been guessed."""
        counts: Array = np.sum([part.letter_counts() for part in self.parts], axis=0)
        counts[unpacked(self.guessed, counts.shape[1])] = 0
        return counts

    def after(self, letters: Array, answers: Array, how: Masking) -> "States":
        """Each game has guessed a letter, and been shown these positions."""
        if how.hits_only:  # every miss then leads to the same state
            letters = letters * (answers != 0)
        guess = self.of_game * 64 + letters
        order = np.lexsort((answers, guess))
        guess, shown = guess[order], answers[order]
        opens_state = np.r_[True, (guess[1:] != guess[:-1]) | (shown[1:] != shown[:-1])]
        of_game = np.empty_like(order)
        of_game[order] = opens_state.cumsum() - 1
        (parent, letter), answer = np.divmod(guess[opens_state], 64), shown[opens_state]
        parts = tuple(part.masked(parent, letter, answer, how) for part in self.parts)
        return States(of_game, self.guessed[parent] | bit(letter), parts)


class Knowledge:
    """The answers that some games have had. They are applied to the candidates only on demand."""

    def __init__(self, states: States, masking: Masking) -> None:
        self.masking = masking
        self.consulted = False  # has anyone asked for the candidates in these games?
        self._states = states
        self._unapplied: list[Callable[[States], States]] = []

    @property
    def states(self) -> States:
        self.consulted = True
        while self._unapplied:
            self._states = self._unapplied.pop(0)(self._states)
        return self._states

    def told(self, letters: Array, answers: Array) -> "Knowledge":
        masking = self.masking
        return self._then(lambda states: states.after(letters, answers, masking))

    def select(self, games: Array) -> "Knowledge":
        return self._then(lambda states: replace(states, of_game=states.of_game[games]))

    def split(self, budget: int) -> list[tuple[Array, "Knowledge"]]:
        """Groups of games that have about `budget` candidates between them."""
        states, groups = self.states, []
        for run in runs_of(states.sizes, budget):
            games = np.flatnonzero((run.start <= states.of_game) & (states.of_game < run.stop))
            parts = tuple(part[run] for part in states.parts)
            own = States(states.of_game[games] - run.start, states.guessed[run], parts)
            groups.append((games, self._with(own, [])))
        return groups

    def _then(self, change: Callable[[States], States]) -> "Knowledge":
        return self._with(self._states, [*self._unapplied, change])

    def _with(self, states: States, unapplied: list[Callable[[States], States]]) -> "Knowledge":
        following = Knowledge(states, self.masking)
        following.consulted, following._unapplied = self.consulted, unapplied
        return following


def starts_of(sizes: Array) -> Array:
    """Where each of several runs begins when they are laid end to end."""
    starts: Array = sizes.cumsum() - sizes
    return starts


def ranges(firsts: Array, sizes: Array) -> Array:
    """range(first, first + size) for each pair, laid end to end."""
    indices: Array = (firsts - starts_of(sizes)).repeat(sizes) + np.arange(sizes.sum())
    return indices


def runs_of(sizes: Array, budget: int) -> list[slice]:
    """Consecutive items, in runs whose sizes add up to about `budget`."""
    edges = (np.flatnonzero(np.diff(starts_of(sizes) // budget)) + 1).tolist()
    return list(map(slice, [0, *edges], [*edges, len(sizes)]))


def running_total(values: Array) -> Array:
    """uint64 [values + 1]: the sum of those before each, and then of all."""
    running = np.zeros(len(values) + 1, dtype=np.uint64)
    np.cumsum(values, dtype=np.uint64, out=running[1:])
    return running
