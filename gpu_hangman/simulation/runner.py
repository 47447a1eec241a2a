"""Run a job's pieces on a pool, and add up their histograms."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

import numpy as np

from gpu_hangman.core.board import Array
from gpu_hangman.core.rules import TooManyStates
from gpu_hangman.errors import HangmanError
from gpu_hangman.simulation.checkpoint import Checkpoint
from gpu_hangman.simulation.engine import Played
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Piece, Shard, plan
from gpu_hangman.simulation.pools import Pool

log = logging.getLogger(__name__)

Progress = Callable[[int, int], None]  # work done, and work in all

_WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits


@dataclass
class Summary:
    """What a run did, as against what it found."""

    games_played: int = 0
    games_resumed: int = 0  # read from a checkpoint
    backends: set[str] = field(default_factory=set)
    seconds: float = 0.0


def run(
    job: Job,
    shard: Shard,
    pool: Pool,
    checkpoint: Checkpoint | None,
    progress: Progress | None,
    summary: Summary,
) -> Array:
    """The histogram, [slots, alphabet]. What belongs to other shards is left at zero."""
    pieces = plan(job, shard, scale=1 if checkpoint else pool.piece_scale)
    shape = len(job.secrets), len(job.words.alphabet)
    histogram = np.zeros(shape, dtype=np.float64 if job.exact else np.int64)
    waiting: deque[Piece] = deque()
    for piece in pieces:
        if checkpoint and (saved := checkpoint.load(job, piece)) is not None:
            histogram[piece.selection] += saved
            summary.games_resumed += piece.total_games
        else:
            waiting.append(piece)
    if len(waiting) < len(pieces):
        log.info("Resuming: %d of %d pieces are done.", len(pieces) - len(waiting), len(pieces))

    total = sum(piece.cost for piece in pieces)
    done = total - sum(piece.cost for piece in waiting)
    running: dict[Future[Played], Piece] = {}
    while waiting or running:
        while waiting and len(running) < pool.in_flight:
            piece = waiting.popleft()
            running[pool.submit(piece)] = piece
        for future in wait(running, _WAKE_SECONDS, FIRST_COMPLETED).done:
            piece = running.pop(future)
            played = _checked_result(job, piece, future)
            if checkpoint:
                checkpoint.save(piece, played.histogram)
            histogram[piece.selection] += played.histogram
            summary.games_played += piece.total_games
            summary.backends.add(played.backend)
            done += piece.cost
        if progress:
            progress(done, total)
    return histogram


def _checked_result(job: Job, piece: Piece, future: Future[Played]) -> Played:
    try:
        played = future.result()
    except TooManyStates as error:
        row, limit = error.args
        raise HangmanError(
            f"The exact answer for {job.words.of_length(piece.length)[row]!r} needs more than the "
            f"limit of {limit:,} states. Sample it instead: --strategy random --games 100000."
        ) from None
    if np.abs(played.histogram.sum(axis=1) - piece.games).max() > 1e-9:
        raise HangmanError(
            f"The {played.backend} back end lost count of its games, so the run was abandoned. "
            "Run `gpu-hangman verify`, and try another --backend."
        )
    return played
