"""Which column holds the words: the one asked for, the one so named, or the only one that can."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.shapes.labels import TAGS, WORD_LABELS, label
from gpu_hangman.words.shapes.sample import sample_of
from gpu_hangman.words.spelling import WORD

ALL = "all"
WHOLE_LINES = "0"
_LISTED = 6


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # its header, or its number if it has none
    cells: pl.Series  # strings without nulls
    group: str = ""  # the sheet or the JSON object that it is in

    @property
    def full_name(self) -> str:
        return f"{self.group}.{self.name}" if self.group else self.name

    @cached_property
    def words(self) -> list[str]:
        """The distinct single words in a sample. Parts of speech and the like do not count."""
        sample = sample_of(self.cells).str.strip_chars()
        words = sample.filter(sample.str.contains(WORD)).unique(maintain_order=True).to_list()
        return [] if all(word.lower() in TAGS for word in words) else words

    @property
    def variety(self) -> float:
        """Near 1 for a column of words; near 0 for numbers, sentences and categories."""
        return len(self.words) / max(len(sample_of(self.cells)), 1)


def column_entries(columns: list[Column], reading: Reading) -> pl.Series:
    chosen = _choose(columns, reading)
    if len(chosen) > 1:
        reading.found_column = ALL
    elif len(columns) > 1 or reading.column:
        reading.found_column = chosen[0].full_name
    return pl.concat(column.cells for column in chosen)


def _choose(columns: list[Column], reading: Reading) -> list[Column]:
    if not any(len(column.cells) for column in columns):
        raise Unreadable("it holds no usable word. Give one word a line.")
    wanted = reading.column
    if wanted is None:
        return [_evident(columns)]
    if wanted and (named := _named(columns, wanted)):
        return [_evident(named)]
    if reading.borrowed_column and (len(columns) == 1 or _by_label(columns) or _lone(columns)):
        return [_evident(columns)]
    if wanted.lower() == ALL:
        return [column for column in columns if column.words] or columns
    if wanted.isdecimal() and len(wanted) < 6 and 1 <= int(wanted) <= len(columns):
        return [columns[int(wanted) - 1]]
    raise Unreadable(
        f"it has no column {quote(wanted)}. Give --column one of {_describe(columns)}."
    )


def _named(columns: list[Column], wanted: str) -> list[Column]:
    exact = [c for c in columns if wanted in (c.full_name, c.name)]
    return exact or [
        c
        for c in columns
        if wanted.lower() in (c.full_name.lower(), c.name.lower(), c.group.lower())
    ]


def _evident(columns: list[Column]) -> Column:
    if len(columns) == 1:
        return columns[0]
    if column := _by_label(columns) or _lone(columns):
        return column
    if len(rivals := _rivals(columns)) > 1:
        raise Unreadable(
            f"several columns could hold the words: {_describe(rivals)}.\n"
            f"Choose one with --column, or take them all with --column {ALL}."
        )
    raise Unreadable(
        f"no column looks like a list of words: {_describe(columns)}.\nChoose one with --column."
    )


def _by_label(columns: list[Column]) -> Column | None:
    for labels in WORD_LABELS:
        named = [
            column
            for column in columns
            if label(column.name) in labels and sample_of(column.cells).str.contains(WORD).any()
        ]
        if named:
            return named[0] if len(named) == 1 else None
    return None


def _lone(columns: list[Column]) -> Column | None:
    rivals = _rivals(columns)
    return rivals[0] if len(rivals) == 1 else None


def _rivals(columns: list[Column]) -> list[Column]:
    """The columns that are at least half as word-like as the best, if that one is at all."""
    best = max(column.variety for column in columns)
    return [column for column in columns if column.variety >= max(best / 2, 0.2)]


def _describe(columns: list[Column]) -> str:
    def one(column: Column) -> str:
        name = column.full_name if column.full_name.isalnum() else quote(column.full_name)
        examples = column.words or column.cells.filter(column.cells != "").head(1).to_list()
        return f"{name} ({quote(examples[0])})" if examples else name

    return ", ".join(map(one, columns[:_LISTED])) + (", ..." if len(columns) > _LISTED else "")
