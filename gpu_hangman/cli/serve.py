"""`serve`."""

import importlib.util
import os
import socket
from functools import partial
from pathlib import Path
from typing import Annotated

from gpu_hangman.checks import Option, between
from gpu_hangman.cli.command import Asked, command
from gpu_hangman.cli.console import say
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.games.position import advisers_words
from gpu_hangman.language.lists import speakers_words
from gpu_hangman.wording import as_flag
from gpu_hangman.words.bundled import is_named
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

    # In Grade the guesser knows `known` if no list was chosen. Otherwise it also knows the words
    # of the list's phrases, which takes a second reading, and a pipe allows none.
    source = asked.source
    reads_again = source is None or (words.reading.lost and (is_named(source) or _is_file(source)))
    for_grading = partial(speakers_words, source, True, **asked.list_options)
    for_advice = partial(advisers_words, None, **asked.list_options) if source is None else None
    app = create_app(words, list_flags(asked), for_grading if reads_again else None, for_advice)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port}: {reason}. Try another --port.") from error
    say(f"Open http://{HOST}:{listener.getsockname()[1]}/ in your browser. Ctrl-C stops.")
    Server(app).run([listener])


def list_flags(asked: Asked) -> list[str]:
    """As another command would be given them, in another terminal and so from any folder."""
    flags, source = [], asked.source
    if source is not None:
        flags += ["--words", str(Path(source).absolute()) if _is_file(source) else source]
    for name, value in asked.list_options.items():
        for one in value if isinstance(value, list) else [value]:
            flags += [as_flag(name, None)] if one is True else [as_flag(name, None), one]
    return flags


def _is_file(source: str) -> bool:
    return not is_named(source) and Path(source).is_file()
