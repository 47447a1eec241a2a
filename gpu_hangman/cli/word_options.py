"""The options that choose a word list. They are the arguments of `load_words`."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from gpu_hangman.api.options import Options, option, switch
from gpu_hangman.words.bundled import DEFAULT, NAMES

if TYPE_CHECKING:
    from gpu_hangman.words.word_list import WordList

SOURCES = f"{', '.join(NAMES)}, a file, or - for standard input"
_PANEL = "Word list"


def _text(default: str | None, metavar: str, text: str) -> Any:
    return option(default, str, text, metavar=metavar, rich_help_panel=_PANEL)


def _switch(name: str, text: str) -> Any:
    return switch(name, text, rich_help_panel=_PANEL)


def _known_words(default: str) -> Any:
    text = f"The words that the guesser knows: {SOURCES}."
    return option(
        None, str, text, metavar="NAME|FILE", show_default=default, rich_help_panel=_PANEL
    )


@dataclass(frozen=True, kw_only=True)
class WordOptions(Options):
    english_default: ClassVar[str] = DEFAULT  # in another --language, it is `known`

    words: str | None = _known_words(DEFAULT)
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
    split_phrases: bool = _switch(
        "split_phrases", "Take the words of an entry that has several, where it would be skipped."
    )
    weights: str | None = _text(
        None,
        "frequency|familiarity|COLUMN",
        "How likely the guesser thinks each word: its frequency in --language, the root of that, "
        "or a column of the list, by name or number. Otherwise all are equally likely.",
    )
    language: str = _text("en", "CODE", "The language of the list, such as es.")
    same_letter: list[str] = option(
        (),
        list[str],
        "Make these one letter, spelled as the first. It can be repeated.",
        metavar="LETTERS",
        rich_help_panel=_PANEL,
    )

    def load(self, *, quiet: bool = False) -> "WordList":
        from gpu_hangman.words.frequency import DEFAULT_LANGUAGE, language_code
        from gpu_hangman.words.load import load_words

        options = asdict(self)
        source = options.pop("words")
        if source is None and language_code(self.language) == DEFAULT_LANGUAGE:
            source = self.english_default
        return load_words(source, quiet=quiet, **options)


@dataclass(frozen=True, kw_only=True)
class FamiliarWordOptions(WordOptions):
    """For a command whose guesser stands for a person."""

    english_default: ClassVar[str] = "familiar"

    words: str | None = _known_words("familiar")


@dataclass(frozen=True, kw_only=True)
class GradeWordOptions(WordOptions):
    words: str | None = _known_words("known, with --weights familiarity")

    def load_for(self, has_secrets: bool) -> "WordList":
        from gpu_hangman.language.speaker import her_words

        options = asdict(self)
        return her_words(options.pop("words"), has_secrets, **options)


@dataclass(frozen=True, kw_only=True)
class PositionalWordOptions(WordOptions):
    """For a command that is about the list itself."""

    words: str | None = option(
        None, str, f"{SOURCES}.", metavar="NAME|FILE", positional=True, show_default=DEFAULT
    )
