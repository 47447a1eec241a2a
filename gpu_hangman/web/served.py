"""The list that is served, and the variants of it that requests ask for."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property, lru_cache, reduce
from pathlib import Path

from gpu_hangman.language.english import has_familiar_words
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.web.commands import command_line
from gpu_hangman.words.load import load_words
from gpu_hangman.words.word_list import WordList


class Served:
    def __init__(self, words: WordList, flags: Sequence[str]) -> None:
        """`flags` are those that make a command load the same list."""
        self.source, self.flags = words.name, flags
        words = copy(words)
        words.name = Path(self.source).name  # the library's messages quote this
        self.words, self.english = words, has_familiar_words(words.sorted_words())
        self._offensive = OffensiveFilter.for_list(words)
        self._with_added = lru_cache(2)(lambda added: reduce(WordList.with_word, added, words))

    def command(self, name: str, *options: object, secrets: Sequence[str] = ()) -> str:
        return command_line(name, secrets, [*options, *self.flags])

    def offensive(self, show: bool = False) -> OffensiveFilter:
        return SHOW_ALL if show else self._offensive

    def with_added(self, added: Iterable[str] | None) -> WordList:
        return self._with_added(tuple(sorted(set(added or ()))))

    @cached_property
    def familiar(self) -> WordList:
        """The bundled list, which the guesser of `grade` knows by default."""
        return load_words("familiar")
