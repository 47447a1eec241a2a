"""The games behind a row of the table, one by one, played again by the reference back end."""

import numpy as np

from cpu_fallback.numpy_player import NumpyPlayer
from gpu_hangman.core.board import Array
from gpu_hangman.core.rules import Rules, Stop
from gpu_hangman.words.word_list import WordList


def scores(words: WordList, word: str, rules: Rules, games: range) -> Array:
    """The mistakes in each of these games against a word of the list."""
    player = NumpyPlayer(words.board(len(word)), rules, Stop())
    return player.score(np.full(len(games), words.row(word)), np.array(games))


def running_average(words: WordList, word: str, rules: Rules, games: range) -> Array:
    averages: Array = scores(words, word, rules, games).cumsum() / np.arange(1, len(games) + 1)
    return averages
