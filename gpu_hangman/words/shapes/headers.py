"""The top of a table: which rows are titles, which is the header, and where the data starts."""

import re
from dataclasses import dataclass

import polars as pl

from gpu_hangman.words.options import Options
from gpu_hangman.words.shapes.labels import (
    OTHER_LABELS,
    TYPE_LABELS,
    is_heading,
    label,
    names_words,
)
from gpu_hangman.words.shapes.sample import NUMBER, in_order, sample_of, share, stands_out
from gpu_hangman.words.spelling import WORD

Row = tuple[str, ...]

_MISSING = re.compile(r"|n/?a|nan|null|none|-?inf(inity)?|[-?]|#.*", re.IGNORECASE)
_TOP_ROWS = 30


@dataclass(frozen=True)
class Top:
    header: int | None  # the header's row
    start: int  # the first row of data
    is_sure: bool = True  # if not, the user is told how the first row was taken


@dataclass(frozen=True)
class _Body:
    """What the rows of data look like."""

    numeric: list[int]  # the columns that hold numbers
    filled: int  # how many columns are seldom empty

    def is_full(self, row: Row) -> bool:
        return sum(map(bool, row)) >= min(self.filled, 2)

    def has_number(self, row: Row) -> bool:
        return any(re.fullmatch(NUMBER, row[n]) for n in self.numeric)

    def is_data(self, row: Row) -> bool:
        numbers_missing = all(_MISSING.fullmatch(row[n]) for n in self.numeric)
        return self.is_full(row) and (self.has_number(row) or numbers_missing)


def find_top(table: pl.DataFrame, options: Options) -> Top:
    """A row that holds the name given to --column is the header."""
    rows = table.head(_TOP_ROWS).rows()
    if not rows:
        return Top(None, 0)
    lower = [sample_of(column.slice(min(len(rows) // 2, 10))) for column in table]
    body = _Body(
        numeric=[n for n, column in enumerate(lower) if _holds_numbers(column)],
        filled=sum(share(column, ".") > 0.8 for column in lower),
    )
    first = next((n for n, row in enumerate(rows) if body.is_data(row)), 0)
    top = (
        _named_header(table, rows, body, first, options.column)
        or _header_over_numbers(rows, body, first)
        or _header_by_contrast(table, first, options)
    )
    return top if options.weight_column is None else _with_weightless(top, table, options)


def is_surely_header(row: Row) -> bool:
    """It names the words and something else, as "word, definition" does."""
    cells = [cell for cell in row if cell]
    labels = sum(names_words(cell) or label(cell) in OTHER_LABELS for cell in cells)
    return any(map(names_words, cells)) and labels >= max(2, len(cells) / 3)


def _holds_numbers(column: pl.Series) -> bool:
    return share(column.filter(column != ""), rf"^{NUMBER}$") > 0.6


def _named_header(
    table: pl.DataFrame, rows: list[Row], body: _Body, first: int, wanted: str | None
) -> Top | None:
    asked = wanted.lower() if wanted and not wanted.isdecimal() else None
    for n, row in enumerate(rows[: max(first + 1, 10)]):
        is_asked = any(cell.lower() == asked for cell in row)
        if not (is_asked or any(map(names_words, row))) or not body.is_full(row):
            continue
        if body.has_number(row):
            continue  # "word,1200" is data
        if body.filled < 2:
            return _lone_header(table, row, n, is_asked=is_asked)
        # Below the first row that could be data, a header must be unmistakable.
        if n > first and not is_surely_header(row) and (body.is_data(row) or not body.numeric):
            continue
        return Top(n, n + 1 + _unit_rows(row, rows[n + 1 :], body, asked))
    return None


def _unit_rows(header: Row, below: list[Row], body: _Body, asked: str | None) -> int:
    """How many rows under a header only describe its columns, as "text,int" does.

    A row that holds a word is data even if its number is missing or mistyped.
    """
    columns = [n for n, name in enumerate(header) if name.lower() == asked or names_words(name)]

    def holds_word(row: Row) -> bool:
        describes = all(names_words(c) or label(c) in OTHER_LABELS | TYPE_LABELS for c in row if c)
        is_alone = sum(map(bool, row)) == 1
        return any(row[n].isalpha() for n in columns) and (is_alone or not describes)

    starts = (k for k, row in enumerate(below) if body.is_data(row) or holds_word(row))
    return next(starts, 0) if body.numeric else 0


def _lone_header(table: pl.DataFrame, row: Row, n: int, *, is_asked: bool) -> Top | None:
    """In a single column, nothing beside it tells a header from a word that looks like one."""
    column = table.to_series(next(k for k, cell in enumerate(row) if cell))
    above, onwards = column.head(n), column.slice(n)
    below = sample_of(onwards.slice(1))
    if not all(stands_out(word, below) for word in above.filter(above.str.contains(WORD))):
        return None
    if not is_asked and onwards.head(2).is_sorted() and in_order(onwards.head(8)):
        return None
    return Top(n, n + 1, is_sure=is_asked or label(onwards[0]) in ("word", "words"))


def _header_over_numbers(rows: list[Row], body: _Body, first: int) -> Top | None:
    if not body.numeric:
        return None
    header = next((n for n in reversed(range(first)) if body.is_full(rows[n])), None)
    if header is None:  # unless it is one with numbers for names, as in "word,2019,2020"
        return Top(None, first, is_sure=not any(map(names_words, rows[first])))
    # With a single column of numbers, this may be a word whose number was mistyped.
    is_labelled = any(label(cell) in OTHER_LABELS for cell in rows[header])
    return Top(header, first, is_sure=is_labelled or len(body.numeric) > 1)


def _with_weightless(top: Top, table: pl.DataFrame, options: Options) -> Top:
    """A first word whose weight is missing or mistyped is an error to name, not a title to drop."""
    if top.header is not None and top.is_sure:
        return top
    start = top.start
    while start:
        row = table.row(start - 1)
        below = (sample_of(column.slice(start)) for column in table)
        words = [(cell, rest) for cell, rest in zip(row, below, strict=True) if cell.isalpha()]
        is_named = any(
            is_heading(c) or c.lower() == str(options.weight_column).lower() for c in row
        )
        is_header = start - 1 == top.header and all(cell.isalpha() for cell in row if cell)
        if not words or is_named or is_header or stands_out(*words[0]):
            break
        start -= 1
    return top if start == top.start else Top(None, start)


def _header_by_contrast(table: pl.DataFrame, first: int, options: Options) -> Top:
    row, below = table.row(first), [sample_of(column.slice(first + 1)) for column in table]
    # Among phrases, neither a capital nor the lack of a space sets a header apart.
    if any(map(_is_heading if options.phrases else _is_unlike, row, below)):
        return Top(first, first + 1, is_sure=False)
    return Top(None, first, is_sure=False)


def _is_heading(cell: str, below: pl.Series) -> bool:
    return is_heading(cell) and cell not in below


def _is_unlike(cell: str, below: pl.Series) -> bool:
    if not cell or len(below) < 2:
        return False
    above_sentences = " " not in cell and share(below, r"\s") == 1
    above_categories = below.n_unique() * 4 <= len(below) and cell not in below and len(cell) > 3
    is_label = label(cell) in OTHER_LABELS or ("_" in cell and not share(below, "_"))
    return is_label or above_sentences or above_categories or stands_out(cell, below)
