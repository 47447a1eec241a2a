"""Files that are written whole or not at all, and never over an input."""

import os
import shutil
import signal
import sys
import threading
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from gpu_hangman.errors import HangmanError, InputError

PARTIAL_SUFFIX = ".partial"
STANDARD_OUTPUT = "-"


def protect_inputs(
    outputs: Iterable[str | os.PathLike[str] | None], inputs: Iterable[Path]
) -> None:
    """Refuse an output that is an input, or another output, by whatever path or link."""
    read = {_identity(path): path for path in inputs}
    written: dict[object, str] = {}
    for output in (os.fspath(output) for output in outputs if output is not None):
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
    """Yield a scratch path, which replaces `path` only if the block completes."""
    target = real_path(path)  # write through a symbolic link, not over it
    scratch = _scratch_in(target.parent)
    with _removed_if_unfinished(scratch):
        try:
            scratch.touch(0o600 if target.exists() else 0o666)  # the old file may be private
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
        except OSError as error:
            raise HangmanError(f"Could not write {path}: {error.strerror or error}.") from error
        _copy_permissions(target, scratch)
        try:
            scratch.replace(target)
            return
        except OSError as error:
            cause = error.strerror
    raise HangmanError(
        f"Could not replace {path}: {cause}. If another program has it open, close that. "
        f"The new file is kept as {_set_aside(scratch, target)}"
    )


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


def _set_aside(scratch: Path, target: Path) -> Path:
    """Give a finished file a name that a person can find and open."""
    with suppress(OSError):
        return scratch.rename(unused_name(target, "new"))
    return scratch


@contextmanager
def _removed_if_unfinished(scratch: Path) -> Iterator[None]:
    """On an exception, Ctrl-C among them, and on a signal that ends the process without one."""

    def remove() -> None:
        with suppress(OSError):
            scratch.unlink()

    def remove_and_end(number: int, frame: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # Only the main thread may set a handler, and one that the program has set is left alone.
    is_main = threading.current_thread() is threading.main_thread()
    endings = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    handled = [n for n in endings if is_main and signal.getsignal(n) is signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, remove_and_end)
        yield
    except BaseException:
        remove()
        raise
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
