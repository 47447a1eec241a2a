"""A name, a file or some strings to a WordList.

unpack -> decode -> shapes -> clean -> WordList
 bytes     text     entries   words     arrays
"""

import logging
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.words import limits
from gpu_hangman.words.bundled import BUNDLED, DEFAULT, bundled_path
from gpu_hangman.words.clean import clean, without_rare_letters
from gpu_hangman.words.decode import check_encoding, decode, hunspell_encoding
from gpu_hangman.words.download import PUBLISHED, published_path
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.shapes.binary import parquet_entries, workbook_entries
from gpu_hangman.words.shapes.footers import without_footer
from gpu_hangman.words.shapes.text import split_lines, text_entries
from gpu_hangman.words.spelling import Spelling, is_turkish, text_series
from gpu_hangman.words.unpack import is_workbook, read_file, read_standard_input
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

Source = WordList | str | os.PathLike[str] | Iterable[str] | None

STANDARD_INPUT = "standard input"


def load_words(
    source: Source = None,
    *,
    column: str | int | None = None,
    encoding: str | None = None,
    strip_accents: bool = False,
    drop_capitalised: bool = False,
    drop_rare_letters: bool = False,
    quiet: bool = False,
) -> WordList:
    """Load a list by name, from a file, from standard input ("-") or from some strings.

    `column` is a name, a number from 1, "all", or 0 for whole lines. It and `encoding` are needed
    only where the file leaves them unclear. What was found and skipped is in the result's
    `reading`, and is logged in one line unless `quiet`. A WordList passes through unchanged.
    """
    if isinstance(source, WordList):
        return source
    reading = Reading(source_name(source), None if column is None else str(column), encoding)
    return read_list(
        source,
        reading,
        strip_accents=strip_accents,
        drop_capitalised=drop_capitalised,
        drop_rare_letters=drop_rare_letters,
        quiet=quiet,
    )


def source_name(source: Source) -> str:
    if source is None:
        return DEFAULT
    if isinstance(source, str | os.PathLike):
        return STANDARD_INPUT if source == "-" else os.fspath(source)
    return source.name if isinstance(source, WordList) else "the given list"


def read_list(
    source: Source,
    reading: Reading,
    *,
    strip_accents: bool,
    turkish: bool | None = None,
    drop_capitalised: bool = False,
    drop_rare_letters: bool = False,
    quiet: bool = False,
) -> WordList:
    """Run every stage. Unless `turkish` is given, the list itself decides how I is lower-cased."""
    try:
        if reading.encoding is not None:
            check_encoding(reading.encoding)
        entries = _entries(DEFAULT if source is None else source, reading).rename("word")
        entries = without_footer(entries, reading)
        if turkish is None:
            turkish = reading.found_encoding != "ASCII" and is_turkish(entries)
        spelling = Spelling(strip_accents, turkish)
        words = clean(entries, spelling, reading, drop_capitalised=drop_capitalised)
        if drop_rare_letters:
            words = without_rare_letters(words, reading)
    except Unreadable as cause:
        raise InputError(f"Cannot read {reading.name}: {cause}") from cause
    word_list = WordList(words, reading.name, spelling=spelling, reading=reading)
    if not quiet and (notice := reading.notice()):
        log.warning("%s", notice)
    return word_list


def _entries(source: Source, reading: Reading) -> pl.Series:
    if not isinstance(source, str | os.PathLike):
        return _given_entries(source, reading)
    if source in BUNDLED or source in PUBLISHED:
        # These need no guessing, which leaves --column and --encoding to a secrets file.
        name = str(source)
        path = bundled_path(name) if name in BUNDLED else published_path(name)
        reading.found_encoding = "ASCII"
        return split_lines(read_file(path, reading).decode("ascii"))
    if source == "-":
        data, declared = read_standard_input(reading), None
    else:
        path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own fails on ~nobody)
        data, declared = read_file(path, reading), hunspell_encoding(path)
    if data.startswith(b"PAR1") and b"\0" in data:
        return parquet_entries(data, reading)
    if is_workbook(data):
        return workbook_entries(data, reading)
    return text_entries(decode(data, reading, declared), reading)


def _given_entries(source: object, reading: Reading) -> pl.Series:
    if not isinstance(source, Iterable):
        raise Unreadable("give a name, a path or an iterable of strings.")
    reading.shape = "strings"
    entries = list(islice(source, limits.MAX_WORDS + 1))
    for entry in entries:
        if not isinstance(entry, str):
            raise Unreadable(f"its entries must be strings, and one is {type(entry).__name__}.")
    return text_series(entries)
