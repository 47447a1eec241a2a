"""A second list, such as the secrets, read so that it is spelled as the first one is."""

import logging
from dataclasses import dataclass

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.wording import option
from gpu_hangman.words.clean import clean, distinct, no_usable_word, origins, without_rare
from gpu_hangman.words.load import STANDARD_INPUT, Pasted, Source, read_entries, source_name
from gpu_hangman.words.reading import Reading, ReadOptions, Unreadable, quote
from gpu_hangman.words.spelling import text_series
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

_PHRASE = r"\p{L}[\s'’\p{Pd}]+\p{L}"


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
        raise InputError(f"{option('words')} and a second list cannot both be standard input.")
    first, reading = words.options, Reading(source_name(source))
    reading.options = ReadOptions(
        column=source.column if isinstance(source, Pasted) else first.column,
        encoding=first.encoding,
        phrases=phrases,
        language=first.language,
        borrowed_column=first.borrowed_column and not isinstance(source, Pasted),
        borrowed_encoding=True,
    )

    def advice() -> str:
        has_lost = any(skipped.entries.str.contains(_PHRASE).any() for skipped in reading.lost)
        remedy = f" Give {option('unlisted', 'play')} to play phrases."
        return remedy if has_lost and not phrases else ""

    try:
        entries = clean(read_entries(source, reading), words.spelling, reading)
        if entries.is_empty() and not (phrases and reading.lost):
            raise no_usable_word(reading)
        if not phrases:
            entries = without_rare(entries, reading)
    except Unreadable as cause:
        raise InputError(f"Cannot read {reading.name}: {cause}{advice()}") from cause
    secrets = distinct(entries["word"], reading)
    if notice := reading.notice(with_skipped=not phrases):
        log.warning("%s", notice + advice())
    is_first = entries.select(pl.struct("^(word|category)$").is_first_distinct()).to_series()
    repeats = entries["text"].filter(~is_first)
    return SecretEntries(reading.name, secrets, origins(entries), repeats, reading)


def spell_phrases(words: WordList, typed: list[str]) -> list[str]:
    """Typed secrets, in their order, spelled as the entries of `read_secrets` are."""
    reading = Reading("", ReadOptions(phrases=True))
    spelled = clean(text_series(typed).to_frame("text"), words.spelling, reading)["word"]
    if len(spelled) < len(typed):
        faults = (f"{quote(skipped.entries[0])} ({skipped.reason})" for skipped in reading.skipped)
        raise InputError(f"Cannot play {next(faults, 'a secret that has no letter')}.")
    return spelled.to_list()
