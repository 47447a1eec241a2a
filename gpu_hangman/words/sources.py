"""Whatever was given as a list, to its entries.

Entries are a frame with a `text` for each. If a column of weights was asked for, each also has its
`weight`, as written, and its `place`: the number of its line, row or item.
"""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.bundled import BUNDLED, DEFAULT, bundled_path
from gpu_hangman.words.decode import decode
from gpu_hangman.words.download import PUBLISHED, published_path
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Shape, Unreadable
from gpu_hangman.words.shapes.footers import without_footer
from gpu_hangman.words.shapes.frames import Frame, frame_entries, parquet_entries
from gpu_hangman.words.shapes.hunspell import declared_encoding, hunspell_stems, is_hunspell
from gpu_hangman.words.shapes.json_text import parse_json
from gpu_hangman.words.shapes.languages import language_of
from gpu_hangman.words.shapes.split import content_of, split_lines
from gpu_hangman.words.shapes.text import text_entries
from gpu_hangman.words.shapes.workbook import workbook_entries
from gpu_hangman.words.spelling import text_series
from gpu_hangman.words.unpack import Content, read_file, read_standard_input
from gpu_hangman.words.word_list import WordList

Source = WordList | str | os.PathLike[str] | Frame | Mapping[str, Any] | Iterable[str] | None

STANDARD_INPUT = "-"

_MARKUP = re.compile(r"\s*+(<[!?]|<html|<\w+[^>\n]*>\s*<|\{\\rtf)", re.IGNORECASE)


def source_name(source: Source) -> str:
    if source is None:
        return DEFAULT
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == STANDARD_INPUT else os.fsdecode(source)
    return source.name if isinstance(source, WordList) else "the given list"


def read_entries(source: Source, options: Options, reading: Reading) -> pl.DataFrame:
    try:
        entries = _entries(DEFAULT if source is None else source, options, reading)
    except RecursionError:
        raise Unreadable("it is nested too deeply. Give an array of words.") from None
    if options.weight_column is not None and len(entries) and "weight" not in entries.columns:
        raise Unreadable(
            "it has no columns to take --weights from. "
            "Give a list with a number beside each word, or --weights frequency."
        )
    return without_footer(entries, reading)


def _entries(source: object, options: Options, reading: Reading) -> pl.DataFrame:
    if isinstance(source, Frame):
        return frame_entries(source, options, reading)
    if isinstance(source, Mapping):
        from gpu_hangman.words.shapes import nested

        return nested.mapping_entries(source, options, reading)
    if not isinstance(source, str | os.PathLike):
        return _given_strings(source, reading).to_frame("text")
    if source in BUNDLED or source in PUBLISHED:
        # These need no guessing, which leaves --column and --encoding to a secrets file.
        name = str(source)
        path = bundled_path(name) if name in BUNDLED else published_path(name)
        text = decode(read_file(path, reading).data, Options(), reading)
        return split_lines(text).to_frame("text")
    if source == STANDARD_INPUT:
        return _content_entries(read_standard_input(reading), options, reading)
    path = Path(os.path.expanduser(os.fsdecode(source)))  # noqa: PTH111 (Path's fails on ~nobody)
    return _content_entries(read_file(path, reading), options, reading)


def _content_entries(content: Content, options: Options, reading: Reading) -> pl.DataFrame:
    """The order in which formats are tried. Each large copy is let go once the next is made."""
    if content.data.startswith(b"PAR1") and b"\0" in content.data:
        return parquet_entries(content.data, options, reading)
    if content.is_workbook:
        return workbook_entries(content.data, options, reading)
    if content.data.startswith(b"%PDF-"):
        raise Unreadable("it is a PDF file. Save its words as plain text.")
    affixes = content.affixes
    text = decode(content.data, options, reading, declared_encoding(affixes))
    del content
    document = parse_json(text, reading)
    language = language_of(text, reading.suffix) if document is None else None
    if document is not None or language:
        from gpu_hangman.words.shapes import nested  # which a plain list need not wait for

        if language:
            return nested.source_entries(text, language, options, reading)
        del text
        return nested.json_entries(document, options, reading)
    if _MARKUP.match(text):
        raise Unreadable("it is HTML, XML or RTF. Save its words as plain text, one a line.")
    all_lines = split_lines(text)
    del text
    lines = content_of(all_lines, reading)
    if is_hunspell(lines.texts, options, reading):
        return hunspell_stems(lines.texts, affixes, reading).to_frame("text")
    return text_entries(lines, options, reading)


def _given_strings(source: object, reading: Reading) -> pl.Series:
    reading.shape = Shape.STRINGS
    if isinstance(source, WordList):
        reading.files = source.reading.files
        return pl.concat(map(source.of_length, source.lengths))
    if hasattr(source, "columns"):  # its strings would be the names of its columns
        raise Unreadable("it is a table, but not a Polars one. Convert it, or give one column.")
    if not isinstance(source, Iterable):
        raise Unreadable("give a name, a path, a Polars frame or an iterable of strings.")
    entries = list(islice(source, limits.MAX_WORDS + 1))
    for entry in entries:
        if not isinstance(entry, str):
            raise Unreadable(f"its entries must be strings, and one is {type(entry).__name__}.")
    return text_series(entries)
