"""A second list, such as the secrets, read so that it is spelled as the first one is."""

import logging
from dataclasses import dataclass

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.words.clean import clean, distinct, no_usable_word, origins, without_rare_letters
from gpu_hangman.words.options import ALL, Options
from gpu_hangman.words.reading import OnlyPhrases, Reading, Unreadable, quote
from gpu_hangman.words.sources import STANDARD_INPUT, Pasted, Source, read_entries, source_name
from gpu_hangman.words.spelling import PHRASE, text_series
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

_PLAY_PHRASES = " Give --unlisted play to play phrases."


@dataclass(frozen=True, eq=False)
class SecretEntries:
    name: str
    entries: pl.Series  # distinct and sorted; empty only if `unplayable` is not
    origins: pl.DataFrame  # as `WordList.entries` gives them
    repeats: pl.Series  # as written; those in another category are not repeats
    reading: Reading

    @property
    def unplayable(self) -> list[tuple[str, str]]:
        """Each entry that was left out, as written, and why."""
        lost = self.reading.lost
        return [(entry, s.reason) for s in lost for entry in s.entries.unique(maintain_order=True)]


def read_secrets(words: WordList, source: Source, *, phrases: bool) -> SecretEntries:
    """With `phrases`, an entry may hold spaces, digits and signs.

    Guesses are logged. So are skipped entries, except with `phrases`, when the caller names them.
    """
    if isinstance(source, str) and source == STANDARD_INPUT and words.name == source_name(source):
        raise InputError(
            "--words and a second list cannot both be standard input. Put one in a file."
        )
    first, reading = words.options, Reading(source_name(source))
    options = Options(
        first.column,
        first.encoding,
        phrases=phrases,
        language=first.language,
        borrowed_column=first.borrowed_column,
        borrowed_encoding=True,
    )
    if isinstance(source, Pasted):  # There is no option to give, so a tie means every column.
        options = Options(ALL, phrases=phrases, borrowed_column=True)

    def advice(cause: Unreadable | None = None) -> str:
        has_lost = any(skipped.entries.str.contains(PHRASE).any() for skipped in reading.lost)
        return _PLAY_PHRASES if not phrases and (has_lost or isinstance(cause, OnlyPhrases)) else ""

    try:
        found = read_entries(source, options, reading).frame
        entries = clean(found, words.spelling, options, reading)
        if entries.is_empty() and not (phrases and reading.lost):
            raise no_usable_word(reading)
        if not phrases:
            entries = without_rare_letters(entries, reading)
    except Unreadable as cause:
        raise InputError(f"Cannot read {reading.name}: {cause}{advice(cause)}") from cause
    secrets = distinct(entries["word"], reading)
    if notice := reading.notice(with_skipped=not phrases):
        log.warning("%s", notice + advice())
    is_first = entries.select(pl.struct("^(word|category)$").is_first_distinct()).to_series()
    repeats = entries["text"].filter(~is_first)
    return SecretEntries(reading.name, secrets, origins(entries), repeats, reading)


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
