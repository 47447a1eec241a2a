"""The true distribution of mistakes under `random`, by pushing probability through the ties."""

import numpy as np

from cpu_fallback import ties
from cpu_fallback.openings import SOLVED, Openings, play_openings
from cpu_fallback.ties import (
    Fork,
    Graph,
    disjoint_holders,
    find_node,
    load_fork,
    load_secret,
    settle,
)
from gpu_hangman.core.bits import MAX_ALPHABET, ONE, Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.jit import allocating_kernel, helper, popcount, signed
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import HangmanError

_NONE = -1


class ExactScorer:
    """A Scorer whose histogram holds chances. Each secret is worked out apart from the others."""

    max_states = 500_000

    def __init__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> None:
        board = vocabulary.board(length)
        self.board, self.rules, self.stop = board, rules, stop
        self.openings = play_openings(board, rules.loose, False, stop)
        self.alphabet = vocabulary.alphabet

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        board = self.board
        chances = np.zeros((len(secrets), board.alphabet_size))
        failed = _solve(
            board.letters,
            board.letter_sets,
            self.openings,
            ties.new_fork(self.openings, board),
            ties.new_graph(self.max_states, board.alphabet_size),
            secrets.rows,
            self.openings.score_solved(secrets.rows, chances, 1),
            self.rules.loose,
            chances,
            self.stop.flag,
        )
        self.stop.check()
        if failed != _NONE:
            word = "".join(self.alphabet[letter] for letter in board.letters[failed])
            raise HangmanError(
                f"The exact answer for {word!r} needs more than the limit of {self.max_states:,} "
                "states. Sample it instead, with many games of the random strategy."
            )
        return chances


@allocating_kernel
def _solve(
    letters: Array,
    letter_sets: Array,
    openings: Openings,
    fork: Fork,
    graph: Graph,
    secrets: Array,
    slots: Array,
    loose: bool,
    chances: Array,
    stop: Array,
) -> int:
    nodes, alphabet = graph.letter.shape
    reach = np.empty((nodes, alphabet))  # the chance of arriving with 0, 1, 2, ... mistakes
    # Every edge adds known letters, so taking nodes by how many they know finishes each node's
    # sum before it is passed on. Each level is a linked list.
    level_head = np.empty(MAX_ALPHABET + 1, np.int64)
    level_next = np.empty(nodes, np.int64)
    loaded, size = SOLVED, signed(0)
    for slot in slots:
        secret: int = secrets[slot]
        if openings.fork[secret] != loaded:
            loaded = openings.fork[secret]
            size = load_fork(fork, openings, loaded, letters)
        opening = openings.known[loaded]
        in_secret = letter_sets[secret]
        load_secret(fork, size, letters, secret, in_secret & ~opening, loose)
        graph.size[0] = 0
        find_node(graph, opening, settle(fork, size, opening, opening, in_secret)[1])
        for i in range(alphabet):
            reach[0, i] = i == openings.mistakes[secret]
        for level in range(popcount(opening), len(level_head)):
            level_head[level] = _NONE
        level_head[popcount(opening)], level_next[0] = 0, _NONE

        for level in range(popcount(opening), MAX_ALPHABET):
            node = level_head[level]
            while node != _NONE:
                share = 1 / graph.ties[node]
                for edge in range(graph.ties[node]):
                    if stop[0] or graph.size[0] == nodes:
                        return secret
                    guess = ONE << np.uint64(graph.letter[node, edge])
                    known = graph.known[node] | guess
                    known, tied, misses = settle(fork, size, opening, known, in_secret)
                    misses += popcount(guess & ~in_secret)
                    if not tied:
                        _add_shifted(reach[node], chances[slot], misses, share)
                    elif _is_family(fork, size, tied, in_secret):
                        for more in range(popcount(tied)):
                            _add_shifted(
                                reach[node], chances[slot], misses + more, share / popcount(tied)
                            )
                    else:
                        unused = graph.size[0]
                        target = find_node(graph, known, tied)
                        if target == unused:
                            for i in range(alphabet):
                                reach[target, i] = 0
                            level_next[target] = level_head[popcount(known)]
                            level_head[popcount(known)] = target
                        _add_shifted(reach[node], reach[target], misses, share)
                node = level_next[node]
    return _NONE


@helper
def _is_family(fork: Fork, size: int, tied: np.uint64, in_secret: np.uint64) -> bool:
    """Is each of k tied letters in one candidate of its own, the secret included?

    Then every miss removes just its own letter and the first hit ends the game, so the mistakes
    to come are uniform on 0..k-1. That spares the 2**k positions of a family such as `.ill`.
    """
    return tied & in_secret != 0 and disjoint_holders(fork, size, tied) == popcount(tied)


@helper
def _add_shifted(source: Array, target: Array, misses: int, share: float) -> None:
    for mistakes in range(len(source) - misses):
        target[mistakes + misses] += source[mistakes] * share
