"""Which column holds the words: the one asked for, the one so named, or the only one that can."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from gpu_hangman.wording import some_of
from gpu_hangman.words.options import ALL, Options
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.shapes.labels import PHRASE_LABELS, TAGS, WORD_LABELS, is_aside, label
from gpu_hangman.words.shapes.sample import sample_of
from gpu_hangman.words.spelling import PHRASE, WORD

_LISTED = 6


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # its header, or its number if it has none
    cells: pl.Series  # strings, and null where a row holds none
    group: tuple[str, ...] = ()  # the sheet, or the path of keys, that it is in
    table: tuple[str, ...] = ()  # the sheet or the array; the columns of one stand side by side
    has_header: bool = True
    inner_table: tuple[str, ...] | None = None  # the array that each row holds, if it is in one
    # These two matter only to weights.
    numbers: pl.Series | None = None  # the cells with their numbers, if `cells` leaves those out
    places: pl.Series | None = None  # the line or row of each cell, if not simply 1, 2, 3...

    @property
    def full_name(self) -> str:
        return ".".join([*self.group, self.name])

    @cached_property
    def sample(self) -> pl.Series:
        return sample_of(self.cells).str.strip_chars()

    @cached_property
    def words(self) -> list[str]:
        """The distinct single words in the sample."""
        return self._distinct(WORD)

    @cached_property
    def phrases(self) -> list[str]:
        """The distinct words and phrases in the sample."""
        return self._distinct(PHRASE)

    def variety(self, *, phrases: bool = False) -> float:
        """Near 1 for a column of entries; near 0 for numbers, sentences and categories."""
        return len(self.phrases if phrases else self.words) / max(len(self.sample), 1)

    def _distinct(self, pattern: str) -> list[str]:
        """Parts of speech and the like do not count."""
        found = self.sample.filter(self.sample.str.contains(pattern)).unique(maintain_order=True)
        return [] if all(text.lower() in TAGS for text in found) else found.to_list()


Chooser = Callable[[list[Column]], list[Column]]  # the evident ones among some columns


def choose(
    columns: list[Column], options: Options, reading: Reading, evident: Chooser | None = None
) -> list[Column]:
    """The columns to read. Without `evident`, only one can be evident."""
    if not any(column.cells.count() for column in columns):
        raise Unreadable("it holds no usable word. Give one word a line.")
    evident = evident or (lambda among: [evident_column(among, options, reading)])
    chosen = _asked_for(columns, options, evident) or evident(columns)
    if len(columns) > 1 or options.column:
        reading.found_column = names_of(chosen, quoted=False)
    return chosen


def _asked_for(columns: list[Column], options: Options, evident: Chooser) -> list[Column] | None:
    wanted = options.column
    if wanted is None:
        return None
    if wanted and (named := named_columns(columns, wanted)):
        # One name in several sheets or categories means all of them.
        is_one_name = len({column.name.lower() for column in named}) == 1
        is_apart = len({column.table for column in named}) == len(named)
        return named if is_one_name and is_apart else evident(named)
    if options.borrowed_column and (
        by_label(columns, options) or len(rivals(columns, options)) < 2
    ):
        return None
    if wanted.lower() == ALL:
        return [c for c in columns if (c.phrases if options.phrases else c.words)] or columns
    if column := numbered_column(columns, wanted):
        return [column]
    if options.borrowed_column and len({column.table for column in columns}) > 1:
        return None
    raise Unreadable(f"it has no column {quote(wanted)}. Give --column one of {describe(columns)}.")


def named_columns(columns: list[Column], wanted: str) -> list[Column]:
    """By their own name, or by that of a sheet or an object that they are in."""

    def names(column: Column) -> Iterable[str]:
        return column.full_name, column.name, ".".join(column.group), *column.group

    exact = [c for c in columns if wanted in (c.full_name, c.name)]
    return exact or [c for c in columns if wanted.lower() in map(str.lower, names(c))]


def numbered_column(columns: list[Column], wanted: str) -> Column | None:
    is_number = wanted.isdecimal() and len(wanted) < 6 and 1 <= int(wanted) <= len(columns)
    return columns[int(wanted) - 1] if is_number else None


def evident_column(columns: list[Column], options: Options, reading: Reading) -> Column:
    if len(columns) == 1:
        return columns[0]
    found = [column] if (column := by_label(columns, options)) else rivals(columns, options)
    if len(found) != 1:
        reading.met_phrases |= not found and any(c.variety(phrases=True) > 0.5 for c in columns)
        raise unclear(found or columns, any_fits=bool(found))
    # Another column of one table is expected beside a label. Another sheet never is.
    others = [c for c in columns if c.table != found[0].table or (c not in found and not column)]
    note_left_out(found, [c for c in others if not is_aside(c.name)], reading)
    return found[0]


def by_label(columns: list[Column], options: Options) -> Column | None:
    for labels in (*WORD_LABELS, PHRASE_LABELS) if options.phrases else WORD_LABELS:
        named = [
            column
            for column in columns
            if label(column.name) in labels and column.sample.str.contains(options.entry).any()
        ]
        if named:
            return named[0] if len(named) == 1 else None
    return None


def rivals(columns: list[Column], options: Options) -> list[Column]:
    """The columns that are at least half as like a list as the best, if that one is at all."""

    def best(among: list[Column], *, phrases: bool) -> list[Column]:
        most = max((column.variety(phrases=phrases) for column in among), default=0)
        return [column for column in among if column.variety(phrases=phrases) >= max(most / 2, 0.2)]

    of_words = best(columns, phrases=False)
    if not options.phrases:
        return of_words
    # Definitions look like phrases too, but they follow what they define.
    of_phrases = best([column for column in columns if not is_aside(column.name)], phrases=True)
    others = [column for column in of_words if column in of_phrases[1:]]
    return of_phrases[:1] + others if of_phrases else of_words


def note_left_out(chosen: list[Column], others: list[Column], reading: Reading) -> None:
    """Say so if a column that was passed over could have been meant."""
    if others := [column for column in others if column.variety(phrases=True) >= 0.5]:
        reading.notes.append(
            f"Read the column {names_of(chosen)} and not {names_of(others)}; "
            "give --column to choose."
        )


def unclear(columns: list[Column], *, any_fits: bool) -> Unreadable:
    if any_fits:
        return Unreadable(
            f"several columns could hold the words: {describe(columns)}.\n"
            f"Choose one with --column, or take them all with --column {ALL}."
        )
    return Unreadable(
        f"no column looks like a list of words: {describe(columns)}.\nChoose one with --column."
    )


def names_of(columns: list[Column], *, quoted: bool = True) -> str:
    return some_of([quote(c.full_name) if quoted else c.full_name for c in columns], _LISTED)


def describe(columns: list[Column]) -> str:
    def one(column: Column) -> str:
        name = column.full_name if column.full_name.isalnum() else quote(column.full_name)
        cells = column.sample if column.numbers is None else column.numbers.head(100).drop_nulls()
        examples = column.words or cells.filter(cells != "").head(1).to_list()
        return f"{name} ({quote(examples[0])})" if examples else name

    return ", ".join(map(one, columns[:_LISTED])) + (", ..." if len(columns) > _LISTED else "")
