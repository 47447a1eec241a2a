"""What is to be played: the checked settings, and the secrets in one fixed order."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any, TypeVar, get_args

import numpy as np
import polars as pl

from gpu_hangman.core.board import Array
from gpu_hangman.core.rules import Deduction, Rules, Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.words.load import Source
from gpu_hangman.words.secrets import Rows, all_rows, secret_rows
from gpu_hangman.words.word_list import Lengths, WordList

MAX_GAMES = 10**12  # a word's total of mistakes stays exact in a float64

Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True, eq=False)
class Job:
    """A secret's *slot* is its place among the job's secrets, by length and then by row."""

    words: WordList
    rows: Rows
    rules: Rules
    games: int
    first_game: int = 0
    exact: bool = False  # work out chances; `games` is then 1

    @cached_property
    def slots(self) -> dict[int, range]:
        """The slots of each word length."""
        slots, start = {}, 0
        for length in sorted(self.rows):
            slots[length] = range(start, start := start + len(self.rows[length]))
        return slots

    @cached_property
    def secrets(self) -> Array:
        """Each slot's row on the board of its length."""
        return np.concatenate([self.rows[length] for length in self.slots])

    def secret_words(self) -> pl.Series:
        return pl.concat(self.words.of_length(n).gather(self.rows[n]) for n in self.slots)

    def identity(self) -> dict[str, Any]:
        """All that decides the histograms, but the version, as plain JSON values."""
        sizes = repr([(length, len(slots)) for length, slots in self.slots.items()])
        secrets = hashlib.sha256(sizes.encode() + self.secrets.astype("<i4").tobytes())
        return {
            "strategy": self.rules.strategy,
            "deduction": self.rules.deduction,
            "seed": self.rules.seed,
            "games": None if self.exact else self.games,
            "exact": self.exact,
            "words_sha256": self.words.digest,
            "secrets": len(self.secrets),
            "secrets_sha256": secrets.hexdigest(),
        }


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def whole_numbers(name: str, values: int | str | Iterable[int], least: int, most: int) -> list[int]:
    """One number, several, or text such as "6,8,13". Repeats are dropped."""
    if isinstance(values, str):
        if not re.fullmatch(r"\s*\d{1,30}\s*(,\s*\d{1,30}\s*)*", values):
            raise InputError(f"{name} must look like 6,8,13, not {values!r}.")
        values = [int(part) for part in values.split(",")]
    given = values if isinstance(values, Iterable) else [values]
    return list(dict.fromkeys(whole_number(name, value, least, most) for value in given))


def one_of(name: str, value: Any, choices: Sequence[Choice]) -> Choice:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return choices[choices.index(value)]


def checked_rules(strategy: str, deduction: str, seed: int) -> Rules:
    return Rules(
        one_of("--strategy", strategy, get_args(Strategy)),
        one_of("--deduction", deduction, get_args(Deduction)),
        whole_number("--seed", seed, 0, 2**64 - 1),
    )


def choose_secrets(
    words: WordList, only: str | Iterable[str] | None, secrets: Source, length: Lengths
) -> Rows:
    lengths = words.select_lengths(length)
    if only is not None:
        if secrets is not None:
            raise InputError("Name the words to play or give --secrets, not both.")
        rows = named_rows(words, [only] if isinstance(only, str) else only)
        if left_out := sorted(set(rows) - set(lengths)):
            word = words.of_length(left_out[0])[int(rows[left_out[0]][0])]
            raise InputError(f"--length leaves out {word!r}, which has {len(word)} letters.")
        return rows
    rows = all_rows(words) if secrets is None else secret_rows(words, secrets)
    if chosen := {n: rows[n] for n in lengths if n in rows}:
        return chosen
    raise InputError(f"None of the secrets has length {length}. Change --length or --secrets.")


def named_rows(words: WordList, names: Iterable[str]) -> Rows:
    """Unlike a list of secrets, words that are named must all be there."""
    found: dict[int, set[int]] = {}
    unknown = []
    for name in names:
        word = words.normalise(name)
        if (row := words.row(word)) is None:
            unknown.append(repr(name))
        else:
            found.setdefault(len(word), set()).add(row)
    if unknown:
        raise InputError(
            f"Not in {words.name}: {', '.join(unknown[:10])}. "
            "Check the spelling, or choose another list with --words."
        )
    if not found:
        raise InputError("No word was named. Name at least one.")
    return {length: np.array(sorted(rows), dtype=np.int32) for length, rows in found.items()}
