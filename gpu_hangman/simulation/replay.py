"""The games behind a row of the table, one by one, played again by the reference back end."""

import numpy as np

from cpu_fallback.lockstep import LockstepScorer
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.words.word_list import WordList


def scores(
    words: WordList, secret: Secrets, rules: Rules, games: range, stop: Stop | None = None
) -> Array:
    """The mistakes in each of these games against one secret."""
    scorer = LockstepScorer(words.vocabulary, secret.length, rules, stop or Stop())
    return scorer.mistakes(secret, np.zeros(len(games), dtype=np.intp), np.array(games))


def running_average(mistakes: Array) -> Array:
    averages: Array = mistakes.cumsum() / np.arange(1, len(mistakes) + 1)
    return averages
