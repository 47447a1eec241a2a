"""`gpu-hangman optimal`, `equilibrium` and `pick`."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.cli import options
from gpu_hangman.cli.console import new_table, notice, out, print_json, progress_bar, say
from gpu_hangman.cli.ranking import is_standard_output, say_written
from gpu_hangman.cli.word_options import WordOptions, with_familiar_words, with_word_options
from gpu_hangman.errors import InputError
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

    from gpu_hangman.api.equilibrium import Equilibrium

Lives = Annotated[
    int | None,
    typer.Option(help="Count the games lost with this many.", show_default="count mistakes"),
]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="Then stop, and report the bounds.")
]
Save = Annotated[
    Path | None,
    typer.Option(metavar="FILE.json", readable=False, help="Keep the guesser, for --strategy."),
]


@with_word_options
def optimal(
    source: WordOptions,
    length: options.Lengths = None,
    lives: Lives = None,
    width: Annotated[
        int | None, typer.Option(help="Try only this many letters a turn: a quick upper bound.")
    ] = None,
    threads: options.Threads = None,
    timeout: Timeout = 300,
    memory: Annotated[int, typer.Option(metavar="MB", help="For the table of positions.")] = 1024,
    save: Save = None,
    output: options.Output = None,
    plot: options.Plot = None,
) -> None:
    """Find the best possible guesser for each length, and prove it."""
    import gpu_hangman as gh
    from gpu_hangman.api.outputs import Interrupted

    words, interrupted = source.load(), False
    try:
        with progress_bar("Solving lengths") as progress:
            table = gh.optimal(
                words,
                length=length,
                lives=lives,
                width=width,
                threads=threads,
                timeout=timeout,
                memory=memory,
                save=save,
                output=output,
                plot=plot,
                progress=progress,
            )
    except Interrupted as stop:
        table, interrupted = stop.table, True
    if not is_standard_output(output):
        say(f"The best guesser on {words.name}: {_loss_name(lives)}", "bold")
        _show_lengths(table, lives, width)
    say_written(table.height, output)
    _say_saved(save)
    if interrupted:
        raise KeyboardInterrupt


def _show_lengths(table: "pl.DataFrame", lives: int | None, width: int | None) -> None:
    shown = new_table()
    for heading in ("length", "words", "best", "greedy", "first letter"):
        shown.add_column(heading, justify="right")
    for row in table.iter_rows(named=True):
        lower, upper = (
            _bound(row["lower"], lives, math.floor),
            _bound(row["upper"], lives, math.ceil),
        )
        best = (
            _bound(row["upper"], lives)
            if row["proved"]
            else f"at most {upper}"
            if width
            else f"{lower} to {upper}"
        )
        shown.add_row(
            str(row["length"]),
            f"{row['words']:,}",
            best,
            _bound(row["greedy"], lives),
            row["first_letter"],
        )
    out.print(shown)
    if width:
        say(f"These are upper bounds: she tried only the {counted(width, 'heaviest letter')}.")
    elif table["proved"].all():
        say("Every figure is proved: no guesser does better.")


@with_word_options
def equilibrium(
    source: WordOptions,
    length: Annotated[int | None, typer.Option(help="Letters in the word.")] = None,
    lives: Lives = None,
    gap: Annotated[float, typer.Option(help="Stop once the bounds are this close.")] = 0.01,
    timeout: Timeout = 300,
    threads: options.Threads = None,
    top: Annotated[int, typer.Option(min=0, help="How many words to show.")] = 20,
    show_offensive: options.ShowOffensive = False,
    save: Save = None,
    as_json: options.Json = False,
    output: options.Output = None,
    plot: options.Plot = None,
) -> None:
    """Find the mix of words that no guesser can exploit, and the game's value."""
    from dataclasses import asdict

    import gpu_hangman as gh
    from gpu_hangman.api.equilibrium import EquilibriumInterrupted

    if as_json and is_standard_output(output):
        raise InputError("--json and --output - both need standard output. Drop either.")
    words, interrupted = source.load(), False
    try:
        with progress_bar("Closing the gap") as progress:
            found = gh.equilibrium(
                words,
                length,
                lives=lives,
                gap=gap,
                timeout=timeout,
                threads=threads,
                save=save,
                output=output,
                plot=plot,
                show_offensive=show_offensive,
                progress=progress,
            )
    except EquilibriumInterrupted as stop:
        found, interrupted = stop.found, True
    if as_json:
        print_json(asdict(found))
    elif not is_standard_output(output):
        say(f"The setter's mix for {found.length} letters on {words.name}", "bold")
        _show_mix(found, top, show_offensive)
        _say_value(found)
    say_written(len(found.setter), output)
    _say_saved(save)
    if interrupted:
        raise KeyboardInterrupt


def _show_mix(found: "Equilibrium", top: int, show_offensive: bool) -> None:
    from gpu_hangman.words.english import without_offensive

    table, shown = found.table, new_table()
    kept = table if show_offensive else without_offensive(table)
    shown.add_column("word", style="bold", overflow="fold")
    shown.add_column("chance", justify="right")
    for word, chance in kept.head(min(top, kept.height)).rows():
        shown.add_row(word, f"{chance:.2%}")
    out.print(shown)
    say(f"The mix has {counted(table.height, 'word')}.")
    if hidden := table.height - kept.height:
        say(f"Left out {counted(hidden, 'offensive word')}; --show-offensive shows all.")


@with_familiar_words
def pick(
    source: WordOptions,
    length: Annotated[int | None, typer.Option(help="Letters.", show_default="4")] = None,
    lives: Annotated[int, typer.Option(help="Your friend's lives.")] = 6,
    seed: Annotated[int | None, typer.Option(help="Repeat the same draw.")] = None,
    show_offensive: options.ShowOffensive = False,
) -> None:
    """Draw a word to set for a friend, from a mix that is hard even if they know it."""
    import gpu_hangman as gh

    words = source.load()
    with progress_bar("Finding the mix") as progress:
        drawn = gh.pick(
            words,
            length=length,
            lives=lives,
            seed=seed,
            show_offensive=show_offensive,
            progress=progress,
        )
    say(drawn.word, "bold")
    mix = counted(len(drawn.equilibrium.setter), "word")
    say(
        f"It had a chance of {100 * drawn.chance:.2g}%, in a mix of {mix} of {words.name}."
        if drawn.chance < 0.995
        else f"It is as good as any word of {words.name}."
    )
    _say_value(drawn.equilibrium)


def _say_value(found: "Equilibrium") -> None:
    if not found.upper:
        outcome = "never loses" if found.lives else "makes no mistake"
        say(f"The value is 0: the best guesser {outcome}, whichever word is set.")
        return
    lower, upper = (
        _bound(found.lower, found.lives, math.floor),
        _bound(found.upper, found.lives, math.ceil),
    )
    say(f"The value, as {_loss_name(found.lives)}, is between {lower} and {upper}:")
    say(f"no guesser gets below {lower} against this mix, and no mix forces over {upper}.")


def _say_saved(save: Path | None) -> None:
    if save:
        notice(f"Saved the guesser. Play her with the same --words and --strategy {save}")


def _loss_name(lives: int | None) -> str:
    return (
        "mean mistakes"
        if lives is None
        else f"the chance to lose with {counted(lives, 'life', 'lives')}"
    )


def _bound(value: float, lives: int | None, rounding: Callable[[float], int] = round) -> str:
    """Rounded outwards, a bound stays true."""
    rounded = rounding(round(value * 10**4, 6)) / 10**4
    return f"{rounded:.4f}" if lives is None else f"{rounded:.2%}"
