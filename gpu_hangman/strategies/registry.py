"""From a strategy's name to its record.

A record names its compiled code without loading Numba, and loads itself only when it is asked for.
"""

import os
from pkgutil import resolve_name
from typing import Any

from gpu_hangman import checks
from gpu_hangman.core.rules import Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.wording import option
from gpu_hangman.words.word_list import WordList

BUILT_IN = {
    "shuffled": "most_frequent:SHUFFLED",
    "alphabetical": "most_frequent:ALPHABETICAL",
    "random": "most_frequent:RANDOM",
    "proportional": "proportional:PROPORTIONAL",
    "human": "human:HUMAN",
    "person": "human:PERSON",
    "ngram": "policy:NGRAM",
}
OTHER_FORMS = "order:LETTERS, FILE.json, FILE.py:NAME or MODULE:NAME"


class Kernel:
    """Compiled code that is imported on first use, since Numba takes half a second to load.

    `settings` are passed after the arguments of each call.
    """

    def __init__(self, address: str, *settings: object) -> None:
        self.address, self.settings = address, settings

    def __call__(self, *arguments: Any) -> Any:
        return resolve_name(self.address)(*arguments, *self.settings)


def built_in(name: str) -> Strategy:
    strategy: Strategy = resolve_name(f"{__package__}.{BUILT_IN[name]}")
    return strategy


def every_built_in() -> list[Strategy]:
    return list(map(built_in, BUILT_IN))


def find_strategy(given: Any, words: WordList) -> Strategy:
    """A built-in strategy, or one in any of the OTHER_FORMS, or a policy."""
    from gpu_hangman.strategies import policy, saved

    if callable(given):
        return policy.from_policy(given)
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if isinstance(name, str):
        if name in BUILT_IN:
            return built_in(name)
        if name.startswith("order:"):
            return policy.in_order(name.removeprefix("order:"), words)
        if name.lower().endswith(".json"):
            return saved.load_saved(checks.path(option("strategy"), name), words)
        if name.lower().endswith(".py"):
            example = option("strategy", f"{name}:policy")
            raise InputError(f"Name the function too, as in {example}.")
        if all(name.rpartition(":")):
            return policy.load_policy(name)
    raise InputError(
        f"{option('strategy')} must be one of {', '.join(BUILT_IN)}, {OTHER_FORMS}, not {given!r}."
    )
