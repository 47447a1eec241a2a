"""Writing results: whole or not at all, never over an input, and tables in four formats."""

import io
import json
import os
import shutil
import sys
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from gpu_hangman import __version__
from gpu_hangman.errors import HangmanError, InputError

PARTIAL_SUFFIX = ".partial"
STANDARD_OUTPUT = "-"
TABLE_SUFFIXES = (".csv", ".parquet", ".json", ".ndjson")
METADATA_KEY = "gpu_hangman"
EXPORT_VERSION = 1

_PIECE = 50_000  # rows
# What a spreadsheet takes for the start of a formula, in its full-width forms too. Apostrophes in
# front of that are matched as well, so that a reader can always take exactly one off again.
_FORMULA = r"^'*[-=+@\t\r\n－＝＋＠]"


def protect_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse an output that is an input, or another output, by whatever path or link."""
    read = {_identity(path): path for path in inputs}
    written: dict[object, str] = {}
    for output in map(os.fspath, outputs):
        if output == STANDARD_OUTPUT:
            continue
        identity = _identity(output)
        if identity in read:
            raise InputError(
                f"Cannot write {output}: it would replace the input {read[identity]}. "
                "Choose another name."
            )
        if identity in written:
            raise InputError(
                f"Cannot write both {written[identity]} and {output}: they are one file. "
                "Give each a name of its own."
            )
        written[identity] = output


def real_path(path: str | Path) -> Path:
    """With every link followed. Before Python 3.13, `Path.resolve` raises on a loop of links."""
    return Path(os.path.realpath(path))


def _identity(path: str | Path) -> object:
    """Equal for all the names of one file, whether or not it exists yet."""
    real = real_path(path)
    with suppress(OSError):
        status = real.stat()
        if status.st_ino:  # some network drives do not number their files
            return status.st_dev, status.st_ino
    return os.path.normcase(real)


def check_writable(path: Path, suffixes: Collection[str]) -> None:
    """Refuse, before any long work, a path that the result could not be written to."""
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Give a file name.")
        if path.suffix.lower() not in suffixes:
            raise InputError(f"Cannot write {path}: end the name in {', '.join(suffixes)}.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is read-only or not a regular file.")
        try_writing_in(real_path(path).parent)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def try_writing_in(folder: Path) -> None:
    """Raises the system's own OSError. On Windows, `tempfile` would hide it and try again."""
    scratch = _scratch_in(folder)
    scratch.touch()
    scratch.unlink()


def standard_output() -> BinaryIO:
    if not hasattr(sys.stdout, "buffer"):
        raise InputError("Cannot write to standard output: it is closed, or takes only text.")
    return sys.stdout.buffer


def unused_name(path: Path, label: str) -> Path:
    """A name beside the path that no file has: `a-label.csv`, or else `a-label-2.csv` and so on."""
    names = (path.with_stem(f"{path.stem}-{label}" + f"-{n}" * (n > 1)) for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_whole(path: Path, content: bytes) -> None:
    with written_whole(path) as scratch:
        scratch.write_bytes(content)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which replaces `path` only if the block completes.

    The libraries that do this delete the new file if it cannot be moved into place, as when a
    spreadsheet has the old one open. It may be hours of work, so it is kept.
    """
    target = real_path(path)  # write through a symbolic link, not over it
    scratch = _scratch_in(target.parent)
    try:
        scratch.touch(0o600 if target.exists() else 0o666)  # the old file may be private
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
    except BaseException as error:
        with suppress(OSError):
            scratch.unlink()
        if isinstance(error, OSError):
            raise HangmanError(f"Could not write {path}: {error.strerror or error}.") from error
        raise
    _copy_permissions(target, scratch)
    try:
        scratch.replace(target)
    except OSError as error:
        with suppress(OSError):  # a name that a person can find and open
            scratch = scratch.rename(unused_name(target, "new"))
        raise HangmanError(
            f"Could not replace {path}: {error.strerror}. If another program has it open, close "
            f"that. The new file is kept as {scratch}"
        ) from error


def _scratch_in(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}"


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the file system and our rights allow."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copymode(old, new)


def check_output(output: str | Path) -> None:
    if str(output) == STANDARD_OUTPUT:
        standard_output()
    else:
        check_writable(Path(output), TABLE_SUFFIXES)


def write_table(table: pl.DataFrame, output: str | Path, metadata: Mapping[str, Any]) -> None:
    """Write in the format that the suffix names. CSV drops list columns; Parquet keeps metadata."""
    if str(output) == STANDARD_OUTPUT:
        standard_output().writelines(_encoded(table, ".csv", metadata))
        standard_output().flush()
        return
    path = Path(output)
    with written_whole(path) as scratch, scratch.open("wb") as file:
        file.writelines(_encoded(table, path.suffix.lower(), metadata))


def csv_text(table: pl.DataFrame, header: bool = True) -> str:
    """The table less its list columns. Text such as `-sin` gets an apostrophe, and stays text."""
    flat = table[[name for name, dtype in table.schema.items() if not dtype.is_nested()]]
    as_text = pl.col(pl.String).str.replace(_FORMULA, "'$0")
    return flat.with_columns(as_text).write_csv(include_header=header)


def _encoded(table: pl.DataFrame, suffix: str, metadata: Mapping[str, Any]) -> Iterator[bytes]:
    """The file in pieces. Python writes them, since Polars hides why a write failed."""
    pieces = enumerate(table.iter_slices(_PIECE) if table.height else [table])
    match suffix:
        case ".csv":
            yield from (csv_text(rows, header=n == 0).encode() for n, rows in pieces)
        case ".parquet":
            stamped = {"format_version": EXPORT_VERSION, "version": __version__, **metadata}
            whole = io.BytesIO()
            table.write_parquet(whole, metadata={METADATA_KEY: json.dumps(stamped)})
            yield whole.getvalue()
        case ".json":
            for n, rows in pieces:
                yield (b"," if n else b"[") + rows.write_json()[1:-1].encode()
            yield b"]"
        case _:
            yield from (rows.write_ndjson().encode() for _, rows in pieces)
