"""A folder of finished pieces, from which a broken run resumes. docs/formats.md has the format."""

import hashlib
import json
import logging
import tempfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from gpu_hangman.core.board import Array
from gpu_hangman.errors import InputError
from gpu_hangman.files import PARTIAL_SUFFIX, written_whole
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Piece
from gpu_hangman.simulation.provenance import describe_differences
from gpu_hangman.version import __version__

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
MANIFEST = "checkpoint.json"
_SEAL_BYTES = 32


class Checkpoint:
    def __init__(self, folder: Path, identity: Mapping[str, Any]) -> None:
        """Open or start a checkpoint. A folder that holds anything else is left untouched."""
        self.folder = folder
        manifest = {"format_version": FORMAT_VERSION, "version": __version__, **identity}
        self._manifest = json.dumps(manifest, indent=1, sort_keys=True).encode()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            is_new = all(path.suffix == PARTIAL_SUFFIX for path in folder.iterdir())
            if not is_new:
                self._check_manifest(manifest)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise InputError(
                f"Cannot use {folder} as a checkpoint folder: {error.strerror}."
            ) from error
        if is_new:
            with written_whole(folder / MANIFEST) as scratch:
                scratch.write_bytes(self._manifest)

    def _check_manifest(self, manifest: Mapping[str, Any]) -> None:
        try:
            found = dict(json.loads((self.folder / MANIFEST).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            raise InputError(
                f"{self.folder} is not empty and has no readable {MANIFEST}. "
                "Give --checkpoint a new or empty folder."
            ) from None
        if differences := describe_differences(found, manifest):
            raise InputError(
                f"The checkpoint {self.folder} was made with {differences}. "
                "Repeat the command that made it, or give --checkpoint another folder."
            )

    def save(self, piece: Piece, histogram: Array) -> None:
        little_endian = histogram.astype(histogram.dtype.newbyteorder("<"), copy=False)
        body = zlib.compress(little_endian.tobytes(), level=1)
        with written_whole(self._path(piece)) as scratch:
            scratch.write_bytes(self._seal(piece, body) + body)

    def load(self, job: Job, piece: Piece) -> Array | None:
        """The piece's histogram, or None if it has to be played."""
        path = self._path(piece)
        try:
            stored = path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError:
            stored = b""
        seal, body = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
        if seal != self._seal(piece, body):
            log.warning("%s is damaged, so it will be played again.", path)
            return None
        values = np.frombuffer(zlib.decompress(body), dtype="<f8" if job.exact else "<i8")
        return values.reshape(len(piece.slots), -1)

    def _path(self, piece: Piece) -> Path:
        slots = f"{piece.slots.start}+{len(piece.slots)}"
        return self.folder / f"words-{slots}-games-{piece.first_game}+{piece.games}.piece"

    def _seal(self, piece: Piece, body: bytes) -> bytes:
        """Covers the run and the piece's name, so a file from elsewhere counts as damaged."""
        return hashlib.sha256(self._manifest + self._path(piece).name.encode() + body).digest()
