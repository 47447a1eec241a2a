"""A name, a file or some strings to a WordList."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from cpu_fallback.board import MAX_LENGTH
from gpu_hangman.errors import InputError
from gpu_hangman.words.bundled import BUNDLED, DEFAULT, bundled_path
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

Source = WordList | str | os.PathLike[str] | Iterable[str] | None


def load_words(source: Source = None) -> WordList:
    """Load a bundled list by name, a plain file with one word a line, or an iterable of strings."""
    if isinstance(source, WordList):
        return source
    source = DEFAULT if source is None else source
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        path = bundled_path(name) if source in BUNDLED else Path(name)
        try:
            entries = path.read_text(encoding="utf-8-sig").splitlines()
        except OSError as error:
            raise InputError(f"Cannot read the word list {name}: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise InputError(f"Cannot read the word list {name}: it is not UTF-8.") from error
    else:
        name, entries = "the given list", list(source)
    cleaned = pl.Series(entries, dtype=pl.String).str.strip_chars().str.to_lowercase()
    cleaned = cleaned.filter(cleaned != "").str.normalize("NFC")
    words = cleaned.filter(cleaned.str.contains(rf"^\p{{L}}{{1,{MAX_LENGTH}}}$"))
    if words.is_empty():
        raise InputError(f"{name} holds no usable word. Give a list with one word a line.")
    if skipped := len(cleaned) - len(words):
        log.warning("Skipped %s entries of %s that are not all letters.", f"{skipped:,}", name)
    return WordList(words, name)
