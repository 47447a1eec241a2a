"""`gpu-hangman optimal`, `equilibrium` and `pick`."""

import math
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.api.requests import EquilibriumRequest, OptimalRequest, PickRequest
from gpu_hangman.cli.console import new_table, notice, out, print_json, progress_bar, say
from gpu_hangman.cli.flags import Json, with_flags
from gpu_hangman.cli.ranking import is_standard_output, say_written
from gpu_hangman.cli.word_options import FamiliarWordOptions, WordOptions
from gpu_hangman.cli.work import found_by
from gpu_hangman.errors import InputError
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

    from gpu_hangman.api.equilibrium import Equilibrium
    from gpu_hangman.api.pick import Pick


@with_flags
def optimal(request: OptimalRequest, source: WordOptions) -> None:
    """Find the best possible guesser for each length, and prove it."""
    from gpu_hangman.api.optimal import run_optimal

    words = source.load()
    with found_by("Solving lengths", partial(run_optimal, words, request)) as table:
        if not is_standard_output(request.output):
            say(f"The best guesser on {words.name}: {_loss_name(request.lives)}", "bold")
            _show_lengths(table, request.lives, request.width)
    say_written(table.height, request.output)
    _say_saved(request.save)


def _show_lengths(table: "pl.DataFrame", lives: int | None, width: int | None) -> None:
    shown = new_table()
    for heading in ("length", "words", "best", "greedy", "first letter"):
        shown.add_column(heading, justify="right")
    for row in table.iter_rows(named=True):
        # The best may equal the greedy, and must not be rounded to above it.
        rounding: Callable[[float], int] = round if row["proved"] else math.ceil
        upper, greedy = (_bound(row[name], lives, rounding) for name in ("upper", "greedy"))
        lower = _bound(row["lower"], lives, math.floor)
        best = upper if row["proved"] else f"at most {upper}" if width else f"{lower} to {upper}"
        shown.add_row(str(row["length"]), f"{row['words']:,}", best, greedy, row["first_letter"])
    out.print(shown)
    if width:
        say(f"These are upper bounds: she tried only the {counted(width, 'heaviest letter')}.")
    elif table["proved"].all():
        say("Every figure is proved: no guesser does better.")


@with_flags
def equilibrium(
    request: EquilibriumRequest,
    source: WordOptions,
    top: Annotated[int, typer.Option(min=0, help="How many words to show.")] = 20,
    as_json: Json = False,
) -> None:
    """Find the mix of words that no guesser can exploit, and the game's value."""
    from gpu_hangman.api.equilibrium import run_equilibrium
    from gpu_hangman.language.offensive import OffensiveFilter

    if as_json and is_standard_output(request.output):
        raise InputError("--json and --output - both need standard output. Drop either.")
    words = source.load()
    with found_by("Closing the gap", partial(run_equilibrium, words, request)) as found:
        if as_json:
            print_json(asdict(found))
        elif not is_standard_output(request.output):
            say(f"The setter's mix for {found.length} letters on {words.name}", "bold")
            _show_mix(*found.shown(OffensiveFilter.for_list(words, request.show_offensive)), top)
            _say_value(found)
    say_written(len(found.setter), request.output)
    _say_saved(request.save)


def _show_mix(kept: dict[str, float], hidden: int, top: int) -> None:
    from gpu_hangman.language.offensive import left_out

    shown = new_table()
    shown.add_column("word", style="bold", overflow="fold")
    shown.add_column("chance", justify="right")
    for word, chance in list(kept.items())[:top]:
        shown.add_row(word, f"{chance:.2%}")
    out.print(shown)
    say(f"The mix has {counted(len(kept) + hidden, 'word')}.")
    if hidden:
        say(left_out(hidden))


@with_flags
def pick(request: PickRequest, source: FamiliarWordOptions) -> None:
    """Draw a word to set for a friend: one that anyone knows, and that is hard to guess."""
    from gpu_hangman.api.pick import run_pick

    words = source.load()
    with progress_bar("Finding the mix") as progress:
        drawn = run_pick(words, request, progress)
    say(drawn.word, "bold")
    say(_how_hard(drawn, counted(request.lives, "life", "lives")))
    found, choices = drawn.equilibrium, counted(drawn.choices, "word")
    if drawn.from_mix:
        mix = f"a mix of {counted(len(found.setter), 'word')} of {words.name}"
        say(f"It had a chance of {100 * drawn.chance:.2g}%, in {mix}.")
        if drawn.choices < len(found.setter):
            say(f"The draw was among {choices} of those, and the bounds are for the whole mix.")
    else:
        say(f"It was drawn from the {choices} on offer that a person finds hardest.")
        if found.upper:
            say("The bounds are for the best mix of all the words, which it was not drawn from.")
    _say_value(found)


def _how_hard(drawn: "Pick", lives: str) -> str:
    """No finer than tenths, since `person` is only a model."""
    tenths = round(10 * drawn.person_loss)
    verdict = "Hard" if tenths > 5 else "Fairly hard" if tenths > 2 else "Not very hard"
    how_often = {0: "seldom", 10: "nearly every time"}.get(tenths, f"about {tenths} in 10 times")
    return (
        f"{verdict}: with {lives}, our model of a person loses {how_often}. "
        f"Finding it takes her {drawn.person_mistakes:.1f} mistakes on average."
    )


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


def _bound(value: float, lives: int | None, rounding: Callable[[float], int]) -> str:
    """Rounded outwards, a bound stays true."""
    rounded = rounding(round(value * 10**4, 6)) / 10**4
    return f"{rounded:.4f}" if lives is None else f"{rounded:.2%}"
