"""The files that a function was asked to write: checked before its work, and written after it."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import polars as pl

from gpu_hangman.checks import FilePath
from gpu_hangman.core.rules import Strategy
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.files import (
    STANDARD_OUTPUT,
    check_output,
    check_writable,
    protect_inputs,
    unused_name,
    write_table,
)
from gpu_hangman.plots import check_plot
from gpu_hangman.simulation.checkpoint import belongs_to_a_checkpoint
from gpu_hangman.wording import counted, in_brief
from gpu_hangman.words.load import source_name
from gpu_hangman.words.word_list import WordList

Found = TypeVar("Found")
Writer = Callable[[Path], None]

# The options that name an output, with their checks. They are written in this order, so that what
# took longest to find is safe soonest.
_CHECKS: dict[str, Writer] = {
    "save": partial(check_writable, suffixes=[".json"]),
    "pack": partial(check_writable, suffixes=[".json"]),
    "output": check_output,
    "plot": check_plot,
}


class Finding(NamedTuple, Generic[Found]):
    """What a command found, and how to write each of the outputs that it offers."""

    found: Found
    table: pl.DataFrame  # for --output
    about: Mapping[str, Any]  # its metadata
    plot: Writer | None = None
    save: Writer | None = None
    pack: Writer | None = None

    def output(self, path: Path) -> None:
        write_table(self.table, path, self.about)


class Unwritten(HangmanError):
    """The work is done, and `found` is its result, but not every output could be written."""

    def __init__(self, message: str, found: Any = None) -> None:
        super().__init__(message)
        self.found = found


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search.

    `found` is what the function would have returned, with the bounds so far, and `table` its rows.
    The outputs have been written, beside any files that had their names, and the message says
    where. If the search had not begun, `found` is None, `table` has no rows, and nothing has
    been written.
    """

    def __init__(self, table: pl.DataFrame, found: Any = None, message: str = "") -> None:
        super().__init__(message)
        self.table, self.found = table, found


@dataclass
class Outputs:
    paths: dict[str, Path] = field(default_factory=dict)  # those asked for, by their options
    failures: list[str] = field(default_factory=list)

    @classmethod
    def checked(cls, checkpoint: FilePath | None = None, **asked: FilePath | None) -> "Outputs":
        """`checkpoint` is the folder of one that this run may start."""
        paths = {name: Path(path) for name in _CHECKS if (path := asked.get(name))}
        for name, path in paths.items():
            _CHECKS[name](path)
            if belongs_to_a_checkpoint(path, Path(checkpoint) if checkpoint else None):
                raise InputError(
                    f"Cannot write {path}: it belongs to a checkpoint. Choose another name."
                )
        return cls(paths)

    def refuse_overwriting(self, *inputs: Iterable[Path], also: Iterable[Path] = ()) -> None:
        """No output may be one of these files. `also` are further outputs."""
        protect_inputs([*self.paths.values(), *also], chain(*inputs))

    def write(self, result: Finding[Found]) -> Found:
        """Write all that can be written, and only then raise for the rest."""
        written = [f"Wrote {path}." for path in self._write(result, self.paths)]
        if self.failures:
            raise Unwritten("\n".join(self.failures + written), result.found)
        return result.found

    def write_so_far(self, result: Finding[Any]) -> str:
        """For a run that was cut short, and so may replace no file. Says what went where."""
        taken = {name: path for name, path in self.paths.items() if _is_taken(path)}
        beside = {name: unused_name(path, "interrupted") for name, path in taken.items()}
        written = self._write(result, self.paths | beside)
        lines = [f"Wrote the result so far to {path}." for path in written]
        lines += [f"Left {path} as it was." for path in taken.values()]
        return "\n".join(lines + self.failures)

    def attempt(self, writer: Writer, path: Path) -> bool:
        """Whether it was written. A failure is kept for the end, so that it costs nothing else."""
        try:
            writer(path)
        except BrokenPipeError:  # as after `| head`, which has had all that it wants
            return False
        except HangmanError as error:
            self.failures.append(str(error))
        except Exception as error:  # a chart may fail in any way
            name = "to standard output" if str(path) == STANDARD_OUTPUT else path
            self.failures.append(f"Could not write {name} ({in_brief(error)}).")
        else:
            return True
        return False

    def _write(self, result: Finding[Any], paths: Mapping[str, Path]) -> list[Path]:
        """Returns the files that were written."""
        written = [
            path for name, path in paths.items() if self.attempt(getattr(result, name), path)
        ]
        return [path for path in written if str(path) != STANDARD_OUTPUT]


def _is_taken(path: Path) -> bool:
    return str(path) != STANDARD_OUTPUT and os.path.lexists(path)


def list_title(words: WordList) -> str:
    """For a chart: the guesser's list, and its weights."""
    weights = words.vocabulary.weights and (words.reading.weights or "given weights")
    return Path(words.name).name + (f" weighted by {weights}" if weights else ", equal weights")


def guesser_title(strategy: Strategy) -> str:
    """A bare name can mislead: `random` guesses the most frequent letter, and draws only ties."""
    if strategy.foreign_code or strategy.files:
        return f"Guesser: {Path(strategy.name).name}"
    return f"Guesser: {strategy.summary} ({strategy.name})"


def secrets_title(secrets: Any, named: bool, count: int) -> str:
    if named or secrets is None:
        return counted(count, "named word") if named else f"{count:,} of its words"
    return f"{counted(count, 'secret')} from {Path(source_name(secrets)).name}"


def about_list(words: WordList) -> dict[str, str]:
    """For an export's metadata."""
    digests = {"words_sha256": words.digest, "weights_sha256": words.weights_digest}
    return {key: digest for key, digest in digests.items() if digest}
