"""Hangman when both sides may randomise: the setter's best mix of words, and the game's value.

It is a double oracle. The guesser's moves so far form a graph, regret matching solves the game on
that graph, and the guesser's best response to the setter's mix there adds its moves to it.
"""

import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.candidates import ranges, starts_of
from gpu_hangman.core.jit import helper, kernel
from gpu_hangman.core.stop import Stop
from gpu_hangman.solvers.branch_and_bound import (
    EVERY_LETTER,
    NO_LIMIT,
    STOPPED,
    UNBOUNDED,
    new_problem,
    table_for,
)
from gpu_hangman.solvers.optimal import Searcher, Tree
from gpu_hangman.solvers.partition import ANY_LETTER, find_memberships
from gpu_hangman.solvers.plan import Plan, replay
from gpu_hangman.solvers.schedule import Deadline

_SCALE = 2**30  # a mix, as whole weights
_NARROW = 2  # the width of the first responses, which cost next to nothing
_NARROW_SHARE = 0.3  # of the time or work: after that, only exact responses give a lower bound
_MOST_POSITIONS = 1 << 22  # for one response. One that needs more is tried on fewer words
_EDGES_A_POSITION = 300  # regret matching gets over so many while the search does one
_IDLE_ROUNDS = 10  # a move that has not been played for so long is dropped
_ROUNDING = 2e-5  # what whole odds may add to the upper bound
_TABLE_BYTES = 256 << 20

NOBODY = -1

POSITION = np.dtype([("key", "u8"), ("size", "i4"), ("members", "i4")])
MOVE = np.dtype(
    [
        ("position", "i4"),
        ("letter", "i4"),
        ("payer", "i4"),  # the position whose words lose something by this move, or NOBODY
        ("edges", "i4"),  # how many
        ("idle", "i4"),  # rounds since the guesser last played it
        ("regret", "f4"),
    ]
)
EDGE = np.dtype([("target", "i4"), ("row", "u4")])  # the row is one of the target's words
STATE = np.dtype([(name, "f8") for name in ("flow", "paid", "mass", "cost")])


class MoveGraph(NamedTuple):
    """The moves that the guesser may choose from: trees, joined where they meet the same position.

    Larger positions come first, so every edge leads forward. Each array is in its owners' order.
    A position with no move is an end, and lists its words. Ends that cost nothing are left out.
    """

    positions: Array  # POSITION
    members: Array  # uint32 rows
    moves: Array  # MOVE
    edges: Array  # EDGE


class Arena(NamedTuple):
    """A graph as regret matching reads it, with the guesser's side of the game."""

    first_move: Array  # [positions + 1], and likewise the next two
    first_member: Array
    first_edge: Array  # [moves + 1]
    members: Array
    targets: Array
    payer: Array
    regret: Array  # [moves]
    share: Array  # [moves]: its chance now, at its position
    played: Array  # [moves]: its chance from the start, summed over the iterations
    cost: Array  # [moves]
    state: Array  # STATE [positions]


class Setter(NamedTuple):
    regret: Array  # [words]
    mix: Array
    average: Array
    losses: Array  # each word's, against the guesser


class Mix(NamedTuple):
    """The setter's, and the least that any guesser loses against it."""

    lower: float
    rows: Array
    weights: Array


