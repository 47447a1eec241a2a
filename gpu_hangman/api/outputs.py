"""The files that a function was asked to write, checked before its work begins."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman.api.options import OutputOption
from gpu_hangman.core.rules import Strategy
from gpu_hangman.export import check_output, write_table
from gpu_hangman.files import check_writable, protect_inputs
from gpu_hangman.plots.canvas import check_plot
from gpu_hangman.wording import counted
from gpu_hangman.words.sources import source_name
from gpu_hangman.words.word_list import WordList


@dataclass(frozen=True)
class Outputs:
    table: Path | None
    plot: Path | None
    save: Path | None  # a strategy

    @classmethod
    def checked(cls, request: OutputOption) -> "Outputs":
        outputs = cls(request.output, *(getattr(request, name, None) for name in ("plot", "save")))
        check_output(outputs.table)
        check_plot(outputs.plot)
        if outputs.save:
            check_writable(outputs.save, [".json"])
        return outputs

    def refuse_overwriting(self, *inputs: Iterable[Path], also: Path | None = None) -> None:
        """No output may be one of these files. `also` is a further output."""
        protect_inputs([self.table, self.plot, self.save, also], chain(*inputs))

    def export(self, table: pl.DataFrame, metadata: Mapping[str, Any]) -> None:
        if self.table is not None:
            write_table(table, self.table, metadata)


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
