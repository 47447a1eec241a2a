"""Which words are forms of one word, as `run`, `runs` and `ran` are. simplemma knows."""

import polars as pl

from gpu_hangman.core.secrets import is_gap
from gpu_hangman.errors import InputError
from gpu_hangman.wording import option
from gpu_hangman.words.spelling import Spelling

_FILED_UNDER = {"sh": "hbs", "sr": "hbs", "fil": "tl"}  # as simplemma has them
# Their nouns are listed with a capital: `Schule` is a base form, and `schule` a form of `schulen`.
_CAPITALISE_NOUNS = ("de", "lb")
# simplemma also maps spellings, as `ребёнок` to `ребенок`, and those are no inflections. These
# include Persian's half space, and Hindi's optional dot and its two signs for a nasal vowel.
_VARIANTS = {"ё": "е", "œ": "oe", "ß": "ss", "\u200c": "", "\u093c": "", "\u0901": "\u0902"}
# Elsewhere an accent alone may inflect, as in German `mütter` and Polish `osobą`.
_ACCENTS_ONLY_SPELL = ("ar", "el", "es", "fa", "fr", "hu", "is", "it", "nl", "pt")
_STEM = 3  # letters


def has_base_forms(language: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _FILED_UNDER.get(language or "", language) in SUPPORTED_LANGUAGES


def is_base_form(words: pl.Series, language: str | None) -> pl.Series:
    """bool. A phrase, and a word that simplemma does not know, count as base forms."""
    if language is None or not has_base_forms(language):
        needs = f"needs the list's {option('language')}"
        fault = f"has no data for {language}" if language else needs
        raise InputError(f"{option('base_forms')} {fault}.")
    bases = pl.Series([_base_form(word, language) for word in words], dtype=pl.String)
    plain = Spelling(language in _ACCENTS_ONLY_SPELL, same_letters=tuple(_VARIANTS.items()))
    return plain.of_entries(words) == plain.of_entries(bases)


def is_ordinary(words: pl.Series, language: str) -> pl.Series:
    """bool: is each a word of the language, and never a name? German's names cannot be told."""
    from simplemma import is_known, lemmatize

    if not has_base_forms(language):  # so there is nothing to say against any
        return words.is_not_null()
    code = _FILED_UNDER.get(language, language)

    def is_name(word: str) -> bool:
        if language == "tr":  # simplemma has `istanbul`, but only names take an apostrophe
            return is_known(f"{word}'", code)
        return language not in _CAPITALISE_NOUNS and lemmatize(word.title(), code).istitle()

    return pl.Series([is_known(w, code) and not is_name(w) for w in words], dtype=pl.Boolean)


def roots(words: pl.Series, language: str | None) -> pl.Series:
    """For each word, one that all its forms share. Without data, that is the word itself."""
    if language is None or not has_base_forms(language):
        return words
    return pl.Series([_root(word, language) for word in words], dtype=pl.String)


def forms_of(bases: pl.Series, among: pl.Series, language: str) -> pl.Series:
    """The inflections of these words. For speed, only those that begin alike are looked up."""
    among = among.filter(among.str.head(_STEM).is_in(bases.str.head(_STEM).implode()))
    if among.is_empty() or not has_base_forms(language):
        return among.clear()
    wanted = set(bases)
    return among.filter(pl.Series([_base_form(word, language) in wanted for word in among]))


def _root(word: str, language: str) -> str:
    """A base form may be a form of a further word: `founded`, `found`, `find`."""
    chain = []
    while word not in chain:
        chain.append(word)
        word = _base_form(word, language)
    return min(chain[chain.index(word) :])


def _base_form(word: str, language: str) -> str:
    from simplemma import lemmatize

    if any(map(is_gap, word)):
        return word
    if language in _CAPITALISE_NOUNS and lemmatize(word.capitalize(), language).lower() == word:
        return word
    return lemmatize(word, _FILED_UNDER.get(language, language)).lower()
