"""The double oracle, a round at a time."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.stop import Stop
from gpu_hangman.solvers.equilibrium.graph import Graph, graph_of, joined, plan_of, with_moves
from gpu_hangman.solvers.equilibrium.regret import Arena, iterate, new_arena, new_setter
from gpu_hangman.solvers.families import find_memberships
from gpu_hangman.solvers.optimal.problem import EVERY_LETTER, UNBOUNDED, new_problem
from gpu_hangman.solvers.optimal.response import best_response
from gpu_hangman.solvers.optimal.searcher import Searcher
from gpu_hangman.solvers.optimal.table import table_for
from gpu_hangman.solvers.plan import Plan, replay
from gpu_hangman.solvers.schedule import Deadline

_SCALE = 2**30  # a mix, as whole weights
_NARROW = 2  # the width of the first responses, which cost next to nothing
_NARROW_SHARE = 0.3  # of the time or work: after that, only exact responses give a lower bound
_MOST_POSITIONS = 1 << 22  # for one response. One that needs more is tried on fewer words
_EDGES_A_POSITION = 300  # regret matching gets over so many while the search does one
_IDLE_ROUNDS = 10  # a move that she has not played for so long is dropped
_ROUNDING = 2e-5  # what whole odds may add to the upper bound
_TABLE_BYTES = 256 << 20


class Mix(NamedTuple):
    """The setter's, and the least that any guesser loses against it."""

    lower: float
    rows: Array
    weights: Array


class Guesser(NamedTuple):
    upper: float  # her loss on her worst word
    graph: Graph
    shares: Array


@dataclass(frozen=True)
class Limits:
    gap: float
    seconds: float
    work: float = np.inf  # in positions searched. On one thread, this limit is repeatable


