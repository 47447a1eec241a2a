"""The table of hardest words, as the terminal shows it."""

from pathlib import Path
from typing import TYPE_CHECKING

from gpu_hangman.cli.console import new_table, notice, out
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl


def show_ranking(table: "pl.DataFrame", top: int, output: Path | None) -> None:
    from gpu_hangman.export import STANDARD_OUTPUT
    from gpu_hangman.simulation.table import interval_95

    if str(output) == STANDARD_OUTPUT:
        return
    rows = table.head(min(top, table.height)).to_dicts()
    losses = [name for name in table.columns if name.startswith("loss_")]
    sampled = any((row["games"] or 0) > 1 for row in rows)
    shown = new_table()
    shown.add_column("#", justify="right", style="dim")
    shown.add_column("word", style="bold", overflow="fold")
    headings = ["mean mistakes", *(["95% interval", "games"] if sampled else [])]
    for heading in headings + [name.replace("_", " ") for name in losses]:
        shown.add_column(heading, justify="right", overflow="fold")
    for rank, row in enumerate(rows, start=1):
        cells = [str(rank), row["word"], f"{row['mean_mistakes']:.2f}"]
        if sampled:
            bounds = interval_95(row)
            cells += ["{:.2f} - {:.2f}".format(*bounds) if bounds else "-", f"{row['games']:,}"]
        shown.add_row(*cells, *(f"{row[name]:.1%}" for name in losses))
    if rows:
        out.print(shown)
    if output is not None:
        notice(f"Wrote {counted(table.height, 'row')} to {output}.")
