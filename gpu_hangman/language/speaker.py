"""The words that a guesser who stands for a person knows, and those that are fair to set her."""

from typing import Any

import polars as pl

from gpu_hangman.language.english import bundled_words
from gpu_hangman.language.forms import has_base_forms, is_ordinary
from gpu_hangman.words.bundled import KNOWN
from gpu_hangman.words.frequency import FAMILIARITY
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

_SHORTEST = 3  # letters; shorter entries of running text are mostly abbreviations


def her_words(source: Source, has_secrets: bool, **options: Any) -> WordList:
    """`options` are those of `load_words`. The default is `known`, with `familiarity`.

    If she is to guess other secrets than her own words, she knows the words of her phrases too.
    """
    if source is None:
        source, options["weights"] = KNOWN, options.get("weights") or FAMILIARITY
    elif has_secrets and not isinstance(source, WordList):
        options["split_phrases"] = True
    return load_words(source, **options)


def usual_secrets(words: WordList) -> pl.Series | None:
    """None is all her words. But `known` also holds names, abbreviations and foreign words."""
    language = words.options.language
    if words.name != KNOWN:
        return None
    if language == "en":
        return words.spelling.of_entries(bundled_words("familiar")).unique().sort()
    if language is None or not has_base_forms(language):
        return None
    entries = words.entries()
    is_fair = is_ordinary(entries["written"], language) & (
        entries["word"].str.len_chars() >= _SHORTEST
    )
    return entries["word"].filter(is_fair & _is_native(entries["written"], language)).sort()


def _is_native(words: pl.Series, language: str) -> pl.Series:
    """bool. Every language's text quotes English: `the`, `city`, `star`."""
    from wordfreq import get_frequency_dict

    own, english = get_frequency_dict(language), get_frequency_dict("en")
    return pl.Series([own.get(word, 1) > english.get(word, 0) for word in words])
