"""Stored runs: whether two stand for the same games, and the folder from which one resumes.

docs/formats.md has the formats.
"""

import hashlib
import json
import logging
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman import __version__
from gpu_hangman.checks import MAX_GAMES
from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.files import PARTIAL_SUFFIX, real_path, try_writing_in, write_whole
from gpu_hangman.simulation.pieces import Piece, Shard, subtract
from gpu_hangman.simulation.selection import Selection
from gpu_hangman.simulation.table import HARDEST, figures, ranking_order
from gpu_hangman.strategies.registry import BUILT_IN, built_in
from gpu_hangman.wording import option

_UNPRINTABLE = {
    "words_sha256": "another word list",
    "secrets_sha256": "other secrets",
    "weights_sha256": "other weights",
    "strategy_sha256": "another strategy file, or other fitted numbers",
}
# Runs that were stored before a strategy's fitted numbers were recorded had these.
_UNRECORDED = {"human": "1ccfa9e4571e5585bc3b6a6f572f66b55ae1799c58b5b6a2f12924e79231e401"}
# These only change what is made of the games.
_INCIDENTAL = {"version", "lives", "sort", "refine", "draws_version"}


def describe_differences(found: Mapping[str, Any], expected: Mapping[str, Any]) -> str:
    """Such as "seed 1, not 0; another word list". Empty if the games are the same."""
    found, expected, ignored = _completed(found), _completed(expected), set(_INCIDENTAL)
    if found.get("words_sha256") != expected.get("words_sha256"):
        ignored |= {"secrets", "secrets_sha256"}  # they then differ as a matter of course
    if found.get("strategy") != expected.get("strategy"):
        are_files = all(_is_from_a_file(record) for record in (found, expected))
        ignored.add("strategy" if are_files else "strategy_sha256")  # a file may be renamed
    if (name := expected.get("strategy")) in BUILT_IN and not built_in(name).is_random:
        ignored.add("seed")
    if found.get("strategy") == name and not same_chances(found, expected):
        return f"another version of the guesser {name}, whose games cannot be mixed with these"
    return "; ".join(
        _UNPRINTABLE.get(key) or f"{key} {_shown(found.get(key))}, not {_shown(expected.get(key))}"
        for key in {**expected, **found}
        if found.get(key) != expected.get(key) and key not in ignored
    )


def same_chances(*records: Mapping[str, Any]) -> bool:
    """Do these runs of one strategy sample one distribution, whichever draws they made?"""
    versions, name = {record.get("draws_version", 1) for record in records}, records[0]["strategy"]
    if len(versions) == 1 or name not in BUILT_IN:
        return len(versions) == 1
    strategy = built_in(name)
    return versions <= set(range(strategy.same_chances_since, strategy.draws_version + 1))


def _completed(record: Mapping[str, Any]) -> Mapping[str, Any]:
    digest = _UNRECORDED.get(str(record.get("strategy")))
    return {"strategy_sha256": digest, **record} if digest else record


def _is_from_a_file(record: Mapping[str, Any]) -> bool:
    return bool(record.get("strategy_sha256")) and str(record.get("strategy")) not in BUILT_IN


def _shown(value: Any) -> str:
    return "none" if value is None else str(value)


log = logging.getLogger(__name__)

CHECKPOINT_VERSION = 1
MANIFEST = "checkpoint.json"
_SEAL_BYTES = 32
_PIECE_NAME = r"words-(\d+)\+([1-9]\d*)-games-(\d+)\+(\d+)\.piece"


def belongs_to_a_checkpoint(path: Path, starting: Path | None) -> bool:
    """Whichever run made it. `starting` is the folder of one that may not have been made yet."""
    real = real_path(path)
    if starting and real in (real_path(starting), real_path(starting / MANIFEST)):
        return True
    with suppress(OSError, ValueError, TypeError):
        manifest = real.with_name(MANIFEST)
        if real.suffix == ".piece" or real.samefile(manifest):
            return "format_version" in json.loads(manifest.read_bytes())
    return False


