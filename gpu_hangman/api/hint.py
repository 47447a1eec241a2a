"""`hint`: help in a real game."""

from collections.abc import Iterable

from gpu_hangman.api.requests import HintRequest
from gpu_hangman.games.advice import Hint, advise
from gpu_hangman.words.load import Source, load_words


def hint(
    words: Source,
    pattern: str,
    wrong: str | Iterable[str] | None = "",
    *,
    timeout: float | None = 10,
    lives: int | None = None,
) -> Hint:
    """`pattern` has _, . or ? for each blank, and may be a phrase. `lives` are those left.

    `timeout` bounds each search: for the safest letter, and with `lives` for the winning one.
    """
    return run_hint(words, HintRequest.among(locals()))


def run_hint(words: Source, request: HintRequest) -> Hint:
    return advise(load_words(words), request.pattern, request.wrong, request.timeout, request.lives)
