"""The checks on options, for every function. Each returns a plain Python value or raises."""

import math
import os
import re
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeVar, get_args

from gpu_hangman.core.limits import MAX_ALPHABET, Deduction
from gpu_hangman.cores import core_count
from gpu_hangman.errors import InputError

MAX_GAMES = 10**12  # a word's total of mistakes stays exact in a float64
MAX_THREADS = 1024

Choice = TypeVar("Choice", bound=str)
Function = TypeVar("Function", bound=Callable[..., Any])
FilePath = str | os.PathLike[str]
Numbers = int | str | Iterable[int]


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not is_whole or value < least or (most is not None and value > most):
        to = "" if most is None else f" to {most:,}"
        raise InputError(f"{name} must be a whole number from {least}{to}, not {value!r}.")
    return int(value)


def whole_numbers(name: str, values: Numbers, least: int, most: int) -> list[int]:
    """One number, several, or text such as "6,8,13". Repeats are dropped."""
    if isinstance(values, str):
        if not re.fullmatch(r"\s*\d{1,30}\s*(,\s*\d{1,30}\s*)*", values):
            raise InputError(f"{name} must look like 6,8,13, not {values!r}.")
        values = [int(part) for part in values.split(",")]
    given = values if isinstance(values, Iterable) else [values]
    return list(dict.fromkeys(whole_number(name, value, least, most) for value in given))


def number(name: str, value: Any) -> float:
    if not isinstance(value, Real) or isinstance(value, bool) or not math.isfinite(value):
        raise InputError(f"{name} must be a number, not {value!r}.")
    return float(value)


def amount(name: str, value: Any, *, zero: bool = False) -> float:
    """A number above 0, or with `zero` from 0."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or not (value >= 0 if zero else value > 0):
        raise InputError(f"{name} must be {'0 or more' if zero else 'more than 0'}, not {value!r}.")
    return float(value)


def one_of(name: str, value: Any, choices: Sequence[Choice]) -> Choice:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return choices[choices.index(value)]


def flag(name: str, value: Any) -> bool:
    is_scalar = isinstance(value, Integral) or getattr(value, "shape", None) == ()  # NumPy's bool
    if not (value is None or (is_scalar and value in (0, 1))):
        raise InputError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {value!r}.")
    return str(value)


def texts(name: str, values: Any) -> list[str]:
    """One string or several."""
    several = isinstance(values, Iterable) and not isinstance(values, str | bytes)
    return [text(name, value) for value in (values if several else [values])]


def path(name: str, value: Any) -> Path:
    spelled = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(spelled, str) or "\0" in spelled:
        raise InputError(f"{name} must be a path, not {value!r}.")
    return with_home(Path(spelled))


def with_home(given: Path) -> Path:
    """Windows' shells leave ~/ to the program. `~best.json` is a name, and no user's home."""
    return Path(os.path.expanduser(given.parent), given.name)  # noqa: PTH111 (Path's own may raise)


def optional_path(name: str, value: Any) -> Path | None:
    return None if value is None else path(name, value)


def callback(name: str, value: Function | None) -> Function | None:
    if value is not None and not callable(value):
        raise InputError(f"{name} must be a function, not {value!r}.")
    return value


def deduction(value: Any) -> Deduction:
    choices: tuple[Deduction, ...] = get_args(Deduction)
    return one_of("--deduction", value, choices)


def games(value: Any, name: str = "--games") -> int:
    return whole_number(name, value, 1, MAX_GAMES)


def lives(value: Any) -> int:
    return whole_number("--lives", value, 1, MAX_ALPHABET)


def several_lives(values: Numbers) -> list[int]:
    return whole_numbers("--lives", values, 1, MAX_ALPHABET)


def seed(value: Any) -> int:
    return whole_number("--seed", value, 0, 2**64 - 1)


def threads(value: Any) -> int:
    """None is one for each core."""
    return core_count() if value is None else whole_number("--threads", value, 1, MAX_THREADS)


def timeout(value: Any) -> float:
    """In seconds. None is no limit."""
    return math.inf if value is None else amount("--timeout", value)
