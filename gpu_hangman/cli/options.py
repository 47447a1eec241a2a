"""Options that more than one command takes."""

from pathlib import Path
from typing import Annotated

import typer

from gpu_hangman.strategies.registry import BUILT_IN, OTHER_FORMS

STRATEGY_HELP = f"{', '.join(BUILT_IN)}, {OTHER_FORMS}."

Strategy = Annotated[str, typer.Option(help=STRATEGY_HELP)]
Deduction = Annotated[
    str,
    typer.Option(
        metavar="full|loose", help="After a hit, loose also keeps words with further copies."
    ),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games on every back end.")]
Top = Annotated[int | None, typer.Option(min=0, help="How many words to show.", show_default="20")]
ShowOffensive = Annotated[
    bool, typer.Option("--show-offensive", help="Do not leave out the words of `offensive`.")
]
Secrets = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="Play this list's entries, such as familiar."),
]
Unlisted = Annotated[
    str,
    typer.Option(
        metavar="skip|play", help="For phrases, and words that the guesser does not know."
    ),
]
Exclude = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="Leave out this list's words, such as offensive."),
]
Lengths = Annotated[str | None, typer.Option(metavar="4|4-6", help="Only words of these lengths.")]
Backend = Annotated[str, typer.Option(help="auto, cuda, numba or numpy.")]
Threads = Annotated[int | None, typer.Option(help="CPU threads.", show_default="all")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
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
