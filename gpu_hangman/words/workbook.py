"""Tables that Polars reads from binary files: workbooks and Parquet. And its own frames."""

import io
import re
import zipfile
from functools import partial, reduce
from typing import Any

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.tables import WordTable, with_header
from gpu_hangman.words.text import tidy_cells, without_html

_TEXT = (pl.String, pl.Categorical, pl.Enum, pl.Binary)
_FIRST_ROWS = 1024
_EMPTY_CELLS = 4_000_000  # that a sheet may span, and four more for each that is filled
# A cell of an .xlsx sheet that is not empty: its column, its row, and its shared string if any.
_XLSX_CELL = re.compile(
    rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]{1,3})(\d{1,7})")'
    rb'(?:(?=[^>]*?t="s")[^>]*><[\w:]+>(\d+)|[^>]*[^/]>)'
)


def frame_table(frame: pl.LazyFrame) -> WordTable:
    """Read in pieces that start small, since a few kilobytes of Parquet can unfold to gigabytes."""
    try:
        schema, height = frame.collect_schema(), frame.select(pl.len()).collect().item()
        limits.ENTRIES.check(height)
        limits.CELLS.check(height * len(schema))
        # A column of another type is kept, empty, so that --column counts as the user does.
        others = (name for name, kind in schema.items() if not (kind.is_numeric() or kind in _TEXT))
        frame = frame.with_columns(pl.lit("").alias(name) for name in others)
        pieces, start, size = [frame.head(0).collect()], 0, 0
        while start < height:
            pieces.append(frame.slice(start, max(start // 2, _FIRST_ROWS)).collect())
            start += len(pieces[-1])
            limits.BYTES.check(size := size + sum(_size(c) for c in pieces[-1] if c.dtype in _TEXT))
        texts = pl.concat(pieces).cast(pl.String).fill_null("")
        return WordTable({cells.name: cells.str.strip_chars() for cells in texts})
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise Unreadable("Polars could not read its table, which may be damaged.") from error


def _size(column: pl.Series) -> int:
    """The bytes of a column's text, found without writing out each repeat."""
    if column.dtype in (pl.Categorical, pl.Enum):
        return int(column.cat.len_bytes().cast(pl.Int64).sum())
    return int(column.cast(pl.Binary).bin.size().cast(pl.Int64).sum())


def workbook_tables(data: bytes, reading: Reading) -> list[WordTable]:
    """One for each visible sheet that holds anything."""
    import fastexcel

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):  # an .xls has too few rows to be a danger
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        book = fastexcel.read_excel(data)
        names = [n for n in book.sheet_names if book.load_sheet(n, n_rows=0).visible == "visible"]
        sheets = {name: _sheet(data, name, book, reading) for name in names}
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # from the zip's codecs as well as from the workbook's parser
        raise Unreadable("the workbook is damaged or has a password. Save it as CSV.") from error
    reading.set_aside("hidden sheet", [name for name in book.sheet_names if name not in names])
    sheets = {name: columns for name, columns in sheets.items() if columns}
    tables = []
    for name, columns in sheets.items():
        cells = {str(n): tidy_cells(without_html(column)) for n, column in enumerate(columns, 1)}
        grid = WordTable(cells, (name,) if len(sheets) > 1 else (), unit="row")
        tables.append(with_header(grid, reading))
    return tables


def _sheet(data: bytes, name: str, book: Any, reading: Reading) -> list[pl.Series]:
    read = partial(pl.read_excel, has_header=False, drop_empty_rows=False, drop_empty_cols=False)
    as_text = {"dtypes": "string", "skip_rows": 0}
    texts = read(data, sheet_name=name, read_options=as_text, raise_if_empty=False)
    if reading.options.weight_column is None:
        return texts.get_columns()
    # Straight from Polars' engine, since Polars casts whole floats to integers, and fails on 1e30.
    load = partial(book.load_sheet, name, header_row=None, skip_rows=0)
    numbers = (load(dtypes=kind).to_polars() for kind in ("float", "boolean"))
    return list(map(_with_exact_numbers, texts, *numbers))


def _with_exact_numbers(texts: pl.Series, floats: pl.Series, booleans: pl.Series) -> pl.Series:
    """Loaded as text, a number has only nine decimals, and 1.234 might be a thousand and more."""
    # Loaded as a boolean, a cell of text is null and a number is not.
    is_number = booleans.is_not_null() & texts.str.contains(r"^-?[\d.]+$")
    exact = floats.cast(pl.String).str.replace(r"\.\d{3}$", "${0}0")
    return exact.zip_with((is_number & (floats != floats.round())).fill_null(False), texts)


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full grid, with a repeated string copied into each of its cells."""
    limits.BYTES.check(sum(member.file_size for member in archive.infolist()))
    names = archive.namelist()
    shared = b"".join(archive.read(name) for name in names if name.endswith("sharedStrings.xml"))
    sizes = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:])))
    for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, names):
        filled, size, bottom, right = 0, 0, (0, b""), (0, b"")
        for cell in _XLSX_CELL.finditer(archive.read(name)):
            column = reduce(lambda number, letter: 26 * number + letter - ord("@"), cell[1], 0)
            address = cell[1] + cell[2]
            bottom, right = max(bottom, (int(cell[2]), address)), max(right, (column, address))
            filled, size = filled + 1, size + sizes.get(int(cell[3] or -1), 0)
        limits.BYTES.check(size)
        if bottom[0] * right[0] > _EMPTY_CELLS + 4 * filled:
            farthest = b" and ".join(sorted({bottom[1], right[1]})).decode()
            raise Unreadable(f"a nearly empty sheet reaches {farthest}. Clear the stray cell.")
