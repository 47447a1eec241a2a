"""A name, a file or some strings to a WordList: bytes, tables, entries, words, weights, arrays.

The extension, or failing that the first bytes, gives the format, whose module makes tables of it.
"""

import logging
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Annotated, Any

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.checks import Option, checked
from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.wording import option
from gpu_hangman.words import bundled, files, frequency, limits
from gpu_hangman.words.bundled import FROM_WORDFREQ, THEME
from gpu_hangman.words.clean import (
    clean,
    clean_categories,
    distinct,
    no_usable_word,
    real_spellings,
    without_rare,
)
from gpu_hangman.words.frequency import DEFAULT_LANGUAGE, FAMILIARITY, FREQUENCY
from gpu_hangman.words.nested import collections_in, nested_tables, parse_json
from gpu_hangman.words.reading import Ambiguous, Reading, ReadOptions, Unreadable
from gpu_hangman.words.spelling import Spelling, is_turkish, split_up, text_series
from gpu_hangman.words.tables import ALL, KEYS, WHOLE_LINES, WordTable, entries_of
from gpu_hangman.words.text import TABLE_SUFFIXES, declared_encoding, split_lines, text_table
from gpu_hangman.words.weights import added_up, column_weights, mapped_weights, playable
from gpu_hangman.words.word_list import WordList
from gpu_hangman.words.workbook import frame_table, workbook_tables

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pasted:
    """The text of a list, where a bare string would be its name."""

    text: str
    column: str | None = None


Frame = pl.DataFrame | pl.LazyFrame | pl.Series
Source = WordList | checks.FilePath | Frame | Mapping[str, Any] | Iterable[str] | Pasted | None
Given = Mapping[str, Any] | None  # weights by word

STANDARD_INPUT = "-"

_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # any other zip has been unpacked by then
_MARKUP = re.compile(r"\s*+(<[!?]|<html|<(?!div|p\b|[biu]>)\w+[^>\n]*>\s*<|\{\\rtf)", re.IGNORECASE)

LIST_PANEL = "Word list"
_option = partial(Option, panel=LIST_PANEL)


def _of_kind(kinds: Any, wanted: str, name: str, value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, kinds):
        raise InputError(f"{name} must be {wanted}, not {type(value).__name__}.")
    return value


