"""Which of a list's words are to be played as secrets."""

import logging

import numpy as np

from cpu_fallback.board import Array
from gpu_hangman.errors import InputError
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

Rows = dict[int, Array]  # word length -> int32 rows of that length's board, ascending


def all_rows(words: WordList) -> Rows:
    return {n: np.arange(len(words.of_length(n)), dtype=np.int32) for n in words.lengths}


def secret_rows(words: WordList, secrets: Source) -> Rows:
    """The rows of a second list's words. Those that `words` lacks are counted and named."""
    wanted = load_words(secrets)
    rows: Rows = {}
    missing: list[str] = []
    for length in wanted.lengths:
        known, asked = words.of_length(length), wanted.of_length(length)
        missing += asked.filter(~asked.is_in(known.implode())).to_list()
        if len(found := known.is_in(asked.implode()).arg_true()):
            rows[length] = found.to_numpy().astype(np.int32)
    if not rows:
        raise InputError(f"None of the words of {wanted.name} is in {words.name}.")
    if missing:
        log.warning("Left out %s secrets that are not in the list: %s", len(missing), missing[:10])
    return rows
