"""The report on how one list was read: what was found, what was guessed, what was left out."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.wording import counted, escaped
from gpu_hangman.words.options import Options

EXAMPLES = 5
_EXAMPLE_LENGTH = 40


class Unreadable(InputError):
    """The cause and the remedy, worded to follow "Cannot read FILE: "."""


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


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: tuple[str, ...]
    routine: bool  # comments, headers and repeats cost no word, so they need no notice


@dataclass
class Reading:
    """Each stage of the reader writes down here what it did."""

    name: str
    asked: Options = field(default_factory=Options)  # kept for a second list, such as the secrets

    files: tuple[Path, ...] = ()  # every file that was read, absolute
    is_standard_input: bool = False
    suffix: str = ""  # of the innermost file: ".csv" for words.CSV.gz
    packing: list[str] = field(default_factory=list)  # outermost first
    found_encoding: str | None = None
    found_column: str | None = None
    shape: Shape = Shape.LINES
    details: list[str] = field(default_factory=list)  # of the shape: "separated by tabs"
    weights: str | None = None  # a short label: "frequency (en)", "count"
    language: str | None = None  # if the user named one
    met_phrases: bool = False  # where single words were wanted
    notes: list[str] = field(default_factory=list)  # guesses that the user should see
    skipped: list[Skipped] = field(default_factory=list)
    # Every entry that was lost, with its reason, if the reader was started with a list here.
    lost: list[tuple[str, str]] | None = None

    def skip(self, reason: str, entries: pl.Series, *, routine: bool = False) -> None:
        if entries.is_empty():
            return
        examples = entries.head(1000).unique(maintain_order=True).head(EXAMPLES)
        self.skipped.append(Skipped(reason, len(entries), tuple(map(shorten, examples)), routine))
        if self.lost is not None and not routine:
            self.lost += [(entry, reason) for entry in entries.unique(maintain_order=True)]

    def notice(self, *, with_skipped: bool = True) -> str | None:
        """All that a command should say about this list, in one line."""
        sentences = list(self.notes)
        if with_skipped and (lost := [skipped for skipped in self.skipped if not skipped.routine]):
            total = sum(skipped.count for skipped in lost)
            commonest = max(lost, key=lambda skipped: skipped.count)
            sentences.append(
                f"Skipped {counted(total, 'entry', 'entries')}, such as "
                f"{quote(commonest.examples[0])} ({commonest.reason}); "
                "`gpu-hangman words` says why."
            )
        return f"{self.name}: {' '.join(sentences)}" if sentences else None


def shorten(text: str) -> str:
    return text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 3] + "..."


def quote(text: str) -> str:
    """Text from a file, made short and with its control characters spelled out."""
    return f'"{escaped(shorten(text))}"'
