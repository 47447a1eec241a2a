"""Which words people know and use, and so which are fair to set."""

from functools import cache
from typing import Any

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.language.forms import has_base_forms, is_base_form, is_ordinary
from gpu_hangman.wording import option
from gpu_hangman.words.bundled import KNOWN, bundled_path
from gpu_hangman.words.frequency import FAMILIARITY, frequency_weights
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.reading import Reading
from gpu_hangman.words.word_list import WordList

USUAL_LENGTHS = range(4, 11)


@cache
def bundled_words(name: str) -> pl.Series:
    return pl.Series("word", bundled_path(name).read_text("utf-8").splitlines())


def among(words: pl.Series, name: str) -> pl.Series:
    """bool: is each word in that bundled list?"""
    return words.is_in(bundled_words(name).implode())


def has_familiar_words(words: pl.Series) -> bool:
    """It holds most familiar words, as a dictionary does, or most of its words are familiar."""
    return 2 * among(words, "familiar").sum() > min(len(words), len(bundled_words("familiar")))


def is_english(words: pl.Series) -> bool:
    """A list of rare English words has few familiar ones, so the largest list has a say too."""
    if has_familiar_words(words):
        return True
    return 2 * (among(words, "scowl") | among(words, "offensive")).sum() > len(words)


def language_of(words: WordList) -> str | None:
    """The one that it was loaded with, or else English if its words are."""
    return words.options.language or ("en" if is_english(words.sorted_words()) else None)


_SHORTEST = 3  # letters; shorter entries of running text are mostly abbreviations


def speakers_words(source: Source, has_secrets: bool, **options: Any) -> WordList:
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
        raise InputError(
            f"{option('commonest')} needs {option('weights')}, or the list's {option('language')}."
        )
    return pl.Series(frequency_weights(secrets, language, words.spelling, Reading(words.name)))
