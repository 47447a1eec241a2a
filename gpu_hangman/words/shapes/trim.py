"""Rows of cells to named columns: the one pass that takes off titles, a header and totals.

Rows are a frame: each row's number as its `place`, its `cells`, and perhaps its `heading`.
The cells are a list of strings, or one string where there is one column.
"""

import re

import numpy as np
import polars as pl

from gpu_hangman.words.limits import PADDED_CELLS, check_entries
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Remark, Shape, Skipped, quote
from gpu_hangman.words.shapes import labels
from gpu_hangman.words.shapes.labels import is_heading, label, names_words
from gpu_hangman.words.shapes.sample import (
    NUMBER,
    holds_numbers,
    in_order,
    sample_of,
    share,
    stands_out,
    unquoted,
)
from gpu_hangman.words.shapes.tables import Column, Document, Keys, Table
from gpu_hangman.words.shapes.thresholds import (
    COLUMNS,
    FEW,
    HEADER_ROWS,
    SOME,
    THE_BULK,
    TITLE_ROWS,
)
from gpu_hangman.words.spelling import WORD

Row = tuple[str, ...]

_EMPTY_CELL = r"^(:?-{2,}:?)?$"  # Markdown's rule under a header counts as empty
_GUESS, _SURE = 1, 2
_MISSING = re.compile(r"|n/?a|nan|null|none|-?inf(inity)?|[-?]|#.*", re.IGNORECASE)


def table_document(rows: pl.DataFrame, shape: Shape, options: Options) -> Document:
    """Of rows that may be a table, or one list that was wrapped into rows."""
    if options.own_column is not None or options.weight_column is not None or not _reads_on(rows):
        return trimmed(rows, shape, options)
    note = "Its rows read on from each other, so every cell was read; give --column for one column."
    return run_document(rows, [note] if len(rows) > 1 else [])


def run_document(rows: pl.DataFrame, remarks: list[Remark]) -> Document:
    """Every cell, in one column."""
    check_entries(int(rows["cells"].list.len().sum()))
    cells = rows.explode("cells").drop_nulls("cells")
    table = Table(headings=cells.get_column("heading", default=None))
    return Document(
        Shape.RUN,
        [Column(("1",), unquoted(cells["cells"]).str.strip_chars(), table, False)],
        remarks,
    )


def trimmed(
    rows: pl.DataFrame,
    shape: Shape,
    options: Options,
    path: Keys = (),
    *,
    is_table: bool = True,
    preamble: int = 0,
) -> Document:
    """A table usually has a header, where a list needs evidence of one.

    `preamble` is the place of the last row that a gap sets off from the rest.
    """
    grid = _padded(rows["cells"])
    if is_table or grid.width > 1:  # a plain list has lost its blank lines already
        is_empty = grid.select(pl.all_horizontal(pl.all().str.contains(_EMPTY_CELL))).to_series()
        grid, rows = grid.filter(~is_empty), rows.filter(~is_empty)
    ends = _Ends(grid, options, is_table)
    names, start = ends.top(int((rows["place"] <= preamble).sum())) if len(grid) else ((), 0)
    body = slice(start, ends.bottom(start))
    table = Table(
        path, places=rows["place"][body], headings=rows[body].get_column("heading", default=None)
    )
    columns = [
        Column((*path, name or cells.name), cells[body], table, has_header=bool(name))
        for name, cells in zip(names or [""] * grid.width, grid, strict=True)
    ]
    if rows["cells"].dtype == pl.List and (rows["cells"].list.len() > grid.width).any():
        rest = rows["cells"].list.slice(grid.width).explode().drop_nulls()
        columns.append(Column((*path, f"{grid.width + 1}+"), rest, table, has_header=False))
    return Document(shape, columns, ends.remarks)


