"""`gpu-hangman benchmark`."""

from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.cli import options
from gpu_hangman.cli.console import new_table, out, progress_bar, say
from gpu_hangman.cli.word_options import WordOptions, with_word_options

if TYPE_CHECKING:
    import polars as pl


@with_word_options
def benchmark(
    source: WordOptions,
    games: Annotated[str, typer.Option(help="Games a word; a set of rows for each.")] = "10,1000",
    strategy: options.Strategy = "shuffled",
    deduction: options.Deduction = "full",
    seconds: Annotated[
        float, typer.Option(help="A back end that needs longer than this plays a sample.")
    ] = 10.0,
    output: options.Output = None,
    plot: options.Plot = None,
) -> None:
    """Compare plain Python, NumPy, Numba and CUDA on this machine."""
    import gpu_hangman as gh

    words = source.load()
    with progress_bar("Timing") as progress:
        table = gh.benchmark(
            words,
            games=games,
            strategy=strategy,
            deduction=deduction,
            seconds=seconds,
            output=output,
            plot=plot,
            progress=progress,
        )
    if str(output) != "-":
        _show(table, len(words))


def _show(table: "pl.DataFrame", words: int) -> None:
    shown = new_table()
    shown.add_column("back end")
    for heading in ("threads", "games\na word", "words", "games a second", "compile", "start-up"):
        shown.add_column(heading, justify="right")
    for row in table.iter_rows(named=True):
        cells = [row["backend"], str(row["threads"] or ""), f"{row['games_per_word']:,}"]
        if row["not_measured"]:
            shown.add_row(*cells, "", "not measured", style="dim")
            continue
        cells += ["all" if row["words"] == words else f"{row['words']:,}"]
        once = (row["compile_seconds"], row["startup_seconds"])
        shown.add_row(
            *cells, f"{row['games_per_second']:,.0f}", *(f"{s:.1f} s" if s else "" for s in once)
        )
    out.print(shown)
    first = table.row(0, named=True)
    say(f"Strategy {first['strategy']}, {words:,} words. Results agreed before timing.")
    say("Plain Python plays fewer games a word, which does not change its rate.")
    say(f"CPU: {first['cpu']}, {first['cores']} cores. GPU: {first['gpu'] or 'none'}.")
    for backend, reason in dict(
        table.select("backend", "not_measured").drop_nulls().rows()
    ).items():
        say(f"{backend} was not measured, because {reason}.")
