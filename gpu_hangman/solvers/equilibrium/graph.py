"""The moves that the guesser may choose from: trees, joined where they meet the same position."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.candidates import ranges, starts_of
from gpu_hangman.solvers.optimal.problem import NO_LIMIT
from gpu_hangman.solvers.optimal.tree import Tree
from gpu_hangman.solvers.partition import ANY_LETTER
from gpu_hangman.solvers.plan import Plan

NOBODY = -1

POSITION = np.dtype([("key", "u8"), ("size", "i4"), ("members", "i4")])
MOVE = np.dtype(
    [
        ("position", "i4"),
        ("letter", "i4"),
        ("payer", "i4"),  # the position whose words lose something by this move, or NOBODY
        ("edges", "i4"),  # how many
        ("idle", "i4"),  # rounds since she last played it
        ("regret", "f4"),
    ]
)
EDGE = np.dtype([("target", "i4"), ("row", "u4")])  # the row is one of the target's words


class Graph(NamedTuple):
    """Larger positions come first, so every edge leads forward. Each array is in its owners' order.

    A position with no move is an end, and lists its words. Ends that cost nothing are left out.
    """

    positions: Array  # POSITION
    members: Array  # uint32 rows
    moves: Array  # MOVE
    edges: Array  # EDGE


def graph_of(tree: Tree) -> Graph:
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
    return Graph(positions, members, moves, edges)


def joined(*graphs: Graph) -> Graph:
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
    distinct = np.unique(
        moves["position"].astype(np.int64) * 64 + moves["letter"], return_index=True
    )[1]
    return Graph(
        positions[first],
        _own(members, positions["members"], first),
        moves[distinct],
        _own(edges, moves["edges"], distinct),
    )


def with_moves(graph: Graph, wanted: Array) -> Graph:
    """Only the wanted moves that can still be reached. Each such position must keep a move."""
    edge_wanted, owner = (
        wanted.repeat(graph.moves["edges"]),
        graph.moves["position"].repeat(graph.moves["edges"]),
    )
    reached, count = np.arange(len(graph.positions)) == 0, 0
    while count < (count := int(reached.sum())):
        reached[graph.edges["target"][edge_wanted & reached[owner]]] = True
    places, chosen = (
        np.flatnonzero(reached),
        np.flatnonzero(wanted & reached[graph.moves["position"]]),
    )
    number, moves = reached.cumsum() - 1, graph.moves[chosen]
    edges = _own(graph.edges, graph.moves["edges"], chosen)
    moves["position"], edges["target"] = number[moves["position"]], number[edges["target"]]
    moves["payer"] = np.where(moves["payer"] == NOBODY, NOBODY, number[moves["payer"]])
    return Graph(
        graph.positions[places],
        _own(graph.members, graph.positions["members"], places),
        moves,
        edges,
    )


def plan_of(graph: Graph, shares: Array, board: Board) -> Plan:
    """`shares` are the chances of each position's moves. They are rounded to whole odds."""
    odds = np.rint(shares * 2**20).astype(np.int64)
    moves = graph.moves.copy()
    moves["idle"] = odds  # to carry them through the pruning
    graph = with_moves(graph._replace(moves=moves), odds > 0)
    counts = np.bincount(graph.moves["position"], minlength=len(graph.positions))
    number, move = (
        (counts > 0).cumsum() - 1,
        np.arange(len(graph.moves)).repeat(graph.moves["edges"]),
    )
    inner = counts[graph.edges["target"]] > 0
    edges, move, letters = graph.edges[inner], move[inner], graph.moves["letter"].astype(np.int64)
    answers = board.positions[edges["row"], letters[move]]
    return Plan(
        counts[counts > 0],
        letters,
        graph.moves["idle"].astype(np.int64),
        move,
        answers,
        number[edges["target"]],
    )


def _own(items: Array, counts: Array, chosen: Array) -> Array:
    """The items of some owners, where each owner has a run of `counts`."""
    own: Array = items[ranges(starts_of(counts)[chosen], counts[chosen])]
    return own