@checked
def load_words(
    source: Source = None,
    *,
    column: Annotated[
        str | int | None,
        _option(
            "The column, JSON key or variable that holds the words, where that is unclear. "
            "Also: all, or 0 for whole lines.",
            partial(_of_kind, str | Integral, "a name or a number"),
            "NAME|N",
        ),
    ] = None,
    encoding: Annotated[
        str | None, _option("Such as windows-1251, where that is unclear.", checks.text, "NAME")
    ] = None,
    strip_accents: Annotated[bool, _option("Read é as e, and not as a letter of its own.")] = False,
    drop_capitalised: Annotated[bool, _option("Leave out names, by their capitals.")] = False,
    drop_rare_letters: Annotated[
        bool, _option("If the list has more than 64 letters, leave out the words with the rarest.")
    ] = False,
    quiet: Annotated[bool, Option(None)] = False,
    weights: Annotated[
        str | int | Given,
        _option(
            "How likely the guesser thinks each word: its frequency in --language, the root of "
            "that, or a column of the list. Otherwise all are equally likely.",
            partial(_of_kind, str | Integral | Mapping, "a name, a number or a mapping"),
            "frequency|familiarity|COLUMN",
        ),
    ] = None,
    language: Annotated[
        str, _option("The language of the list, such as es.", checks.text, "CODE")
    ] = DEFAULT_LANGUAGE,
    same_letter: Annotated[
        str | Iterable[str] | None,
        _option("Spell these letters as the first.", checks.texts, "LETTERS", repeated=True),
    ] = None,
    split_phrases: Annotated[
        bool, _option("Take the words of an entry that has several, where it would be skipped.")
    ] = False,
) -> WordList:
    """Load a list by name, from a file, from standard input ("-"), or from strings or a table.

    `column` is a name, a number from 1, "all", or 0 for whole lines. It and `encoding` are needed
    only where the file leaves them unclear. `weights` is the name or number of a column, a mapping
    of word to number, or "frequency" or "familiarity" for each word's use in `language`. Each of
    `same_letter`, such as "aáà", makes its letters one. `split_phrases` takes the words of an
    entry that has several. With no source, the list is `scowl`, or wordfreq's in another language.

    What was found and skipped is in the result's `reading`, and is logged in one line unless
    `quiet`. A WordList is returned as it is, unless an option changes it.
    """
    by_use = weights if isinstance(weights, str) and weights in (FREQUENCY, FAMILIARITY) else None
    mapping = weights if isinstance(weights, Mapping) else None
    language = frequency.language_code(language)
    if source is None and language != DEFAULT_LANGUAGE:
        source = frequency.wordfreq_list(language)
    needs_language = by_use or (isinstance(source, str) and source in FROM_WORDFREQ)
    options = ReadOptions(
        column=None if column is None else str(column),
        encoding=encoding,
        weight_column=None if by_use or weights is mapping else str(weights),
        by_use=by_use,
        same_letters=tuple(same_letter or ()),
        strip_accents=strip_accents,
        drop_capitalised=drop_capitalised,
        drop_rare_letters=drop_rare_letters,
        split_phrases=split_phrases,
        language=language if needs_language or language != DEFAULT_LANGUAGE else None,
    )
    try:
        if not isinstance(source, WordList):
            words = _read(source, options, mapping)
        elif _changes(source, options) or by_use or mapping is not None:
            words = _respelled(source, options, mapping)
        else:
            return source
    except Unreadable as cause:
        raise InputError(f"Cannot read {source_name(source)}: {cause}") from cause
    if not quiet and (notice := words.reading.notice()):
        log.warning("%s", notice)
    return words


def _read(source: Source, options: ReadOptions, mapping: Given) -> WordList:
    found = read_entries(source, reading := Reading(source_name(source), options))
    respellings = frequency.respellings(str(options.language), reading.name)
    spelling = Spelling(options.strip_accents, is_turkish(found["text"]), (), respellings)
    spelling = spelling.joining(options.same_letters)
    entries = clean(split_up(found) if options.split_phrases else found, spelling, reading)
    if entries.is_empty():
        raise no_usable_word(reading)
    if options.drop_rare_letters:
        entries = without_rare(entries, reading)
    if options.weight_column is not None and "weight" not in entries.columns:
        remedy = option("weights", FREQUENCY)
        raise Unreadable(f"it has no columns to take {option('weights')} from. Give {remedy}.")
    weights = None if options.weight_column is None else column_weights(entries, reading)
    # If this list had no columns to choose from, --column was meant for a second one.
    reading.options = replace(options, borrowed_column=reading.found_column is not None)
    return _weighed(entries, weights, mapping, spelling, reading)


def _respelled(loaded: WordList, options: ReadOptions, mapping: Given) -> WordList:
    """A loaded list over again. Words that become one add up their weights."""
    spelling = loaded.spelling.joining(options.same_letters)
    spelling = replace(spelling, strip_accents=spelling.strip_accents or options.strip_accents)
    weights = None
    if loaded.reading.weights or loaded.weights is not None:
        equal = np.ones(len(loaded), dtype=np.int64)
        words = spelling.of_entries(loaded.sorted_words())
        weights = added_up(words, equal if loaded.weights is None else loaded.weights)
    entries = loaded.entries().with_columns(pl.col("word").map_batches(spelling.of_entries))
    language = options.language or loaded.options.language
    options = replace(loaded.options, language=language, by_use=options.by_use)
    reading = Reading(loaded.name, options, loaded.reading.files, weights=loaded.reading.weights)
    return _weighed(entries, weights, mapping, spelling, reading)


