"""Groups of options, each declared once: its default, its check, and its line of help.

A request (requests.py) is a dataclass made of these groups. Its fields are checked when it is made,
so their types are those after the check. The command line builds its flags from the same fields,
which is why this module loads none of NumPy, Polars and Numba.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from gpu_hangman import checks
from gpu_hangman.core.limits import Deduction
from gpu_hangman.simulation.backends import AUTO, BACKENDS
from gpu_hangman.strategies.registry import BUILT_IN, OTHER_FORMS

if TYPE_CHECKING:
    from gpu_hangman.words.load import Source
    from gpu_hangman.words.word_list import Lengths

STRATEGIES = f"{', '.join(BUILT_IN)}, {OTHER_FORMS}."


class Flag(NamedTuple):
    """How the command line takes an option."""

    kind: Any  # the type that it parses
    settings: Mapping[str, Any]  # for Typer. `names` and `positional` are ours


def option(
    default: Any, kind: Any, text: str, check: Callable[[Any], Any] | None = None, **settings: Any
) -> Any:
    """A field of a request. With no `check`, it needs the word list, and is checked later."""
    metadata = {"check": check, "flag": Flag(kind, {"help": text, **settings})}
    return field(default=default, metadata=metadata)


def switch(name: str, text: str, **settings: Any) -> Any:
    names = (f"--{name.replace('_', '-')}",)
    return option(False, bool, text, partial(checks.flag, name), names=names, **settings)


def path(name: str, text: str, metavar: str = "FILE", **settings: Any) -> Any:
    check = partial(checks.optional_path, name)
    return option(None, Path, text, check, metavar=metavar, readable=False, **settings)


def count(name: str, least: int, most: int | None = None) -> Callable[[Any], int]:
    return partial(checks.whole_number, name, least=least, most=most)


def optional(check: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else check(value)


@dataclass(frozen=True, kw_only=True)
class Options:
    def __post_init__(self) -> None:
        for one in fields(self):
            if check := one.metadata["check"]:
                object.__setattr__(self, one.name, check(getattr(self, one.name)))

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """From the arguments of a public function, which has a keyword for each field."""
        return cls(**{one.name: arguments[one.name] for one in fields(cls)})


@dataclass(frozen=True, kw_only=True)
class LengthOption(Options):
    length: "Lengths" = option(None, str, "Only words of these lengths.", metavar="4|4-6")


@dataclass(frozen=True, kw_only=True)
class FilterOptions(Options):
    commonest: int | None = option(
        None,
        int,
        "Keep only this many secrets: the heaviest by --weights, or else the most used.",
        optional(count("--commonest", 1)),
        metavar="N",
    )
    base_forms: bool = switch("base_forms", "Leave out plurals and other inflections.")


@dataclass(frozen=True, kw_only=True)
class SecretOptions(FilterOptions, LengthOption):
    secrets: "Source" = option(
        None, str, "Play this list's entries, such as familiar.", metavar="NAME|FILE"
    )
    exclude: "Source" = option(
        None, str, "Leave out this list's words, such as offensive.", metavar="NAME|FILE"
    )


def named_secrets(text: str) -> Any:
    return option(None, list[str], text, metavar="SECRET", positional=True)


def required(metavar: str, text: str, name: str) -> Any:
    return option(MISSING, str, text, partial(checks.text, name), metavar=metavar, positional=True)


def unlisted(default: str) -> Any:
    check = partial(checks.one_of, "--unlisted", choices=("skip", "play"))
    text = "For phrases, and words that the guesser does not know."
    return option(default, str, text, check, metavar="skip|play")


def strategy(default: str | None, **settings: Any) -> Any:
    return option(default, str, STRATEGIES, **settings)


@dataclass(frozen=True, kw_only=True)
class DeductionOption(Options):
    deduction: Deduction = option(
        "full",
        str,
        "After a hit, loose also keeps words with further copies.",
        checks.deduction,
        metavar="full|loose",
    )


@dataclass(frozen=True, kw_only=True)
class SeedOption(Options):
    seed: int = option(0, int, "The same seed gives the same games on every back end.", checks.seed)


@dataclass(frozen=True, kw_only=True)
class ThreadsOption(Options):
    threads: int = option(None, int, "CPU threads.", checks.threads, show_default="all")


@dataclass(frozen=True, kw_only=True)
class BackendOptions(ThreadsOption):
    backend: str = option(
        AUTO,
        str,
        f"{AUTO}, or one of {', '.join(BACKENDS)}.",
        partial(checks.one_of, "--backend", choices=(AUTO, *BACKENDS)),
    )


@dataclass(frozen=True, kw_only=True)
class OffensiveOption(Options):
    show_offensive: bool = switch("show_offensive", "Do not leave out offensive words.")


@dataclass(frozen=True, kw_only=True)
class TopOptions(OffensiveOption):
    top: int | None = option(
        None, int, "How many words to show.", optional(count("--top", 0)), show_default="20"
    )


@dataclass(frozen=True, kw_only=True)
class OutputOption(Options):
    output: Path | None = path(
        "--output",
        "Export every row: .csv, .parquet, .json, .ndjson, or - for CSV on standard output.",
        names=("--output", "-o"),
    )


@dataclass(frozen=True, kw_only=True)
class OutputOptions(OutputOption):
    plot: Path | None = path("--plot", "Draw a chart: .png or .svg.")


@dataclass(frozen=True, kw_only=True)
class SearchOptions(OutputOptions, ThreadsOption):
    timeout: float = option(
        300, float, "Then stop, and report the bounds so far.", checks.timeout, metavar="SECONDS"
    )


@dataclass(frozen=True, kw_only=True)
class GuesserSearchOptions(SearchOptions):
    lives: int | None = option(
        None,
        int,
        "Count the games lost with this many.",
        optional(checks.lives),
        show_default="count mistakes",
    )
    save: Path | None = path("--save", "Keep the guesser, for --strategy.", "FILE.json")
