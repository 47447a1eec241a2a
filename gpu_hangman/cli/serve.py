"""`gpu-hangman serve`."""

import importlib.util
import os
import socket
from collections.abc import Callable
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.cli.console import say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.word_options import GradeWordOptions, WordOptions
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.words.bundled import is_named

if TYPE_CHECKING:
    from gpu_hangman.words.word_list import WordList

HOST = "127.0.0.1"


@with_flags
def serve(
    source: WordOptions,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Explore in the browser, on this computer only."""
    if not all(map(importlib.util.find_spec, ("fastapi", "uvicorn"))):
        raise HangmanError('serve needs FastAPI and uvicorn. In a clone: pip install -e ".[web]"')
    from gpu_hangman.web.app import create_app
    from gpu_hangman.web.server import Server

    words = source.load()
    app = create_app(words, list_flags(source), for_grading(source, words))
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port}: {reason}. Try another --port.") from error
    say(f"Open http://{HOST}:{listener.getsockname()[1]}/ in your browser. Ctrl-C stops.")
    Server(app).run([listener])


def for_grading(source: WordOptions, words: "WordList") -> Callable[[], "WordList"] | None:
    """Loads what the guesser of `grade` knows with these options, where that may not be `words`.

    It is `known` if no list was chosen. Otherwise she also knows the words of the list's phrases,
    which takes a second reading, and a pipe allows none.
    """
    if source.words is not None:
        can_read_again = is_named(source.words) or Path(source.words).is_file()
        if not (words.reading.lost and can_read_again):
            return None
    return lambda: GradeWordOptions(**asdict(source)).load_for(has_secrets=True)


def list_flags(source: WordOptions) -> list[str]:
    """The options that differ from their defaults, as another command would be given them."""
    flags: list[str] = []
    for option in fields(source):
        flag, value = f"--{option.name.replace('_', '-')}", getattr(source, option.name)
        if value == option.default:
            continue
        if option.name == "words":
            value = _from_any_folder(value)
        for one in value if isinstance(value, list | tuple) else [value]:
            flags += [flag] if one is True else [flag, one]
    return flags


def _from_any_folder(name: str) -> str:
    """The server holds this terminal, so its commands are pasted into another."""
    is_file = not is_named(name) and Path(name).is_file()
    return str(Path(name).absolute()) if is_file else name
