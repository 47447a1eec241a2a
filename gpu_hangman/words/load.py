"""A name, a file or some strings to a WordList.

unpack -> decode -> shapes -> clean -> weights -> WordList
 bytes     text     entries   words    numbers    arrays
"""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from types import UnionType
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.words.bundled import KNOWN, is_named
from gpu_hangman.words.clean import clean, distinct, no_usable_word, without_rare_letters
from gpu_hangman.words.decode import check_encoding
from gpu_hangman.words.frequency import (
    DEFAULT_LANGUAGE,
    familiarity,
    frequency_weights,
    known_language,
    language_code,
)
from gpu_hangman.words.known import RESPELLED
from gpu_hangman.words.options import FAMILIARITY, FREQUENCY, Options
from gpu_hangman.words.phrases import split_up
from gpu_hangman.words.reading import OnlyPhrases, Reading, Unreadable
from gpu_hangman.words.sources import STANDARD_INPUT, read_entries, source_name
from gpu_hangman.words.sources import Source as Source
from gpu_hangman.words.spelling import Spelling, is_turkish
from gpu_hangman.words.weights import added_up, column_weights, mapped_weights, playable
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

Weights = str | int | Mapping[str, Any] | None


@dataclass
class _Draft:
    """A list on its way to being a WordList."""

    words: pl.Series  # distinct and sorted
    weights: Array | None
    spelling: Spelling
    reading: Reading
    options: Options
    entries: pl.DataFrame


def load_words(
    source: Source = None,
    *,
    column: str | int | None = None,
    encoding: str | None = None,
    strip_accents: bool = False,
    drop_capitalised: bool = False,
    drop_rare_letters: bool = False,
    quiet: bool = False,
    weights: Weights = None,
    language: str = DEFAULT_LANGUAGE,
    same_letter: str | Iterable[str] = (),
    split_phrases: bool = False,
) -> WordList:
    """Load a list by name, from a file, from standard input ("-"), or from strings or a table.

    `column` is a name, a number from 1, "all", or 0 for whole lines. It and `encoding` are needed
    only where the file leaves them unclear. `weights` is the name or number of a column, a mapping
    of word to number, or "frequency" or "familiarity" for each word's use in `language`. Each of
    `same_letter`, such as "aáà", makes its letters one. `split_phrases` takes the words of an
    entry that has several. With no source, the list is `scowl`, or `known` in another language.

    What was found and skipped is in the result's `reading`, and is logged in one line unless
    `quiet`. A WordList is returned as it is, unless an option changes it.
    """
    _check("column", column, str | Integral | None, "a name or a number")
    _check("encoding", encoding, str | None, "a name")
    _check("weights", weights, str | Integral | Mapping | None, "a name, a number or a mapping")
    _check("language", language, str, 'a code such as "en"')
    by_use = weights if isinstance(weights, str) and weights in (FREQUENCY, FAMILIARITY) else None
    outside = weights if isinstance(weights, Mapping) else by_use
    language = language_code(language)
    if source is None and language != DEFAULT_LANGUAGE:
        source = KNOWN
    is_known = is_named(source) and source == KNOWN
    options = Options(
        column=None if column is None else str(column),
        encoding=encoding,
        weight_column=None if weights is outside else str(weights),
        by_use=by_use,
        same_letters=tuple(checks.texts("--same-letter", same_letter or ())),
        strip_accents=_switch("strip_accents", strip_accents),
        drop_capitalised=_switch("drop_capitalised", drop_capitalised),
        drop_rare_letters=_switch("drop_rare_letters", drop_rare_letters),
        split_phrases=_switch("split_phrases", split_phrases),
        language=language if by_use or is_known or language != DEFAULT_LANGUAGE else None,
    )
    quiet = _switch("quiet", quiet)
    try:
        if isinstance(source, WordList):
            _check_applied(options, source.options)
            if outside is None and not _changes(source, options):
                return source
            draft = _respelled(source, options)
        else:
            draft = _read(source, options, RESPELLED.get(language, {}) if is_known else {})
            outside = outside if draft.weights is None else None
        word_list = _weighed(draft, outside, language)
    except Unreadable as cause:
        raise InputError(f"Cannot read {source_name(source)}: {cause}") from cause
    if not quiet and (notice := word_list.reading.notice()):
        log.warning("%s", notice)
    return word_list


