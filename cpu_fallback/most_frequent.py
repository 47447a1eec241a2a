"""The Numba scorer for the strategies that guess the most frequent letter.

A secret's games go through its graph of ties in lockstep, sorted by node after each step. All the
games at a node draw for the same letters, so those loops are vectorised and never mispredicted.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback import ties
from cpu_fallback.openings import SOLVED, Openings, play_openings
from cpu_fallback.ties import (
    UNEXPLORED,
    Fork,
    Graph,
    disjoint_holders,
    find_node,
    load_fork,
    load_secret,
    settle,
)
from gpu_hangman.core.bits import ONE, Array, count_type
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.draws import TieBreak, below, draw
from gpu_hangman.core.jit import helper, kernel, popcount, signed
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop


class GameBatch(NamedTuple):
    """Games against one secret, in runs that stand at the same node."""

    keys: Array  # uint64 [2, games]: this step's order, and the next one's
    mistakes: Array  # [2, games]
    edge: Array  # [games] the one that each takes, and then the node that it leads to
    rank: Array  # uint64 [games] working space for a draw
    run_node: Array  # [2, games + 1]
    run_end: Array  # [2, games + 1]
    arrivals: Array  # [nodes + 1] by node + 1; all zero between steps


class MostFrequentScorer:
    worth_keeping = True  # the openings are much of a short run's work, and a few bytes a word
    batch_games = 4096
    graph_nodes = 1 << 16  # a fuller graph is thrown away and begun again

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tie_break: TieBreak
    ) -> None:
        self.board, self.rules, self.stop = vocabulary.board(length), rules, stop
        self.openings = play_openings(self.board, rules.loose, tie_break == TieBreak.FIRST, stop)
        # None and not False, so that Numba compiles only the tie-break that is played.
        self.afresh = None if tie_break == TieBreak.SHUFFLED else True

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        board, rows = self.board, secrets.rows
        histogram = np.zeros((len(secrets), board.alphabet_size), dtype=count_type(games))
        slots = self.openings.score_solved(rows, histogram, games)
        if len(slots):
            size = min(games, self.batch_games)
            nodes = size * board.alphabet_size  # a game adds at most a node a letter
            nodes += self.graph_nodes if games > size else 0  # which later batches can reuse
            _play(
                board.letters,
                board.letter_sets,
                self.openings,
                ties.new_fork(self.openings, board),
                ties.new_graph(nodes, board.alphabet_size),
                self.graph_nodes,
                _new_batch(size, nodes),
                rows,
                slots,
                secrets.keys(self.rules.seed),
                first_game,
                games,
                self.rules.loose,
                self.afresh,
                histogram,
                self.stop.flag,
            )
        self.stop.check()
        return histogram


def _new_batch(games: int, nodes: int) -> GameBatch:
    return GameBatch(
        keys=np.empty((2, games), dtype=np.uint64),
        mistakes=np.empty((2, games), dtype=np.int64),
        edge=np.empty(games, dtype=np.int64),
        rank=np.empty(games, dtype=np.uint64),
        run_node=np.empty((2, games + 1), dtype=np.int32),
        run_end=np.empty((2, games + 1), dtype=np.int32),
        arrivals=np.zeros(nodes + 1, dtype=np.int32),
    )


class Secret(NamedTuple):
    size: int  # of its fork
    opening: np.uint64  # the letters known there
    letters: np.uint64


@kernel
def _play(
    letters: Array,
    letter_sets: Array,
    openings: Openings,
    fork: Fork,
    graph: Graph,
    full_graph: int,
    batch: GameBatch,
    secrets: Array,
    slots: Array,
    keys: Array,
    first_game: int,
    games: int,
    loose: bool,
    afresh: bool | None,
    histogram: Array,
    stop: Array,
) -> None:
    loaded, size = SOLVED, signed(0)
    for slot in slots:
        row = secrets[slot]
        if openings.fork[row] != loaded:
            loaded = openings.fork[row]
            size = load_fork(fork, openings, loaded, letters)
        secret = Secret(size, openings.known[loaded], letter_sets[row])
        load_secret(fork, size, letters, row, secret.letters & ~secret.opening, loose)
        root = certain = 0
        for first in range(0, games, len(batch.edge)):
            if stop[0]:
                return
            if first == 0 or graph.size[0] > full_graph:
                graph.size[0] = 0
                root, certain = _reach(fork, graph, secret, secret.opening)
                certain += openings.mistakes[row]
            if root == SOLVED:
                histogram[slot, certain] = games
                break
            count = min(len(batch.edge), games - first)
            for i in range(count):
                batch.keys[0, i] = draw(keys[slot], np.uint64(first_game + first + i))
                batch.mistakes[0, i] = certain
            _play_to_end(batch, count, fork, graph, secret, afresh, histogram[slot])


@helper
def _reach(fork: Fork, graph: Graph, secret: Secret, known: np.uint64) -> tuple[int, int]:
    """The next node from the position `known`, or SOLVED, and the mistakes made on the way."""
    mistakes = 0
    while True:
        known, tied, misses = settle(fork, secret.size, secret.opening, known, secret.letters)
        mistakes += misses
        if not tied:
            return SOLVED, mistakes
        disjoint, hit = disjoint_holders(fork, secret.size, tied), tied & secret.letters
        if hit or not disjoint:
            node = find_node(graph, known, tied)
            if disjoint:
                graph.only_hit[node] = popcount(tied & (hit - ONE))
            return node, mistakes
        known |= tied  # they all miss, in whichever order
        mistakes += popcount(tied)


@helper
def _play_to_end(
    batch: GameBatch,
    count: int,
    fork: Fork,
    graph: Graph,
    secret: Secret,
    afresh: bool | None,
    tally: Array,
) -> None:
    """Take `count` games from node 0 to their ends."""
    now, runs = signed(0), 1  # a literal would be a type of its own, with its own copy of _regroup
    batch.run_node[now, 0], batch.run_end[now, 0] = 0, count
    while runs:
        start = reached = signed(0)
        following = batch.run_node[1 - now]
        for run in range(runs):
            node, end = batch.run_node[now, run], batch.run_end[now, run]
            keys, mistakes = batch.keys[now, start:end], batch.mistakes[now, start:end]
            edges, rank = batch.edge[start:end], batch.rank[start:end]
            if afresh is None:
                _by_order(graph, node, keys, mistakes, edges, rank)
            else:
                hits = popcount(graph.known[node] & secret.letters)
                _afresh(graph, node, hits, keys, mistakes, edges)
            targets, misses = graph.target[node], graph.misses[node]
            for i in range(len(edges)):
                edge = np.uint64(edges[i])
                if targets[edge] == UNEXPLORED:
                    guess = ONE << np.uint64(graph.letter[node, edge])
                    target, later = _reach(fork, graph, secret, graph.known[node] | guess)
                    targets[edge], misses[edge] = target, later + popcount(guess & ~secret.letters)
                mistakes[i] += misses[edge]
                edges[i] = place = np.uint64(targets[edge] + 1)
                following[np.uint64(reached)] = place
                reached += batch.arrivals[place] == 0
                batch.arrivals[place] += 1
            start = end
        if reached == 1 and not following[0]:  # every game is over, which is usual after one step
            batch.arrivals[0] = 0
            for i in range(start):
                tally[np.uint64(batch.mistakes[now, i])] += 1
            return
        runs = _regroup(batch, now, start, reached, tally)
        now = 1 - now


@helper
def _regroup(batch: GameBatch, now: int, count: int, reached: int, tally: Array) -> int:
    """Sort the games by the node that they have come to, and score those that are over."""
    nodes, ends, arrivals = batch.run_node[1 - now], batch.run_end[1 - now], batch.arrivals
    runs = playing = 0
    for i in range(reached):
        place = nodes[i]
        if place:
            arrivals[place], playing = playing, playing + arrivals[place]
            nodes[runs], ends[runs] = place - 1, playing
            runs += 1
    arrivals[0] = playing
    keys, mistakes = batch.keys[now], batch.mistakes[now]
    next_keys, next_mistakes = batch.keys[1 - now], batch.mistakes[1 - now]
    for i in range(count):
        at = np.uint32(arrivals[np.uint64(batch.edge[i])])
        arrivals[np.uint64(batch.edge[i])] += 1
        next_keys[at], next_mistakes[at] = keys[i], mistakes[i]
    for i in range(playing, count):
        tally[np.uint64(next_mistakes[np.uint64(i)])] += 1
    arrivals[0] = 0
    for run in range(runs):
        arrivals[nodes[run] + 1] = 0
    return runs


@helper
def _by_order(
    graph: Graph, node: int, keys: Array, mistakes: Array, edges: Array, rank: Array
) -> None:
    """`shuffled`: the letter with the greatest draw goes first."""
    hit = signed(graph.only_hit[node])
    first = max(hit, 0)
    letter = np.uint64(graph.letter[node, first])
    for i in range(len(keys)):
        edges[i], rank[i] = first, draw(keys[i], letter)
    for edge in range(hit < 0, graph.ties[node]):
        letter = np.uint64(graph.letter[node, edge])
        if hit < 0:
            for i in range(len(keys)):
                drawn = draw(keys[i], letter)
                edges[i] = edge if drawn > rank[i] else edges[i]
                rank[i] = max(rank[i], drawn)
        elif edge != hit:
            for i in range(len(keys)):
                mistakes[i] += draw(keys[i], letter) > rank[i]


@helper
def _afresh(graph: Graph, node: int, hits: int, keys: Array, mistakes: Array, edges: Array) -> None:
    """`random`: each turn draws one of the letters that are still tied."""
    hit, count = signed(graph.only_hit[node]), signed(graph.ties[node])
    if hit < 0:
        for i in range(len(keys)):
            edges[i] = below(draw(keys[i], np.uint64(hits + mistakes[i])), np.uint64(count))
        return
    for i in range(len(keys)):
        edges[i] = hit  # the hit's place among those still tied, or -1 once it is guessed
    for left in range(count, 1, -1):
        for i in range(len(keys)):
            place = edges[i]
            drawn = signed(below(draw(keys[i], np.uint64(hits + mistakes[i])), np.uint64(left)))
            missed = (place >= 0) & (drawn != place)
            mistakes[i] += missed
            edges[i] = place - (drawn < place) if missed else -1
    for i in range(len(keys)):
        edges[i] = hit
