"""Lines of CSV, TSV and the like to rows of cells."""

import csv
from collections.abc import Iterable
from itertools import islice

import polars as pl

from gpu_hangman.words.limits import check_entries
from gpu_hangman.words.shapes.sample import title_length
from gpu_hangman.words.spelling import WORD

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
_CHUNK = 50_000
_ONE_LINE = 3  # so few lines may be a whole list on one line, under a title


def find_separator(sample: pl.Series) -> str | None:
    """Of the separators in most lines, the one that best cuts out a column of single words."""
    # A line break inside quotes adds lines that have no separator and are no rows.
    in_quotes = sample.str.count_matches('"', literal=True).cum_sum().shift(fill_value=0) % 2 == 1
    starts = sample.filter(~in_quotes)
    found = [s for s in SEPARATORS if s != SPACES and _parts_most_rows(starts, s)]
    return max(found, key=lambda separator: word_share(sample, separator), default=None)


def _parts_most_rows(lines: pl.Series, separator: str) -> bool:
    counts = lines.str.count_matches(separator, literal=True)
    if len(lines) <= _ONE_LINE and counts[-1] > 3:
        return True
    return 2 * (counts > 0).sum() > len(lines) - title_length(lines, counts > 0)


def word_share(lines: pl.Series, separator: str) -> float:
    """The share of single words in the best column that a separator cuts out."""
    rows = split_rows(lines.str.head(2000), separator)
    rows = rows.filter(rows.list.len() > 1)
    columns = (rows.list.get(n, null_on_oob=True).str.strip_chars() for n in range(12))
    return max(int(column.str.contains(WORD).sum()) for column in columns) / len(lines)


def split_rows(lines: pl.Series, separator: str) -> pl.Series:
    """A list of strings for each row. A quoted cell may hold separators and line breaks."""
    if separator in (ALIGNED, SPACES):
        gap = r"\s+" if separator == SPACES else r"\s{2,}"
        lines, separator = lines.str.strip_chars().str.replace_all(gap, "\t"), "\t"
    if len(lines) <= _ONE_LINE:
        check_entries(int(lines.str.count_matches(separator, literal=True).sum()))
    if not lines.str.contains('"', literal=True).any():
        return lines.str.split(separator)
    try:
        whole = (line + "\n" for line in lines)
        rows = _collect(csv.reader(whole, delimiter=separator, skipinitialspace=True, strict=True))
        if not _swallows_rows(rows, separator):
            return rows
    except csv.Error:
        pass
    # Some quote is a stray one. Read each line alone, so that it spoils no other.
    return _collect(_split_line(line, separator) for line in lines)


def _split_line(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # a cell past the csv module's limit on size
        return line.split(separator)


def _swallows_rows(rows: pl.Series, separator: str) -> bool:
    """Two stray quotes make one cell of all the rows between them."""
    cells = rows.explode().drop_nulls()
    for cell in cells.filter(cells.str.contains("\n", literal=True)):
        inner = cell.split("\n")[1:-1]
        if inner and all(separator in line for line in inner):
            return True
    return False


def _collect(rows: Iterable[list[str]]) -> pl.Series:
    pending, chunks = iter(rows), [pl.Series([], dtype=pl.List(pl.String))]
    while chunk := list(islice(pending, _CHUNK)):
        # Polars splits one joined string far faster than it converts a Python list.
        chunks.append(pl.Series(["\x1f".join(row) for row in chunk]).str.split("\x1f"))
    return pl.concat(chunks)