class Checkpoint:
    def __init__(self, folder: Path, manifest: Mapping[str, Any], read_only: bool = False) -> None:
        self.folder, self.manifest, self._read_only, self._prefix = folder, manifest, read_only, ""
        self._sealed_with = json.dumps(manifest, indent=1, sort_keys=True).encode()
        self._names = _names_in(folder)

    @classmethod
    def to_read(cls, folder: Path) -> "Checkpoint":
        return cls(folder, _stored_manifest(folder, "Give the folder of a checkpoint."), True)

    @classmethod
    def to_resume(cls, folder: Path, identity: Mapping[str, Any]) -> "Checkpoint":
        """Open or start one. A folder that holds anything else is left untouched."""
        wanted = {"format_version": CHECKPOINT_VERSION, "version": __version__, **identity}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not _names_in(folder):
                try_writing_in(folder)
                write_whole(folder / MANIFEST, cls(folder, wanted)._sealed_with)
            # The folder's own manifest seals its pieces, whichever release wrote it.
            found = _stored_manifest(
                folder, f"It is not empty, so give {option('checkpoint')} another."
            )
            if differences := describe_differences(found, wanted):
                remedy = f"Repeat its options, or give {option('checkpoint')} another folder."
                if found.get("strategy") == wanted["strategy"] and not same_chances(found, wanted):
                    remedy = (
                        f"`gpu-hangman merge {folder}` writes out the games that it holds. "
                        f"To play on, give {option('checkpoint')} another folder."
                    )
                raise InputError(f"The checkpoint {folder} was made with {differences}. {remedy}")
            try_writing_in(folder)
        except OSError as error:
            raise InputError(
                f"Cannot use {folder} as a checkpoint folder: {error.strerror}."
            ) from error
        return cls(folder, found)

    def games_held(self) -> Array:
        """[slots, scores]: the histograms of the run's games, as far as they have been played."""
        slots, exact, parts = self.manifest["secrets"], self.manifest["exact"], []
        step = Shard.parse(self.manifest["shard"]).count if self.manifest["shard"] else 1
        for first in range(min(step, slots)):
            share = Piece(0, range(first, slots, step), 0, self.manifest["games"] or 1)
            distinct, _ = subtract(share, self.pieces_within(share))
            parts += [(piece, self.load(piece, exact)) for piece in distinct]
        scores = max((counts.shape[1] for _, counts in parts), default=1)
        histogram = np.zeros((slots, scores), dtype=np.float64 if exact else np.int64)
        for piece, counts in parts:
            histogram[piece.selection, : counts.shape[1]] += counts
        return histogram

    def sections(self) -> dict[str, "Checkpoint"]:
        """The same folder for each stage whose pieces begin with a name, by that name."""
        named = {name.partition("-words-")[0] for name in self._names if "-words-" in name}
        sections = {name: copy(self) for name in named}
        for name, section in sections.items():
            section._prefix = f"{name}-"
        return sections

    def pieces_within(self, share: Piece) -> list[Piece]:
        """The sound pieces of a share, however they were cut."""
        pieces, step = [], share.slots.step
        for match in filter(
            None, map(re.compile(self._prefix + _PIECE_NAME).fullmatch, self._names)
        ):
            first, count, first_game, games = map(int, match.groups())
            piece = Piece(share.group, range(first, first + count * step, step), first_game, games)
            if share.holds(piece) and self._is_sound(piece):
                pieces.append(piece)
        return pieces

    def save(self, piece: Piece, histogram: Array) -> None:
        stored = histogram.astype("<f8" if histogram.dtype.kind == "f" else "<i8")
        body = zlib.compress(stored.tobytes(), level=1)
        write_whole(self._path(piece), self._seal(piece, body) + body)

    def load(self, piece: Piece, exact: bool) -> Array:
        body = zlib.decompress(self._path(piece).read_bytes()[_SEAL_BYTES:])
        return np.frombuffer(body, dtype="<f8" if exact else "<i8").reshape(len(piece.slots), -1)

    def _is_sound(self, piece: Piece) -> bool:
        path = self._path(piece)
        with suppress(OSError):
            stored = path.read_bytes()
            if stored[:_SEAL_BYTES] == self._seal(piece, stored[_SEAL_BYTES:]):
                return True
            if not self._read_only:
                path.unlink()  # its games may now be cut differently, and saved under other names
        fate = "is left out" if self._read_only else "will be played again"
        log.warning("%s is damaged, so it %s.", path, fate)
        return False

    def _path(self, piece: Piece) -> Path:
        slots = f"{piece.slots.start}+{len(piece.slots)}"
        return (
            self.folder
            / f"{self._prefix}words-{slots}-games-{piece.first_game}+{piece.games}.piece"
        )

    def _seal(self, piece: Piece, body: bytes) -> bytes:
        """Covers the run and the piece's name, so a file from elsewhere counts as damaged."""
        return hashlib.sha256(self._sealed_with + self._path(piece).name.encode() + body).digest()


