"""The secrets that an environment deals from."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from gymnasium.error import DependencyNotInstalled

from gpu_hangman.core.bits import Array
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.errors import HangmanError
from gpu_hangman.simulation.choice import as_played, chosen_secrets
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths


class Texts(np.ndarray[Any, Any]):
    """An array of strings, which no other library of arrays can hold."""


# Gymnasium's NumpyToTorch and its kin convert all of `info`. They are told to pass text through.
with suppress(ImportError, DependencyNotInstalled):
    from gymnasium.wrappers.array_conversion import array_conversion

    array_conversion.register(Texts | str, lambda text, *_, **__: text)


@dataclass(frozen=True, eq=False)
class Deck:
    alphabet: str
    names: pl.Series  # sorted
    texts: Array  # the same as Python's strings, made once so that no step has to
    secrets: Secrets  # in the same order

    @classmethod
    def of(cls, words: Source, secrets: Source, length: Lengths) -> "Deck":
        words = load_words(words)
        choice = chosen_secrets(words, None, secrets, play_unlisted=True)
        choice.keep_lengths(length)
        choice.refuse_foreign_letters()
        names = choice.selection().names.sort()
        encoded = Secrets.unlisted(as_played(words, names).to_list(), words.alphabet)
        return cls(words.alphabet, names, names.to_numpy(), encoded)

    def moved(self, xp: ModuleType) -> "Deck":
        return replace(self, secrets=self.secrets.moved(xp.asarray))

    def __deepcopy__(self, _: dict[int, Any]) -> "Deck":
        """It is large and never changes, and a tree search copies its environment often."""
        return self

    def revealed(self, games: int, places: Array, which: Array) -> Texts:
        """[games]: the secrets `which` at `places`, and None elsewhere."""
        texts = np.empty(games, dtype=object)
        texts[places] = self.texts.take(which)
        return texts.view(Texts)


class _Made(NamedTuple):
    process: int
    arguments: tuple[Source, Source, Lengths]
    deck: Deck


_last: _Made | None = None


def deck_for(words: Source, secrets: Source, length: Lengths) -> Deck:
    """`Deck.of`, but also in a forked process, where Polars would wait for ever for its threads.

    Gymnasium's AsyncVectorEnv makes one environment before it forks, so its workers take that deck.
    """
    global _last
    arguments = words, secrets, length
    if _last is None or _last.process == os.getpid():
        _last = _Made(os.getpid(), arguments, Deck.of(*arguments))
    elif not all(map(_are_same, arguments, _last.arguments)):
        raise HangmanError(
            "A forked process can use only the words, secrets and length of the last environment "
            'that its parent made. For others, start it with multiprocessing\'s "spawn".'
        )
    return _last.deck


def _are_same(one: Any, other: Any) -> bool:
    """Arrays and Series are not compared, since that too may need Polars."""
    is_plain = isinstance(one, str | Path | int | range | list | tuple)
    return one is other or (is_plain and type(one) is type(other) and one == other)
