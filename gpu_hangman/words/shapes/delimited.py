"""Lines of CSV, TSV and the like to rows of cells."""

import csv
import re

import polars as pl

from gpu_hangman.words.limits import check_cells, check_entries
from gpu_hangman.words.reading import Unreadable
from gpu_hangman.words.shapes.thresholds import FEW

JOINT = "\x1f"  # Polars splits one joined string far faster than it converts a Python list


def split_rows(lines: pl.DataFrame, separator: str, *, quoted: bool) -> pl.DataFrame:
    """Each line's `text` gives way to its `cells`.

    A `quoted` cell may hold separators and line breaks. Its row then takes the first line's place.
    """
    texts = lines["text"]
    count = int(texts.str.count_matches(separator, literal=True).sum())
    (check_entries if len(texts) <= FEW else check_cells)(count)  # a whole list on one line
    if not (quoted and texts.str.contains('"', literal=True).any()):
        return lines.drop("text").with_columns(cells=texts.str.split(separator))
    text = texts.str.join("\n").item()
    if (texts.str.count_matches('"', literal=True) % 2 == 1).any():
        text = _without_stray_quotes(text, re.escape(separator))
    whole_lines = (line[0] for line in re.finditer(".*\n", text + "\n"))
    reader = csv.reader(whole_lines, delimiter=separator, skipinitialspace=True)
    starts, rows = [0], []
    try:
        for row in reader:
            starts.append(reader.line_num)
            rows.append(JOINT.join(row))
    except csv.Error as error:
        raise Unreadable(f"it is not valid CSV: {error}. Give only its words.") from None
    cells = pl.Series(rows, dtype=pl.String).str.split(JOINT)
    return lines.drop("text")[starts[:-1]].with_columns(cells=cells)


def _without_stray_quotes(text: str, separator: str) -> str:
    """A quote that opens a cell and is never closed would swallow the rows that follow it."""
    opening = rf'(?<![^\n{separator}]) *+"'
    on_one_line = r'(?:[^"\n]|"")*+"'
    # Several lines make one cell only if it ends as a cell does, and they are not rows themselves.
    rows = rf'{separator}|[^"\n]*+\n(?:[^"\n{separator}]*+{separator}[^"\n]*+\n)++[^"\n]*+"'
    on_several = rf'(?!{rows})(?:[^"]|"")*+" *(?![^\n{separator}])'
    return re.sub(f"({opening}(?:{on_one_line}|{on_several}))|{opening}", r"\1", text)