def _names_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.iterdir() if path.suffix != PARTIAL_SUFFIX)


def _stored_manifest(folder: Path, remedy: str) -> dict[str, Any]:
    try:
        found = dict(json.loads((folder / MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        raise InputError(f"{folder} has no readable {MANIFEST}. {remedy}") from None
    if found.get("format_version", CHECKPOINT_VERSION) != CHECKPOINT_VERSION:
        raise InputError(f"{folder} is in a newer format. Upgrade gpu-hangman to open it.")
    return found


# Checkpoints of releases up to 0.3.0 also hold the games of `refine`. Their pieces number the
# leaders among themselves, so the leaders are chosen here as they were then. By the mean, there was
# one round. By any other view there were several, and a round's pieces are named by a hash of its
# secrets, which tells which view that was.
_LEADERS = 1000


def refined_games(
    checkpoint: Checkpoint, selection: Selection, first: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """For each round: its secrets' slots, their histograms, and how many game numbers they used.

    `first` has the histograms of the run's own games.
    """
    if "draws_version" in checkpoint.manifest or checkpoint.manifest["exact"]:
        return
    names, histogram = selection.names, first.astype(np.int64)
    yield _held(checkpoint, np.sort(ranking_order(names, first, [], HARDEST)[:_LEADERS]), first)

    sections, fresh = checkpoint.sections(), np.zeros(len(first), dtype=bool)
    while sections:
        table = figures(names, histogram, range(1, first.shape[1] + 1))
        views = product(table.columns[table.columns.index(HARDEST) :], (False, True))
        for slots in (_next_round(table, fresh, *view) for view in views):
            if section := sections.pop(selection.only(slots).digest[:16], None):
                break
        else:
            return
        yield (held := _held(section, slots, first))
        histogram[held[0]], fresh[held[0]] = held[1], True


def _held(section: Checkpoint, slots: Array, first: Array) -> tuple[Array, Array, Array]:
    games = section.manifest["games"]
    share, reached = Piece(0, range(len(slots)), games, MAX_GAMES), np.zeros_like(slots)
    counts = np.zeros((len(slots), first.shape[1]), dtype=np.int64)
    for piece in subtract(share, section.pieces_within(share))[0]:
        rows, held = piece.selection, section.load(piece, exact=False)
        counts[rows, : held.shape[1]] += held
        reached[rows] = np.maximum(reached[rows], piece.end_game - games)
    return slots[reached > 0], counts[reached > 0], reached[reached > 0]


def _next_round(table: pl.DataFrame, fresh: Array, sort: str, per_length: bool) -> Array:
    """The slots of the best unrefined words of each ranking whose top tenth still had any."""
    ranking = pl.col("length") if per_length else pl.col("length") * 0
    leaders = max(_LEADERS // table.select(ranking.n_unique()).item(), _LEADERS // 10)
    ranked = table.with_row_index().with_columns(ranking=ranking, old=~fresh)
    keys = list(dict.fromkeys([sort, HARDEST, "word"]))
    ranked = ranked.sort(keys, descending=[key != "word" for key in keys])
    is_old, value = pl.col("old"), pl.col(sort)
    least = value.head(leaders // 10).min()
    unsettled = (is_old & (value >= least) & (value > 0)).any() | is_old.all()
    waiting = ranked.filter(unsettled.over("ranking"), is_old)
    return np.sort(waiting.filter(pl.int_range(pl.len()).over("ranking") < leaders)["index"])
