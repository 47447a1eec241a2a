"""The `numba` back end."""

from cpu_fallback.most_frequent import MostFrequentPlayer
from cpu_fallback.proportional import ProportionalPlayer
from gpu_hangman.core.board import Board
from gpu_hangman.core.rules import Player, Rules, Stop


def numba_player(board: Board, rules: Rules, stop: Stop) -> Player:
    if rules.strategy == "proportional":
        return ProportionalPlayer(board, rules, stop)
    return MostFrequentPlayer(board, rules, stop)
