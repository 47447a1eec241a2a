"""The files that a function was asked to write, checked before its work begins."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from gpu_hangman import checks
from gpu_hangman.export import check_output, write_table
from gpu_hangman.plots.canvas import check_plot


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `table` holds the bounds proved until then, which were exported."""

    def __init__(self, table: pl.DataFrame) -> None:
        super().__init__()
        self.table = table


@dataclass(frozen=True)
class Outputs:
    table: Path | None
    plot: Path | None

    @classmethod
    def checked(cls, output: Any, plot: Any = None) -> "Outputs":
        outputs = cls(
            checks.optional_path("--output", output), checks.optional_path("--plot", plot)
        )
        check_output(outputs.table)
        check_plot(outputs.plot)
        return outputs

    def export(self, table: pl.DataFrame, metadata: Mapping[str, Any]) -> None:
        if self.table is not None:
            write_table(table, self.table, metadata)
