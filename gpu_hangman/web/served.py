"""The list that is served, and the variants of it that requests ask for."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.words.english import among, is_english
from gpu_hangman.words.load import load_words
from gpu_hangman.words.word_list import WordList


class Served:
    def __init__(self, words: WordList) -> None:
        self.words, self.english = words, is_english(words)
        self._with_added = lru_cache(2)(lambda added: reduce(WordList.with_word, added, words))

    def with_added(self, added: Iterable[str] | None) -> WordList:
        return self._with_added(tuple(sorted(set(added or ()))))

    @cached_property
    def inoffensive(self) -> WordList:
        words, weights = self.words, self.words.weights
        kept = ~among(words.sorted_words(), "offensive")
        if kept.all():
            return words
        if not kept.any():
            raise InputError(f"Every word of {words.name} is offensive.")
        return WordList(
            words.sorted_words().filter(kept),
            words.name,
            spelling=words.spelling,
            weights=None if weights is None else weights[kept.to_numpy()],
        )

    @cached_property
    def familiar(self) -> WordList:
        """The bundled list, which the guesser of `grade` knows by default."""
        return load_words("familiar")


def offensive_among(words: Sequence[str]) -> set[str]:
    series = pl.Series(words, dtype=pl.String)
    return set(series.filter(among(series, "offensive")))
