"""What a job should cost, in seconds of one CPU core.

It goes by the strategies' stated costs and never by the clock, so that a command which takes its
number of games from here is repeatable. For the same reason, the cost of a released strategy's
games on NumPy, and of her listed ones when compiled, must not change if she has luck.
"""

from collections.abc import Iterable, Sequence

from gpu_hangman.core.rules import Strategy
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.simulation.backends import NUMBA, NUMPY, Backend
from gpu_hangman.simulation.job import Job

_SECRET_SECONDS = 6e-7  # to set up a secret
_NUMPY_WORD_SECONDS = 1e-6  # to put a word on a board
_WORDS_A_GAME = 25_000  # an unlisted word costs a listed game for so many words of the list


def game_seconds(job: Job, secrets: Secrets, backend: Backend) -> float:
    """Of one game against one of these secrets. Each word of a phrase has its own candidates."""
    cost = job.rules.strategy.cost
    seconds = cost.numpy if backend.general_scorer else cost.compiled
    if secrets.listed:
        return seconds
    growth = max(2, len(job.words) / _WORDS_A_GAME) if cost.has_candidates else 1
    return seconds * growth * len(secrets.parts)


def secret_seconds(job: Job, secrets: Secrets, backend: Backend, games: int) -> float:
    return _SECRET_SECONDS + games * game_seconds(job, secrets, backend)


def board_seconds(job: Job, secrets: Secrets, backend: Backend) -> float:
    """Paid once for each piece of work on these secrets."""
    cost = job.rules.strategy.cost
    each_word = _NUMPY_WORD_SECONDS if backend.general_scorer else 0
    words = sum(len(job.words.of_length(len(part))) for part in secrets.parts)
    return each_word * words * cost.has_candidates


def job_seconds(job: Job, backend: Backend = NUMBA, only: Iterable[Secrets] | None = None) -> float:
    """In a run on this back end. `only` takes some of the job's groups of secrets."""
    total = 0.0
    for secrets in job.groups if only is None else only:
        playing = backend.or_fallback(job.rules.strategy, secrets.listed)
        total += board_seconds(job, secrets, playing)
        total += len(secrets) * secret_seconds(job, secrets, playing, job.games)
    return total


def round_seconds(job: Job) -> float:
    """Of one game against each secret, as default numbers of games are chosen."""
    strategy, total = job.rules.strategy, 0.0
    for secrets in job.groups:
        as_released = strategy.cost.unlisted_on_numpy and not secrets.listed
        backend = NUMPY if as_released else NUMBA.or_fallback(strategy, secrets.listed)
        total += len(secrets) * game_seconds(job, secrets, backend)
    return total


def listed_game_seconds(strategy: Strategy) -> float:
    return strategy.cost.numpy if NUMBA.why_unable(strategy) else strategy.cost.compiled


def most_games(choices: Sequence[int], each_seconds: float, budget: float) -> int:
    """The first of the choices that fits the budget, or else the last."""
    return next((games for games in choices if games * each_seconds <= budget), choices[-1])
