"""One secret's games past their opening, as a graph that is built as far as it is needed.

A node is a position with a real tie. An edge is one of the tied letters, followed by every forced
guess after it. Against one secret a position is named by its *known* letters, those that all of
its candidates hold or none does, so games that reach it by different roads share the node.
"""

from typing import NamedTuple

import numpy as np

from cpu_fallback.openings import SOLVED, Openings
from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.jit import helper, lowest_bit, popcount, signed

UNEXPLORED = -2
_ALL = ~np.uint64(0)


class Fork(NamedTuple):
    """The candidates at the end of an opening, renumbered from 0 and packed into bitsets."""

    holds: Array  # [alphabet, blocks] the candidates that hold each letter
    holds_at: Array  # [blocks, alphabet, length] ... at each position
    keeps: Array  # [alphabet, blocks] those that survive the secret's answer to each letter
    mask: Array  # [blocks] those in the position being worked out


class Graph(NamedTuple):
    known: Array  # [nodes] uint64
    ties: Array  # [nodes] how many letters tie
    letter: Array  # [nodes, alphabet] the tied letters, ascending
    target: Array  # [nodes, alphabet] where each leads: a node, SOLVED or UNEXPLORED
    misses: Array  # [nodes, alphabet] mistakes made on the way
    slot: Array  # [nodes] the node's place in `table`
    table: Array  # [2 * nodes] hash table from `known` to node
    size: Array  # [1] nodes in use; setting it to 0 empties the table too


def new_fork(openings: Openings, alphabet: int, length: int) -> Fork:
    blocks = -(-int(np.diff(openings.bounds).max(initial=1)) // 64)
    shapes = (alphabet, blocks), (blocks, alphabet, length), (alphabet, blocks), (blocks,)
    return Fork(*(np.empty(shape, dtype=np.uint64) for shape in shapes))


def new_graph(nodes: int, alphabet: int) -> Graph:
    return Graph(
        known=np.empty(nodes, dtype=np.uint64),
        ties=np.empty(nodes, dtype=np.int8),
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
    _, alphabet, length = fork.holds_at.shape
    for block in range((size + 63) >> 6):
        for letter in range(alphabet):
            fork.holds[letter, block] = 0
            for position in range(length):
                fork.holds_at[block, letter, position] = 0
    for i in range(size):
        word, bit = openings.candidates[first + i], ONE << np.uint64(i & 63)
        for position in range(length):
            fork.holds[letters[word, position], i >> 6] |= bit
            fork.holds_at[i >> 6, letters[word, position], position] |= bit
    return size


@helper
def load_secret(fork: Fork, size: int, answers: Array, known: np.uint64, loose: bool) -> np.uint64:
    """Work out who survives each answer still to come. Returns the secret's set of letters."""
    in_secret = np.uint64(0)
    for letter in range(len(answers)):
        answer = answers[letter]
        in_secret |= np.uint64(answer != 0) << np.uint64(letter)
        if known >> np.uint64(letter) & ONE:
            continue
        for block in range((size + 63) >> 6):
            keep = ~fork.holds[letter, block]
            if answer:
                keep = _ALL
                for position in range(fork.holds_at.shape[2]):
                    here = fork.holds_at[block, letter, position]
                    elsewhere = _ALL if loose else ~here
                    keep &= here if answer >> np.uint64(position) & ONE else elsewhere
            fork.keeps[letter, block] = keep
    return in_secret


@helper
def settle(
    fork: Fork, size: int, opening: np.uint64, known: np.uint64, in_secret: np.uint64
) -> tuple[np.uint64, np.uint64, int, int]:
    """Make every forced guess from the position `known`, leaving its candidates in fork.mask.

    Returns the known letters, the tied ones (none if the game is over), the number of candidates
    that hold each of those, and the mistakes made.
    """
    blocks = (size + 63) >> 6
    for block in range(blocks):
        fork.mask[block] = _ALL
    fork.mask[blocks - 1] >>= np.uint64(-size & 63)
    alphabet = _ALL >> np.uint64(64 - len(fork.holds))
    guesses, misses = known & ~opening, 0
    while True:
        while guesses:
            letter = lowest_bit(guesses)
            guesses &= guesses - ONE
            for block in range(blocks):
                fork.mask[block] &= fork.keeps[letter, block]
        left = 0
        for block in range(blocks):
            left += popcount(fork.mask[block])
        if left == 1:
            return known, np.uint64(0), 0, misses

        most, unknown = 0, alphabet & ~known
        while unknown:
            letter = lowest_bit(unknown)
            unknown &= unknown - ONE
            bit, count = ONE << np.uint64(letter), 0
            for block in range(blocks):
                count += popcount(fork.mask[block] & fork.holds[letter, block])
            known |= bit if count == 0 else np.uint64(0)
            guesses = bit if count > most else guesses | bit if count == most else guesses
            most = max(most, count)
        if most < left and popcount(guesses) > 1:
            return known, guesses, most, misses
        known |= guesses
        misses += popcount(guesses & ~in_secret)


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
    graph.ties[node] = popcount(tied)
    for edge in range(graph.ties[node]):
        graph.letter[node, edge] = lowest_bit(tied)
        graph.target[node, edge] = UNEXPLORED
        tied &= tied - ONE
    return node