class Guesser(NamedTuple):
    upper: float  # the loss on the worst word
    graph: MoveGraph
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
        self._rows, self._setter = np.arange(board.size), _new_setter(board.size)
        self._graph: MoveGraph | None = None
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
        searched = (self._searcher.nodes - before) * _EDGES_A_POSITION
        affordable = searched // (4 * self.threads * (len(self._graph.edges) + 1))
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
        plan = _plan_of(guesser.graph, guesser.shares, self.board)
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
        """Add the guesser's best response against the words of `support` to the graph.

        Returns its loss, or None if it was stopped or ran out of budget.
        """
        weights, is_exact = 1 + (mix * _SCALE).astype(np.int64), width == EVERY_LETTER
        threads = self.threads if is_exact else 1
        budget = int(min(_MOST_POSITIONS, self.limits.work / 4)) if is_exact else UNBOUNDED
        self._searcher.reweigh(weights, support)
        total, letter = self._searcher.solve(width, stop, threads=threads, budget=budget)
        if letter == STOPPED:
            return None
        loss = total / int(weights[support].sum())
        if is_exact and loss > self.mix.lower:
            self.mix = Mix(loss, support, weights[support])
        if (tree := self._searcher.tree(width, stop, whole_board=True)) is None:
            return None
        self._graph = _joined(*filter(None, [self._graph]), _graph_of(tree))
        return loss

    def _match(self, iterations: int, stop: Stop) -> None:
        assert self._graph
        graph, arena = self._graph, _new_arena(self._graph)
        _iterate(arena, self._setter, iterations, stop.flag)
        if (worst := float(self._setter.losses.max())) < self.upper or not self.guesser:
            self.guesser = Guesser(worst, graph, arena.share)
        self._rounds += 1
        self._matching += iterations * (len(graph.edges) + self.board.size) + 30 * len(graph.edges)
        graph.moves["regret"] = arena.regret
        graph.moves["idle"] = (graph.moves["idle"] + 1) * (arena.played == 0)
        if self._rounds % (_IDLE_ROUNDS // 2) == 0:
            self._graph = _with_moves(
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


def _is_likeliest(graph: MoveGraph, arena: Arena) -> Array:
    """bool [moves]: one of each position's."""
    order = np.lexsort((-arena.share, graph.moves["position"]))
    likeliest = np.zeros(len(graph.moves), dtype=bool)
    likeliest[order[np.unique(graph.moves["position"], return_index=True)[1]]] = True
    return likeliest


def _graph_of(tree: Tree) -> MoveGraph:
    nodes = tree.positions
    is_end = nodes["letter"] == ANY_LETTER
    kept = ~is_end | (nodes["lives"] == NO_LIMIT) | (nodes["lives"] == 0)
    kept[0] = True
    number = kept.cumsum() - 1
    positions = np.zeros(kept.sum(), POSITION)
    positions["key"], positions["size"] = nodes["key"][kept], nodes["size"][kept]
    positions["members"] = (nodes["size"] * is_end)[kept]
    members = tree.rows[ranges(nodes["start"][kept], positions["members"])]

    children = np.flatnonzero(kept)[1:]  # in their parents' order
    move_of = ((~is_end).cumsum() - 1)[nodes["parent"][children]]
    moves = np.zeros((~is_end).sum(), MOVE)
    moves["position"], moves["letter"] = number[~is_end], nodes["letter"][~is_end]
    moves["edges"], moves["payer"] = np.bincount(move_of, minlength=len(moves)), NOBODY
    pays = (nodes["missed"][children] == 1) & (nodes["lives"][children] <= 0)
    moves["payer"][move_of[pays]] = number[children[pays]]
    edges = np.zeros(len(children), EDGE)
    edges["target"], edges["row"] = number[children], tree.rows[nodes["start"][children]]
    return MoveGraph(positions, members, moves, edges)


def _joined(*graphs: MoveGraph) -> MoveGraph:
    """A move that several have keeps its regret from the first."""
    positions, members, moves, edges = map(np.concatenate, zip(*graphs, strict=True))
    offsets = starts_of(np.array([len(graph.positions) for graph in graphs]))
    move_offset = offsets.repeat([len(graph.moves) for graph in graphs])
    _, first, same = np.unique(positions["key"], return_index=True, return_inverse=True)
    order = np.argsort(-positions["size"][first], kind="stable")
    number = np.empty_like(order)
    number[order] = np.arange(len(order))
    number, first = number[same], first[order]
    moves["position"] = number[moves["position"] + move_offset]
    moves["payer"] = np.where(
        moves["payer"] == NOBODY, NOBODY, number[moves["payer"] + move_offset]
    )
    edges["target"] = number[edges["target"] + move_offset.repeat(moves["edges"])]
    move_keys = moves["position"].astype(np.int64) * 64 + moves["letter"]
    _, distinct = np.unique(move_keys, return_index=True)
    return MoveGraph(
        positions[first],
        _own(members, positions["members"], first),
        moves[distinct],
        _own(edges, moves["edges"], distinct),
    )


def _with_moves(graph: MoveGraph, wanted: Array) -> MoveGraph:
    """Only the wanted moves that can still be reached. Each such position must keep a move."""
    edge_wanted = wanted.repeat(graph.moves["edges"])
    owner = graph.moves["position"].repeat(graph.moves["edges"])
    reached, count = np.arange(len(graph.positions)) == 0, 0
    while count < (count := int(reached.sum())):
        reached[graph.edges["target"][edge_wanted & reached[owner]]] = True
    places = np.flatnonzero(reached)
    chosen = np.flatnonzero(wanted & reached[graph.moves["position"]])
    number, moves = reached.cumsum() - 1, graph.moves[chosen]
    edges = _own(graph.edges, graph.moves["edges"], chosen)
    moves["position"], edges["target"] = number[moves["position"]], number[edges["target"]]
    moves["payer"] = np.where(moves["payer"] == NOBODY, NOBODY, number[moves["payer"]])
    members = _own(graph.members, graph.positions["members"], places)
    return MoveGraph(graph.positions[places], members, moves, edges)


def _plan_of(graph: MoveGraph, shares: Array, board: Board) -> Plan:
    """`shares` are the chances of each position's moves. They are rounded to whole odds."""
    odds = np.rint(shares * 2**20).astype(np.int64)
    moves = graph.moves.copy()
    moves["idle"] = odds  # to carry them through the pruning
    graph = _with_moves(graph._replace(moves=moves), odds > 0)
    counts = np.bincount(graph.moves["position"], minlength=len(graph.positions))
    number = (counts > 0).cumsum() - 1
    move = np.arange(len(graph.moves)).repeat(graph.moves["edges"])
    inner = counts[graph.edges["target"]] > 0
    edges, move, letters = graph.edges[inner], move[inner], graph.moves["letter"].astype(np.int64)
    answers = board.positions[edges["row"], letters[move]]
    odds = graph.moves["idle"].astype(np.int64)
    return Plan(counts[counts > 0], letters, odds, move, answers, number[edges["target"]])


def _own(items: Array, counts: Array, chosen: Array) -> Array:
    """The items of some owners, where each owner has a run of `counts`."""
    own: Array = items[ranges(starts_of(counts)[chosen], counts[chosen])]
    return own


def _new_arena(graph: MoveGraph) -> Arena:
    def firsts(counts: Array) -> Array:
        return np.concatenate([[0], counts.cumsum()]).astype(np.uint32)

    moves = np.bincount(graph.moves["position"], minlength=len(graph.positions))
    share, played, cost = np.zeros((3, len(graph.moves)))
    return Arena(
        first_move=firsts(moves),
        first_member=firsts(graph.positions["members"]),
        first_edge=firsts(graph.moves["edges"]),
        members=graph.members,
        targets=graph.edges["target"].astype(np.uint32),
        payer=graph.moves["payer"].astype(np.int32),
        regret=graph.moves["regret"].astype(np.float64),
        share=share,
        played=played,
        cost=cost,
        state=np.zeros(len(graph.positions), STATE),
    )


def _new_setter(words: int) -> Setter:
    return Setter(
        np.full(words, 1e-6), np.full(words, 1 / words), np.full(words, 1 / words), np.zeros(words)
    )


@kernel
def _iterate(arena: Arena, setter: Setter, iterations: int, stop: Array) -> None:
    """Counterfactual regret matching (CFR+), with the two sides in turn.

    It leaves both sides' averages, with later iterations counting more. They are setter.average and
    arena.share, and setter.losses are the words' against the latter.
    """
    for word in range(len(setter.mix)):
        setter.average[word] = 0
    total, done = 0.0, 0
    while True:
        is_last = done == iterations or (done > 0 and stop[0] != 0)
        done += 1
        mass = 0.0 if is_last else float(done) ** 2
        _play_down(arena, arena.played if is_last else arena.regret, mass, setter.losses)
        if is_last:
            break
        _match_words(setter, mass)
        _match_guesses(arena, setter.mix)
        total += mass
    for word in range(len(setter.mix)):
        setter.average[word] /= total


@helper
def _play_down(arena: Arena, liking: Array, mass: float, losses: Array) -> None:
    """Each word's loss, if a position's moves are played in proportion to `liking`."""
    for word in range(len(losses)):
        losses[word] = 0
    for state in arena.state:
        state.flow = state.paid = 0
    arena.state[0].flow = 1
    for position in range(len(arena.state)):
        state, first, end = (
            arena.state[position],
            arena.first_move[position],
            arena.first_move[position + 1],
        )
        for i in range(arena.first_member[position], arena.first_member[position + 1]):
            losses[arena.members[i]] += state.paid
        total = 0.0
        for move in range(first, end):
            total += liking[move]
        for move in range(first, end):
            arena.share[move] = liking[move] / total if total > 0 else 1 / (end - first)
            flow = state.flow * arena.share[move]
            # What all of a position's words pay goes down any one move, whose classes part them.
            paid = state.paid if move == first else 0.0
            if flow > 0 or paid > 0:
                arena.played[move] += mass * flow
                for edge in range(arena.first_edge[move], arena.first_edge[move + 1]):
                    target = arena.state[arena.targets[edge]]
                    target.flow, target.paid = target.flow + flow, target.paid + paid
                if arena.payer[move] != NOBODY:
                    arena.state[arena.payer[move]].paid += flow


@helper
def _match_words(setter: Setter, mass: float) -> None:
    now = total = 0.0
    for word in range(len(setter.mix)):
        now += setter.mix[word] * setter.losses[word]
    for word in range(len(setter.mix)):
        setter.regret[word] = max(1e-15, setter.regret[word] + setter.losses[word] - now)
        total += setter.regret[word]
    for word in range(len(setter.mix)):
        setter.mix[word] = setter.regret[word] / total
        setter.average[word] += mass * setter.mix[word]


@helper
def _match_guesses(arena: Arena, mix: Array) -> None:
    for position in range(len(arena.state) - 1, -1, -1):
        state, first, end = (
            arena.state[position],
            arena.first_move[position],
            arena.first_move[position + 1],
        )
        mass = expected = 0.0
        for i in range(arena.first_member[position], arena.first_member[position + 1]):
            mass += mix[arena.members[i]]
        for move in range(first, end):
            cost = 0.0 if arena.payer[move] == NOBODY else arena.state[arena.payer[move]].mass
            for edge in range(arena.first_edge[move], arena.first_edge[move + 1]):
                cost += arena.state[arena.targets[edge]].cost
                mass += arena.state[arena.targets[edge]].mass if move == first else 0.0
            arena.cost[move] = cost
            expected += arena.share[move] * cost
        state.mass, state.cost = mass, expected
        for move in range(first, end):
            arena.regret[move] = max(0.0, arena.regret[move] + expected - arena.cost[move])
