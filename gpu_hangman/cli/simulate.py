"""`gpu-hangman simulate` and `merge`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gpu_hangman.cli import options
from gpu_hangman.cli.console import notice, progress_bar, say
from gpu_hangman.cli.ranking import (
    is_standard_output,
    say_written,
    show_familiar,
    show_first_place,
    show_ranking,
)
from gpu_hangman.cli.word_options import WordOptions, with_word_options
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    from gpu_hangman.simulation.runner import Summary

_FEW_GAMES = 100  # a word; below this, luck decides the top of a long ranking
_NOTICEABLE_SECONDS = 0.05


def _long_run(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="Long runs")


@with_word_options
def simulate(
    source: WordOptions,
    only: Annotated[
        list[str] | None, typer.Argument(metavar="SECRET", help="Play only these words.")
    ] = None,
    games: Annotated[int, typer.Option(help="Games against each word.")] = 10,
    strategy: Annotated[
        str | None, typer.Option(help=options.STRATEGY_HELP, show_default="shuffled")
    ] = None,
    deduction: options.Deduction = "full",
    lives: Annotated[str, typer.Option(help="Report the loss rate at each of these.")] = "6,8,13",
    seed: options.Seed = 0,
    secrets: options.Secrets = None,
    unlisted: options.Unlisted = "skip",
    exclude: options.Exclude = None,
    length: options.Lengths = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Work out the random strategy's true figures.")
    ] = False,
    refine: Annotated[
        int | None,
        typer.Option(metavar="GAMES", help="Replay the leading 1,000 words with fresh games."),
    ] = None,
    backend: options.Backend = "auto",
    threads: options.Threads = None,
    top: options.Top = None,
    per_length: Annotated[
        bool, typer.Option("--per-length", help="Rank within each length, and show 3 of each.")
    ] = False,
    show_offensive: options.ShowOffensive = False,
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
    from gpu_hangman.simulation.ranking import View, ranking
    from gpu_hangman.words.english import is_english

    words = source.load()
    summaries: list[Summary] = []
    with progress_bar("Playing") as progress:
        table = gh.simulate(
            words,
            games=games,
            strategy=strategy,
            deduction=deduction,
            lives=lives,
            seed=seed,
            only=only or None,
            secrets=secrets,
            unlisted=unlisted,
            exclude=exclude,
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
            top=top,
            per_length=per_length,
            show_offensive=show_offensive,
            histogram=False,
            progress=progress,
            on_summary=summaries.append,
        )
    if not (shard or is_standard_output(output)):
        shown = ranking(table, View(sort, top, per_length, not (show_offensive or only)))
        show_ranking(shown)
        if refine and top != 0:
            show_first_place(shown, refine)
        if not only and top != 0 and is_english(words):
            show_familiar(table, sort)
    say_written(table.height, output)
    report = notice if is_standard_output(output) else say
    report(_summary_line(summaries[0], table.height, exact))
    if summaries[0].lucky and games < _FEW_GAMES and not (refine or shard or only):
        slow = summaries[0].backends == {"numpy"} and table.height > 100
        solvable = (
            strategy in (None, "random")
            and backend in ("auto", "numba")
            and unlisted == "skip"
            and not checkpoint
        )
        advice = f"Add --refine {200 if slow else 10000}" + ", or --exact" * solvable
        notice(f"So few games leave the order partly to luck. {advice}.")


def _summary_line(summary: "Summary", words: int, exact: bool) -> str:
    if not summary.backends:
        return "Nothing was left to play."
    compiling = summary.compile_seconds if summary.compile_seconds >= _NOTICEABLE_SECONDS else 0
    seconds = summary.seconds - compiling
    where = f"on {' and '.join(sorted(summary.backends))} in {seconds:.2f} s"
    if exact:
        line = f"Exact figures for {counted(words, 'word')} {where}."
    else:
        games, rate = counted(summary.games_played, "game"), summary.games_played / seconds
        line = f"{games} over {counted(words, 'word')} {where}: {rate:,.0f} games a second."
        if summary.games_resumed:
            line += f" Another {summary.games_resumed:,} came from the checkpoint."
    return f"{line}\nCompiling took another {compiling:.1f} s." if compiling else line


def merge(
    shards: Annotated[list[Path], typer.Argument(metavar="SHARD.parquet")],
    output: options.Output = None,
    top: options.Top = None,
    show_offensive: options.ShowOffensive = False,
) -> None:
    """Add up the shards of `simulate --shard` into the table of a single run."""

    from gpu_hangman.api.merge import merge_with_sort
    from gpu_hangman.simulation.ranking import View, ranking

    table, sort = merge_with_sort(shards, output)
    if not is_standard_output(output):
        show_ranking(ranking(table, View(sort, top, hide_offensive=not show_offensive)))
    say_written(table.height, output)
