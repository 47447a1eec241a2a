"""What is asked of the reader, and its report: what it found, and what it left out."""

from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.wording import counted, escaped, option, some_of

_EXAMPLES = 5
_EXAMPLE_LENGTH = 40
_CHOICES = 8

Choices = dict[str, str]  # values of --column, each with the first words that it would give


@dataclass(frozen=True)
class ReadOptions:
    column: str | None = None
    encoding: str | None = None
    weight_column: str | None = None
    by_use: str | None = None  # "frequency" or "familiarity"
    same_letters: tuple[str, ...] = ()
    strip_accents: bool = False
    drop_capitalised: bool = False
    drop_rare_letters: bool = False
    split_phrases: bool = False  # each gives its words
    phrases: bool = False  # an entry may hold spaces, digits and signs
    language: str | None = None  # if the user named one
    # The option was given for another file, and applies only where this one needs it.
    borrowed_column: bool = False
    borrowed_encoding: bool = False


class Unreadable(InputError):
    """The cause and the remedy, worded to follow "Cannot read FILE: "."""


class Ambiguous(Unreadable):
    """The user must choose a reading. The parts are kept apart for a page, which has no flags."""

    def __init__(self, cause: str, choices: Choices) -> None:
        super().__init__(f"{cause}\n{_how_to_choose(choices)}")
        self.cause, self.choices = cause, choices


@dataclass(frozen=True, eq=False)
class Skipped:
    reason: str
    entries: pl.Series = field(repr=False)
    routine: bool = False  # it costs no word, or a note tells of it already

    @property
    def count(self) -> int:
        return len(self.entries)

    @property
    def examples(self) -> tuple[str, ...]:
        return tuple(self.entries.head(1000).unique(maintain_order=True).head(_EXAMPLES))


@dataclass
class Reading:
    """One reading of a list: what was asked, and a record for the user of what was found."""

    name: str
    options: ReadOptions = field(default_factory=ReadOptions)
    files: tuple[Path, ...] = ()  # every file that was read, absolute
    packing: list[str] = field(default_factory=list)  # outermost first
    found_encoding: str | None = None
    found_column: str | None = None
    shape: str = "one word a line"
    weights: str | None = None  # a short label: "frequency (en)", "count"
    categories: dict[str, int] = field(default_factory=dict)  # with their numbers of entries
    notes: list[str] = field(default_factory=list)
    choices: Choices = field(default_factory=dict)  # other readings that the notes call for
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def lost(self) -> list[Skipped]:
        return [skipped for skipped in self.skipped if not skipped.routine]

    def skip(self, reason: str, entries: pl.Series, *, routine: bool = False) -> None:
        if len(entries):
            self.skipped.append(Skipped(reason, entries, routine))

    def set_aside(self, role: str, lines: list[str], *, is_sure: bool = False) -> None:
        """Lines that are no entries only by their place. If that is a guess, the user is told."""
        self.skip(role, pl.Series(lines), routine=True)
        if lines and not is_sure:
            self.notes.append(f"Left out {listed(lines)} as a {role}.")

    def advice(self) -> list[str]:
        """The notes, and how to have the list read otherwise."""
        how = [_how_to_choose(self.choices)] if self.choices else []
        return [*dict.fromkeys(self.notes), *how]

    def notice(self, *, with_skipped: bool = True) -> str | None:
        """All that a command should say about this list, in one line."""
        sentences = self.advice()
        if with_skipped and (lost := self.lost):
            total = sum(skipped.count for skipped in lost)
            commonest = max(lost, key=lambda skipped: skipped.count)
            typical = commonest.entries[commonest.count // 2]  # the first is often only a title
            sentences.append(
                f"Skipped {counted(total, 'entry', 'entries')}, such as {quote(typical)} "
                f"({commonest.reason}); `gpu-hangman words` says why."
            )
        return f"{self.name}: {' '.join(sentences)}" if sentences else None


def quote(text: str) -> str:
    """Text from a file, made short and with its control characters spelled out."""
    short = text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 3] + "..."
    return f'"{escaped(short)}"'


def listed(texts: list[str]) -> str:
    return some_of([*map(quote, texts[:_CHOICES]), *texts[_CHOICES:]], _CHOICES)


def _how_to_choose(choices: Choices) -> str:
    ways = [f"{option('column', name)} for {words}" for name, words in choices.items()][:_CHOICES]
    return f"Give {'; or '.join(ways)}."
