"""The Numba scorer for the strategies that guess the most frequent letter."""

import numpy as np

from cpu_fallback import ties
from cpu_fallback.openings import SOLVED, Openings, play_openings
from cpu_fallback.ties import UNEXPLORED, Fork, Graph, find_node, load_fork, load_secret, settle
from gpu_hangman.core.bits import ONE
from gpu_hangman.core.board import Array
from gpu_hangman.core.draws import TieBreak, below, draw
from gpu_hangman.core.jit import helper, kernel, popcount, signed
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary


class MostFrequentScorer:
    graph_nodes = 1 << 16  # a fuller graph is thrown away and begun again

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tie_break: TieBreak
    ) -> None:
        board = vocabulary.board(length)
        self.board, self.rules, self.stop = board, rules, stop
        self.openings = play_openings(board, rules.loose, tie_break == TieBreak.FIRST, stop)
        self.shuffled = tie_break == TieBreak.SHUFFLED

    def score(self, secrets: Secrets, first_game: int, games: int) -> Array:
        board, rules = self.board, self.rules
        histogram = np.zeros((len(secrets), board.alphabet_size), dtype=np.int64)
        slots = self.openings.score_solved(secrets.rows, histogram, games)
        if len(slots):
            _play(
                board.letters,
                board.positions,
                self.openings,
                ties.new_fork(self.openings, board.alphabet_size, board.length),
                ties.new_graph(self.graph_nodes, board.alphabet_size),
                secrets.rows,
                slots,
                secrets.keys(rules.seed),
                first_game,
                games,
                rules.loose,
                self.shuffled,
                histogram,
                self.stop.flag,
            )
        self.stop.check()
        return histogram


@kernel
def _play(
    letters: Array,
    positions: Array,
    openings: Openings,
    fork: Fork,
    graph: Graph,
    secrets: Array,
    slots: Array,
    keys: Array,
    first_game: int,
    games: int,
    loose: bool,
    shuffled: bool,
    histogram: Array,
    stop: Array,
) -> None:
    nearly_full = len(graph.known) - positions.shape[1]  # a game adds at most a node a letter
    loaded, size = SOLVED, 0
    for slot in slots:
        secret = secrets[slot]
        if openings.fork[secret] != loaded:
            loaded = openings.fork[secret]
            size = load_fork(fork, openings, loaded, letters)
        opening = openings.known[loaded]
        in_secret = load_secret(fork, size, positions[secret], opening, loose)
        first_tie = settle(fork, size, opening, opening, in_secret)[1]
        graph.size[0] = 0
        find_node(graph, opening, first_tie)

        for game in range(first_game, first_game + games):
            if stop[0]:
                return
            if graph.size[0] > nearly_full:
                graph.size[0] = 0
                find_node(graph, opening, first_tie)
            key = draw(keys[slot], np.uint64(game))
            node, mistakes = 0, openings.mistakes[secret]
            while node != SOLVED:
                if shuffled:
                    edge = _highest_in_order(graph.letter, node, graph.ties[node], key)
                else:
                    turn = np.uint64(mistakes + popcount(graph.known[node] & in_secret))
                    edge = signed(below(draw(key, turn), np.uint64(graph.ties[node])))
                if graph.target[node, edge] == UNEXPLORED:
                    guess = ONE << np.uint64(graph.letter[node, edge])
                    known = graph.known[node] | guess
                    known, tied, _, misses = settle(fork, size, opening, known, in_secret)
                    graph.misses[node, edge] = misses + popcount(guess & ~in_secret)
                    graph.target[node, edge] = find_node(graph, known, tied)
                mistakes += graph.misses[node, edge]
                node = graph.target[node, edge]
            histogram[slot, mistakes] += 1


@helper
def _highest_in_order(letters: Array, node: int, count: int, key: np.uint64) -> int:
    winner, highest = 0, np.uint64(0)
    for edge in range(count):
        rank = draw(key, np.uint64(letters[node, edge]))
        winner = edge if rank > highest else winner
        highest = max(highest, rank)
    return winner
