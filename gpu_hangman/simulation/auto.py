"""`--backend auto`: NumPy for a tiny job, and a GPU only where a trial shows it to be faster."""

import logging
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from gpu_hangman.core.rules import Rules, Scorer
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.cuda.device import CudaError, release_memory, why_no_gpu
from gpu_hangman.simulation import backends
from gpu_hangman.simulation.backends import Backend, fastest_on_cpu, scorer_factory, why_unable
from gpu_hangman.simulation.job import Job

log = logging.getLogger(__name__)

# Rough costs in seconds. They only choose between back ends, and so cannot change a result.
_NUMBA_START = 0.6
_CUDA_START = 2.0  # with its check and the trial
_NUMPY_WORD_ON_BOARD = 1e-6

_TRIAL_SECONDS = 0.03  # the least that is timed, for each back end and sample
_TRIAL_QUANTILES = 1 / 6, 1 / 2, 5 / 6  # of the secrets by length: where the samples are taken
_MARGIN = 1.2  # so short a trial cannot tell closer rates apart


@dataclass(frozen=True, eq=False)
class Trial:
    """As much of a job as a cluster's worker needs to choose between its GPU and its CPU."""

    samples: list[Secrets]  # none if the GPU could play nothing of the job
    games: int  # against each secret
    core_seconds: float  # a guess at what the GPU could take off one CPU core

    @classmethod
    def of(cls, job: Job) -> "Trial":
        strategy = job.rules.strategy
        groups = [group.secrets for group in job.selection.groups]
        playable = [group for group in groups if not why_unable("cuda", strategy, group.listed)]
        if not playable:
            return cls([], job.games, 0)
        ends = np.cumsum([len(group) for group in playable])
        places = ends.searchsorted(ends[-1] * np.array(_TRIAL_QUANTILES))
        seconds = int(ends[-1]) * job.games * strategy.cost.compiled
        return cls([playable[place] for place in np.unique(places)], job.games, seconds)


def fastest_for(job: Job, threads: int) -> Backend:
    """Small jobs are over before a faster back end has started."""
    strategy = job.rules.strategy
    groups = [group.secrets for group in job.selection.groups]
    compiled = [group for group in groups if not why_unable("numba", strategy, group.listed)]
    on_numpy = sum(
        len(group) * job.games * strategy.cost.numpy
        + len(job.words.of_length(len(part))) * _NUMPY_WORD_ON_BOARD
        for group in compiled
        for part in group.parts
    )
    if on_numpy < _NUMBA_START and not backends.is_numba_loaded():
        return "numpy"
    return fastest(Trial.of(job), job.vocabulary, job.rules, threads)


def fastest(trial: Trial, vocabulary: Vocabulary, rules: Rules, threads: int) -> Backend:
    cpu = fastest_on_cpu(rules.strategy)
    if trial.core_seconds / threads <= _CUDA_START or why_no_gpu():
        return cpu
    try:
        backends.require("cuda", rules, vocabulary.weights is not None)
        on_gpu = _seconds_a_game("cuda", trial, vocabulary, rules)
    except CudaError as error:
        return backends.abandon_gpu(error, rules.strategy)
    finally:
        release_memory()
    # Threads are taken to scale perfectly, which can only favour the CPU.
    on_cpu = _seconds_a_game(cpu, trial, vocabulary, rules) / threads
    if on_gpu * _MARGIN < on_cpu:
        return "cuda"
    log.info(
        "Using the CPU: in a short trial the GPU played at %.2g times its rate. "
        "--backend cuda takes the GPU all the same.",
        on_cpu / on_gpu,
    )
    return cpu


def _seconds_a_game(backend: Backend, trial: Trial, vocabulary: Vocabulary, rules: Rules) -> float:
    factory = scorer_factory(backend, rules.strategy)
    return sum(
        _timed(factory(vocabulary, secrets.length, rules, Stop()), secrets, trial.games)
        for secrets in trial.samples
    ) / len(trial.samples)


def _timed(scorer: Scorer, secrets: Secrets, most_games: int) -> float:
    """Seconds a game, on ever more work until there is enough to time.

    Setting up a secret can cost more than its games, so the work grows in games a secret up to the
    job's own number, and only then in secrets.
    """
    scorer.score(secrets[:1], 0, 1)  # compiles
    count, games = min(len(secrets), 16), 1
    while True:
        some = secrets[np.arange(count) * len(secrets) // count]
        started = perf_counter()
        scorer.score(some, 0, games)
        seconds = perf_counter() - started
        if seconds >= _TRIAL_SECONDS or (count, games) == (len(secrets), most_games):
            return seconds / (count * games)
        if games < most_games:
            games = min(4 * games, most_games)
        else:
            count = min(4 * count, len(secrets))
