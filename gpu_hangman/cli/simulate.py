"""`gpu-hangman simulate` and `merge`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpu_hangman.cli import options
from gpu_hangman.cli.console import notice, progress_bar, say
from gpu_hangman.cli.ranking import show_ranking
from gpu_hangman.cli.word_options import WordOptions, with_word_options
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    from gpu_hangman.simulation.runner import Summary

_FEW_GAMES = 100  # a word; below this, luck decides the top of a long ranking


def _long_run(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="Long runs")


@with_word_options
def simulate(
    source: WordOptions,
    only: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="Play only these words.")
    ] = None,
    games: Annotated[int, typer.Option(help="Games against each word.")] = 10,
    strategy: Annotated[
        str | None, typer.Option(help=options.STRATEGY_HELP, show_default="shuffled")
    ] = None,
    deduction: options.Deduction = "full",
    lives: Annotated[str, typer.Option(help="Report the loss rate at each of these.")] = "6,8,13",
    seed: options.Seed = 0,
    secrets: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="Rank only this list's words, such as common."),
    ] = None,
    length: Annotated[
        str | None, typer.Option(metavar="4|4-6", help="Rank only words of these lengths.")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Work out the random strategy's true figures.")
    ] = False,
    refine: Annotated[
        int | None,
        typer.Option(metavar="GAMES", help="Replay the leading 1,000 words with fresh games."),
    ] = None,
    backend: Annotated[str, typer.Option(help="auto, cuda, numba or numpy.")] = "auto",
    threads: Annotated[int | None, typer.Option(help="CPU threads.", show_default="all")] = None,
    top: options.Top = 20,
    sort: Annotated[
        str, typer.Option(metavar="COLUMN", help="Rank by this column, greatest first.")
    ] = "mean_mistakes",
    output: options.Output = None,
    plot: options.Plot = None,
    checkpoint: Annotated[
        Path | None, _long_run("DIR", "Keep finished work here; the same command resumes.")
    ] = None,
    shard: Annotated[str | None, _long_run("I/N", "Play part I of N, for `merge`.")] = None,
    scheduler: Annotated[str | None, _long_run("ADDRESS", "Run on this Dask cluster.")] = None,
) -> None:
    """Rank every word, or only those named, by the mistakes that a guesser makes on it."""
    import gpu_hangman as gh

    summaries: list[Summary] = []
    with progress_bar("Playing") as progress:
        table = gh.simulate(
            source.load(),
            games=games,
            strategy=strategy,
            deduction=deduction,
            lives=lives,
            seed=seed,
            only=only or None,
            secrets=secrets,
            length=length,
            backend=backend,
            threads=threads,
            sort=sort,
            exact=exact,
            refine=refine,
            checkpoint=checkpoint,
            shard=shard,
            scheduler=scheduler,
            output=output,
            plot=plot,
            progress=progress,
            on_summary=summaries.append,
        )
    show_ranking(table, 0 if shard else top, output)
    report = notice if str(output) == "-" else say
    report(_summary_line(summaries[0], table.height, exact))
    lucky = not (exact or refine or shard or only or table["games"].max() != games)
    if lucky and games < _FEW_GAMES:
        notice("So few games leave the order partly to luck. Add --refine 10000, or use --exact.")


def _summary_line(summary: "Summary", words: int, exact: bool) -> str:
    if not summary.backends:
        return "Nothing was left to play."
    where = f"on {' and '.join(sorted(summary.backends))} in {summary.seconds:.2f} s"
    if exact:
        return f"Exact figures for {counted(words, 'word')} {where}."
    resumed = f" Another {summary.games_resumed:,} came from the checkpoint."
    return (
        f"{counted(summary.games_played, 'game')} over {counted(words, 'word')} {where}: "
        f"{summary.games_played / summary.seconds:,.0f} games a second."
        f"{resumed if summary.games_resumed else ''}"
    )


def merge(
    shards: Annotated[list[Path], typer.Argument(metavar="SHARD.parquet")],
    output: options.Output = None,
    top: options.Top = 20,
) -> None:
    """Add up the shards of `simulate --shard` into the table of a single run."""
    import gpu_hangman as gh

    show_ranking(gh.merge(shards, output=output), top, output)
