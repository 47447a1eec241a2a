"""`gpu-hangman benchmark`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpu_hangman.cli import options
from gpu_hangman.cli.console import new_table, out, progress_bar, say
from gpu_hangman.cli.word_options import WordOptions, with_word_options
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

_HEADINGS = (
    "threads",
    "games\na word",
    "words",
    "games\na second",
    "on short\nwords",
    "compile",
    "start-up",
)


@with_word_options
def benchmark(
    source: WordOptions,
    games: Annotated[str, typer.Option(help="Games a word; a set of rows for each.")] = "10,1000",
    strategy: options.Strategy = "shuffled",
    deduction: options.Deduction = "full",
    seconds: Annotated[
        float, typer.Option(help="A back end that needs longer than this plays a sample.")
    ] = 10.0,
    backends: Annotated[
        str | None,
        typer.Option(metavar="numba,cuda", help="Time only these.", show_default="all"),
    ] = None,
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
            backends=backends,
            output=output,
            plot=plot,
            progress=progress,
        )
    if str(output) != "-":
        _show(table, len(words))


def _show(table: "pl.DataFrame", words: int) -> None:
    rows = table.rows(named=True)
    shown = new_table()
    shown.add_column("back end")
    for heading in _HEADINGS:
        shown.add_column(heading, justify="right")
    for row in rows:
        shown.add_row(*_cells(row, words), style="dim" if row["not_measured"] else None)
    out.print(shown)

    first, measured = rows[0], {row["backend"] for row in rows if not row["not_measured"]}
    compared = len(measured) > 1 or measured & {"numba", "cuda"}
    agreed = " Results agreed before timing." if compared else ""
    say(f"Strategy {first['strategy']}, {words:,} words.{agreed}")
    if any(row["short_words"] for row in rows):
        say("Short words are those of up to four letters, whose games differ most.")
    if "python" in measured:
        say("Plain Python plays fewer games a word, which does not change its rate.")
    for row in rows:
        if row["kernel_seconds"] is not None:
            say(_kernel_line(row))
    say(f"CPU: {first['cpu']}, {first['cores']} cores. GPU: {first['gpu'] or 'none'}.")
    for backend, reason in {row["backend"]: row["not_measured"] for row in rows}.items():
        if reason:
            say(f"{backend} was not measured, because {reason}.")


def _cells(row: dict[str, Any], words: int) -> list[str]:
    cells = [row["backend"], str(row["threads"] or ""), f"{row['games_per_word']:,}"]
    if row["not_measured"]:
        return [*cells, "", "not measured"]
    rates = row["games_per_second"], row["short_games_per_second"]
    once = row["compile_seconds"], row["startup_seconds"]
    return [
        *cells,
        "all" if row["words"] == words else f"{row['words']:,}",
        *(f"{rate:,.0f}" if rate else "" for rate in rates),
        *(f"{seconds:.1f} s" if seconds else "" for seconds in once),
    ]


def _kernel_line(row: dict[str, Any]) -> str:
    line = (
        f"cuda at {counted(row['games_per_word'], 'game')} a word: the kernels took "
        f"{row['kernel_seconds']:.3f} s of the call's {row['seconds']:.3f} s."
    )
    if rate := row["kernel_games_per_second"]:
        games = row["kernel_games_per_word"]
        line += f" Alone, they play {rate:,.0f} games a second at {games:,} a word."
    return line
