"""Options that more than one command takes."""

from pathlib import Path
from typing import Annotated

import typer

from gpu_hangman.strategies.registry import BUILT_IN

STRATEGY_HELP = f"One of {', '.join(BUILT_IN)}."

Strategy = Annotated[str, typer.Option(help=STRATEGY_HELP)]
Deduction = Annotated[
    str,
    typer.Option(
        metavar="full|loose", help="After a hit, loose also keeps words with further copies."
    ),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games on every back end.")]
Top = Annotated[int, typer.Option(min=0, help="How many words to show.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        readable=False,
        help="Export every row: .csv, .parquet, .json, .ndjson, or - for CSV on standard output.",
    ),
]
Plot = Annotated[
    Path | None,
    typer.Option(metavar="FILE", readable=False, help="Draw a chart: .png or .svg."),
]
