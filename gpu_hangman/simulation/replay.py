"""The games behind a row of the table, one by one, played again by the reference back end."""

import numpy as np

from cpu_fallback.lockstep import LockstepScorer
from gpu_hangman.core.bits import Array
from gpu_hangman.core.stop import Stop
from gpu_hangman.simulation.job import Job


def scores(job: Job, slot: int, games: range, stop: Stop | None = None) -> Array:
    """The mistakes in each of these games against one of the job's secrets."""
    secret = job.selection.only(np.array([slot])).groups[0].secrets
    scorer = LockstepScorer(job.vocabulary, secret.length, job.rules, stop or Stop())
    numbers, at_once = np.array(games), job.rules.strategy.batch_games
    batches = np.split(numbers, range(at_once, len(numbers), at_once))
    return np.concatenate([scorer.mistakes(secret, np.zeros_like(some), some) for some in batches])


def running_average(mistakes: Array) -> Array:
    averages: Array = mistakes.cumsum() / np.arange(1, len(mistakes) + 1)
    return averages
