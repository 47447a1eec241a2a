"""Which words people know and use, and so which are fair to set."""

import logging
from functools import cache, lru_cache
from typing import Any

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.language.forms import is_base_form, is_ordinary, roots
from gpu_hangman.wording import option
from gpu_hangman.words import frequency
from gpu_hangman.words.bundled import FROM_WORDFREQ
from gpu_hangman.words.frequency import FAMILIARITY, frequency_weights, language_code
from gpu_hangman.words.load import Source, load_words, names_in, read_entries
from gpu_hangman.words.reading import Reading, ReadOptions
from gpu_hangman.words.spelling import words_in
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

USUAL_LENGTHS = range(4, 11)
_SHORTEST = 3  # letters; shorter entries of running text are mostly abbreviations


@cache
def bundled_words(name: str, language: str = "en") -> pl.Series:
    """As they are written, and none if the language has no such list."""
    if name not in names_in(language):
        return pl.Series("word", dtype=pl.String)
    return read_entries(name, Reading(name, ReadOptions(language=language)))["text"].rename("word")


def among(words: pl.Series, name: str) -> pl.Series:
    """bool: is each word in that bundled list?"""
    listed = bundled_words(name)
    if 4 * len(words) < len(listed):  # `is_in` hashes its argument, which is the slow part
        listed = listed.filter(listed.is_in(words.implode()))
    return words.is_in(listed.implode())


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
    return words.options.language or ("en" if is_english(words.spellings()["spelled"]) else None)


def families(words: pl.Series, language: str | None) -> pl.Series:
    """For each word, a root that its other forms among these words share."""
    found = roots(words, language)
    if language != "en":
        return found
    # simplemma has `playing` under `playe`, and `singing` under `singe`. Those families are
    # joined to the stem's, since one too large does less harm than one that is cut in two.
    stems = words.str.replace("(ing|ed)$", "")
    is_misfiled = (found == stems + "e") & ~among(found, "everyday")
    misfiled = found.filter(is_misfiled & stems.is_in(found.implode())).unique()
    return found.replace(misfiled, misfiled.str.head(-1))


def speakers_words(source: Source, has_secrets: bool, **options: Any) -> WordList:
    """`options` are those of `load_words`. The default is wordfreq's list, with `familiarity`.

    A guesser that is given other secrets than its own words knows the words of its phrases too.
    """
    if source is None:
        source = frequency.wordfreq_list(language_code(options.get("language", "en")))
        options["weights"] = options.get("weights") or FAMILIARITY
    elif has_secrets and not isinstance(source, WordList):
        options["split_phrases"] = True
    return load_words(source, **options)


def usual_secrets(words: WordList) -> pl.Series | None:
    """None is all its words. But wordfreq's also hold names, abbreviations and foreign words."""
    if words.name not in FROM_WORDFREQ:
        return None
    chosen = _spelled_as(words, "familiar" if words.options.language == "en" else "everyday")
    return chosen if len(chosen) else _unread_words(words)


def fit_to_set(words: WordList, secrets: pl.Series, enough: int) -> pl.Series:
    """Those that `everyday` has in the list's language, if they are enough.

    Otherwise a list of the user's own is taken on trust, and wordfreq's is said to be unread.
    """
    fit = secrets.filter(secrets.is_in(_spelled_as(words, "everyday").implode()))
    if len(fit) < enough and words.name in FROM_WORDFREQ:
        fit = secrets.filter(secrets.is_in(_unread_words(words).implode()))
    return fit if len(fit) >= enough else secrets


def _spelled_as(words: WordList, name: str) -> pl.Series:
    """That bundled list in their language and their spelling."""
    return words.spelling.of_entries(bundled_words(name, str(language_of(words)))).unique().sort()


@lru_cache(maxsize=1)  # so a command says it once
def _unread_words(words: WordList) -> pl.Series:
    """Those of one of wordfreq's lists that are ordinary words, as far as can be told."""
    from wordfreq import get_frequency_dict

    log.warning(
        "These words are unread: they are the commonest of news, subtitles and the web, and nobody "
        "has chosen them for a game. Read them before you set them."
    )
    language, entries = str(words.options.language), words.entries()
    own, english = get_frequency_dict(frequency.wordfreq_code(language)), get_frequency_dict("en")
    # Every language's text quotes English: `the`, `city`, `star`.
    keys = frequency.folded(entries["written"], language)
    is_native = pl.Series([own.get(key, 1) > english.get(key, 0) for key in keys])
    is_fair = is_native & is_ordinary(entries["written"], language)
    return entries["word"].filter(is_fair & (entries["word"].str.len_chars() >= _SHORTEST)).sort()


def filtered(
    words: WordList, secrets: pl.Series, commonest: int | None, base_forms: bool
) -> pl.Series:
    """The secrets that pass, in their order. `words` gives their language and their weights."""
    if base_forms:
        language = language_of(words)
        is_base = is_base_form(_really_spelled(words, secrets), language)
        if language != "en":  # simplemma takes some headwords for inflections, as `weiß` and `cena`
            is_base |= secrets.is_in(_spelled_as(words, "everyday").implode())
        secrets = secrets.filter(is_base)
    if commonest is not None and commonest < len(secrets):
        ranks = _weights(words, secrets).rank("ordinal", descending=True)
        secrets = secrets.filter(ranks <= commonest)
    return secrets


def _really_spelled(words: WordList, secrets: pl.Series) -> pl.Series:
    """As the list first spelled them, if it has since joined letters: `habia` was `había`."""
    first = words.spellings().unique("word", keep="first")
    return secrets.replace(first["word"], first["spelled"])


def _weights(words: WordList, secrets: pl.Series) -> pl.Series:
    """The list's own, or else how often each is used. A secret that has none comes last."""
    parts = words_in(secrets)
    each = parts.explode().unique()
    if words.weights is not None and not words.options.by_use:
        weights = each.replace_strict(words.sorted_words(), words.weights, default=0)
    elif language := language_of(words):
        spelled = _really_spelled(words, each)
        weights = pl.Series(frequency_weights(spelled, language, words.spelling, Reading("")))
    else:
        raise InputError(
            f"{option('commonest')} needs {option('weights')}, or the list's {option('language')}."
        )
    # wordfreq's own estimate for a phrase, which makes it a little rarer than its rarest word.
    return 1 / parts.list.eval(1 / pl.element().replace_strict(each, weights)).list.sum()
