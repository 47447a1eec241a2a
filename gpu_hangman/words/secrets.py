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


def spell_phrases(words: WordList, typed: list[str]) -> list[str]:
    """Typed secrets, in their order, spelled as the entries of `read_secrets` are."""
    if odd := [type(secret).__name__ for secret in typed if not isinstance(secret, str)]:
        raise InputError(f"A secret must be a string, not {odd[0]}.")
    entries, options = text_series(typed).to_frame("text").with_row_index(), Options(phrases=True)
    spelled = clean(entries, words.spelling, options, Reading("")).sort("index")
    if len(spelled) < len(typed):
        first, reading = min({*entries["index"]} - {*spelled["index"]}), Reading("")
        clean(entries[first], words.spelling, options, reading)  # alone, to learn its own reason
        reason = reading.skipped[0].reason if reading.skipped else "has no letter"
        raise InputError(f"Cannot play {quote(typed[first])} ({reason}).")
    return spelled["word"].to_list()
