"""Putting the words that people use before those that only a dictionary knows."""

from functools import lru_cache

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.language.english import language_of
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.words.frequency import frequency_weights
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.word_list import WordList


def likely_first(words: WordList, candidates: list[str]) -> list[str]:
    """Some of a list's words, in the order to show them. Its own weights have made that order.

    Without weights it is by use, where the language is known. Offensive words are much used but
    seldom set, and so come last.
    """
    if words.weights is not None or len(candidates) < 2 or (uses := _uses(words)) is None:
        return candidates
    given = pl.Series(candidates)
    of_given = uses[words.sorted_words().search_sorted(given).to_numpy()]
    return given.gather(np.argsort(-of_given, kind="stable")).to_list()


@lru_cache(maxsize=1)
def _uses(words: WordList) -> Array | None:
    if (language := language_of(words)) is None:
        return None
    every = words.sorted_words()
    try:
        uses = frequency_weights(every, language, words.spelling, Reading(words.name))
    except Unreadable:  # wordfreq has none of them
        return None
    return np.where(OffensiveFilter.for_list(words).split(every).is_hidden.to_numpy(), -1, uses)
