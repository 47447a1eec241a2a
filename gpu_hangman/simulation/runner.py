"""`run`: hand a job's pieces to workers, and add up their histograms."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

import numpy as np

from cpu_fallback.lockstep import LockstepScorer
from gpu_hangman.checks import core_count
from gpu_hangman.core.bits import Array
from gpu_hangman.core.stop import Stop, compile_clock
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.simulation.backends import AUTO, NUMBA, Backend
from gpu_hangman.simulation.checkpoint import Checkpoint
from gpu_hangman.simulation.cluster import cluster_workers
from gpu_hangman.simulation.engine import Played, Prepared, Workers, own_threads
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Cutter, Piece, Shard, shares, subtract
from gpu_hangman.wording import option

log = logging.getLogger(__name__)

Progress = Callable[[int, int], None]  # work done and in all, as estimated nanoseconds of a core

_WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits


@dataclass(frozen=True)
class Execution:
    """How and where a job is played. None of it changes a game."""

    backend: Backend | None = None  # None is the fastest
    threads: int | None = None  # None is one for each core
    scheduler: str | None = None
    shard: Shard = field(default_factory=Shard)
    checkpoint: Checkpoint | None = None
    progress: Progress | None = None  # called five times a second or more; it may raise to stop
    prepared: Prepared = field(default_factory=Prepared)  # so give each list and rules their own


@dataclass
class Summary:
    """What a run did, as against what it found."""

    games_played: int = 0
    games_resumed: int = 0  # read from a checkpoint
    backends: set[str] = field(default_factory=set)
    seconds: float = 0.0
    compile_seconds: float = 0.0  # the part of `seconds` in which this process was compiling

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(
            self.games_played + other.games_played,
            self.games_resumed + other.games_resumed,
            self.backends | other.backends,
            self.seconds + other.seconds,
            self.compile_seconds + other.compile_seconds,
        )


@dataclass(eq=False)
class Result:
    job: Job
    histogram: Array  # [slots, possible scores]; what belongs to other shards is left at zero
    summary: Summary


def part_of(progress: Progress | None, before: int, size: int, whole: int) -> Progress | None:
    """For one of several runs, which is `size` of the `whole` and comes after `before` of it."""
    if progress is None:
        return None
    return lambda done, total: progress(1000 * before + 1000 * size * done // total, 1000 * whole)


def check_able(backend: Backend | None, job: Job) -> None:
    if backend and (what := backend.why_unable(job.rules.strategy, job.selection.all_listed)):
        remedy = f"Drop {option('exact')}" if job.exact else f"Give {option('backend', AUTO)}"
        raise InputError(f"The {backend.name} back end cannot play {what}. {remedy}.")


def run(job: Job, how: Execution) -> Result:
    check_able(how.backend, job)
    started, compiled_before = time.perf_counter(), compile_clock.seconds
    histogram = np.zeros((len(job.selection), job.possible_scores), dtype=job.count_type)
    result = Result(job, histogram, Summary())
    work = list(shares(job, how.shard))
    if how.checkpoint:
        work = _resume(result, work, how.checkpoint)
    if work:
        with (
            own_threads(job, how.backend, how.threads or core_count(), how.prepared)
            if how.scheduler is None
            else cluster_workers(job, how.backend, how.scheduler)
        ) as workers:
            _play(result, work, workers, how)
    elif how.progress:
        how.progress(1, 1)
    result.summary.seconds = time.perf_counter() - started
    # A compilation for another thread's run may have begun before this one.
    compiling = compile_clock.seconds - compiled_before
    result.summary.compile_seconds = min(compiling, result.summary.seconds)
    return result


def _resume(result: Result, work: list[Piece], checkpoint: Checkpoint) -> list[Piece]:
    """Add what the checkpoint holds to the result. Returns the work that is left."""
    left = []
    for share in work:
        used, rest = subtract(share, checkpoint.pieces_within(share))
        left += rest
        for piece in used:
            _add(result, piece, checkpoint.load(piece, result.job.exact))
            result.summary.games_resumed += piece.total_games
    if resumed := result.summary.games_resumed:
        total = sum(share.total_games for share in work)
        log.info("Resuming: %s of %s games are done.", f"{resumed:,}", f"{total:,}")
    return left


def _play(result: Result, work: list[Piece], workers: Workers, how: Execution) -> None:
    job, summary = result.job, result.summary
    waiting = Cutter(job, work)
    # Progress goes by games, each weighted by a guess at its nanoseconds.
    weight = {s.group: round(1e9 * waiting.seconds(s, NUMBA) / s.total_games) for s in work}
    total = sum(weight[share.group] * share.total_games for share in work)
    done = total * summary.games_resumed // sum(share.total_games for share in work)
    total += done
    running: dict[Future[Played], tuple[Piece, Backend]] = {}
    while waiting or running:
        busy = Counter(backend for _, backend in running.values())
        for backend, capacity in workers.capacity().items():
            while waiting and busy[backend] < capacity:
                piece = waiting.take(backend)
                secrets = job.selection.secrets(piece.group, piece.slots)
                future = workers.submit(backend, secrets, piece.first_game, piece.games)
                running[future] = piece, backend
                busy[backend] += 1
        if not running:  # a cluster has no worker ready
            time.sleep(_WAKE_SECONDS)
        for future in wait(running, _WAKE_SECONDS, FIRST_COMPLETED).done:
            (piece, _), played = running.pop(future), future.result()
            _check_count(piece, played)
            if how.checkpoint:
                how.checkpoint.save(piece, played.histogram)
            _add(result, piece, played.histogram)
            summary.games_played += piece.total_games
            summary.backends.add(played.backend)
            done += weight[piece.group] * piece.total_games
        if how.progress:
            how.progress(done, total)


def _add(result: Result, piece: Piece, counts: Array) -> None:
    own = result.histogram[piece.selection, : counts.shape[1]]
    np.add(own, counts, out=own, casting="unsafe")


def _check_count(piece: Piece, played: Played) -> None:
    counts = played.histogram
    games = np.einsum(
        "wm->w", counts, dtype=None if counts.dtype.kind == "f" else np.uint64, casting="unsafe"
    )
    if max(games.max() - float(piece.games), float(piece.games) - games.min()) > 1e-9:
        raise HangmanError(
            f"The {played.backend} back end lost count of its games, so the run was abandoned. "
            f"Run `gpu-hangman verify`, and try another {option('backend')}."
        )


def scores(job: Job, slot: int, games: range, stop: Stop | None = None) -> Array:
    """The mistakes in each of these games against one of the job's secrets, played by NumPy."""
    secret = job.selection.only(np.array([slot])).groups[0].secrets
    scorer = LockstepScorer(job.vocabulary, secret.length, job.rules, stop or Stop())
    numbers, at_once = np.array(games), job.rules.strategy.batch_games
    batches = np.split(numbers, range(at_once, len(numbers), at_once))
    return np.concatenate([scorer.mistakes(secret, np.zeros_like(some), some) for some in batches])


def running_average(mistakes: Array) -> Array:
    averages: Array = mistakes.cumsum() / np.arange(1, len(mistakes) + 1)
    return averages
