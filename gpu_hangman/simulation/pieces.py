"""Cutting a job into shards and pieces, whose histograms add up exactly to the whole."""

import math
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, pairwise
from typing import Any

from gpu_hangman.checks import whole_number
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.errors import InputError
from gpu_hangman.simulation.backends import BACKENDS, Backend
from gpu_hangman.simulation.job import Job, board_seconds, secret_seconds
from gpu_hangman.wording import option

MAX_SHARDS = 1000

_PARTS_PER_SHARD = 2000  # words differ much in cost, so a shard needs many to be near the mean

_ENOUGH_PIECES = 256  # to keep every core busy
_MOST_PIECES = 4096  # roughly, as a checkpoint has a file for each
_PIECE_SECONDS = {name: backend.piece_seconds for name, backend in BACKENDS.items()}
_BOARDS_A_PIECE = 10  # a piece is at least so many times the work of making its board


@dataclass(frozen=True)
class Piece:
    group: int  # of the job's selection
    slots: range
    first_game: int
    games: int

    @property
    def selection(self) -> slice:
        return slice(self.slots.start, self.slots.stop, self.slots.step)

    @property
    def total_games(self) -> int:
        return len(self.slots) * self.games

    @property
    def end_game(self) -> int:
        return self.first_game + self.games

    def holds(self, other: "Piece") -> bool:
        inside = other.slots[0] in self.slots and other.slots[-1] in self.slots
        return inside and self.first_game <= other.first_game < other.end_game <= self.end_game


@dataclass(frozen=True)
class Shard:
    number: int = 1  # counted from 1
    count: int = 1

    @classmethod
    def parse(cls, shard: Any) -> "Shard":
        pattern = r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*"
        if isinstance(shard, str) and (parts := re.fullmatch(pattern, shard)):
            shard = int(parts[1]), int(parts[2])
        if not (isinstance(shard, tuple | list) and len(shard) == 2):
            raise InputError(f"{option('shard')} must look like 3/10, not {shard!r}.")
        count = whole_number(f"N in {option('shard')} I/N", shard[1], 1, MAX_SHARDS)
        return cls(whole_number(f"I in {option('shard')} I/N", shard[0], 1, count), count)

    def __str__(self) -> str:
        return f"{self.number}/{self.count}"


def shares(job: Job, shard: Shard) -> Iterator[Piece]:
    """Deal the secrets round the shards. If they are few, deal slices of their games.

    This deal is frozen, since shards from different releases are merged.
    """
    slices = min(shard.count, job.games, -(-_PARTS_PER_SHARD * shard.count // len(job.selection)))
    for group, slots in enumerate(job.selection.slots):
        for number, (first, games) in enumerate(_even_parts(job.first_game, job.games, slices)):
            dealt_first = shard.number - 1 - number * shard.count // slices
            if own := slots[(dealt_first - slots.start) % shard.count :: shard.count]:
                yield Piece(group, own, first, games)


def subtract(share: Piece, done: Sequence[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Those of `done` that do not overlap an earlier one, and the rest of the share.

    `done` lies within the share, but may have been cut in any way.
    """

    def span(piece: Piece) -> tuple[int, int]:
        return share.slots.index(piece.slots[0]), share.slots.index(piece.slots[-1]) + 1

    edges = sorted({0, len(share.slots), *(edge for piece in done for edge in span(piece))})
    # Between two edges, all the secrets lack the same ranges of games.
    gaps = [[(share.first_game, share.end_game)] for _ in pairwise(edges)]
    used = []
    for piece in done:
        first, end = piece.first_game, piece.end_game
        strips = gaps[slice(*(bisect_left(edges, edge) for edge in span(piece)))]
        places = [bisect_left(strip, (first + 1,)) - 1 for strip in strips]
        if all(at >= 0 and end <= strip[at][1] for strip, at in zip(strips, places, strict=True)):
            used.append(piece)
            for strip, at in zip(strips, places, strict=True):
                around = (strip[at][0], first), (end, strip[at][1])
                strip[at : at + 1] = [(start, stop) for start, stop in around if start < stop]
    rest = []
    for lacking, alike in groupby(range(len(gaps)), gaps.__getitem__):
        numbers = list(alike)
        slots = share.slots[edges[numbers[0]] : edges[numbers[-1] + 1]]
        rest += [Piece(share.group, slots, first, end - first) for first, end in lacking]
    return used, rest


class Cutter:
    """Cuts pieces off the work as they are asked for, in the size that suits who will play them."""

    def __init__(self, job: Job, work: Sequence[Piece]) -> None:
        self.job, self._work, self._left = job, work, deque(work)
        self._total_seconds = cache(self._total_seconds_on)

    def __bool__(self) -> bool:
        return bool(self._left)

    def take(self, backend: Backend) -> Piece:
        share = self._left.popleft()
        parts = math.ceil(self.seconds(share, backend) / self._piece_seconds(share, backend))
        secrets = math.ceil(len(share.slots) / parts)
        games = math.ceil(share.games / math.ceil(parts / len(share.slots)))
        piece = replace(share, slots=share.slots[:secrets], games=games)
        other_secrets = replace(share, slots=share.slots[secrets:])
        other_games = replace(piece, first_game=piece.end_game, games=share.games - games)
        self._left.extendleft(rest for rest in (other_secrets, other_games) if rest.total_games)
        return piece

    def seconds(self, piece: Piece, backend: Backend) -> float:
        secrets, playing = self._secrets_and_backend(piece, backend)
        return len(piece.slots) * secret_seconds(self.job, secrets, playing, piece.games)

    def _piece_seconds(self, share: Piece, backend: Backend) -> float:
        secrets, playing = self._secrets_and_backend(share, backend)
        least, most = _PIECE_SECONDS[playing.name]
        least = max(least, _BOARDS_A_PIECE * board_seconds(self.job, secrets, playing))
        total = self._total_seconds(backend)
        return max(least, min(total / _ENOUGH_PIECES, most), total / _MOST_PIECES)

    def _total_seconds_on(self, backend: Backend) -> float:
        return sum(self.seconds(share, backend) for share in self._work)

    def _secrets_and_backend(self, piece: Piece, backend: Backend) -> tuple[Secrets, Backend]:
        secrets = self.job.selection.groups[piece.group].secrets
        return secrets, backend.or_fallback(self.job.rules.strategy, secrets.listed)


def _even_parts(first: int, total: int, parts: int) -> list[tuple[int, int]]:
    edges = (first + total * part // parts for part in range(parts + 1))
    return [(start, end - start) for start, end in pairwise(edges)]