def _weighed(
    entries: pl.DataFrame, weights: Array | None, given: Given, spelling: Spelling, reading: Reading
) -> WordList:
    """The list's own `weights` give way to a mapping's, or to wordfreq's."""
    words = distinct(entries["word"], reading)
    if given is not None:
        weights = mapped_weights(words, given, spelling, reading)
        reading.weights = "given weights"
    elif by_use := reading.options.by_use:
        language, spellings = str(reading.options.language), real_spellings(entries, spelling)
        uses = frequency.frequency_weights(words, language, spelling, reading, spellings)
        weights = frequency.familiarity(uses) if by_use == FAMILIARITY else uses
        reading.weights = f"{by_use} ({language})"
    weights = None if weights is None else playable(weights, reading)
    return WordList(words, reading.name, spelling, reading, weights, entries)


def _changes(loaded: WordList, options: ReadOptions) -> bool:
    """Would these options make a loaded list any different? Some need the file that it has lost."""
    for name in ("column", "encoding", "weight_column", "drop_capitalised", "split_phrases"):
        if getattr(options, name) not in (None, False, getattr(loaded.options, name)):
            raise Unreadable(f"it is loaded already, so {name} cannot apply. Give its file.")
    joins = options.same_letters or (options.strip_accents and not loaded.alphabet.isascii())
    return bool(joins) or options.language not in (None, loaded.options.language)


def source_name(source: Source) -> str:
    if source is None:
        return bundled.DEFAULT
    if isinstance(source, str):
        return "standard input" if source == STANDARD_INPUT else source
    if isinstance(source, os.PathLike):  # `Path` drops the dot of ./known
        return f"./{name}" if bundled.is_named(name := os.fsdecode(source)) else name
    if isinstance(source, Pasted):
        return "the pasted text"
    return source.name if isinstance(source, WordList) else "the given list"


def read_entries(source: Source, reading: Reading) -> pl.DataFrame:
    """As `tables.entries_of` gives them."""
    source = bundled.DEFAULT if source is None else source
    if isinstance(source, WordList):
        reading.shape, reading.files = "strings", source.reading.files
        return source.entries().rename({"word": "text"})
    if isinstance(source, str) and bundled.is_named(source):
        return _named_list(source, reading)
    found: Any = source
    if isinstance(source, str) and source == STANDARD_INPUT:
        found = files.unpack(files.read_standard_input(reading), reading)
    elif isinstance(source, str | os.PathLike):
        found = files.unpack(files.read_file(checks.path("A list", source), reading), reading)
    elif not isinstance(source, Frame | Mapping | Pasted):
        reading.shape = "strings"
        return _given_strings(source).to_frame("text")

    def read(column: str | None) -> pl.DataFrame:
        reading.notes[known_notes:], reading.skipped, reading.choices = [], [], {}
        reading.options = replace(reading.options, column=column)
        try:
            entries = entries_of(_tables(found, reading), reading)
        except RecursionError:
            raise Unreadable("it is nested too deeply. Give an array of words.") from None
        return clean_categories(entries, reading)

    known_notes, column = len(reading.notes), reading.options.column
    if column is not None and reading.options.borrowed_column:
        # Another list's --column applies if this has a column of that name, or needs a choice.
        is_name = not column.isdecimal() and column != ALL
        with suppress(Ambiguous):
            return read(column if is_name else None)
        column = None if is_name else column
    return read(column)


