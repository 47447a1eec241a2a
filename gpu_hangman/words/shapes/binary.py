"""Parquet files and spreadsheet workbooks."""

import io

import polars as pl

from gpu_hangman.words.limits import check_bytes, check_entries
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.shapes.columns import Column, column_entries
from gpu_hangman.words.shapes.tables import table_columns, table_entries


def parquet_entries(data: bytes, reading: Reading) -> pl.Series:
    reading.shape = "Parquet table"
    try:
        schema = pl.read_parquet_schema(io.BytesIO(data))
        check_entries(pl.scan_parquet(io.BytesIO(data)).select(pl.len()).collect().item())
        texts = [name for name, dtype in schema.items() if _is_text(dtype)]
        table = pl.read_parquet(io.BytesIO(data), columns=texts) if texts else pl.DataFrame()
        check_bytes(int(table.estimated_size()))
        empty = pl.Series(dtype=pl.String)
        # The other columns are kept, empty, so that --column counts as the user does.
        columns = [Column(name, _cells(table[name]) if name in texts else empty) for name in schema]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise Unreadable("the Parquet file is damaged or cut short. Write it again.") from error
    return column_entries(columns, reading)


def workbook_entries(data: bytes, reading: Reading) -> pl.Series:
    import fastexcel

    reading.shape = "workbook"
    reading.suffix = ".xlsx"
    sheets: dict[str, pl.Series] = {}
    try:
        workbook = fastexcel.read_excel(data)
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, dtypes="string")
            if sheet.visible == "visible" and sheet.height and sheet.width:
                cells = sheet.to_polars()
                sheets[name] = cells.select(pl.concat_list(pl.all())).to_series()
    except fastexcel.FastExcelError as error:
        raise Unreadable(
            "it is not a workbook, or is damaged or has a password. Save it as CSV."
        ) from error
    if len(sheets) == 1:
        return table_entries(sheets.popitem()[1], reading)
    columns = [c for name, rows in sheets.items() for c in table_columns(rows, reading, name)]
    return column_entries(columns, reading)


def _is_text(dtype: pl.DataType) -> bool:
    inner = dtype.inner if isinstance(dtype, pl.List) else dtype
    return inner in (pl.String, pl.Categorical, pl.Enum, pl.Binary)


def _cells(column: pl.Series) -> pl.Series:
    flat = column.explode() if column.dtype == pl.List else column
    return flat.cast(pl.String).drop_nulls()
