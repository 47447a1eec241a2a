"""`gpu-hangman serve`."""

import importlib.util
import os
import socket
from typing import Annotated

import typer

from gpu_hangman.cli.console import say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.errors import HangmanError, InputError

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

    app = create_app(source.load())
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port}: {reason}. Try another --port.") from error
    say(f"Open http://{HOST}:{listener.getsockname()[1]}/ in your browser. Ctrl-C stops.")
    Server(app).run([listener])
