"""Choosing enough work for a steady figure, within a budget of time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gpu_hangman.checks import MAX_GAMES

_REPEATS = 3
_OVERHEADS = 8  # a sample may take this many times the overhead, whatever the budget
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


class Measurement(NamedTuple):
    best: Timing
    slowest_seconds: float
    overhead_seconds: float

    @property
    def rate(self) -> float:
        return self.best.games / self.best.seconds

    @property
    def spread(self) -> float:
        return self.slowest_seconds / self.best.seconds - 1

    @property
    def overhead_share(self) -> float:
        return min(self.overhead_seconds / self.best.seconds, 1)


def even_sample(words: list[str], size: int) -> list[str]:
    size = min(size, len(words))
    return [words[i * len(words) // size] for i in range(size)]


def side_by_side(
    timers: Sequence[Timer], words: list[str], games: int, budget: float, has_overhead: bool
) -> list[Measurement]:
    """All play the same sample, in turns, so that a busy spell does not fall on one of them."""
    overheads = [_overhead(timer, words) if has_overhead else 0 for timer in timers]
    seconds = max(budget / _REPEATS, _OVERHEADS * overheads[0])
    sample = _sample_for(timers[0], words, games, seconds)
    rounds = [[timer(sample, games) for timer in timers] for _ in range(_REPEATS)]
    runs = (sorted(own, key=lambda timing: timing.seconds) for own in zip(*rounds, strict=True))
    return [
        Measurement(own[0], own[-1].seconds, overhead)
        for own, overhead in zip(runs, overheads, strict=True)
    ]


def _overhead(timer: Timer, words: list[str]) -> float:
    """What a call costs however little it plays: one game for each length of word."""
    one_of_each = list({len(word): word for word in words}.values())
    return min(timer(one_of_each, 1).seconds for _ in range(2))


def _sample_for(timer: Timer, words: list[str], games: int, seconds: float) -> list[str]:
    """All the words, or so many that they take from half of `seconds` to all of it."""
    sample = even_sample(words, 4)
    while len(sample) < len(words):
        taken = timer(sample, games).seconds
        if 2 * taken > seconds:  # it may have been held up, so one slow run does not decide
            taken = min(taken, timer(sample, games).seconds)
        if 2 * taken > seconds:
            break
        sample = even_sample(words, int(len(sample) * min(seconds / taken, _GROWTH)))
    return sample


def kernel_bound(timer: Timer, words: list[str], timing: Timing, seconds: float) -> Timing:
    """Raise the games a word until the kernels run for `seconds`, which dwarfs launching them."""
    sample = even_sample(words, timing.words)
    while timing.kernel_seconds < seconds and timing.games_per_word < MAX_GAMES:
        factor = int(2 * seconds / max(timing.kernel_seconds, 2 * seconds / _GROWTH))
        timing = timer(sample, min(factor * timing.games_per_word, MAX_GAMES))
    return timing
