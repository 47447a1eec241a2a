"""The list that is served, and the variants of it that requests ask for."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property, lru_cache, reduce
from pathlib import Path

from gpu_hangman.language.english import has_familiar_words
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.web.commands import command_line
from gpu_hangman.words.bundled import THEME, THEMES, is_named, theme_names
from gpu_hangman.words.load import load_words, source_name
from gpu_hangman.words.word_list import WordList

Loader = Callable[[], WordList]


class Served:
    def __init__(self, words: WordList, flags: Sequence[str], for_grading: Loader | None) -> None:
        """`flags` are those that make a command load the same list.

        `for_grading` loads what the guesser of `grade` knows with those flags, if that differs.
        """
        self.source, self.flags, self._load_for_grading = words.name, flags, for_grading
        self.words = words = _by_file_name(words)
        self.english = has_familiar_words(words.sorted_words())
        self.grades_on_known = for_grading is not None and "--words" not in flags
        self._offensive = OffensiveFilter.for_list(words)
        self._with_added = lru_cache(2)(lambda added: reduce(WordList.with_word, added, words))

    def command(self, name: str, *options: object, secrets: Sequence[str] = ()) -> str:
        return command_line(name, secrets, [*options, *self.flags])

    def offensive(self, show: bool = False) -> OffensiveFilter:
        return SHOW_ALL if show else self._offensive

    def with_added(self, added: Iterable[str] | None) -> WordList:
        return self._with_added(tuple(sorted(set(added or ()))))

    def guesser(self, familiar: bool | None) -> tuple[WordList, list[str]]:
        """What she knows in grading, and the flags that tell `grade` so.

        True is the list `familiar`, False the list that is served, and None the command's choice.
        """
        if familiar:
            return self._familiar, ["--words", "familiar"]
        if familiar is not None and self.grades_on_known:
            return self.words, ["--words", self.source, *self.flags]
        return self._for_grading, [*self.flags]

    @cached_property
    def _for_grading(self) -> WordList:
        return _by_file_name(self._load_for_grading()) if self._load_for_grading else self.words

    @cached_property
    def _familiar(self) -> WordList:
        return load_words("familiar")


def lists_to_grade() -> list[str]:
    """Those that were chosen to be set."""
    return ["children", "everyday", THEMES, *(THEME + theme for theme in theme_names())]


def _by_file_name(words: WordList) -> WordList:
    """The library's messages quote a list's name, and the page should not show its path."""
    words = copy(words)
    words.name = words.name if is_named(words.name) else source_name(Path(Path(words.name).name))
    return words
