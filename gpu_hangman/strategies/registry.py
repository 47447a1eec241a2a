"""The built-in strategies. Their modules load on first use, so that `--help` stays quick."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gpu_hangman.core.rules import Strategy

BUILT_IN = {
    "shuffled": "most_frequent:SHUFFLED",
    "alphabetical": "most_frequent:ALPHABETICAL",
    "random": "most_frequent:RANDOM",
    "proportional": "proportional:PROPORTIONAL",
    "human": "human:HUMAN",
    "person": "human:PERSON",
    "ngram": "ngram.policy:NGRAM",
}
OTHER_FORMS = "order:LETTERS, FILE.json, FILE.py:NAME or MODULE:NAME"


def built_in(name: str) -> "Strategy":
    strategy: Strategy = resolve_name(f"{__package__}.{BUILT_IN[name]}")
    return strategy


def every_built_in() -> list["Strategy"]:
    return list(map(built_in, BUILT_IN))
