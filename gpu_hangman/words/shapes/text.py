"""Text to entries: the order in which the shapes are tried."""

import re

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.shapes import lines as line_shapes
from gpu_hangman.words.shapes.columns import ALL, WHOLE_LINES
from gpu_hangman.words.shapes.delimited import (
    SEPARATORS,
    SPACES,
    find_separator,
    split_rows,
    word_share,
)
from gpu_hangman.words.shapes.hunspell import hunspell_stems, is_hunspell
from gpu_hangman.words.shapes.json_values import json_entries, json_text
from gpu_hangman.words.shapes.labels import names_words
from gpu_hangman.words.shapes.sample import NUMBER, in_order, sample_of, share
from gpu_hangman.words.shapes.tables import table_entries
from gpu_hangman.words.spelling import WORD

_MARKUP = re.compile(r"\s*(<[!?]|<html|<\w+[^>\n]*>\s*<|\{\\rtf)", re.IGNORECASE)
_COMMENT = r"^\s*(#|//|;;; |; \p{L}[^;]*$|% |```|sep=.$)"
_NO_COMMENT = r"^#([^\s,;|]*[,;|\t]|\d)"  # a cell, as in `#N/A,jazz`, or numbering
_GROUP = r"^[^:,]+:\s*\w+(\s*[,:]\s*\w+){2,}$"  # `pets: cat, dog, hen`, or a word and synonyms
_NUMBERED_RUN = r"^(\d+[.)]\s*\p{L}\S*\s+)+\d+[.)]\s*\p{L}\S*$"  # `1. cat   2. dog`
_GAP = r"^\s*([-=_*~]{3,})?\s*$"  # a blank line or a rule
_TITLE_LINES = 100
_TABLE_SUFFIXES = (".csv", ".tsv")
_NEARLY_ALL = 0.95


def text_entries(text: str, reading: Reading) -> pl.Series:
    if _MARKUP.match(text):
        raise Unreadable("it is HTML, XML or RTF. Save its words as plain text, one a line.")
    if (document := json_text(text, reading)) is not None:
        return json_entries(document, reading)
    lines, first_block = _content(split_lines(text), reading)
    limits.check_entries(len(lines) - 1)  # one may be a header; the exact count comes later
    if lines.is_empty() or reading.column == WHOLE_LINES:
        return lines
    if is_hunspell(lines, reading):
        return hunspell_stems(lines, reading)
    return _line_entries(lines, first_block, reading)


