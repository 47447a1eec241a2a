"""The `gpu-hangman` command: its subcommands, and errors turned into exit statuses."""

import functools
import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from gpu_hangman.cli.benchmark import benchmark
from gpu_hangman.cli.check_proof import check_proof_command
from gpu_hangman.cli.compare import compare
from gpu_hangman.cli.console import notice, say, show_notices
from gpu_hangman.cli.explain import explain
from gpu_hangman.cli.grade import grade
from gpu_hangman.cli.hint import hint
from gpu_hangman.cli.play import play
from gpu_hangman.cli.review import review
from gpu_hangman.cli.serve import serve
from gpu_hangman.cli.simulate import merge, simulate
from gpu_hangman.cli.solve import equilibrium, optimal, pick
from gpu_hangman.cli.verify import verify
from gpu_hangman.cli.words import words
from gpu_hangman.cli.worst_case import worst_case_command
from gpu_hangman.errors import INTERRUPTED, HangmanError, InputError
from gpu_hangman.version import __version__
from gpu_hangman.wording import as_flag, naming

_OBJECTS_BETWEEN_COLLECTIONS = 200_000

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"gpu-hangman {__version__}")
        raise typer.Exit


@app.callback()
def _start(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Which hangman word is hardest? Start with: gpu-hangman simulate --games 10"""
    show_notices()


def _add(name: str, command: Callable[..., None], **settings: Any) -> None:
    @functools.wraps(command)
    def guarded(**arguments: Any) -> None:
        spelling = naming.set(as_flag)
        try:
            command(**arguments)
        except BrokenPipeError:  # as after `| head`, which Typer ends quietly
            raise
        except (HangmanError, OSError, MemoryError) as error:
            notice(f"Error: {str(error) or 'out of memory.'}", "red")
            raise typer.Exit(2 if isinstance(error, InputError) else 1) from None
        except KeyboardInterrupt as interrupt:  # a solver's says where its outputs went
            notice(f"Interrupted.\n{interrupt}".strip())
            raise typer.Exit(INTERRUPTED) from None
        finally:
            naming.reset(spelling)

    app.command(name, context_settings=settings)(guarded)


_add("simulate", simulate)
_add("grade", grade)
_add("compare", compare)
_add("explain", explain)
_add("hint", hint, ignore_unknown_options=True)  # `-a--` is a pattern
_add("review", review)
_add("play", play)
_add("serve", serve)
_add("optimal", optimal)
_add("equilibrium", equilibrium)
_add("pick", pick)
_add("worst-case", worst_case_command)
_add("check-proof", check_proof_command)
_add("words", words)
_add("merge", merge)
_add("verify", verify)
_add("benchmark", benchmark)


def main() -> None:
    # The libraries that a command imports make very many objects and next to no garbage. At the
    # default of 700, the collector goes through them all again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _use_utf8_in_pipes()
    try:
        # On Windows, Typer would take the pattern ?a?? for the name of a file, such as `data`.
        app(prog_name="gpu-hangman", windows_expand_args=False)
    except SystemExit as leaving:
        # Do not wait for a thread that is still compiling, or try a failed write once more.
        if not _flushed() or leaving.code == INTERRUPTED:
            os._exit(leaving.code if isinstance(leaving.code, int) else 1)
        gc.freeze()  # so that Python does not collect them one by one on its way out
        raise


def _use_utf8_in_pipes() -> None:
    """A terminal keeps its own encoding, and a word that it cannot spell is no error."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _flushed() -> bool:
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):  # a closed one is None
            stream.flush()
    except OSError:
        return False
    return True
