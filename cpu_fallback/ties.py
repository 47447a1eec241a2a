"""One secret's games past their opening, as a graph that is built as far as it is needed.

A node is a position with a real tie. An edge is one of the tied letters, followed by every forced
guess after it. Against one secret a position is named by its *known* letters, those that all of
its candidates hold or none does, so games that reach it by different roads share the node.

A tie is *disjoint* if no candidate holds two of its letters, as in the family `.ill`. A miss then
leaves the other letters tied, so they are tried in turn until one hits, and that hit leaves the
same candidates whichever letters missed before it. One node stands for all those 2**k positions.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback.openings import SOLVED, Openings, answer_of, compared_positions
from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.jit import helper, lowest_bit, popcount, signed

UNEXPLORED = -2


class Fork(NamedTuple):
    """The candidates at the end of an opening, renumbered from 0 and packed into bitsets."""

    holds: Array  # [alphabet, blocks] the candidates that hold each letter
    keeps: Array  # [alphabet, blocks] those that survive the secret's answer to each letter
    mask: Array  # [blocks] those in the position being worked out
    rows: Array  # [candidates] on the board
    answers: Array  # [candidates, alphabet] their part of the position tensor, where it is not 0
    weights: Array  # [words] the board's; empty if it has none


class Graph(NamedTuple):
    known: Array  # [nodes] uint64
    ties: Array  # [nodes] how many letters tie
    only_hit: Array  # [nodes] in a disjoint tie, the edge of the secret's letter; else -1
    letter: Array  # [nodes, alphabet] the tied letters, ascending
    target: Array  # [nodes, alphabet] where each leads: a node, SOLVED or UNEXPLORED
    misses: Array  # [nodes, alphabet] mistakes made on the way
    slot: Array  # [nodes] the node's place in `table`
    table: Array  # [2 * nodes] hash table from `known` to node
    size: Array  # [1] nodes in use; setting it to 0 empties the table too


def new_fork(openings: Openings, board: Board) -> Fork:
    size = int(np.diff(openings.bounds).max(initial=1))
    sets = np.empty((2 * board.alphabet_size + 1, -(-size // 64)), dtype=np.uint64)
    weights = np.empty(0, dtype=np.int64) if board.weights is None else board.weights
    holds, keeps = np.split(sets[1:], 2)
    answers = np.empty((size, board.alphabet_size), dtype=np.uint64)
    return Fork(holds, keeps, sets[0], np.empty(size, dtype=np.int32), answers, weights)


def new_graph(nodes: int, alphabet: int) -> Graph:
    return Graph(
        known=np.empty(nodes, dtype=np.uint64),
        ties=np.empty(nodes, dtype=np.int8),
        only_hit=np.empty(nodes, dtype=np.int8),
        letter=np.empty((nodes, alphabet), dtype=np.int8),
        target=np.empty((nodes, alphabet), dtype=np.int32),
        misses=np.empty((nodes, alphabet), dtype=np.int8),
        slot=np.empty(nodes, dtype=np.int32),
        table=np.zeros(1 << (2 * nodes - 1).bit_length(), dtype=np.int32),
        size=np.zeros(1, dtype=np.int64),
    )


@helper
def load_fork(fork: Fork, openings: Openings, number: int, letters: Array) -> int:
    """Pack a fork's candidates. Returns how many there are."""
    first = openings.bounds[number]
    size: int = openings.bounds[number + 1] - first
    for block in range((size + 63) >> 6):
        for letter in range(len(fork.holds)):
            fork.holds[letter, block] = 0
    for i in range(size):
        fork.rows[i] = openings.candidates[first + i]
        word, answers = letters[np.uint32(fork.rows[i])], fork.answers[i]
        for position in range(len(word)):
            fork.holds[word[position], i >> 6] |= ONE << np.uint64(i & 63)
            answers[word[position]] = 0
        for position in range(len(word)):
            answers[word[position]] |= ONE << np.uint64(position)
    return size


