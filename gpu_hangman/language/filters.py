"""--base-forms and --commonest: which of some secrets to keep, in any language."""

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.language.english import language_of
from gpu_hangman.language.forms import is_base_form
from gpu_hangman.words.frequency import frequency_weights
from gpu_hangman.words.reading import Reading
from gpu_hangman.words.word_list import WordList


def filtered(
    words: WordList, secrets: pl.Series, commonest: int | None, base_forms: bool
) -> pl.Series:
    """The secrets that pass, in their order. `words` gives their language and their weights."""
    if base_forms:
        secrets = secrets.filter(is_base_form(_with_accents(words, secrets), language_of(words)))
    if commonest is not None and commonest < len(secrets):
        ranks = _weights(words, secrets).rank("ordinal", descending=True)
        secrets = secrets.filter(ranks <= commonest)
    return secrets


def _with_accents(words: WordList, secrets: pl.Series) -> pl.Series:
    """As the list's file spelled them, if it has since lost accents: `habia` was `había`."""
    if not words.spelling.joins_letters:
        return secrets
    entries = words.entries().unique("word", keep="first")
    return secrets.replace(entries["word"], entries["written"].str.to_lowercase())


def _weights(words: WordList, secrets: pl.Series) -> pl.Series:
    """The list's own, or else how often each is used. A secret that has none comes last."""
    if (weights := words.weights) is not None:
        return secrets.replace_strict(words.sorted_words(), weights, default=0)
    if (language := language_of(words)) is None:
        raise InputError("--commonest needs --weights, or the list's --language.")
    return pl.Series(frequency_weights(secrets, language, words.spelling, Reading(words.name)))
