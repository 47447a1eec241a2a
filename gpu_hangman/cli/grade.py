"""`gpu-hangman grade`."""

from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.cli import options
from gpu_hangman.cli.console import new_table, out, progress_bar, say
from gpu_hangman.cli.ranking import is_standard_output, say_written
from gpu_hangman.cli.word_options import WordOptions, with_familiar_words
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

_LISTED_IN_FULL = 100
_EXAMPLES = 5


@with_familiar_words
def grade(
    source: WordOptions,
    only: Annotated[
        list[str] | None, typer.Argument(metavar="SECRET", help="Words or phrases to grade.")
    ] = None,
    secrets: options.Secrets = None,
    lives: Annotated[str, typer.Option(help="Report the loss rate with this many.")] = "6",
    tiers: Annotated[int, typer.Option(help="How many tiers. Tier 1 is the easiest.")] = 3,
    size: Annotated[
        int | None, typer.Option(help="Pick this many words a tier, with gaps between the tiers.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(help="Games a secret.", show_default="1,000, or fewer for many")
    ] = None,
    strategy: options.Strategy = "human",
    seed: options.Seed = 0,
    length: options.Lengths = None,
    exclude: options.Exclude = None,
    show_offensive: options.ShowOffensive = False,
    backend: options.Backend = "auto",
    threads: options.Threads = None,
    output: options.Output = None,
) -> None:
    """Sort words and phrases into tiers, against a guesser who plays like a person."""
    import gpu_hangman as gh

    words = source.load()
    with progress_bar("Grading") as progress:
        table = gh.grade(
            words,
            only=only or None,
            secrets=secrets,
            lives=lives,
            tiers=tiers,
            size=size,
            games=games,
            strategy=strategy,
            seed=seed,
            length=length,
            exclude=exclude,
            show_offensive=show_offensive,
            backend=backend,
            threads=threads,
            output=output,
            progress=progress,
        )
    if not is_standard_output(output):
        (_show_entries if table.height <= _LISTED_IN_FULL else _show_tiers)(table)
        played = counted(table["games"][0], "game")
        say(f"{played} each against `{strategy}`, who knows {words.name}.")
        if unknown := table.height - int(table["listed"].sum()):
            say(f"Not on her list: {unknown:,}. A phrase never is, though its words may be.")
        if table.height > _LISTED_IN_FULL and output is None:
            say("Add --output tiers.csv for every word.")
    say_written(table.height, output)


def _losses(table: "pl.DataFrame") -> list[str]:
    return [name for name in table.columns if name.startswith("loss_")]


def _show_entries(table: "pl.DataFrame") -> None:
    shown = new_table()
    shown.add_column("tier", justify="right", style="dim")
    shown.add_column("secret", style="bold", overflow="fold")
    for name in ("mean_mistakes", *_losses(table)):
        shown.add_column(name.replace("_", " "), justify="right")
    shown.add_column("on her list")
    for row in table.iter_rows(named=True):
        losses = (f"{row[name]:.0%}" for name in _losses(table))
        known = "yes" if row["listed"] else "no"
        shown.add_row(str(row["tier"]), row["word"], f"{row['mean_mistakes']:.1f}", *losses, known)
    out.print(shown)


def _show_tiers(table: "pl.DataFrame") -> None:
    shown = new_table()
    for name in ("tier", "words", "mean_mistakes", *_losses(table)):
        shown.add_column(name.replace("_", " "), justify="right", no_wrap=True)
    shown.add_column("such as", overflow="fold")
    for tier in table.partition_by("tier", maintain_order=True):
        mistakes = tier["mean_mistakes"].to_numpy()
        examples = tier["word"].gather_every(
            -(-tier.height // _EXAMPLES), tier.height // (2 * _EXAMPLES)
        )
        losses = (f"{tier[name].to_numpy().mean():.0%}" for name in _losses(table))
        span = f"{mistakes.min():.1f} - {mistakes.max():.1f}"
        shown.add_row(str(tier["tier"][0]), f"{tier.height:,}", span, *losses, ", ".join(examples))
    out.print(shown)
