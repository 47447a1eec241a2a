"""Polars frames and Parquet files."""

import io

import polars as pl

from gpu_hangman.words.limits import check_bytes, check_cells, check_entries
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Shape, Unreadable
from gpu_hangman.words.shapes.tables import Column, Document, Table

Frame = pl.DataFrame | pl.LazyFrame | pl.Series

_FAILURES = (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError)
_FIRST_ROWS = 1024


def frame_document(frame: Frame, options: Options) -> Document:
    try:
        table = frame.to_frame() if isinstance(frame, pl.Series) else frame.lazy().collect()
        return Document(Shape.FRAME, _columns(table.lazy(), options))
    except _FAILURES as error:
        raise Unreadable(f"Polars could not make its table: {error}") from error


def parquet_document(data: bytes, options: Options) -> Document:
    try:
        return Document(Shape.PARQUET, _columns(pl.scan_parquet(io.BytesIO(data)), options))
    except _FAILURES as error:
        raise Unreadable("the Parquet file is damaged or cut short. Write it again.") from error


def _columns(table: pl.LazyFrame, options: Options) -> list[Column]:
    """Those without text are kept, empty, so that --column counts as the user does."""
    schema = table.collect_schema()
    texts = [name for name, dtype in schema.items() if _is_text(dtype)]
    numeric = [name for name, dtype in schema.items() if dtype.is_numeric()]
    wanted = texts if options.weight_column is None else texts + numeric
    height = table.select(pl.len()).collect().item()
    check_entries(height)
    check_cells(height * len(wanted))
    read = _within_limits(table.select(pl.selectors.by_name(wanted)), height, texts)
    nothing, shared = pl.Series(dtype=pl.String), Table()
    cells = {name: _flat(read[name]).cast(pl.String) for name in wanted}
    return [Column((name,), cells.get(name, nothing), shared) for name in schema]


def _within_limits(table: pl.LazyFrame, height: int, texts: list[str]) -> pl.DataFrame:
    """Read in pieces that start small, since a few kilobytes of Parquet can unfold to gigabytes."""
    pieces, start, size, cells = [table.head(0).collect()], 0, 0, 0
    while start < height and pieces[0].width:
        pieces.append(table.slice(start, max(start // 2, _FIRST_ROWS)).collect())
        start += len(pieces[-1])
        for column in (_flat(pieces[-1][name]) for name in texts):
            check_cells(cells := cells + len(column))
            check_bytes(size := size + _size(column))
    return pl.concat(pieces)


def _is_text(dtype: pl.DataType) -> bool:
    inner = dtype.inner if isinstance(dtype, pl.List) else dtype
    return inner in (pl.String, pl.Categorical, pl.Enum, pl.Binary)


def _flat(column: pl.Series) -> pl.Series:
    return column.explode() if column.dtype == pl.List else column


def _size(column: pl.Series) -> int:
    """The bytes of a column's text, found without writing out each repeat."""
    is_coded = column.dtype in (pl.Categorical, pl.Enum)
    sizes = column.cat.len_bytes() if is_coded else column.cast(pl.Binary).bin.size()
    return int(sizes.cast(pl.Int64).sum())
