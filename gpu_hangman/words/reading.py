"""The report on how one list was read: what was found, what was guessed, what was left out."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.wording import counted, escaped

EXAMPLES = 5
_EXAMPLE_LENGTH = 40


class Unreadable(InputError):
    """The cause and the remedy, worded to follow "Cannot read FILE: "."""


class NoWords(Unreadable):
    """It is no list, where another refusal is of a list with a fault."""


class OnlyPhrases(NoWords):
    """Where single words were wanted."""


class Shape(StrEnum):
    LINES = "one word a line"
    COUNTS = "words with counts"
    DEFINITIONS = "words with definitions"
    RUN = "words in rows"
    TABLE = "table"
    ONE_COLUMN = "table of one column"
    HUNSPELL = "Hunspell dictionary"
    JSON = "JSON"
    NDJSON = "NDJSON"
    SOURCE = "source code"
    PARQUET = "Parquet table"
    WORKBOOK = "workbook"
    FRAME = "Polars frame"
    MAPPING = "mapping"
    STRINGS = "strings"


@dataclass(frozen=True, eq=False)
class Skipped:
    reason: str
    entries: pl.Series = field(repr=False)
    routine: bool = False  # comments, headers and repeats cost no word, so they need no notice

    @property
    def count(self) -> int:
        return len(self.entries)

    @property
    def examples(self) -> tuple[str, ...]:
        first = self.entries.head(1000).unique(maintain_order=True).head(EXAMPLES)
        return tuple(map(shorten, first))


Remark = Skipped | str  # or a guess that the user should see


@dataclass
class Reading:
    """A record for the user. The reader only writes it."""

    name: str
    files: tuple[Path, ...] = ()  # every file that was read, absolute
    packing: list[str] = field(default_factory=list)  # outermost first
    found_encoding: str | None = None
    found_column: str | None = None
    shape: Shape = Shape.LINES
    details: list[str] = field(default_factory=list)  # of the shape: "separated by tabs"
    weights: str | None = None  # a short label: "frequency (en)", "count"
    categories: dict[str, int] = field(default_factory=dict)  # with their numbers of entries
    notes: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def lost(self) -> list[Skipped]:
        return [skipped for skipped in self.skipped if not skipped.routine]

    def record(self, *remarks: Remark) -> None:
        self.notes += [remark for remark in remarks if isinstance(remark, str)]
        self.skipped += [r for r in remarks if isinstance(r, Skipped) and r.count]

    def notice(self, *, with_skipped: bool = True) -> str | None:
        """All that a command should say about this list, in one line."""
        sentences = list(dict.fromkeys(self.notes))
        if with_skipped and (lost := self.lost):
            total = sum(skipped.count for skipped in lost)
            commonest = max(lost, key=lambda skipped: skipped.count)
            typical = commonest.entries[commonest.count // 2]  # the first is often only a title
            sentences.append(
                f"Skipped {counted(total, 'entry', 'entries')}, such as {quote(typical)} "
                f"({commonest.reason}); `gpu-hangman words` says why."
            )
        return f"{self.name}: {' '.join(sentences)}" if sentences else None


def shorten(text: str) -> str:
    return text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 3] + "..."


def quote(text: str) -> str:
    """Text from a file, made short and with its control characters spelled out."""
    return f'"{escaped(shorten(text))}"'
