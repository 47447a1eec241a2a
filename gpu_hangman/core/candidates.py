"""The words that still fit, in many games at once.

Games that have seen the same answers share one *state*, which is masked and counted once.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gpu_hangman.core.bits import Array, bit, first_bits, unpacked
from gpu_hangman.core.board import Board
from gpu_hangman.core.draws import below_wide

_MASKED_AT_ONCE = 1 << 18


def fits(positions: Array, revealed: Array, loose: bool) -> Array:
    """Does a word that has a letter at `positions` stay a candidate once `revealed` is seen?"""
    stays: Array = positions == revealed
    if loose:
        stays |= (revealed != 0) & (positions & revealed == revealed)
    return stays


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

    def totals(self, values: Array) -> Array:
        """uint64 [states]: the sum of a value that each candidate has."""
        running = _running_total(values)
        totals: Array = running[self.starts + self.sizes] - running[self.starts]
        return totals

    def letter_counts(self) -> Array:
        """int64 [states, alphabet]: the weight of the candidates that hold each letter."""
        board, width = self.board, self.board.alphabet_size + 1
        cells = np.minimum(board.first_copies.take(self.rows, axis=0), width - 1).astype(np.intp)
        cells += (np.arange(len(self.sizes)) * width).repeat(self.sizes)[:, None]
        weights = None if board.weights is None else self.weights.repeat(board.length)
        counts = np.bincount(cells.ravel(), weights, minlength=len(self.sizes) * width)
        return counts.reshape(-1, width)[:, :-1].astype(np.int64)

    def untried(self, guessed: Array) -> Array:
        """uint64 [candidates]: each one's letters that its state has not guessed."""
        letters: Array = self.board.letter_sets[self.rows] & ~guessed.repeat(self.sizes)
        return letters

    def locate(self, masses: Array, state: Array, amounts: Array) -> tuple[Array, Array]:
        """With a state's masses laid end to end: the candidate at each amount, and how far in."""
        running = _running_total(masses)
        points = running[self.starts[state]] + amounts
        found = running.searchsorted(points, side="right") - 1
        return found, points - running[found]

    def draw(self, masses: Array, state: Array, numbers: Array) -> Array:
        """One candidate of each state, with a chance in proportion to its mass."""
        return self.locate(masses, state, below_wide(numbers, self.totals(masses)[state]))[0]

    def masked(self, parent: Array, letter: Array, answer: Array, loose: bool) -> "Candidates":
        """The candidates of new states, each of which is a parent state, a guess and its answer."""
        board = self.board
        answer = answer >> np.uint64(self.offset) & first_bits(board.length)
        new_sizes, new_rows = [], []
        for some in runs_of(self.sizes[parent], _MASKED_AT_ONCE):
            sizes = self.sizes[parent[some]]
            before = self.rows[ranges(self.starts[parent[some]], sizes)]
            cells = before * board.alphabet_size + letter[some].repeat(sizes)
            stays = np.flatnonzero(
                fits(board.positions.take(cells), answer[some].repeat(sizes), loose)
            )
            new_sizes.append(np.diff(stays.searchsorted(sizes.cumsum()), prepend=0))
            new_rows.append(before[stays])
        return replace(self, sizes=np.concatenate(new_sizes), rows=np.concatenate(new_rows))

    def __getitem__(self, states: slice) -> "Candidates":
        sizes, first = self.sizes[states], self.starts[states.start]
        return replace(self, sizes=sizes, rows=self.rows[first : first + sizes.sum()])


@dataclass(frozen=True, eq=False)
class States:
    of_game: Array  # [games] each game's state
    guessed: Array  # uint64 [states]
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

    def after(self, letters: Array, answers: Array, loose: bool) -> "States":
        """Each game has guessed a letter, and been shown these positions."""
        guess = self.of_game * 64 + letters
        order = np.lexsort((answers, guess))
        guess, shown = guess[order], answers[order]
        opens_state = np.r_[True, (guess[1:] != guess[:-1]) | (shown[1:] != shown[:-1])]
        of_game = np.empty_like(order)
        of_game[order] = opens_state.cumsum() - 1
        (parent, letter), answer = np.divmod(guess[opens_state], 64), shown[opens_state]
        parts = tuple(part.masked(parent, letter, answer, loose) for part in self.parts)
        return States(of_game, self.guessed[parent] | bit(letter), parts)


class Knowledge:
    """The answers that some games have had. They are applied to the candidates only on demand."""

    def __init__(self, states: States, loose: bool) -> None:
        self.loose = loose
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
        loose = self.loose
        return self._then(lambda states: states.after(letters, answers, loose))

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
        following = Knowledge(states, self.loose)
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


def _running_total(values: Array) -> Array:
    running = np.zeros(len(values) + 1, dtype=np.uint64)
    np.cumsum(values, dtype=np.uint64, out=running[1:])
    return running
