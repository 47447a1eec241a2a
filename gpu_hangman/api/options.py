"""The options that several functions share. Each is declared once, in a keyword's annotation.

The function's signature has the default, `checked` applies the check, and cli/command.py makes
the command's flag.
"""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Annotated, Any, ParamSpec, Protocol, TypeVar

import polars as pl

from gpu_hangman import checks
from gpu_hangman.checks import MAX_GAMES, FilePath, Option, among, between
from gpu_hangman.core.bits import MAX_ALPHABET
from gpu_hangman.core.rules import Deduction
from gpu_hangman.errors import InputError
from gpu_hangman.simulation.backends import AUTO, BACKENDS
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.strategies.policy import StrategyName
from gpu_hangman.strategies.registry import BUILT_IN, OTHER_FORMS
from gpu_hangman.wording import option
from gpu_hangman.words.load import Source
from gpu_hangman.words.word_list import Lengths, WordList

Keywords = ParamSpec("Keywords")
Named = TypeVar("Named")

STRATEGIES = f"{', '.join(BUILT_IN)}, {OTHER_FORMS}."
GAMES, LIVES, SEEDS = between(1, MAX_GAMES), between(1, MAX_ALPHABET), between(0, 2**64 - 1)

# Which secrets are played.
Only = Annotated[
    Any, Option("Only these words or phrases.", metavar="SECRET", positional=True, repeated=True)
]
SecretList = Annotated[
    Source, Option("Play this list's entries, such as familiar.", metavar="NAME|FILE")
]
Unlisted = Annotated[
    str,
    Option(
        "For phrases, and words that the guesser does not know.",
        among("skip", "play"),
        metavar="skip|play",
    ),
]
Exclude = Annotated[
    Source, Option("Leave out this list's words, such as offensive.", metavar="NAME|FILE")
]
Length = Annotated[Lengths, Option("Only words of these lengths.", metavar="4|4-6")]
Commonest = Annotated[
    int | None,
    Option("Keep this many secrets: the heaviest by --weights, or else the most used.", between(1)),
]
BaseForms = Annotated[bool, Option("Leave out plurals and other inflections.")]
ShowOffensive = Annotated[bool, Option("Do not leave out offensive words.")]

# How they are played.
Guesser = Annotated[StrategyName, Option(STRATEGIES)]
Guessers = Annotated[
    StrategyName | Iterable[StrategyName] | Mapping[str, StrategyName],
    Option(f"Give it once for each: {STRATEGIES}", repeated=True),
]
Deducing = Annotated[
    Deduction,
    Option(
        "After a hit, loose also keeps words with further copies.",
        among("full", "loose"),
        metavar="full|loose",
    ),
]
Seed = Annotated[int, Option("The same seed gives the same games on every back end.", SEEDS)]
Games = Annotated[int, Option("Games against each word.", GAMES)]
# One number, several, or text such as "6,8". The function is given a list.
SeveralLives = Annotated[
    Any, Option("Report the results with each of these.", checks.several(LIVES), metavar="N,...")
]
BackendName = Annotated[
    str, Option(f"{AUTO}, or one of {', '.join(BACKENDS)}.", among(AUTO, *BACKENDS))
]
Threads = Annotated[int | None, Option("CPU threads.", between(1, 1024), shown_default="all")]
Timeout = Annotated[
    float | None,
    Option("Then stop searching, and report the bounds so far.", checks.amount, metavar="SECONDS"),
]

# What is made of the result.
Top = Annotated[int | None, Option("How many words to show.", between(0), shown_default="20")]
Output = Annotated[
    FilePath | None,
    Option(
        "Export every row: .csv, .parquet, .json, .ndjson, or - for CSV on standard output.",
        checks.path,
        metavar="FILE",
        short="-o",
    ),
]
Plot = Annotated[
    FilePath | None, Option("Draw a chart: .png or .svg.", checks.path, metavar="FILE")
]
OnProgress = Annotated[Progress | None, Option(None, checks.callback)]


def labelled(
    given: Any, find: Callable[[Any], Named], label: Callable[[Named], str], keyword: str
) -> dict[str, Named]:
    """What one value, several, or a mapping of labels to them stands for, by its label."""
    if isinstance(given, Mapping):
        found = {checks.text("A label", name): find(value) for name, value in given.items()}
    else:
        found, several = {}, isinstance(given, Iterable) and not isinstance(given, str | WordList)
        for one in map(find, given if several else [given]):
            names = (label(one) + f" ({n})" * (n > 1) for n in count(1))
            found[next(name for name in names if name not in found)] = one
    if not found:
        raise InputError(f"{option(keyword)} must name at least one.")
    return found


class Report(Protocol):
    """What a command shows, where that is more than its function returns."""

    @property
    def table(self) -> pl.DataFrame: ...


def table_of(run: Callable[Keywords, Report], name: str) -> Callable[Keywords, pl.DataFrame]:
    """The public function of this name, which returns only the report's table."""

    @functools.wraps(run)
    def public(*arguments: Keywords.args, **keywords: Keywords.kwargs) -> pl.DataFrame:
        return run(*arguments, **keywords).table

    public.__name__ = public.__qualname__ = name
    signature = inspect.signature(run).replace(return_annotation=pl.DataFrame)
    public.__signature__ = signature  # type: ignore[attr-defined]
    return public
