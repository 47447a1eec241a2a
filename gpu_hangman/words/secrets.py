"""Which of a list's words are to be played as secrets."""

import logging

import numpy as np

from gpu_hangman.core.board import Array
from gpu_hangman.errors import InputError
from gpu_hangman.words.load import STANDARD_INPUT, Source, read_list, source_name
from gpu_hangman.words.reading import Reading
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

Rows = dict[int, Array]  # word length -> int32 rows of that length's board, ascending

_NAMED = 10


def all_rows(words: WordList) -> Rows:
    return {n: np.arange(len(words.of_length(n)), dtype=np.int32) for n in words.lengths}


def secret_rows(words: WordList, secrets: Source) -> Rows:
    """The rows of a second list's words. Those that `words` lacks are counted and named."""
    wanted = _load_secrets(words, secrets)
    rows: Rows = {}
    missing: list[str] = []
    for length in wanted.lengths:
        known, asked = words.of_length(length), wanted.of_length(length)
        missing += asked.filter(~asked.is_in(known.implode())).to_list()
        if len(found := known.is_in(asked.implode()).arg_true()):
            rows[length] = found.to_numpy().astype(np.int32)
    named = ", ".join(sorted(missing)[:_NAMED]) + (", ..." if len(missing) > _NAMED else "")
    if not rows:
        raise InputError(
            f"None of the words of {wanted.name} ({named}) is in {words.name}. "
            "Give --words a list that holds them."
        )
    if missing:
        counts = f"{len(missing):,} of the {len(wanted):,}"
        log.warning("Left out %s secrets, which %s lacks: %s", counts, words.name, named)
    return rows


def _load_secrets(words: WordList, secrets: Source) -> WordList:
    """Spelled as `words` is. Capitalised secrets stay: they are played if `words` holds them."""
    name, first = source_name(secrets), words.reading
    if name == first.name == STANDARD_INPUT and isinstance(secrets, str):
        raise InputError("--words and --secrets cannot both be standard input. Put one in a file.")
    reading = Reading(
        name,
        first.column,
        first.encoding,
        borrowed_column=first.found_column is not None,
        borrowed_encoding=True,
    )
    spelling = words.spelling
    return read_list(
        secrets,
        reading,
        strip_accents=spelling.strip_accents,
        turkish=spelling.turkish,
        drop_rare_letters=True,
    )
