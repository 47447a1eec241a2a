"""Files that are written whole or not at all."""

import os
import tempfile
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gpu_hangman.errors import HangmanError, InputError

PARTIAL_SUFFIX = ".partial"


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
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which replaces `path` only if the block completes."""
    target = path.resolve()  # write through a symbolic link, not over it
    scratch = target.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    except OSError as error:
        raise HangmanError(f"Could not write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()
