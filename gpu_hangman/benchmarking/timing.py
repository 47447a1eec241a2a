"""Choosing enough work for a steady figure, within a budget of time."""

from collections.abc import Callable
from typing import NamedTuple

from gpu_hangman.checks import MAX_GAMES

_REPEATS = 3
_GROWTH = 32  # at most, from one trial to the next


class Timing(NamedTuple):
    words: int
    games_per_word: int
    seconds: float
    kernel_seconds: float  # the part of them spent waiting for a GPU's games

    @property
    def games(self) -> int:
        return self.words * self.games_per_word


Timer = Callable[[list[str], int], Timing]  # plays so many games against each of the secrets


def spread(words: list[str], size: int) -> list[str]:
    """An even sample."""
    size = min(size, len(words))
    return [words[i * len(words) // size] for i in range(size)]


def steady_state(timer: Timer, words: list[str], games: int, budget: float) -> Timing:
    """Grow a sample until it is all the words or fills the budget, and keep its best time."""
    timing = timer(sample := spread(words, 4), games)
    while len(sample) < len(words) and 2 * timing.seconds <= budget:
        sample = spread(words, int(len(sample) * min(budget / timing.seconds, _GROWTH)))
        timing = timer(sample, games)
    again = [timer(sample, games) for _ in range(1, int(min(_REPEATS, budget / timing.seconds)))]
    return min([timing, *again], key=lambda trial: trial.seconds)


def kernel_bound(timer: Timer, words: list[str], timing: Timing, seconds: float) -> Timing:
    """Raise the games a word until the kernels run for `seconds`, which dwarfs launching them."""
    sample = spread(words, timing.words)
    while timing.kernel_seconds < seconds and timing.games_per_word < MAX_GAMES:
        factor = int(2 * seconds / max(timing.kernel_seconds, 2 * seconds / _GROWTH))
        timing = timer(sample, min(factor * timing.games_per_word, MAX_GAMES))
    return timing