def _padded(cells: pl.Series) -> pl.DataFrame:
    """A column for each place in a row."""
    columns = [cells]
    if cells.dtype == pl.List:
        widths = cells.list.len().to_numpy()
        # A few long rows must not give every row of a large table their many cells.
        width = min(widths.max(), COLUMNS, max(int(np.median(widths)), PADDED_CELLS // len(cells)))
        columns = [cells.list.get(n, null_on_oob=True).fill_null("") for n in range(width)]
    return pl.DataFrame({str(n): unquoted(c).str.strip_chars() for n, c in enumerate(columns, 1)})


def _reads_on(rows: pl.DataFrame) -> bool:
    """Is it one row of words, or do its rows follow each other in alphabetical order?"""
    top = rows["cells"].head(TITLE_ROWS)
    if (top.list.len() > COLUMNS).all():
        return True
    cells = top.explode().drop_nulls().str.strip_chars()
    cells = cells.filter(cells != "")
    if 2 * len(cells) <= FEW * len(top) or share(cells, rf"^{NUMBER}$") >= SOME:
        return False
    return in_order(cells) or (len(rows) == 1 and not _is_surely_header(tuple(cells)))


def _is_surely_header(row: Row) -> bool:
    """It names several columns, as "word, definition" does."""
    cells = [cell for cell in row if cell]
    known = sum(map(is_heading, cells))
    is_about_words = any(map(names_words, cells)) or known == len(cells)
    return is_about_words and known >= max(2, len(cells) / FEW)


class _Ends:
    """The first and last rows of a grid, judged by how they differ from those between."""

    def __init__(self, grid: pl.DataFrame, options: Options, is_table: bool) -> None:
        self.grid, self.options, self.is_table = grid, options, is_table
        self.remarks: list[Remark] = []
        self.rows: list[Row] = grid.head(TITLE_ROWS).rows()
        body = [self._below(k, min(len(self.rows) // 2, HEADER_ROWS)) for k in range(grid.width)]
        self.numeric = [k for k, column in enumerate(body) if holds_numbers(column)]
        self.is_wide = sum(share(column, ".") > THE_BULK for column in body) > 1
        self.first = next(filter(self._is_data, range(len(self.rows))), 0)

    def top(self, preamble: int) -> tuple[Row, int]:
        """The header if there is one, and the number of the first row of data."""
        start = self.first if self.is_table and self.is_wide else self._after_title(preamble)
        searched = range(min(max(self.first + 1, HEADER_ROWS), len(self.rows)))
        evidence = [self._evidence(n, start) for n in searched]
        header = evidence.index(max(evidence)) if any(evidence) else None
        if header is not None:
            start = header + 1
            start += bool(self.numeric) and any(map(labels.are_units, self.rows[start:][:1]))
        written = [", ".join(filter(None, row)) for row in self.grid.head(start + 1).rows()]
        titles = [row for n, row in enumerate(written[:start]) if n != header]
        self.remarks.append(Skipped("title", pl.Series(titles, dtype=pl.String)))
        if header is not None:
            is_sure = evidence[header] == _SURE
            self.remarks.append(Skipped("header", pl.Series([written[header]]), routine=is_sure))
            return self.rows[header], start
        name = next(filter(names_words, self.grid.row(start)), "")
        is_out_of_order = (self._below(0, start + 1).head(1) < name.lower()).any()
        if is_out_of_order or (self.is_table and (name or not self.numeric)):
            self.remarks.append(
                f"The first row, {quote(written[start])}, was read as data; "
                f"if it is a header, give --column {label(name) or 'NAME'}."
            )
        return (), start

    def bottom(self, start: int) -> int:
        """`total` is a word too, so its row is dropped only where its capitals set it apart."""
        may_have_totals = len(self.grid) > start + 1 and (self.is_table or self.numeric)
        for column in self.grid if may_have_totals else ():
            if label(last := column[-1]) not in labels.TOTAL_LABELS:
                continue
            if stands_out(last, sample_of(column[start:-1])):
                self.remarks.append(Skipped("row of totals", column.tail(1)))
                return len(self.grid) - 1
            self.remarks.append(
                f"The last row, {quote(last)}, was read as a word; if it holds totals, delete it."
            )
        return len(self.grid)

    def _evidence(self, n: int, start: int) -> int:
        """That row `n` is the header, if data would otherwise begin at `start`. 0 is none."""
        row, asked = self.rows[n], (self.options.column or "").lower()
        if not self._is_full(row) or self._has_number(row):  # "word,1200" is data
            return 0
        named = [k for k, cell in enumerate(row) if names_words(cell)]
        is_asked = asked in (cell.lower() for cell in row if cell and not cell.isdecimal())
        # Below a row that could be data, a header must be unmistakable.
        is_on_top = n <= self.first or (self.is_wide and not self._is_data(n))
        if _is_surely_header(row) or (is_on_top and is_asked):
            return _SURE
        if is_on_top and named and self.is_table:
            return _SURE if self.is_wide or label(row[named[0]]) in ("word", "words") else _GUESS
        if not self.is_table:
            return is_on_top and any(stands_out(row[k], self._below(k, n + 1)) for k in named)
        if self.numeric and self.is_wide:  # Over one column of numbers, it may be a mistyped row.
            is_sure = len(self.numeric) > 1 or any(map(is_heading, row))
            return (n == start - 1) * (_SURE if is_sure else _GUESS)
        return n == start and any(
            self._is_unlike(c, self._below(k, n + 1)) for k, c in enumerate(row)
        )

    def _after_title(self, preamble: int) -> int:
        """Most titles are phrases and would be skipped anyway. Some pass for a word."""
        block, below = self.grid.to_series().head(preamble), self._below(0, preamble)
        words = block.filter(block.str.contains(WORD))
        is_prose = FEW * len(words) <= len(block) > FEW + 1 and share(below, WORD) > THE_BULK
        is_title = preamble and (is_prose or all(stands_out(word, below) for word in words))
        if is_title and self.options.phrases:  # a title cannot be told from a phrase
            self.remarks.append(
                f"The first line, {quote(block[0])}, was read as an entry; "
                "if it is a title, begin it with #."
            )
        return preamble if is_title and not self.options.phrases else 0

    def _is_unlike(self, cell: str, below: pl.Series) -> bool:
        if self.options.phrases:  # among which neither a capital nor a lone word is odd
            return is_heading(cell) and cell not in below
        above_sentences = " " not in cell and share(below, r"\s") == 1
        filled = below.filter(below != "")  # the blanks under a long row are no category
        above_categories = filled.n_unique() <= SOME * len(filled) + 1 < len(filled) // 2
        is_odd = above_sentences or (above_categories and cell not in below and len(cell) > FEW)
        is_label = label(cell) in labels.OTHER_LABELS or ("_" in cell and not share(below, "_"))
        return bool(cell) and len(below) > 1 and (is_label or is_odd or stands_out(cell, below))

    def _is_data(self, n: int) -> bool:
        row = self.rows[n]
        if self.is_wide and self._is_full(row):
            return self._has_number(row) or all(_MISSING.fullmatch(row[k]) for k in self.numeric)
        # A lone word is a table's title. But one that lacks its weight is an error to name.
        places = pl.Series(row).str.contains(self.options.entry).arg_true()
        may_be_alone = not self.is_wide or self.options.weight_column is not None
        return may_be_alone and any(not stands_out(row[k], self._below(k, n + 1)) for k in places)

    def _is_full(self, row: Row) -> bool:
        return sum(map(bool, row)) > self.is_wide

    def _has_number(self, row: Row) -> bool:
        return any(re.fullmatch(NUMBER, row[k]) for k in self.numeric)

    def _below(self, column: int, start: int) -> pl.Series:
        return sample_of(self.grid.to_series(column)[start:])