def split_lines(text: str) -> pl.Series:
    if "\r" in text:
        text = re.sub(r"\r+\n?", "\n", text) if "\r\r\n" in text else text.replace("\r\n", "\n")
    for line_end in "\r\f\x85\u2028":
        text = text.replace(line_end, "\n")
    text = text.replace("\0", "").rstrip("\n\x1a")  # padding, and the end mark of DOS
    limits.check_entries(text.count("\n") // 2)  # before the lines take any memory
    return pl.Series("word", [text]).str.split("\n").explode()


def _content(lines: pl.Series, reading: Reading) -> tuple[pl.Series, int]:
    """The lines that are neither blank nor comments, and how many of them may be a title."""
    if not lines.str.contains(r"^($|[^\p{L}\d]|sep=)").any():
        return lines, 0
    is_comment = lines.str.contains(_COMMENT) & ~lines.str.contains(_NO_COMMENT)
    reading.skip("comment", lines.filter(is_comment), routine=True)
    lines = lines.filter(~is_comment)
    is_gap = lines.str.contains(_GAP)
    content = lines.filter(~is_gap)
    above = (~is_gap).cum_sum().filter(is_gap)  # for each gap, the lines of content above it
    above = above.filter((above > 0) & (above < len(content)))
    if above.is_empty():
        return content, 0
    if above[-1] <= _TITLE_LINES and len(content) - above[-1] >= max(2, above[-1] / 4):
        return content, above[-1]
    # Gaps all through the file part groups of words. Only a first line on its own may be a title.
    return content, int(above[0] == 1)


def _line_entries(raw: pl.Series, first_block: int, reading: Reading) -> pl.Series:
    lines = raw.str.strip_chars()
    sample = sample_of(lines)
    if not sample.str.contains(r"[^\p{L}\p{M}'-]").any():
        return _plain(lines, first_block, reading)
    if share(sample, _NUMBERED_RUN) >= 0.5:
        lines = lines.str.replace_all(r"\s+(\d+[.)])", "\n${1}").str.split("\n").explode()
        return _line_entries(lines, 0, reading)
    if share(sample, _GROUP) > 0.5 and share(sample, r"\d") < 0.5:
        return _table(lines.str.replace_all(":", ","), ",", reading)
    cells = raw.str.strip_chars(" \xa0")  # a leading tab stays, since it ends an empty cell
    separator = find_separator(sample_of(cells))
    if separator and _is_surely_table(sample_of(cells), separator, reading):
        return _table(cells, separator, reading)
    if separator and word_share(sample_of(cells), separator) < 0.1 and share(sample, r"\s") > 0.5:
        separator = None  # it is only the punctuation of sentences
    suffix = line_shapes.fitting(line_shapes.SUFFIXES, lines)
    wanted = None if reading.borrowed_column else reading.column
    if wanted is not None and not (suffix and wanted == "1") and share(sample, r"\s") > 0.5:
        return _table(cells, separator or SPACES, reading)
    # Definitions hold commas too, so these come before the tables that nothing vouches for.
    if prefix := line_shapes.fitting(line_shapes.PREFIXES, lines):
        entries = _line_entries(line_shapes.without_prefix(lines, prefix, reading), 0, reading)
        reading.shape += f", {prefix.shape}"
        return entries
    if suffix:
        reading.shape = suffix.shape
        entries = line_shapes.headwords(raw, suffix, reading)
        return line_shapes.without_title(entries, first_block, reading)
    if separator:
        return _table(cells, separator, reading)
    if share(line_shapes.plain_entries(sample), r"\s") >= _NEARLY_ALL:
        return _several_a_line(lines, first_block, reading)
    return _plain(lines, first_block, reading)


def _plain(lines: pl.Series, first_block: int, reading: Reading) -> pl.Series:
    if reading.suffix in _TABLE_SUFFIXES:
        entries = table_entries(split_rows(lines, "\t"), reading)
        reading.shape = "table of one column"
        return entries
    entries = line_shapes.without_title(line_shapes.plain_entries(lines), first_block, reading)
    is_used = reading.found_column or reading.borrowed_column
    if reading.column not in (None, "1", ALL) and not is_used:
        reading.notes.append("It has no columns, so --column does not apply to it.")
    return entries


def _table(lines: pl.Series, separator: str, reading: Reading) -> pl.Series:
    reading.shape = "table"
    entries = table_entries(split_rows(lines, separator), reading)
    reading.shape += f", separated by {SEPARATORS[separator]}"
    return entries


def _is_surely_table(sample: pl.Series, separator: str, reading: Reading) -> bool:
    if separator == "\t" or reading.suffix in _TABLE_SUFFIXES:
        return True
    top = split_rows(sample.head(5).str.head(2000), separator).list.head(50).to_list()
    return any(len(row) > 1 and any(map(names_words, row)) for row in top)


def _several_a_line(lines: pl.Series, first_block: int, reading: Reading) -> pl.Series:
    """Only spaces part a line's words. That may be a table, a run, a glossary or phrases."""
    sample = sample_of(lines)
    rows = split_rows(sample.str.head(2000), SPACES)
    widths, tokens = rows.list.len(), rows.explode()
    is_even = (widths == widths[-1]).sum() >= 0.8 * len(rows)
    has_numbers = share(sample, rf"(^|\s){NUMBER}(\s|$)") > 0.6
    is_one_line = len(rows) == 1 and len(tokens) >= 5 and share(tokens, WORD) > 0.9
    is_run = is_one_line or in_order(rows.head(100).explode())
    if is_run or (is_even and has_numbers) or reading.column is not None:
        return _table(lines, SPACES, reading)
    # Phrases are shorter, and neither they nor sentences each begin with a new word, in order.
    if (widths >= 4).sum() >= 0.8 * len(rows) and in_order(rows.list.first()):
        reading.shape = "words with definitions"
        reading.notes.append(
            "The first word of each line was read, and the rest taken to define it."
        )
        return line_shapes.without_title(lines.str.extract(r"^(\S+)"), first_block, reading)
    raise Unreadable(
        f"its lines hold several words, as in {quote(sample[len(sample) // 2])}.\n"
        f"Give --column 1 for the first word of each line, --column {ALL} for every word, "
        f"or --column {WHOLE_LINES} to skip such lines as phrases."
    )
