"""Where the command starts, and all that it does to its process. The library does none of this.

It imports next to nothing itself, so that Ctrl-C is soon handled.
"""

import gc
import io
import os
import signal
import sys
import tempfile

from gpu_hangman.errors import INTERRUPTED, HangmanError

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Terminated(BaseException):
    """SIGTERM or SIGHUP, as an exception, so that a half-written file is removed on the way out."""


def main() -> None:
    received: list[int] = []

    def note(number: int, frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt if number == signal.SIGINT else _Terminated

    for number in signal.Signals:  # a background job ignores some, and goes on ignoring them
        ends_us = number.name in ("SIGINT", "SIGTERM", "SIGHUP")
        if ends_us and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, note)
    try:
        _run()
    except (KeyboardInterrupt, _Terminated, Exception):
        if not received:  # a library that is interrupted as it loads may raise any error instead
            raise
        if received[-1] != signal.SIGINT:
            signal.signal(received[-1], signal.SIG_DFL)
            signal.raise_signal(received[-1])
        print("Interrupted.", file=sys.stderr, flush=True)
        os._exit(INTERRUPTED)


def _run() -> None:
    # The libraries that a command imports make very many objects and next to no garbage. At the
    # default of 700, the collector goes through them all again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if os.name == "nt":
        # There `tempfile` takes a folder's refusal for a name that is in use, and tries two billion
        # others (CPython issue 66305). Numba, CuPy and Pooch all test their caches with it.
        tempfile.TMP_MAX = 100  # type: ignore[misc]
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal keeps its own encoding, and a word that it cannot spell is no error.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")

    from gpu_hangman.cli import app_for

    try:
        # On Windows, Typer would take the pattern ?a?? for the name of a file, such as `data`.
        app_for(sys.argv[1:])(prog_name="gpu-hangman", windows_expand_args=False)
    except HangmanError as error:  # in loading the command, as when it needs Numba
        sys.exit(f"Error: {error}")
    except SystemExit as leaving:
        # Do not wait for a thread that is still compiling, or try a failed write once more.
        if not _flushed() or leaving.code == INTERRUPTED:
            os._exit(leaving.code if isinstance(leaving.code, int) else 1)
        gc.freeze()  # so that Python does not collect them one by one on its way out
        raise


def _flushed() -> bool:
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):  # a closed one is None
            stream.flush()
    except OSError:
        return False
    return True


if __name__ == "__main__":
    main()
