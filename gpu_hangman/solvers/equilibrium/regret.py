"""The game on a graph, by counterfactual regret matching (CFR+), with the two sides in turn."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import helper, kernel
from gpu_hangman.solvers.equilibrium.graph import NOBODY, Graph

STATE = np.dtype([(name, "f8") for name in ("flow", "paid", "mass", "cost")])


class Arena(NamedTuple):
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


def new_arena(graph: Graph) -> Arena:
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


def new_setter(words: int) -> Setter:
    return Setter(
        np.full(words, 1e-6), np.full(words, 1 / words), np.full(words, 1 / words), np.zeros(words)
    )


@kernel
def iterate(arena: Arena, setter: Setter, iterations: int, stop: Array) -> None:
    """Leaves both sides' averages, with later iterations counting more.

    They are setter.average and arena.share, and setter.losses are the words' against the latter.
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
    """Each word's loss, if she picks among a position's moves in proportion to `liking`."""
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
