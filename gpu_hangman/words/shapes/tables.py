"""Rows of cells, from whatever format, to entries."""

import numpy as np
import polars as pl

from gpu_hangman.words.limits import check_entries
from gpu_hangman.words.reading import Reading, quote
from gpu_hangman.words.shapes.columns import Column, column_entries
from gpu_hangman.words.shapes.headers import Top, find_top, is_surely_header
from gpu_hangman.words.shapes.sample import NUMBER, in_order, share, unquoted

_MAX_COLUMNS = 200  # wider rows are runs of words, not records
_MAX_CELLS = 10_000_000
_OFTEN_HEADED = (".csv", ".tsv", ".xlsx")
_EMPTY_CELL = r"^(:?-{2,}:?)?$"  # Markdown's rule under a header counts as empty


def table_entries(rows: pl.Series, reading: Reading) -> pl.Series:
    """`rows` holds a list of strings for each row."""
    is_wide = (rows.list.len() > _MAX_COLUMNS).all()
    if (reading.column is None or reading.borrowed_column) and (is_wide or _is_run_of_words(rows)):
        reading.shape = "words in rows"
        check_entries(int(rows.list.len().sum()))
        return unquoted(rows.explode().drop_nulls())
    return column_entries(table_columns(rows, reading), reading)


def table_columns(rows: pl.Series, reading: Reading, group: str = "") -> list[Column]:
    widths = rows.list.len().to_numpy()
    # A few long rows must not give every row of a large table their many cells.
    width = min(widths.max(), _MAX_COLUMNS, max(int(np.median(widths)), _MAX_CELLS // len(rows)))
    cells = (rows.list.get(n, null_on_oob=True).fill_null("") for n in range(width))
    table = pl.DataFrame({str(n): unquoted(c).str.strip_chars() for n, c in enumerate(cells, 1)})
    table = table.filter(~pl.all_horizontal(pl.all().str.contains(_EMPTY_CELL)))
    top = find_top(table, reading.column)
    _record_top(table, top, reading)
    names = table.columns if top.header is None else table.row(top.header)
    columns = [
        Column(name or column.name, column.slice(top.start), group)
        for name, column in zip(names, table, strict=True)
    ]
    if widths.max() > width:
        columns.append(
            Column(f"{width + 1}+", rows.list.slice(width).explode().drop_nulls(), group)
        )
    return columns


def _is_run_of_words(rows: pl.Series) -> bool:
    """One row of words, or rows that read on from each other in alphabetical order."""
    top = rows.head(100)
    cells = top.explode().drop_nulls().str.strip_chars()
    cells = cells.filter(cells != "")
    if len(cells) <= 1.5 * len(top) or share(cells, rf"^{NUMBER}$") >= 0.2:
        return False
    return in_order(cells) or (len(rows) == 1 and not is_surely_header(tuple(cells)))


def _record_top(table: pl.DataFrame, top: Top, reading: Reading) -> None:
    rows = [", ".join(filter(None, row)) for row in table.head(top.start + 1).rows()]
    titles = [row for n, row in enumerate(rows[: top.start]) if n != top.header]
    reading.skip("title", pl.Series(titles, dtype=pl.String))
    if top.header is not None:
        reading.skip("header", pl.Series([rows[top.header]]), routine=top.is_sure)
    elif not top.is_sure and reading.suffix in _OFTEN_HEADED:
        reading.notes.append(
            f"The first row, {quote(rows[top.start])}, was read as data; "
            "if it is a header, give the column's name with --column."
        )
