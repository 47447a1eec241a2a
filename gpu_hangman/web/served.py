"""The list that is served, what the page is told of it, and the commands that it prints."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import Any

import numpy as np
from fastapi import APIRouter

from gpu_hangman.language.lists import has_familiar_words
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.strategies.registry import BUILT_IN, built_in
from gpu_hangman.web import limits
from gpu_hangman.words.bundled import (
    BUNDLED,
    DEFAULT,
    FROM_WORDFREQ,
    THEME,
    THEMES,
    is_named,
    theme_names,
)
from gpu_hangman.words.load import load_words, names_in, source_name
from gpu_hangman.words.word_list import WordList

Loader = Callable[[], WordList]


class Served:
    def __init__(
        self,
        words: WordList,
        flags: Sequence[str],
        for_grading: Loader | None,
        for_advice: Loader | None,
    ) -> None:
        """`flags` are those that make a command load the same list.

        The loaders give the lists that `grade` and `hint` take with those flags, if they differ.
        """
        self.source, self.flags, self._load_for_grading = words.name, flags, for_grading
        self._load_for_advice = cache(for_advice) if for_advice else None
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

    def for_advice(self, evil: bool) -> WordList:
        """The cheat holds the list that is served."""
        return self._load_for_advice() if self._load_for_advice and not evil else self.words

    def guesser(self, familiar: bool | None) -> tuple[WordList, list[str]]:
        """What the guesser knows in grading, and the flags that tell `grade` so.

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


def lists_to_grade(language: str | None) -> list[str]:
    """Those that were chosen to be set."""
    names = [
        name for name in ("children", "everyday", THEMES) if name in names_in(language or "en")
    ]
    return names + [THEME + theme for theme in theme_names() if THEMES in names]


def _by_file_name(words: WordList) -> WordList:
    """The library's messages quote a list's name, and the page should not show its path."""
    words = copy(words)
    words.name = words.name if is_named(words.name) else source_name(Path(Path(words.name).name))
    return words


def command_line(name: str, secrets: Sequence[str], options: Sequence[object]) -> str:
    if any(secret.startswith("-") for secret in secrets):  # or it would be read as an option
        arguments = [*options, "--", *secrets]
    else:
        arguments = [*secrets, *options]
    return " ".join(["gpu-hangman", name, *(_quoted(str(argument)) for argument in arguments)])


def _quoted(argument: str) -> str:
    """For the shell of this machine, which is the browser's too."""
    if argument.isalpha():  # shlex would quote `élève`
        return argument
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)


_CLASSIC_PAIR = ["jazz", "rock"]
_COMMONEST = 2000


def about_routes(served: Served) -> APIRouter:
    router, words = APIRouter(), served.words
    strategies = {name: built_in(name) for name in BUILT_IN}
    about = {
        "name": words.name,
        "words": len(words),
        "alphabet": words.alphabet,
        "lengths": words.lengths,
        "strategies": list(strategies),
        "summaries": {name: strategy.summary for name, strategy in strategies.items()},
        "lucky": [name for name, strategy in strategies.items() if strategy.is_random],
        "english": served.english,
        "default_list": served.source == DEFAULT,
        "grades_on_known": served.grades_on_known,
        "lists_to_grade": lists_to_grade(words.options.language),
        "unfiltered": served.offensive().lacking,
        "weighted": words.vocabulary.weights is not None,
        "usual_length": _usual_length(words),
        "examples": _examples(served),
        "most_added": limits.ADDED_WORDS,
    }

    @router.get("/list")
    async def about_the_list() -> dict[str, Any]:
        return about

    return router


def _usual_length(words: WordList) -> int:
    """Seven letters make a good game, unless the list has few such words."""
    sizes = {length: len(words.of_length(length)) for length in words.lengths}
    fullest = max(sizes, key=sizes.__getitem__)
    return 7 if 2 * sizes.get(7, 0) >= sizes[fullest] else fullest


def _examples(served: Served) -> list[str]:
    """Up to two words to start from: one of rare letters, and one of common letters."""
    words = served.words
    if served.source in BUNDLED and all(word in words for word in _CLASSIC_PAIR):
        return _CLASSIC_PAIR
    length = _usual_length(words)
    commonness = words.board(length).presence @ words.vocabulary.holders
    ranked = words.of_length(length).gather(np.argsort(commonness, kind="stable"))
    if served.source in FROM_WORDFREQ:  # running text, whose rarer entries are such as `ajajaja`
        ranked = ranked.filter(ranked.is_in(words.entries()["word"].head(_COMMONEST).implode()))
    ranked = served.offensive().split(ranked).kept
    return list(dict.fromkeys([*ranked.head(1), *ranked.tail(1)]))
