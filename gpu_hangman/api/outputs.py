"""The files that a function was asked to write, checked before its work begins."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman import checks
from gpu_hangman.export import check_output, write_table
from gpu_hangman.files import check_writable, protect_inputs
from gpu_hangman.plots.canvas import check_plot
from gpu_hangman.wording import counted
from gpu_hangman.words.sources import source_name
from gpu_hangman.words.word_list import WordList


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `table` holds the bounds proved until then, which were exported."""

    def __init__(self, table: pl.DataFrame) -> None:
        super().__init__()
        self.table = table


@dataclass(frozen=True)
class Outputs:
    table: Path | None
    plot: Path | None
    save: Path | None  # a strategy

    @classmethod
    def checked(cls, output: Any, plot: Any = None, save: Any = None) -> "Outputs":
        given = zip(("--output", "--plot", "--save"), (output, plot, save), strict=True)
        outputs = cls(*(checks.optional_path(name, value) for name, value in given))
        check_output(outputs.table)
        check_plot(outputs.plot)
        if outputs.save:
            check_writable(outputs.save, [".json"])
        return outputs

    def spare(self, *inputs: Iterable[Path], also: Path | None = None) -> None:
        """Refuse to write over any of these files. `also` is a further output."""
        protect_inputs([self.table, self.plot, self.save, also], chain(*inputs))

    def export(self, table: pl.DataFrame, metadata: Mapping[str, Any]) -> None:
        if self.table is not None:
            write_table(table, self.table, metadata)


def list_title(words: WordList) -> str:
    """For a chart: the guesser's list, and its weights."""
    weights = words.vocabulary.weights and (words.reading.weights or "given weights")
    return Path(words.name).name + (f" weighted by {weights}" if weights else ", equal weights")


def secrets_title(secrets: Any, named: bool, count: int) -> str:
    if named or secrets is None:
        return counted(count, "named word") if named else f"{count:,} of its words"
    return f"{counted(count, 'secret')} from {Path(source_name(secrets)).name}"


def about_list(words: WordList) -> dict[str, str]:
    """For an export's metadata."""
    digests = {"words_sha256": words.digest, "weights_sha256": words.weights_digest}
    return {key: digest for key, digest in digests.items() if digest}
