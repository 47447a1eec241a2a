"""The options that choose a word list, declared once for every command."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpu_hangman.words.bundled import BUNDLED, DEFAULT
from gpu_hangman.words.download import PUBLISHED

if TYPE_CHECKING:
    from gpu_hangman.words.word_list import WordList

SOURCES = f"{', '.join([*BUNDLED, *PUBLISHED])}, a file, or - for standard input"
_PANEL = "Word list"

Column = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|N",
        help="The column, JSON key or variable that holds the words, where that is unclear. "
        "Also: all, or 0 for whole lines.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The file's encoding, such as windows-1251, where that is unclear.",
        rich_help_panel=_PANEL,
    ),
]
StripAccents = Annotated[
    bool,
    typer.Option(
        "--strip-accents",
        help="Read é as e. Otherwise it is a letter of its own.",
        rich_help_panel=_PANEL,
    ),
]
DropCapitalised = Annotated[
    bool,
    typer.Option(
        "--drop-capitalised",
        help="Leave out entries that begin with a capital, such as proper nouns.",
        rich_help_panel=_PANEL,
    ),
]
DropRareLetters = Annotated[
    bool,
    typer.Option(
        "--drop-rare-letters",
        help="If the list has more than 64 letters, leave out the words with the rarest.",
        rich_help_panel=_PANEL,
    ),
]
Weights = Annotated[
    str | None,
    typer.Option(
        metavar="frequency|COLUMN",
        help="How likely the guesser thinks each word: its frequency in --language, "
        "or a column of the list, by name or number. Otherwise all are equally likely.",
        rich_help_panel=_PANEL,
    ),
]
Language = Annotated[
    str,
    typer.Option(
        metavar="CODE", help="The language for --weights frequency.", rich_help_panel=_PANEL
    ),
]


@dataclass(frozen=True)
class WordOptions:
    words: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help=f"The words that the guesser knows: {SOURCES}.",
            rich_help_panel=_PANEL,
        ),
    ] = DEFAULT
    column: Column = None
    encoding: Encoding = None
    strip_accents: StripAccents = False
    drop_capitalised: DropCapitalised = False
    drop_rare_letters: DropRareLetters = False
    weights: Weights = None
    language: Language = "en"

    def load(self, *, quiet: bool = False) -> "WordList":
        from gpu_hangman.words.load import load_words

        return load_words(
            self.words,
            column=self.column,
            encoding=self.encoding,
            strip_accents=self.strip_accents,
            drop_capitalised=self.drop_capitalised,
            drop_rare_letters=self.drop_rare_letters,
            quiet=quiet,
            weights=self.weights,
            language=self.language,
        )


def with_word_options(command: Callable[..., None], words: str = DEFAULT) -> Callable[..., None]:
    """Show Typer the fields of WordOptions in place of the command's `source` parameter."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "source"]
    added = [
        inspect.Parameter(
            field.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=words if field.name == "words" else field.default,
            annotation=field.type,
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


def with_familiar_words(command: Callable[..., None]) -> Callable[..., None]:
    """For a command whose guesser stands for a person."""
    return with_word_options(command, "familiar")