class EquilibriumTask:
    """Both bounds are true at every moment, so another thread may read them."""

    def __init__(self, board: Board, lives: int | None, limits: Limits, threads: int) -> None:
        self.board, self.lives, self.limits, self.threads = board, lives, limits, threads
        self.length, self.finished = board.length, False
        self.mix = Mix(0.0, np.arange(1), np.ones(1, dtype=np.int64))
        self.guesser: Guesser | None = None
        self.history: list[tuple[float, float, float]] = []  # seconds, lower and upper
        self._rows, self._setter = np.arange(board.size), new_setter(board.size)
        self._graph: Graph | None = None
        self._width, self._most_words = _NARROW, board.size
        self._rounds = self._matching = 0

    @property
    def upper(self) -> float:
        most = 1 if self.lives else min(self.board.size, self.board.alphabet_size) - 1
        return self.guesser.upper if self.guesser else float(most)

    @property
    def progress(self) -> float:
        """From 0 to 1: by the time spent, or by the gap, which shrinks about as 1 / time."""
        if self.finished or not self.history:
            return float(self.finished)
        return min(max(self._spent(), self.limits.gap / (self.upper - self.mix.lower + 1e-9)), 1.0)

    def prepare(self) -> None:
        """The first bounds: the largest family's, and the greedy guesser's."""
        table, never = table_for(self.board.size, _TABLE_BYTES), Stop()
        self._searcher = Searcher(new_problem(self.board), self._rows, self.lives, table)
        found = find_memberships(self.board)
        if len(found.rows):
            family = found.rows[found.families == np.bincount(found.families).argmax()]
            self._respond(np.isin(self._rows, family) / len(family), family, EVERY_LETTER, never)
        self._respond(self._setter.average, self._rows, 1, never)
        self._match(1, never)
        self._started = time.monotonic()
        self._note()

    def take_turn(self, stop: Deadline, unfinished: int) -> None:
        average, before = self._setter.average, self._searcher.nodes
        if self.finished:
            return
        support = self._support(average)
        response = self._respond(average, support, self._width, stop)
        if response is None:
            self._most_words = max(len(support) * 2 // 3, 1)
            return
        assert self._graph
        affordable = (
            (self._searcher.nodes - before)
            * _EDGES_A_POSITION
            // (4 * self.threads * (len(self._graph.edges) + 1))
        )
        self._match(min(max(affordable, 20 + self._rounds // 2), 400), stop)
        self._note()
        # Narrow responses are poor against a mix that is balanced against them.
        stalled = self._setter.losses.max() - response < max(self.limits.gap, 0.03 * self.upper)
        if stalled or self._spent() > _NARROW_SHARE:
            self._width = EVERY_LETTER

    def confirmed(self) -> tuple[float, Plan]:
        """The upper bound, from replaying the guesser on every word, and that guesser."""
        if (guesser := self.guesser) is None:
            return self.upper, Plan.empty()
        plan = plan_of(guesser.graph, guesser.shares, self.board)
        return float(replay(plan, self.board, self._rows, self.lives).max()), plan

    def _support(self, mix: Array) -> Array:
        """Any mix gives a true lower bound, and one without the lightest words is quicker."""
        if self._width != EVERY_LETTER:
            return self._rows
        dropped = np.clip((1 - self.mix.lower / self.upper) / 5, 1e-5, 0.02)
        order = np.argsort(-mix, kind="stable")
        return np.sort(
            order[: min(mix[order].cumsum().searchsorted(1 - dropped) + 1, self._most_words)]
        )

    def _respond(self, mix: Array, support: Array, width: int, stop: Stop) -> float | None:
        """Add her best response to the graph. Returns its loss, or None if it was not found."""
        weights, is_exact = 1 + (mix * _SCALE).astype(np.int64), width == EVERY_LETTER
        response = best_response(
            self._searcher,
            weights,
            support,
            width=width,
            threads=self.threads if is_exact else 1,
            budget=int(min(_MOST_POSITIONS, self.limits.work / 4)) if is_exact else UNBOUNDED,
            stop=stop,
        )
        if response and is_exact and response.loss > self.mix.lower:
            self.mix = Mix(response.loss, support, weights[support])
        if not (response and response.tree):
            return None
        self._graph = joined(*filter(None, [self._graph]), graph_of(response.tree))
        return response.loss

    def _match(self, iterations: int, stop: Stop) -> None:
        assert self._graph
        graph, arena = self._graph, new_arena(self._graph)
        iterate(arena, self._setter, iterations, stop.flag)
        if (worst := float(self._setter.losses.max())) < self.upper or not self.guesser:
            self.guesser = Guesser(worst, graph, arena.share)
        self._rounds += 1
        self._matching += iterations * (len(graph.edges) + self.board.size) + 30 * len(graph.edges)
        graph.moves["regret"] = arena.regret
        graph.moves["idle"] = (graph.moves["idle"] + 1) * (arena.played == 0)
        if self._rounds % (_IDLE_ROUNDS // 2) == 0:
            self._graph = with_moves(
                graph, (graph.moves["idle"] < _IDLE_ROUNDS) | _is_likeliest(graph, arena)
            )

    def _spent(self) -> float:
        """The share of the time or of the work."""
        work = self._searcher.nodes + self._matching / _EDGES_A_POSITION
        return max(
            work / self.limits.work, (time.monotonic() - self._started) / self.limits.seconds
        )

    def _note(self) -> None:
        self.history.append((time.monotonic() - self._started, self.mix.lower, self.upper))
        closed = self.upper - self.mix.lower <= max(self.limits.gap - _ROUNDING, 1e-9)
        self.finished = closed or self._spent() >= 1


def _is_likeliest(graph: Graph, arena: Arena) -> Array:
    """bool [moves]: one of each position's."""
    order = np.lexsort((-arena.share, graph.moves["position"]))
    likeliest = np.zeros(len(graph.moves), dtype=bool)
    likeliest[order[np.unique(graph.moves["position"], return_index=True)[1]]] = True
    return likeliest