@helper
def load_secret(
    fork: Fork, size: int, letters: Array, secret: int, hits: np.uint64, loose: bool
) -> None:
    """Work out who survives each answer to come. `hits` are the secret's unknown letters."""
    blocks = (size + 63) >> 6
    for block in range(blocks):
        for letter in range(len(fork.holds)):
            fork.keeps[letter, block] = ~fork.holds[letter, block]
    while hits:
        letter = lowest_bit(hits)
        hits &= hits - ONE
        answer = answer_of(letters, secret, letter)
        compared = compared_positions(answer, loose)
        for block in range(blocks):
            keep, rest = np.uint64(0), fork.holds[letter, block]
            while rest:
                i = lowest_bit(rest)
                rest &= rest - ONE
                own = fork.answers[np.uint64(block * 64 + i), np.uint64(letter)]
                keep |= np.uint64(own & compared == answer) << np.uint64(i)
            fork.keeps[letter, block] = keep


@helper
def settle(
    fork: Fork, size: int, opening: np.uint64, known: np.uint64, in_secret: np.uint64
) -> tuple[np.uint64, np.uint64, int]:
    """Make every forced guess from the position `known`, leaving its candidates in fork.mask.

    Returns the known letters, the tied ones (none if the game is over), and the mistakes made.
    """
    # Nearly every fork is one block, and a copy for that case has no loops over blocks.
    if size <= 64:
        return _settle(fork, size, signed(1), opening, known, in_secret)
    return _settle(fork, size, (size + 63) >> 6, opening, known, in_secret)


@helper
def _settle(
    fork: Fork, size: int, blocks: int, opening: np.uint64, known: np.uint64, in_secret: np.uint64
) -> tuple[np.uint64, np.uint64, int]:
    for block in range(blocks):
        fork.mask[block] = ALL
    fork.mask[blocks - 1] >>= np.uint64(-size & 63)
    guesses, misses = known & ~opening, 0
    while True:
        while guesses:
            letter = lowest_bit(guesses)
            guesses &= guesses - ONE
            for block in range(blocks):
                fork.mask[block] &= fork.keeps[np.uint64(letter), block]
        left = everyone = 0
        for block in range(blocks):
            left += popcount(fork.mask[block])
            everyone += _weight(fork, block, fork.mask[block])
        if left == 1:
            return known, np.uint64(0), misses

        most, unknown = 0, ~known
        while unknown:
            letter = lowest_bit(unknown)
            bit, count = ONE << np.uint64(letter), 0
            unknown ^= bit
            for block in range(blocks):
                count += _weight(
                    fork, block, fork.mask[block] & fork.holds[np.uint64(letter), block]
                )
            known |= np.uint64(count == 0) << np.uint64(letter)
            guesses &= np.uint64(count > most) - ONE
            guesses |= np.uint64(count >= most) << np.uint64(letter)
            most = max(most, count)
        if most < everyone and popcount(guesses) > 1:
            return known, guesses, misses
        known |= guesses
        misses += popcount(guesses & ~in_secret)


@helper
def _weight(fork: Fork, block: int, members: np.uint64) -> int:
    if not len(fork.weights):
        return popcount(members)
    weight = 0
    while members:
        weight += fork.weights[fork.rows[block * 64 + lowest_bit(members)]]
        members &= members - ONE
    return weight


@helper
def disjoint_holders(fork: Fork, size: int, tied: np.uint64) -> int:
    """How many of the candidates in fork.mask hold a tied letter, or 0 if one of them holds two."""
    holders = 0
    for block in range((size + 63) >> 6):
        once = twice = np.uint64(0)
        rest = tied
        while rest:
            twice |= once & fork.holds[lowest_bit(rest), block]
            once |= fork.holds[lowest_bit(rest), block]
            rest &= rest - ONE
        if twice & fork.mask[block]:
            return 0
        holders += popcount(once & fork.mask[block])
    return holders


@helper
def find_node(graph: Graph, known: np.uint64, tied: np.uint64) -> int:
    """The node of a settled position, added if it is new. The caller makes sure there is room."""
    if not tied:
        return SOLVED
    last = len(graph.table) - 1
    slot = int((known * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(40)) & last
    while True:
        node = signed(graph.table[slot])
        if node >= graph.size[0] or graph.slot[node] != slot:  # a stale entry is a free one
            break
        if graph.known[node] == known:
            return node
        slot = (slot + 1) & last
    node = signed(graph.size[0])
    graph.size[0] += 1
    graph.table[slot], graph.slot[node], graph.known[node] = node, slot, known
    graph.ties[node], graph.only_hit[node] = popcount(tied), -1
    for edge in range(graph.ties[node]):
        graph.letter[node, edge] = lowest_bit(tied)
        graph.target[node, edge] = UNEXPLORED
        tied &= tied - ONE
    return node
