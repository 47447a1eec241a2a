"""Cutting a job into shards and pieces, whose histograms add up exactly to the whole.

The cut depends on the job alone, not on the machine, so any machine can resume a checkpoint.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gpu_hangman.errors import InputError
from gpu_hangman.simulation.job import Job, whole_number

MAX_SHARDS = 1000

_SECRET_OVERHEAD = 30  # setting up a secret costs about as much as this many games
_ENOUGH_PIECES = 256  # to keep every core busy
_MOST_PIECES = 4096  # roughly, as a checkpoint has a file for each
_PARTS_PER_SHARD = 2000  # words differ much in cost, so a shard needs many to be near the mean


@dataclass(frozen=True)
class Piece:
    length: int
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
    def cost(self) -> int:
        return len(self.slots) * (self.games + _SECRET_OVERHEAD)


@dataclass(frozen=True)
class Shard:
    number: int = 1  # counted from 1
    count: int = 1

    @classmethod
    def parse(cls, shard: str | tuple[int, int]) -> "Shard":
        if isinstance(shard, str):
            if not (parts := re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", shard)):
                raise InputError(f"--shard must look like 3/10, not {shard!r}.")
            shard = int(parts[1]), int(parts[2])
        count = whole_number("N in --shard I/N", shard[1], 1, MAX_SHARDS)
        return cls(whole_number("I in --shard I/N", shard[0], 1, count), count)


def plan(job: Job, shard: Shard, scale: int = 1) -> list[Piece]:
    """A shard's pieces, by word length. A device that wants more at once asks for `scale`."""
    shares = list(_shares(job, shard))
    total = sum(share.cost for share in shares)
    # The upper bounds are under a second of one core's time.
    least, most = (1 << 15, 1 << 19) if job.rules.strategy == "proportional" else (1 << 18, 1 << 24)
    cost = max(least, min(total // _ENOUGH_PIECES, most), total // _MOST_PIECES) * scale
    return [piece for share in shares for piece in _cut(share, cost)]


def _shares(job: Job, shard: Shard) -> Iterator[Piece]:
    """Deal the secrets round the shards. If they are few, deal slices of their games."""
    slices = min(shard.count, job.games, -(-_PARTS_PER_SHARD * shard.count // len(job.secrets)))
    for length, slots in job.slots.items():
        for number, (first, games) in enumerate(_even_parts(job.first_game, job.games, slices)):
            dealt_first = shard.number - 1 - number * shard.count // slices
            if own := slots[(dealt_first - slots.start) % shard.count :: shard.count]:
                yield Piece(length, own, first, games)


def _cut(share: Piece, cost: int) -> Iterator[Piece]:
    secrets = max(1, cost // (share.games + _SECRET_OVERHEAD))
    for at in range(0, len(share.slots), secrets):
        for first, games in _even_parts(share.first_game, share.games, -(-share.games // cost)):
            yield Piece(share.length, share.slots[at : at + secrets], first, games)


def _even_parts(first: int, total: int, parts: int) -> list[tuple[int, int]]:
    edges = (first + total * part // parts for part in range(parts + 1))
    return [(start, end - start) for start, end in pairwise(edges)]
