"""Whatever was given as a list, to its entries: the order in which formats are tried."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.bundled import DEFAULT, is_named
from gpu_hangman.words.decode import decode
from gpu_hangman.words.named import named_entries
from gpu_hangman.words.options import WHOLE_LINES, Options
from gpu_hangman.words.reading import NoWords, Reading, Shape, Unreadable
from gpu_hangman.words.shapes.entries import Entries, entries_of
from gpu_hangman.words.shapes.frames import Frame, frame_document, parquet_document
from gpu_hangman.words.shapes.hunspell import declared_encoding, hunspell_document, is_hunspell
from gpu_hangman.words.shapes.json_text import parse_json
from gpu_hangman.words.shapes.languages import has_own_suffix, language_of
from gpu_hangman.words.shapes.lines import content_of, split_lines
from gpu_hangman.words.shapes.nested import json_document, mapping_document
from gpu_hangman.words.shapes.sample import share
from gpu_hangman.words.shapes.tables import Column, Document, Table
from gpu_hangman.words.shapes.text import text_document
from gpu_hangman.words.shapes.thresholds import FEW, MANY, THE_BULK
from gpu_hangman.words.shapes.workbook import workbook_document
from gpu_hangman.words.spelling import text_series
from gpu_hangman.words.unpack import Content, read_file, read_standard_input, unpack
from gpu_hangman.words.word_list import WordList


@dataclass(frozen=True)
class Pasted:
    """The text of a list, where a bare string would be its name."""

    text: str


Source = (
    WordList | str | os.PathLike[str] | Frame | Mapping[str, Any] | Iterable[str] | Pasted | None
)

STANDARD_INPUT = "-"

_MARKUP = re.compile(r"\s*+(<[!?]|<html|<\w+[^>\n]*>\s*<|\{\\rtf)", re.IGNORECASE)


def source_name(source: Source) -> str:
    if source is None:
        return DEFAULT
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == STANDARD_INPUT else os.fsdecode(source)
    if isinstance(source, Pasted):
        return "the pasted text"
    return source.name if isinstance(source, WordList) else "the given list"


def read_entries(source: Source, options: Options, reading: Reading) -> Entries:
    source = DEFAULT if source is None else source
    if isinstance(source, WordList):
        reading.shape, reading.files = Shape.STRINGS, source.reading.files
        return Entries(source.entries().rename({"word": "text"}), Shape.STRINGS)
    if is_named(source):  # any --column is meant for a second list
        named = named_entries(str(source), options, reading)
        table = Table(headings=named.get_column("category", default=None))
        column = Column(("1",), named["text"], table, has_header=False)
        return entries_of(Document(Shape.LINES, [column]), replace(options, column=None))
    try:
        document = _document(source, options, reading)
    except RecursionError:
        raise Unreadable("it is nested too deeply. Give an array of words.") from None
    if document.shape is Shape.STRINGS:
        options = replace(options, column=None)
    entries = entries_of(document, options)
    reading.shape, reading.details = document.shape, document.details
    reading.found_column, reading.weights = entries.column, entries.weights
    reading.record(*document.remarks, *entries.remarks)
    return entries


def _document(source: object, options: Options, reading: Reading) -> Document:
    if isinstance(source, Frame):
        return frame_document(source, options)
    if isinstance(source, Mapping):
        return mapping_document(source, options)
    if isinstance(source, Pasted):
        return _of_text(text_series([source.text]).item(), "", options)
    if not isinstance(source, str | os.PathLike):
        return Document.of_entries(Shape.STRINGS, _given_strings(source))
    if source == STANDARD_INPUT:
        content = read_standard_input()
    else:  # Path's own expanduser fails on ~nobody
        content = read_file(Path(os.path.expanduser(os.fsdecode(source))))  # noqa: PTH111
    unpack(content, lambda member: _count_words(member, options))
    reading.files, reading.packing = content.files, content.packing
    reading.record(*content.notes)
    return _of_content(content, options, reading)


def _count_words(member: Content, options: Options) -> int:
    """A list with a fault counts as one word, so that the fault is told if nothing is better."""
    plain = Options(encoding=options.encoding, borrowed_encoding=True, phrases=options.phrases)
    try:
        return _playable(_of_content(member, plain, Reading(member.name)), plain)
    except NoWords:
        return 0
    except (Unreadable, RecursionError):
        return 1


def _playable(document: Document, options: Options) -> int:
    return int(entries_of(document, options).frame["text"].str.contains(options.entry).sum())


def _of_content(content: Content, options: Options, reading: Reading) -> Document:
    if content.data.startswith(b"PAR1") and b"\0" in content.data:
        return parquet_document(content.data, options)
    if content.is_workbook:
        return workbook_document(content.data, options)
    if content.data.startswith(b"%PDF-"):
        raise NoWords("it is a PDF file. Save its words as plain text.")
    text, encoding, notes = decode(content.data, options, declared_encoding(content.affixes))
    content.data = b""  # a large copy that is no longer needed
    reading.found_encoding = encoding
    reading.record(*notes)
    return _of_text(text, content.suffix, options, content.affixes, encoding)


def _of_text(
    text: str, suffix: str, options: Options, affixes: bytes = b"", encoding: str = "utf-8"
) -> Document:
    if values := parse_json(text, suffix):
        is_one = len(values) == 1
        shape = Shape.JSON if is_one else Shape.NDJSON
        return json_document(values[0] if is_one else values, shape, options)
    language = None if options.own_column == WHOLE_LINES else language_of(text, suffix)
    if language and (code := _as_code(text, suffix, language, options)):
        return code
    if _MARKUP.match(text):
        raise NoWords("it is HTML, XML or RTF. Save its words as plain text, one a line.")
    lines = content_of(split_lines(text))
    if options.column != WHOLE_LINES and is_hunspell(lines.frame["text"], suffix):
        document = hunspell_document(lines.frame["text"], affixes, encoding)
    else:
        document = text_document(lines, suffix, options)
    return replace(document, remarks=[lines.comments, *document.remarks])


def _as_code(text: str, suffix: str, language: str, options: Options) -> Document | None:
    """None if its lines hold more words than its code does, as a glossary's that quotes some do."""
    from gpu_hangman.words.shapes.source import source_document  # a plain list need not wait

    lines = content_of(split_lines(text))
    texts = lines.frame["text"]
    # --column would find words in any program's lines, so it counts only where few look like code.
    judged = replace(options, column=None) if share(texts, r"[\[{=;]") >= MANY else options
    in_lines = 0
    if judged.own_column == "1" or not has_own_suffix(suffix):
        with suppress(Unreadable):
            in_lines = _playable(text_document(lines, suffix, judged), judged)
    is_list = in_lines >= max(THE_BULK * len(texts), FEW) and share(texts, r"[\[({]") < 1
    if not is_list:
        return source_document(text, language, options)
    with suppress(Unreadable):
        as_code = source_document(text, language, options)
        if _playable(as_code, options) >= THE_BULK * in_lines:
            return as_code
    return None


def _given_strings(source: object) -> pl.Series:
    if hasattr(source, "columns"):  # its strings would be the names of its columns
        raise Unreadable("it is a table, but not a Polars one. Convert it, or give one column.")
    if not isinstance(source, Iterable):
        raise Unreadable("give a name, a path, a Polars frame or an iterable of strings.")
    entries = list(islice(source, limits.MAX_WORDS + 1))
    for entry in entries:
        if not isinstance(entry, str):
            raise Unreadable(f"its entries must be strings, and one is {type(entry).__name__}.")
    return text_series(entries)
