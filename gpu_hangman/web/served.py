"""The list that is served, what the page is told of it, and the commands that it prints."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from fastapi import APIRouter

from gpu_hangman.api.hardest import usual_lists
from gpu_hangman.games.position import advisers_words
from gpu_hangman.language.lists import has_familiar_words, language_of, speakers_words
from gpu_hangman.language.offensive import SHOW_ALL, OffensiveFilter
from gpu_hangman.strategies.registry import BUILT_IN, built_in
from gpu_hangman.web import limits
from gpu_hangman.wording import as_flag
from gpu_hangman.words.bundled import (
    BUNDLED,
    FROM_WORDFREQ,
    THEME,
    THEMES,
    is_named,
    theme_names,
)
from gpu_hangman.words.load import load_words, names_in, source_name
from gpu_hangman.words.word_list import WordList

# The options that the page has a field for, with its label.
_FIELDS = {
    "by_category": "Tiers by category",
    "secrets": "What to grade",
    "size": "Size of a tier",
    "strategy": "Guesser",
    "told": "Players are told the category",
    "words": "The guesser knows",
    "wrong": "Wrong letters",
    **dict.fromkeys(["guesses", "length", "lives", "pattern", "tiers", "win_rate", "word"]),
}
Language = Literal["en", "es", "fr", "de"]  # those that have lists to grade


def field_label(name: str) -> str:
    return f"“{_FIELDS.get(name) or name.replace('_', ' ').capitalize()}”"


def as_field(name: str, value: object) -> str:
    """How the page's messages name an option."""
    label = field_label(name) + ("" if value is None or value is True else f" as {value}")
    return label if name in _FIELDS else f"{label} on the command line"


class Served:
    def __init__(self, words: WordList, source: str | None, list_options: dict[str, Any]) -> None:
        """`words` were loaded from `source` with those options. None leaves each view its own."""
        self.source, self.list_options, self.name = source, list_options, words.name
        self.flags = _list_flags(source, list_options)
        self.words = words = _by_file_name(words)
        self.language = language_of(words)
        self.english = has_familiar_words(words.sorted_words())
        self._with_added = lru_cache(2)(lambda added: reduce(WordList.with_word, added, words))

    def command(self, name: str, *options: object, secrets: Sequence[str] = ()) -> str:
        return command_line(name, secrets, [*options, *self.flags])

    def offensive(self, show: bool = False) -> OffensiveFilter:
        return SHOW_ALL if show else self._offensive

    def with_added(self, added: Iterable[str] | None) -> WordList:
        return self._with_added(tuple(sorted(set(added or ()))))

    def for_advice(self, evil: bool) -> WordList:
        """The cheat holds the list that is served."""
        return self._for_advice if self.source is None and not evil else self.words

    def for_hardest(self) -> list[WordList]:
        return usual_lists(**self.list_options) if self.source is None else [self.words]

    def guesser(self, familiar: bool | None, language: str) -> tuple[WordList, list[str]]:
        """What the guesser knows in grading, and the flags that tell `grade` so.

        True is the list `familiar`, False the list that is served, and None the command's choice,
        as it always is in another `language`.
        """
        if language:
            return _usual_guesser(language), ["--language", language]
        if familiar:
            return self._familiar, ["--words", "familiar"]
        if familiar is not None and self.source is None:
            return self.words, ["--words", self.name, *self.flags]
        return self._for_grading, self.flags

    def lists_to_grade(self) -> dict[str, list[str]]:
        """By language, those that were chosen to be set."""
        every = ["children", "everyday", THEMES, *(THEME + theme for theme in theme_names())]
        return {
            language: [n for n in every if n.startswith(THEME) or n in names_in(language)]
            for language in get_args(Language)
        }

    @cached_property
    def _offensive(self) -> OffensiveFilter:
        return OffensiveFilter.for_list(self.words)

    @cached_property
    def _for_advice(self) -> WordList:
        return advisers_words(None, **self.list_options)

    @cached_property
    def _for_grading(self) -> WordList:
        """The words of a list's phrases take a second reading, and a pipe allows none."""
        source = self.source
        if source is None or (self.words.reading.lost and (is_named(source) or _is_file(source))):
            return _by_file_name(speakers_words(source, True, **self.list_options))
        return self.words

    @cached_property
    def _familiar(self) -> WordList:
        return load_words("familiar")


@cache
def _usual_guesser(language: str) -> WordList:
    return speakers_words(None, True, language=language)


def _is_file(source: str) -> bool:
    return not is_named(source) and Path(source).is_file()


def _list_flags(source: str | None, list_options: dict[str, Any]) -> list[str]:
    """As another command would be given them, in another terminal and so from any folder."""
    flags = []
    if source is not None:
        flags += ["--words", str(Path(source).absolute()) if _is_file(source) else source]
    for name, value in list_options.items():
        for one in value if isinstance(value, list) else [value]:
            flags += [as_flag(name, None)] if one is True else [as_flag(name, None), one]
    return flags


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

    @router.get("/list")
    @cache
    def about_the_list() -> dict[str, Any]:
        return {
            "name": words.name,
            "words": len(words),
            "alphabet": words.alphabet,
            "lengths": words.lengths,
            "strategies": list(strategies),
            "summaries": {name: strategy.summary for name, strategy in strategies.items()},
            "random_strategies": [name for name, one in strategies.items() if one.is_random],
            "english": served.english,
            "language": served.language,
            "grades_on_known": served.source is None,
            "lists_to_grade": served.lists_to_grade(),
            "unfiltered": served.offensive().lacking,
            "weighted": words.vocabulary.weights is not None,
            "usual_length": _usual_length(words),
            "examples": _examples(served),
            "most_added": limits.ADDED_WORDS,
        }

    return router


def _usual_length(words: WordList) -> int:
    """Seven letters make a good game, unless the list has few such words."""
    sizes = {length: len(words.of_length(length)) for length in words.lengths}
    fullest = max(sizes, key=sizes.__getitem__)
    return 7 if 2 * sizes.get(7, 0) >= sizes[fullest] else fullest


def _examples(served: Served) -> list[str]:
    """Up to two words to start from: one of rare letters, and one of common letters."""
    words = served.words
    if served.name in BUNDLED and all(word in words for word in _CLASSIC_PAIR):
        return _CLASSIC_PAIR
    length = _usual_length(words)
    commonness = words.board(length).presence @ words.vocabulary.holders
    ranked = words.of_length(length).gather(np.argsort(commonness, kind="stable"))
    if served.name in FROM_WORDFREQ:  # running text, whose rarer entries are such as `ajajaja`
        ranked = ranked.filter(ranked.is_in(words.entries()["word"].head(_COMMONEST).implode()))
    ranked = served.offensive().split(ranked).kept
    return list(dict.fromkeys([*ranked.head(1), *ranked.tail(1)]))
