"""From what the user gave as --strategy to its record."""

import os
from typing import Any

from gpu_hangman import checks
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.core.rules import Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.strategies.order import in_order
from gpu_hangman.strategies.policy import Policy, from_policy
from gpu_hangman.strategies.registry import BUILT_IN, OTHER_FORMS, built_in
from gpu_hangman.strategies.saved import load_saved
from gpu_hangman.strategies.user_code import load_policy
from gpu_hangman.words.word_list import WordList

StrategyName = str | os.PathLike[str] | Policy

_ORDER = "order:"


def find_strategy(given: Any, words: WordList) -> Strategy:
    if callable(given):
        return from_policy(given)
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if isinstance(name, str):
        if name in BUILT_IN:
            return built_in(name)
        if name.startswith(_ORDER):
            return in_order(_checked_order(name.removeprefix(_ORDER), words))
        if name.lower().endswith(".json"):
            return load_saved(checks.path("--strategy", name), words)
        if name.lower().endswith(".py"):
            raise InputError(f"Name the function too, as in --strategy {name}:policy.")
        if all(name.rpartition(":")):
            return load_policy(name)
    raise InputError(
        f"--strategy must be one of {', '.join(BUILT_IN)}, {OTHER_FORMS}, not {given!r}."
    )


def _checked_order(typed: str, words: WordList) -> str:
    letters = words.typed_letters(typed)
    if not all(map(words.is_letter, letters)):
        raise InputError(f"{_ORDER} takes letters only, as in {_ORDER}etaoin, not {typed!r}.")
    if len({*letters, *words.alphabet}) > MAX_ALPHABET:
        raise InputError(f"{_ORDER}{typed} and the list have more than {MAX_ALPHABET} letters.")
    return letters
