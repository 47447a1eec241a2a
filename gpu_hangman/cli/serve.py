"""`gpu-hangman serve`."""

import importlib.util
import os
import socket
from dataclasses import fields
from pathlib import Path
from typing import Annotated

import typer

from gpu_hangman.cli.console import say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.words.bundled import BUNDLED
from gpu_hangman.words.download import PUBLISHED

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

    app = create_app(source.load(), list_flags(source))
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port}: {reason}. Try another --port.") from error
    say(f"Open http://{HOST}:{listener.getsockname()[1]}/ in your browser. Ctrl-C stops.")
    Server(app).run([listener])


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
    is_file = name not in (*BUNDLED, *PUBLISHED) and Path(name).is_file()
    return str(Path(name).absolute()) if is_file else name
