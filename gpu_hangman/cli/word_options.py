"""The options that choose a word list. They are the arguments of `load_words`."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from gpu_hangman.api.options import Options, option, switch
from gpu_hangman.words.bundled import BUNDLED, DEFAULT
from gpu_hangman.words.download import PUBLISHED

if TYPE_CHECKING:
    from gpu_hangman.words.word_list import WordList

SOURCES = f"{', '.join([*BUNDLED, *PUBLISHED])}, a file, or - for standard input"
_PANEL = "Word list"


def _text(default: str | None, metavar: str, text: str) -> Any:
    return option(default, str, text, metavar=metavar, rich_help_panel=_PANEL)


def _switch(name: str, text: str) -> Any:
    return switch(name, text, rich_help_panel=_PANEL)


def _known_words(default: str) -> Any:
    return _text(default, "NAME|FILE", f"The words that the guesser knows: {SOURCES}.")


@dataclass(frozen=True, kw_only=True)
class WordOptions(Options):
    words: str = _known_words(DEFAULT)
    column: str | None = _text(
        None,
        "NAME|N",
        "The column, JSON key or variable that holds the words, where that is unclear. "
        "Also: all, or 0 for whole lines.",
    )
    encoding: str | None = _text(
        None, "NAME", "The file's encoding, such as windows-1251, where that is unclear."
    )
    strip_accents: bool = _switch(
        "strip_accents", "Read é as e. Otherwise it is a letter of its own."
    )
    drop_capitalised: bool = _switch(
        "drop_capitalised", "Leave out entries that begin with a capital, such as proper nouns."
    )
    drop_rare_letters: bool = _switch(
        "drop_rare_letters",
        "If the list has more than 64 letters, leave out the words with the rarest.",
    )
    weights: str | None = _text(
        None,
        "frequency|COLUMN",
        "How likely the guesser thinks each word: its frequency in --language, "
        "or a column of the list, by name or number. Otherwise all are equally likely.",
    )
    language: str = _text("en", "CODE", "The language for --weights frequency.")

    def load(self, *, quiet: bool = False) -> "WordList":
        from gpu_hangman.words.load import load_words

        options = asdict(self)
        return load_words(options.pop("words"), quiet=quiet, **options)


@dataclass(frozen=True, kw_only=True)
class FamiliarWordOptions(WordOptions):
    """For a command whose guesser stands for a person."""

    words: str = _known_words("familiar")


@dataclass(frozen=True, kw_only=True)
class PositionalWordOptions(WordOptions):
    """For a command that is about the list itself."""

    words: str = option(DEFAULT, str, f"{SOURCES}.", metavar="NAME|FILE", positional=True)
