"""Tables to files, through Polars."""

import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.files import STANDARD_OUTPUT as STANDARD_OUTPUT
from gpu_hangman.files import check_writable, standard_output, written_whole
from gpu_hangman.version import __version__

SUFFIXES = (".csv", ".parquet", ".json", ".ndjson")
METADATA_KEY = "gpu_hangman"
FORMAT_VERSION = 1
_PIECE = 50_000  # rows
# What a spreadsheet takes for the start of a formula, in its full-width forms too. Apostrophes in
# front of that are matched as well, so that a reader can always take exactly one off again.
_FORMULA = r"^'*[-=+@\t\r\n－＝＋＠]"


def check_output(output: str | Path | None) -> None:
    if str(output) == STANDARD_OUTPUT:
        standard_output()
    elif output is not None:
        check_writable(Path(output), SUFFIXES)


def write_table(table: pl.DataFrame, output: str | Path, metadata: Mapping[str, Any]) -> None:
    """Write in the format that the suffix names. CSV drops list columns; Parquet keeps metadata."""
    if str(output) == STANDARD_OUTPUT:
        standard_output().writelines(_encoded(table, ".csv", metadata))
        standard_output().flush()
        return
    check_output(output)
    path = Path(output)
    with written_whole(path) as scratch, scratch.open("wb") as file:
        file.writelines(_encoded(table, path.suffix.lower(), metadata))


def csv_text(table: pl.DataFrame, header: bool = True) -> str:
    """The table less its list columns. Text such as `-sin` gets an apostrophe, and stays text."""
    flat = table[[name for name, dtype in table.schema.items() if not dtype.is_nested()]]
    as_text = pl.col(pl.String).str.replace(_FORMULA, "'$0")
    return flat.with_columns(as_text).write_csv(include_header=header)


def _encoded(table: pl.DataFrame, suffix: str, metadata: Mapping[str, Any]) -> Iterator[bytes]:
    """The file in pieces. Python writes them, since Polars hides why a write failed."""
    pieces = enumerate(table.iter_slices(_PIECE) if table.height else [table])
    match suffix:
        case ".csv":
            yield from (csv_text(rows, header=n == 0).encode() for n, rows in pieces)
        case ".parquet":
            stamped = {"format_version": FORMAT_VERSION, "version": __version__, **metadata}
            whole = io.BytesIO()
            table.write_parquet(whole, metadata={METADATA_KEY: json.dumps(stamped)})
            yield whole.getvalue()
        case ".json":
            for n, rows in pieces:
                yield (b"," if n else b"[") + rows.write_json()[1:-1].encode()
            yield b"]"
        case _:
            yield from (rows.write_ndjson().encode() for _, rows in pieces)
