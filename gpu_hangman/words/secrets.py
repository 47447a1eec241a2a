"""A second list, such as the secrets, read so that it is spelled as the first one is."""

import logging
from dataclasses import dataclass

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.words.clean import clean, distinct, no_usable_word, without_rare_letters
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.sources import STANDARD_INPUT, Source, read_entries, source_name
from gpu_hangman.words.spelling import text_series
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

_PLAY_PHRASES = " Give --unlisted play to play phrases."


@dataclass(frozen=True, eq=False)
class SecretEntries:
    name: str
    entries: pl.Series  # distinct and sorted; empty only if `unplayable` is not
    unplayable: list[tuple[str, str]]  # each entry that was left out, as written, and why
    reading: Reading


def read_secrets(words: WordList, source: Source, *, phrases: bool) -> SecretEntries:
    """With `phrases`, an entry may hold spaces, hyphens and apostrophes.

    Guesses are logged. So are skipped entries, except with `phrases`, when the caller names them.
    """
    first = words.reading
    if first.is_standard_input and isinstance(source, str) and source == STANDARD_INPUT:
        raise InputError(
            "--words and a second list cannot both be standard input. Put one in a file."
        )
    options = Options(
        first.asked.column,
        first.asked.encoding,
        phrases=phrases,
        borrowed_column=first.found_column is not None,
        borrowed_encoding=True,
    )
    unplayable: list[tuple[str, str]] = []
    reading = Reading(source_name(source), options, lost=unplayable)

    def advice() -> str:
        return _PLAY_PHRASES if reading.met_phrases and not phrases else ""

    try:
        entries = clean(read_entries(source, options, reading), words.spelling, options, reading)
        if entries.is_empty() and not (phrases and unplayable):
            raise no_usable_word(reading)
        if not phrases:
            entries = without_rare_letters(entries, reading)
    except Unreadable as cause:
        raise InputError(f"Cannot read {reading.name}: {cause}{advice()}") from cause
    secrets = distinct(entries["word"], reading)
    if notice := reading.notice(with_skipped=not phrases):
        log.warning("%s", notice + advice())
    return SecretEntries(reading.name, secrets, unplayable, reading)


def spell_phrase(words: WordList, typed: str) -> str:
    """One typed secret, spelled as the entries of `read_secrets` are."""
    if not isinstance(typed, str):
        raise InputError(f"A secret must be a string, not {type(typed).__name__}.")
    reading, entry = Reading(typed), text_series([typed]).to_frame("text")
    spelled = clean(entry, words.spelling, Options(phrases=True), reading)["word"]
    if spelled.is_empty():
        reason = reading.skipped[0].reason if reading.skipped else "has no letter"
        raise InputError(f"Cannot play {quote(typed)} ({reason}).")
    return str(spelled.item())
