"""Rows of cells, from whatever format, to entries.

Rows are a frame: a list of strings as each row's `cells`, and its number as its `place`.
"""

import numpy as np
import polars as pl

from gpu_hangman.words.limits import check_entries
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Shape, quote
from gpu_hangman.words.shapes.columns import Column
from gpu_hangman.words.shapes.entries import column_entries
from gpu_hangman.words.shapes.headers import Top, find_top, is_surely_header
from gpu_hangman.words.shapes.sample import NUMBER, in_order, share, unquoted

TABLE_SUFFIXES = (".csv", ".tsv")
_MAX_COLUMNS = 200  # wider rows are runs of words, not records
_PADDED_CELLS = 10_000_000
_EMPTY_CELL = r"^(:?-{2,}:?)?$"  # Markdown's rule under a header counts as empty


def table_entries(rows: pl.DataFrame, options: Options, reading: Reading) -> pl.DataFrame:
    cells = rows["cells"]
    is_wide = (cells.list.len() > _MAX_COLUMNS).all()
    is_free = options.own_column is None and options.weight_column is None
    if not (is_free and (is_wide or _is_run_of_words(cells))):
        return column_entries(table_columns(rows, options, reading), options, reading)
    if len(rows) > 1:
        reading.notes.append(
            "Its rows read on from each other, so every cell was read; "
            "give --column for one column."
        )
    return run_entries(cells, reading)


def run_entries(cells: pl.Series, reading: Reading) -> pl.DataFrame:
    reading.shape = Shape.RUN
    check_entries(int(cells.list.len().sum()))
    return unquoted(cells.explode().drop_nulls()).to_frame("text")


def table_columns(
    rows: pl.DataFrame, options: Options, reading: Reading, sheet: tuple[str, ...] = ()
) -> list[Column]:
    cells = rows["cells"]
    widths = cells.list.len().to_numpy()
    # A few long rows must not give every row of a large table their many cells.
    width = min(widths.max(), _MAX_COLUMNS, max(int(np.median(widths)), _PADDED_CELLS // len(rows)))
    padded = (cells.list.get(n, null_on_oob=True).fill_null("") for n in range(width))
    table = pl.DataFrame({str(n): unquoted(c).str.strip_chars() for n, c in enumerate(padded, 1)})
    is_empty = table.select(pl.all_horizontal(pl.all().str.contains(_EMPTY_CELL))).to_series()
    table, places = table.filter(~is_empty), rows["place"].filter(~is_empty)
    top = find_top(table, options)
    _record_top(table, top, reading)
    names = [""] * width if top.header is None else table.row(top.header)
    start = top.start
    columns = [
        Column(name or c.name, c[start:], sheet, sheet, bool(name), places=places[start:])
        for name, c in zip(names, table, strict=True)
    ]
    if widths.max() > width:
        rest = cells.list.slice(width).explode().drop_nulls()
        columns.append(Column(f"{width + 1}+", rest, sheet, sheet, has_header=False))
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
    is_often_headed = reading.suffix in TABLE_SUFFIXES or reading.shape is Shape.WORKBOOK
    if top.header is not None:
        reading.skip("header", pl.Series([rows[top.header]]), routine=top.is_sure)
    elif not top.is_sure and is_often_headed:
        reading.notes.append(
            f"The first row, {quote(rows[top.start])}, was read as data; "
            "if it is a header, give the column's name with --column."
        )
