"""Tables to files, through Polars."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.errors import HangmanError
from gpu_hangman.files import check_writable, written_whole
from gpu_hangman.version import __version__

STANDARD_OUTPUT = "-"
SUFFIXES = (".csv", ".parquet", ".json", ".ndjson")
METADATA_KEY = "gpu_hangman"
FORMAT_VERSION = 1


def check_output(output: str | Path | None) -> None:
    if output is not None and str(output) != STANDARD_OUTPUT:
        check_writable(Path(output), SUFFIXES)


def write_table(table: pl.DataFrame, output: str | Path, metadata: Mapping[str, Any]) -> None:
    """Write in the format that the suffix names. CSV drops list columns; Parquet keeps metadata."""
    flat = table.select(name for name, dtype in table.schema.items() if not dtype.is_nested())
    if str(output) == STANDARD_OUTPUT:
        for number, rows in enumerate(flat.iter_slices(50_000) if flat.height else [flat]):
            sys.stdout.buffer.write(rows.write_csv(include_header=number == 0).encode())
        sys.stdout.flush()
        return
    check_output(output)
    path = Path(output)
    stamped = {"format_version": FORMAT_VERSION, "version": __version__, **metadata}
    with written_whole(path) as scratch, scratch.open("wb") as file:
        try:
            match path.suffix.lower():
                case ".csv":
                    flat.write_csv(file)
                case ".parquet":
                    table.write_parquet(file, metadata={METADATA_KEY: json.dumps(stamped)})
                case ".json":
                    table.write_json(file)
                case _:
                    table.write_ndjson(file)
        except pl.exceptions.PolarsError as error:  # how Polars reports a full disk
            raise HangmanError(f"Could not write {path}: {error}") from error