def _tables(source: Any, reading: Reading) -> list[WordTable]:
    if isinstance(source, Pasted):
        return _text_tables(text_series([source.text]).item(), files.Content(b""), reading)
    if isinstance(source, Mapping):  # as JSON, but a mapping's keys are its words for sure
        _given_strings(source)
        reading.shape, tables = "mapping", nested_tables([((), _as_json(source))], reading)
        return [replace(table, words=KEYS) if KEYS in table.columns else table for table in tables]
    if isinstance(source, Frame):
        reading.shape = "Polars frame"
        return [frame_table(source.lazy() if hasattr(source, "lazy") else pl.LazyFrame(source))]
    if source.data.startswith(b"PAR1\x15"):
        reading.shape = "Parquet table"
        return [frame_table(pl.scan_parquet(source.data))]
    if source.data.startswith(_WORKBOOKS):
        reading.shape = "workbook"
        return workbook_tables(source.data, reading)
    if source.data.startswith(b"%PDF-"):
        raise Unreadable("it is a PDF file. Save its words as plain text.")
    text = files.decode(source.data, reading, declared_encoding(source.affixes))
    return _text_tables(text, source, reading)


def _text_tables(text: str, content: files.Content, reading: Reading) -> list[WordTable]:
    if values := parse_json(text, content.suffix):
        is_one = len(values) == 1 and content.suffix not in (".ndjson", ".jsonl")
        reading.shape = "JSON" if is_one else "NDJSON"
        return nested_tables([((), values[0] if is_one else values)], reading)
    may_be_code = reading.options.column != WHOLE_LINES and content.suffix not in TABLE_SUFFIXES
    if may_be_code and (roots := collections_in(text, content.suffix)):
        reading.shape = "source code"
        reading.notes.append("Read it as source code, without running it.")
        return nested_tables(roots, reading, is_code=True)
    if _MARKUP.match(text):
        raise Unreadable("it is HTML, XML or RTF. Save its words as plain text, one a line.")
    return [text_table(split_lines(text), content.suffix, content.affixes, reading)]


def _as_json(value: Any) -> Any:
    """A Series, an array or a tuple as a list."""
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    is_column = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return list(map(_as_json, value)) if is_column else value


def _given_strings(source: object) -> pl.Series:
    if hasattr(source, "columns"):  # its strings would be the names of its columns
        raise Unreadable("it is a table, but not a Polars one. Convert it, or give one column.")
    if not isinstance(source, Iterable):
        raise Unreadable("give a name, a path, a Polars frame or an iterable of strings.")
    entries = list(islice(source, limits.ENTRIES.most + 1))
    for entry in entries:
        if not isinstance(entry, str):
            raise Unreadable(f"its entries must be strings, and one is {type(entry).__name__}.")
    return text_series(entries)


def names_in(language: str) -> list[str]:
    """The named lists that exist in a language."""
    from_wordfreq = FROM_WORDFREQ if language in frequency.ALPHABETS else ()
    own = [name for name in bundled.NAMES if bundled.bundled_path(name, language).is_file()]
    return [*bundled.NAMES] if language == DEFAULT_LANGUAGE else [*own, *from_wordfreq]


def _named_list(name: str, reading: Reading) -> pl.DataFrame:
    """These are clean, so each line is an entry. Any --column is meant for a second list."""
    language = reading.options.language or DEFAULT_LANGUAGE
    kind = f"{THEME}NAME" if name.startswith(THEME) else name
    if kind not in (names := names_in(language)):
        others = sorted(other for other in frequency.ALPHABETS if kind in names_in(other))
        raise InputError(
            f"There is no list `{name}` in {language}, only in {', '.join(others)}. "
            f"In {language}, give {', '.join(names) + ' or ' if names else ''}a file of words."
        )
    if name in FROM_WORDFREQ:
        return frequency.known_entries(language, name).to_frame("text")
    reading.found_encoding, frames = "UTF-8", []
    for theme, path in bundled.files_of(name, language).items():
        lines = split_lines(files.read_file(path, reading).data.decode())
        if path.suffix == ".tsv":
            lines = lines.str.extract(f"(.+)\t{theme}$" if theme else "([^\t]+)").drop_nulls()
        frame = lines.to_frame("text")
        frames.append(frame.with_columns(category=pl.lit(theme)) if theme else frame)
    return clean_categories(pl.concat(frames), reading)
