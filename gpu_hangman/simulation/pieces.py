"""Cutting a job into shards and pieces, whose histograms add up exactly to the whole."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from gpu_hangman.checks import whole_number
from gpu_hangman.errors import InputError
from gpu_hangman.simulation.backends import Backend
from gpu_hangman.simulation.job import Job

MAX_SHARDS = 1000

_PARTS_PER_SHARD = 2000  # words differ much in cost, so a shard needs many to be near the mean

_SECRET_SECONDS = 6e-7  # to set up a secret
_ENOUGH_PIECES = 256  # to keep every core busy
_MOST_PIECES = 4096  # roughly, as a checkpoint has a file for each
# The least and the most work in a piece, in seconds of one CPU core.
_PIECE_SECONDS: dict[Backend, tuple[float, float]] = {
    "numpy": (0.5, 2),
    "numba": (0.02, 0.5),
    "cuda": (10, 100),
}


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
            raise InputError(f"--shard must look like 3/10, not {shard!r}.")
        count = whole_number("N in --shard I/N", shard[1], 1, MAX_SHARDS)
        return cls(whole_number("I in --shard I/N", shard[0], 1, count), count)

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


def cut(job: Job, work: Sequence[Piece], backend: Backend) -> list[tuple[Piece, float]]:
    """Pieces of a size that suits the back end, each with a guess at its seconds."""
    cost = job.rules.strategy.cost

    def played_on(piece: Piece) -> Backend:
        return backend if job.selection.groups[piece.group].secrets.listed else "numpy"

    def seconds(piece: Piece) -> float:
        game = cost.numpy if played_on(piece) == "numpy" else cost.compiled
        return len(piece.slots) * (piece.games * game + _SECRET_SECONDS)

    total = sum(map(seconds, work))
    pieces: list[Piece] = []
    for share in work:
        least, most = _PIECE_SECONDS[played_on(share)]
        words = len(job.words.of_length(job.selection.groups[share.group].secrets.length))
        least = max(least, 10 * cost.each_word * words)
        wanted = max(least, min(total / _ENOUGH_PIECES, most), total / _MOST_PIECES)
        pieces += _cut(share, int(-(-seconds(share) // wanted)))
    return [(piece, seconds(piece)) for piece in pieces]


def _cut(share: Piece, parts: int) -> Iterator[Piece]:
    by_secret = min(parts, len(share.slots))
    by_game = min(-(-parts // by_secret), share.games)
    for at, count in _even_parts(0, len(share.slots), by_secret):
        for first, games in _even_parts(share.first_game, share.games, by_game):
            yield replace(share, slots=share.slots[at : at + count], first_game=first, games=games)


def _even_parts(first: int, total: int, parts: int) -> list[tuple[int, int]]:
    edges = (first + total * part // parts for part in range(parts + 1))
    return [(start, end - start) for start, end in pairwise(edges)]
