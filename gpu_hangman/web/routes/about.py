"""What the page needs to know before it shows anything."""

from typing import Any

import numpy as np
from fastapi import APIRouter

from gpu_hangman.language.english import language_of
from gpu_hangman.strategies.registry import BUILT_IN, built_in
from gpu_hangman.web import limits
from gpu_hangman.web.commands import command_line
from gpu_hangman.web.served import Served, lists_to_grade
from gpu_hangman.words.bundled import BUNDLED, DEFAULT, KNOWN
from gpu_hangman.words.word_list import WordList

_CLASSIC_PAIR = ["jazz", "rock"]
_COMMONEST = 2000


def routes(served: Served) -> APIRouter:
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
        "lists_to_grade": lists_to_grade(),
        "unfiltered": served.offensive().lacking,
        "weighted": words.vocabulary.weights is not None,
        "likelier_command": _likelier_command(words),
        "usual_length": _usual_length(words),
        "examples": _examples(served),
        "most_added": limits.ADDED_WORDS,
        "most_entries": limits.ENTRIES,
    }

    @router.get("/list")
    async def about_the_list() -> dict[str, Any]:
        return about

    return router


def _likelier_command(words: WordList) -> str | None:
    """For a list without weights: how to serve the words that people set, in its language."""
    if words.weights is not None or (language := language_of(words)) is None:
        return None
    options = ["--words", "known", "--weights", "familiarity"]
    return command_line("serve", [], options + ["--language", language] * (language != "en"))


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
    if served.source == KNOWN:  # running text, whose rarer entries are such as `ajajaja`
        ranked = ranked.filter(ranked.is_in(words.entries()["word"].head(_COMMONEST).implode()))
    ranked = served.offensive().split(ranked).kept
    return list(dict.fromkeys([*ranked.head(1), *ranked.tail(1)]))
