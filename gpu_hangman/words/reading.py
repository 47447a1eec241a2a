"""The record of how one list was read: what was asked for, what was found, what was left out."""

from dataclasses import dataclass, field

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.wording import counted, escaped

EXAMPLES = 5
_EXAMPLE_LENGTH = 40


class Unreadable(InputError):
    """The cause and the remedy, worded to follow "Cannot read FILE: "."""


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: tuple[str, ...]
    routine: bool  # comments, headers and repeats cost no word, so they need no notice


@dataclass
class Reading:
    """Each stage of the reader takes its options from here and writes down what it did."""

    name: str
    column: str | None = None  # --column
    encoding: str | None = None  # --encoding
    # The options above were given for another file, and apply only where this one needs them.
    borrowed_column: bool = False
    borrowed_encoding: bool = False

    suffix: str = ""  # of the innermost file: ".csv" for words.CSV.gz
    packing: list[str] = field(default_factory=list)  # outermost first
    found_encoding: str | None = None
    found_column: str | None = None
    shape: str = "one word a line"
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # guesses that the user should see

    def skip(self, reason: str, entries: pl.Series, *, routine: bool = False) -> None:
        if len(entries):
            examples = entries.head(1000).unique(maintain_order=True).head(EXAMPLES)
            self.skipped.append(
                Skipped(reason, len(entries), tuple(map(shorten, examples)), routine)
            )

    def notice(self) -> str | None:
        """All that a command should say about this list, in one line."""
        sentences = list(self.notes)
        if lost := [skipped for skipped in self.skipped if not skipped.routine]:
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
