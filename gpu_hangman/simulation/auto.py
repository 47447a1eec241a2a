"""Choosing the back end. `auto` takes a device only where a trial shows it to be faster."""

import logging
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from gpu_hangman.core.rules import Rules, Scorer
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary
from gpu_hangman.errors import BackendError
from gpu_hangman.simulation.backends import BACKENDS, NUMPY, Backend
from gpu_hangman.simulation.engine import Engine
from gpu_hangman.simulation.estimate import job_seconds
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.readiness import check_ready

log = logging.getLogger(__name__)

_TRIAL_SECONDS = 0.03  # the least that is timed, for each back end and sample
_TRIAL_QUANTILES = 1 / 6, 1 / 2, 5 / 6  # of the secrets by length: where the samples are taken
_MARGIN = 1.2  # so short a trial cannot tell closer rates apart


@dataclass(frozen=True, eq=False)
class Share:
    """What one back end could play of a job."""

    fallback_seconds: float  # what its fallback would need for that, on one core
    samples: list[Secrets]  # of a few typical lengths
    games: int  # against each secret


@dataclass(frozen=True, eq=False)
class Setup:
    """All of a job that is needed to start playing it, here or on a cluster's worker."""

    vocabulary: Vocabulary
    rules: Rules
    named: str | None  # the back end that was asked for
    shares: dict[str, Share]  # otherwise, those to choose among

    @classmethod
    def of(cls, job: Job, named: Backend | None) -> "Setup":
        shares = {} if named else {n: s for n, b in BACKENDS.items() if (s := _share(job, b))}
        return cls(job.vocabulary, job.rules, named.name if named else None, shares)

    def engine(self, threads: int) -> Engine:
        """A back end that was asked for by name is used or fails. There is no falling back."""
        if self.named:
            check_ready(BACKENDS[self.named], self.vocabulary, self.rules)
            return Engine(self.vocabulary, self.rules, BACKENDS[self.named], may_fall_back=False)
        engine = Engine(self.vocabulary, self.rules, NUMPY, may_fall_back=True)
        for name, share in self.shares.items():
            backend, cores = BACKENDS[name], threads if engine.backend.uses_cores else 1
            if share.fallback_seconds / cores < backend.start_seconds():
                continue
            if reason := backend.why_unavailable():
                if not backend.device:  # to lack a device is nothing unusual
                    engine.abandon(backend, BackendError(f"{reason}."))
                continue
            try:
                if not backend.device or _wins_trial(backend, engine, share, cores):
                    engine.switch_to(backend)
            except BackendError as error:
                engine.abandon(backend, error)
        return engine


def _share(job: Job, backend: Backend) -> Share | None:
    playable = [s for s in job.groups if not backend.why_unable(job.rules.strategy, s.listed)]
    if not (backend.fallback and playable):
        return None
    ends = np.cumsum([len(secrets) for secrets in playable])
    places = np.unique(ends.searchsorted(ends[-1] * np.array(_TRIAL_QUANTILES)))
    samples = [playable[place] for place in places] if backend.device else []
    return Share(job_seconds(job, backend.fallback, playable), samples, job.games)


def _wins_trial(backend: Backend, engine: Engine, share: Share, cores: int) -> bool:
    """Against the engine's back end, whose cores are taken to scale perfectly."""
    assert backend.device
    vocabulary, rules = engine.vocabulary, engine.rules
    check_ready(backend, vocabulary, rules)
    factory, own = backend.scorer_for(rules.strategy), 0.0
    try:
        for secrets in share.samples:
            own += _timed(factory(vocabulary, secrets.length, rules, Stop()), secrets, share.games)
    finally:
        backend.device.release_memory()
    others = sum(_timed(engine, secrets, share.games) for secrets in share.samples) / cores
    if own * _MARGIN < others:
        return True
    log.info(
        "Using the CPU: in a short trial the GPU played at %.2g times its rate. "
        "--backend %s takes the GPU all the same.",
        *(others / own, backend.name),
    )
    return False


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
