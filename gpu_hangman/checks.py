"""Checking what callers pass. Each check takes a name and a value, and returns a plain value."""

import functools
import inspect
import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral, Real
from pathlib import Path
from types import NoneType
from typing import Any, NamedTuple, TypeVar, cast, get_args

from gpu_hangman.errors import InputError
from gpu_hangman.wording import option

MAX_GAMES = 10**12  # a word's total of mistakes stays exact in a float64

Choice = TypeVar("Choice", bound=str)
Function = TypeVar("Function", bound=Callable[..., Any])
FilePath = str | os.PathLike[str]
Check = Callable[[str, Any], Any]


class Option(NamedTuple):
    """Declares a keyword, as in `games: Annotated[int, Option("How many.", between(1))] = 10`."""

    help: str | None  # for its flag. With None, the command has no such flag
    check: Check | None = None  # a bool needs none, and some can be checked only against the list
    metavar: str | None = None
    shown_default: str | None = None
    positional: bool = False  # on the command line, as are the next three
    repeated: bool = False
    short: str | None = None
    panel: str | None = None


def declared(parameter: inspect.Parameter) -> tuple[Option, tuple[Any, ...]] | None:
    """A keyword's Option, and the types that it admits."""
    if not hasattr(parameter.annotation, "__metadata__"):
        return None
    kind, declaration = get_args(parameter.annotation)
    return declaration, get_args(kind) or (kind,)


def check_arguments(
    parameters: Mapping[str, inspect.Parameter], given: Mapping[str, Any]
) -> dict[str, Any]:
    """Each argument as its Option's check returns it."""
    values = dict(given)
    for name, value in given.items():
        declaration, kinds = declared(parameters[name]) or (Option(None), ())
        check = flag if kinds == (bool,) else declaration.check
        if check and not (value is None and NoneType in kinds):
            values[name] = check(option(name), value)
    return values


def checked(function: Function) -> Function:
    """Have a function's arguments checked before it is given them."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def checking(*arguments: Any, **keywords: Any) -> Any:
        bound = signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        return function(**check_arguments(signature.parameters, bound.arguments))

    return cast(Function, checking)


def between(least: int, most: int | None = None) -> Check:
    return functools.partial(whole_number, least=least, most=most)


def among(*choices: str) -> Check:
    return functools.partial(one_of, choices=choices)


def several(check: Check) -> Check:
    """For one whole number, several, or text such as "6,8,13". Repeats are dropped."""

    def each(name: str, values: Any) -> list[int]:
        if isinstance(values, str):
            if not re.fullmatch(r"\s*\d{1,30}\s*(,\s*\d{1,30}\s*)*", values):
                raise InputError(f"{name} must look like 6,8,13, not {values!r}.")
            values = [int(part) for part in values.split(",")]
        given = values if isinstance(values, Iterable) else [values]
        return list(dict.fromkeys(check(name, value) for value in given))

    return each


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not is_whole or value < least or (most is not None and value > most):
        to = "" if most is None else f" to {most:,}"
        raise InputError(f"{name} must be a whole number from {least}{to}, not {value!r}.")
    return int(value)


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


def callback(name: str, value: Function) -> Function:
    if not callable(value):
        raise InputError(f"{name} must be a function, not {value!r}.")
    return value


def core_count() -> int:
    """The default for threads. Under a job scheduler, a process may not use every core."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