def _read(source: Source, options: Options, respelled: dict[str, str]) -> _Draft:
    reading = Reading(source_name(source))
    if options.encoding is not None:
        check_encoding(options.encoding)
    try:
        found = read_entries(source, options, reading)
    except OnlyPhrases:
        if not options.split_phrases or source_name(source) == source_name(STANDARD_INPUT):
            raise
        found = read_entries(source, replace(options, phrases=True), reading)
    spelling = Spelling(
        options.strip_accents, is_turkish(found.frame["text"]), (*respelled.items(),)
    )
    spelling = spelling.joining(options.same_letters)
    if "category" in found.frame.columns:
        reading.categories = dict(
            found.frame.group_by("category", maintain_order=True).len().drop_nulls().rows()
        )
    entries = clean(
        split_up(found.frame) if options.split_phrases else found.frame, spelling, options, reading
    )
    if entries.is_empty():
        raise no_usable_word(reading)
    if options.drop_rare_letters:
        entries = without_rare_letters(entries, reading)
    weights = None if found.weights is None else column_weights(entries, found.shape)
    # If this list had no columns to choose from, --column was meant for a second one.
    options = replace(options, borrowed_column=found.column is not None)
    return _Draft(distinct(entries["word"], reading), weights, spelling, reading, options, entries)


def _respelled(word_list: WordList, options: Options) -> _Draft:
    """A loaded list over again. Words that become one add up their weights."""
    spelling = word_list.spelling.joining(options.same_letters)
    if options.strip_accents:
        spelling = replace(spelling, strip_accents=True)
    reading = replace(word_list.reading, notes=[], skipped=[])
    words = spelling.of_entries(pl.concat(map(word_list.of_length, word_list.lengths)).sort())
    weights = word_list.weights
    if weights is None and word_list.options.has_weights:  # and they are all equal
        weights = np.ones(len(words), dtype=np.int64)
    weights = None if weights is None else added_up(words, weights)
    entries = word_list.entries()
    entries = entries.with_columns(word=spelling.of_entries(entries["word"]))
    options = replace(word_list.options, language=options.language or word_list.options.language)
    return _Draft(distinct(words, reading), weights, spelling, reading, options, entries)


def _weighed(draft: _Draft, outside: Weights, language: str) -> WordList:
    """`outside` gives weights that do not come from the list itself."""
    words, weights, spelling, reading = draft.words, draft.weights, draft.spelling, draft.reading
    if isinstance(outside, Mapping):
        weights = mapped_weights(words, outside, spelling)
        reading.weights = "given weights"
    elif outside is not None:
        weights = frequency_weights(words, known_language(language), spelling, reading)
        weights = familiarity(weights) if outside == FAMILIARITY else weights
        reading.weights = f"{outside} ({language})"
    weights = None if weights is None else playable(weights, reading)
    return WordList(
        words,
        reading.name,
        spelling=spelling,
        reading=reading,
        weights=weights,
        options=replace(draft.options, has_weights=weights is not None),
        entries=draft.entries,
    )


def _changes(word_list: WordList, options: Options) -> bool:
    """Would these options make a loaded list any different?"""
    if options.same_letters or options.language not in (None, word_list.options.language):
        return True
    letters = pl.Series(list(word_list.alphabet))
    return options.strip_accents and not Spelling(True).of_entries(letters).equals(letters)


def _check_applied(options: Options, applied: Options) -> None:
    """A loaded list has lost its file's columns, bytes and capitals."""
    for name, wanted, was in (
        ("column", options.column, applied.column),
        ("encoding", options.encoding, applied.encoding),
        ("a column of weights", options.weight_column, applied.weight_column),
        ("drop_capitalised", options.drop_capitalised or None, applied.drop_capitalised),
        ("split_phrases", options.split_phrases or None, applied.split_phrases),
    ):
        if wanted not in (None, was):
            raise Unreadable(f"it is loaded already, so {name} cannot apply. Give its file.")


def _check(name: str, value: object, kinds: type | UnionType, wanted: str) -> None:
    if isinstance(value, bool) or not isinstance(value, kinds):
        raise InputError(f"{name} must be {wanted}, not {type(value).__name__}.")


def _switch(name: str, value: object) -> bool:
    if not (isinstance(value, int | np.integer | np.bool_) and value in (0, 1)):
        raise InputError(f"{name} must be True or False, not {value!r}.")
    return bool(value)
