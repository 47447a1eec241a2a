"""The options that choose a word list, declared once for every command."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from gpu_hangman.words.word_list import WordList

_PANEL = "Word list"


@dataclass(frozen=True)
class WordOptions:
    words: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help="The words that the guesser knows: scowl, common or a file.",
            rich_help_panel=_PANEL,
        ),
    ] = "scowl"

    def load(self) -> "WordList":
        from gpu_hangman.words.load import load_words

        return load_words(self.words)


def with_word_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of WordOptions in place of the command's `source` parameter."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "source"]
    added = [
        inspect.Parameter(
            field.name, inspect.Parameter.KEYWORD_ONLY, default=field.default, annotation=field.type
        )
        for field in fields(WordOptions)
    ]

    @functools.wraps(command)
    def expanded(**arguments: Any) -> None:
        source = WordOptions(**{p.name: arguments.pop(p.name) for p in added})
        command(source=source, **arguments)

    expanded.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    expanded.__annotations__ = {p.name: p.annotation for p in [*own, *added]}
    return expanded
