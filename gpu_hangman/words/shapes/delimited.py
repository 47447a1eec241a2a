"""Lines of CSV, TSV and the like to rows of cells."""

import csv
import re

import polars as pl

from gpu_hangman.words.limits import LONGEST_ENTRY, check_cells, check_entries
from gpu_hangman.words.reading import Unreadable
from gpu_hangman.words.shapes.sample import title_length

ALIGNED = "  "  # two or more spaces
SPACES = " "
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    ALIGNED: "runs of spaces",
    SPACES: "spaces",
}
_GAPS = {SPACES: r"\s+", ALIGNED: r"\s{2,}"}
_JOINT = "\x1f"
_ONE_LINE = 3  # so few lines may be a whole list on one line, under a title


def find_separator(sample: pl.Series, entry: str) -> str | None:
    """Of the separators in most lines, the one that best cuts out a column of entries."""
    # A line break inside quotes adds lines that have no separator and are no rows.
    in_quotes = sample.str.count_matches('"', literal=True).cum_sum().shift(fill_value=0) % 2 == 1
    starts = sample.filter(~in_quotes)
    found = [s for s in SEPARATORS if s != SPACES and _parts_most_rows(starts, s)]
    return max(found, key=lambda separator: entry_share(sample, separator, entry), default=None)


def _parts_most_rows(lines: pl.Series, separator: str) -> bool:
    counts = lines.str.count_matches(separator, literal=True)
    if len(lines) <= _ONE_LINE and counts[-1] > 3:
        return True
    return 2 * (counts > 0).sum() > len(lines) - title_length(lines, counts > 0)


def entry_share(lines: pl.Series, separator: str, entry: str) -> float:
    """The share of cells that match `entry`, in the best column that a separator cuts out."""
    rows = split_rows(lines.str.head(LONGEST_ENTRY), separator)["cells"]
    rows = rows.filter(rows.list.len() > 1)
    columns = (rows.list.get(n, null_on_oob=True).str.strip_chars() for n in range(12))
    return max(int(column.str.contains(entry).sum()) for column in columns) / len(lines)


def split_rows(lines: pl.Series, separator: str, numbers: pl.Series | None = None) -> pl.DataFrame:
    """Each row's `cells`, and its `place`: the one of `numbers` that its first line has.

    A quoted cell may hold separators and line breaks.
    """
    counts = lines.str.count_matches(_GAPS.get(separator, re.escape(separator)))
    (check_entries if len(lines) <= _ONE_LINE else check_cells)(int(counts.sum()))
    if separator in _GAPS:
        lines, separator = lines.str.strip_chars().str.replace_all(_GAPS[separator], "\t"), "\t"
    if lines.str.contains('"', literal=True).any():
        rows = _quoted_rows(lines, separator)
    else:
        rows = lines.str.split(separator).to_frame("cells").with_row_index("place")
    return rows.with_columns(place=rows["place"] + 1 if numbers is None else numbers[rows["place"]])


def _quoted_rows(lines: pl.Series, separator: str) -> pl.DataFrame:
    text = lines.str.join("\n").item()
    if (lines.str.count_matches('"', literal=True) % 2 == 1).any():
        text = _without_stray_quotes(text, re.escape(separator))
    whole_lines = (line[0] for line in re.finditer(".*\n", text + "\n"))
    reader = csv.reader(whole_lines, delimiter=separator, skipinitialspace=True)
    starts, rows = [0], []
    try:
        for row in reader:
            starts.append(reader.line_num)
            rows.append(_JOINT.join(row))
    except csv.Error as error:
        raise Unreadable(f"it is not valid CSV: {error}. Give only its words.") from None
    # Polars splits one joined string far faster than it converts a Python list.
    cells = pl.Series(rows, dtype=pl.String).str.split(_JOINT)
    return pl.DataFrame({"place": pl.Series(starts[:-1], dtype=pl.UInt32), "cells": cells})


def _without_stray_quotes(text: str, separator: str) -> str:
    """A quote that opens a cell and is never closed would swallow the rows that follow it."""
    opening = rf'(?<![^\n{separator}]) *+"'
    on_one_line = r'(?:[^"\n]|"")*+"'
    # Several lines make one cell only if it ends as a cell does, and they are not rows themselves.
    rows = rf'{separator}|[^"\n]*+\n(?:[^"\n{separator}]*+{separator}[^"\n]*+\n)++[^"\n]*+"'
    on_several = rf'(?!{rows})(?:[^"]|"")*+" *(?![^\n{separator}])'
    return re.sub(f"({opening}(?:{on_one_line}|{on_several}))|{opening}", r"\1", text)
