"""`serve`."""

import importlib.util
import os
import socket
from typing import Annotated

from gpu_hangman.checks import Option, between
from gpu_hangman.cli.command import Asked, command
from gpu_hangman.cli.console import say
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.words.word_list import WordList

HOST = "127.0.0.1"


@command()
def serve(
    words: WordList,
    asked: Asked,
    port: Annotated[int, Option("0 takes any free port.", between(0, 65535))] = 8000,
) -> None:
    if not all(map(importlib.util.find_spec, ("fastapi", "uvicorn"))):
        raise HangmanError('serve needs FastAPI and uvicorn. In a clone: pip install -e ".[web]"')
    from gpu_hangman.web import Server, create_app
    from gpu_hangman.web.served import Served

    app = create_app(Served(words, asked.source, asked.list_options))
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port}: {reason}. Try another --port.") from error
    say(f"Open http://{HOST}:{listener.getsockname()[1]}/ in your browser. Ctrl-C stops.")
    Server(app).run([listener])
