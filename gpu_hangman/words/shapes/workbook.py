"""Spreadsheet workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Shape, Unreadable
from gpu_hangman.words.shapes.entries import column_entries
from gpu_hangman.words.shapes.tables import table_columns, table_entries
from gpu_hangman.words.unpack import DAMAGE

if TYPE_CHECKING:
    from fastexcel import ExcelReader

_EMPTY_CELLS = 4_000_000  # that a sheet may span, and four more for each that is filled
# A cell of an .xlsx sheet that is not empty: its column, its row, and its shared string if any.
_CELL = re.compile(
    rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]{1,3})(\d{1,7})")'
    rb'(?:(?=[^>]*?t="s")[^>]*><[\w:]+>(\d+)|[^>]*[^/]>)'
)


def workbook_entries(data: bytes, options: Options, reading: Reading) -> pl.DataFrame:
    import fastexcel

    reading.shape = Shape.WORKBOOK
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):  # an .xls has too few rows to be a danger
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        sheets = dict(_sheets(fastexcel.read_excel(data), options))
    except (fastexcel.FastExcelError, RuntimeError, *DAMAGE) as error:
        raise Unreadable(
            "it is not a workbook, or is damaged or has a password. Save it as CSV."
        ) from error
    if len(sheets) == 1:
        return table_entries(sheets.popitem()[1], options, reading)
    columns = (table_columns(rows, options, reading, (name,)) for name, rows in sheets.items())
    return column_entries([column for sheet in columns for column in sheet], options, reading)


def _sheets(workbook: "ExcelReader", options: Options) -> Iterator[tuple[str, pl.DataFrame]]:
    """The rows of each visible sheet that has any."""
    load: Any = partial(workbook.load_sheet, header_row=None, skip_rows=0)
    for name in workbook.sheet_names:
        sheet = load(name, dtypes="string")
        if sheet.visible != "visible" or not sheet.height or not sheet.width:
            continue
        table = sheet.to_polars()
        if options.weight_column is not None:
            floats, truths = (load(name, dtypes=kind).to_polars() for kind in ("float", "boolean"))
            table = pl.DataFrame(list(map(_with_exact_numbers, table, floats, truths)))
        is_filled = table.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        rows = table.filter(is_filled).select(cells=pl.concat_list(pl.all()))
        if len(rows):
            yield name, rows.with_columns(place=is_filled.arg_true() + 1)


def _with_exact_numbers(texts: pl.Series, floats: pl.Series, truths: pl.Series) -> pl.Series:
    """Loaded as text, a number has only nine decimals, and 1.234 might be a thousand and more."""
    is_number = truths.is_not_null() & texts.str.contains(r"^-?[\d.]+$")  # text has no truth
    exact = floats.cast(pl.String).str.replace(r"\.\d{3}$", "${0}0")
    return exact.zip_with((is_number & (floats != floats.round())).fill_null(False), texts)


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full grid, with a copy of each shared string in each of its cells."""
    names = archive.namelist()
    shared = b"".join(archive.read(name) for name in names if name.endswith("sharedStrings.xml"))
    sizes = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    size = 0
    for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, names):
        filled, right, bottom = 0, (0, b"", b""), (0, b"")
        for cell in _CELL.finditer(archive.read(name)):
            column, row, string = cell.groups()
            right, bottom = max(right, (len(column), column, row)), max(bottom, (int(row), column))
            filled += 1
            size += sizes[int(string)] if string and int(string) < len(sizes) else 0
        limits.check_bytes(size)
        width = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(right[1])))
        if width * bottom[0] > _EMPTY_CELLS + 4 * filled:
            farthest = {f"{bottom[1].decode()}{bottom[0]}", (right[1] + right[2]).decode()}
            raise _stray(" and ".join(sorted(farthest)), filled)


def _stray(farthest: str, filled: int) -> Unreadable:
    return Unreadable(
        f"a sheet with only {filled:,} filled cells reaches as far as {farthest}. "
        "Clear the stray cell, or copy the words to a new workbook."
    )
