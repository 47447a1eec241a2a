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
from gpu_hangman.words.reading import Shape, Unreadable
from gpu_hangman.words.shapes.tables import Document
from gpu_hangman.words.shapes.trim import table_document, trimmed
from gpu_hangman.words.unpack import DAMAGE

if TYPE_CHECKING:
    from fastexcel import ExcelReader

_EMPTY_CELLS = 4_000_000  # that a sheet may span, and four more for each that is filled
# A cell of an .xlsx sheet that is not empty: its column, its row, and its shared string if any.
_XLSX_CELL = re.compile(
    rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]{1,3})(\d{1,7})")'
    rb'(?:(?=[^>]*?t="s")[^>]*><[\w:]+>(\d+)|[^>]*[^/]>)'
)
_ODS_TAG = re.compile(
    rb"<table:(?:covered-)?table-(?:(?P<row>row)|cell)(?=[ />])"
    rb'(?:[^>]*?-repeated="(?P<count>\d{1,9})")?[^>]*>(?:<text:p>)?(?P<text>[^<]*)'
)

Cell = tuple[int, int, int]  # one that is filled: its row, its column, and the bytes of its text


def workbook_document(data: bytes, options: Options) -> Document:
    import fastexcel

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):  # an .xls has too few rows to be a danger
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        sheets = dict(_sheets(fastexcel.read_excel(data), options))
    except (fastexcel.FastExcelError, RuntimeError, *DAMAGE) as error:
        raise Unreadable(
            "it is not a workbook, or is damaged or has a password. Save it as CSV."
        ) from error
    if len(sheets) == 1:
        return table_document(sheets.popitem()[1], Shape.WORKBOOK, options)
    parts = [trimmed(rows, Shape.WORKBOOK, options, (name,)) for name, rows in sheets.items()]
    columns = [column for part in parts for column in part.columns]
    return Document(Shape.WORKBOOK, columns, [remark for part in parts for remark in part.remarks])


def _sheets(workbook: "ExcelReader", options: Options) -> Iterator[tuple[str, pl.DataFrame]]:
    """The rows of each visible sheet that has any."""
    load: Any = partial(workbook.load_sheet, header_row=None, skip_rows=0)
    for name in workbook.sheet_names:
        sheet = load(name, dtypes="string")
        if sheet.visible != "visible" or not sheet.height or not sheet.width:
            continue
        table = sheet.to_polars()
        if options.weight_column is not None:
            floats, booleans = (
                load(name, dtypes=kind).to_polars() for kind in ("float", "boolean")
            )
            table = pl.DataFrame(list(map(_with_exact_numbers, table, floats, booleans)))
        is_filled = table.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        rows = table.filter(is_filled).select(cells=pl.concat_list(pl.all()))
        if len(rows):
            yield name, rows.with_columns(place=is_filled.arg_true() + 1)


def _with_exact_numbers(texts: pl.Series, floats: pl.Series, booleans: pl.Series) -> pl.Series:
    """Loaded as text, a number has only nine decimals, and 1.234 might be a thousand and more."""
    # Loaded as a boolean, a cell of text is null and a number is not.
    is_number = booleans.is_not_null() & texts.str.contains(r"^-?[\d.]+$")
    exact = floats.cast(pl.String).str.replace(r"\.\d{3}$", "${0}0")
    return exact.zip_with((is_number & (floats != floats.round())).fill_null(False), texts)


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full grid, with a repeated string copied into each of its cells."""
    names = archive.namelist()
    shared = b"".join(archive.read(name) for name in names if name.endswith("sharedStrings.xml"))
    sizes = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    for name in names:
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            _check_sheet(_xlsx_cells(archive.read(name), sizes))
        elif name == "content.xml":
            for table in archive.read(name).split(b"<table:table ")[1:]:
                _check_sheet(_ods_cells(table))


def _check_sheet(cells: Iterator[Cell]) -> None:
    filled = size = 0
    bottom = right = (0, 0)
    for row, column, length in cells:
        bottom, right = max(bottom, (row, column)), max(right, (column, row))
        filled, size = filled + 1, size + length
    limits.check_bytes(size)
    if bottom[0] * right[0] > _EMPTY_CELLS + 4 * filled:
        farthest = {f"{_letters(column)}{row}" for row, column in (bottom, right[::-1])}
        raise Unreadable(
            f"a sheet with only {filled:,} filled cells reaches {' and '.join(sorted(farthest))}. "
            "Clear the stray cell, or copy the words to a new workbook."
        )


def _xlsx_cells(sheet: bytes, sizes: list[int]) -> Iterator[Cell]:
    for letters, row, string in (cell.groups() for cell in _XLSX_CELL.finditer(sheet)):
        column = 0
        for letter in letters:
            column = 26 * column + letter - ord("A") + 1
        yield int(row), column, sizes[int(string)] if string and int(string) < len(sizes) else 0


def _ods_cells(table: bytes) -> Iterator[Cell]:
    """LibreOffice writes a run of equal rows or cells once, with a count."""
    row = rows = column = 0
    for tag in _ODS_TAG.finditer(table):
        count = int(tag["count"] or 1)
        if tag["row"]:
            row, rows, column = row + count, count, 0
            continue
        column += count
        if b"office:value-type" in tag[0]:
            yield row, column, len(tag["text"]) * count * rows


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""
