"""The screens of `optimal`, `equilibrium` and `worst-case`."""

import math
from collections.abc import Callable
from itertools import islice
from typing import Any

import polars as pl
from rich.text import Text

from gpu_hangman.api import options, solve
from gpu_hangman.cli.command import Asked, Json, command, load_list
from gpu_hangman.cli.console import bold, notice, out, print_json, printable, say, show_table
from gpu_hangman.errors import InputError
from gpu_hangman.language.offensive import left_out
from gpu_hangman.minimax.bounds import LOSS, MEANINGS, UNDECIDED, WIN, mark, mark_grid
from gpu_hangman.wording import counted
from gpu_hangman.words.word_list import WordList

_STYLES = {WIN: "green", LOSS: "red", UNDECIDED: "yellow"}
_GROUP = 5  # marks between two gaps


@command(solve.optimal, label="Solving lengths")
def optimal(table: pl.DataFrame, asked: Asked) -> None:
    lives, width, rows = asked.lives, asked.width, []
    say(f"The best guesser on {asked.words.name}: {_loss_name(lives)}", "bold")
    for row in table.iter_rows(named=True):
        # The best may equal the greedy, and must not be rounded to above it.
        rounding: Callable[[float], int] = round if row["proved"] else math.ceil
        upper, greedy = (_bound(row[name], lives, rounding) for name in ("upper", "greedy"))
        lower = _bound(row["lower"], lives, math.floor)
        best = upper if row["proved"] else f"at most {upper}" if width else f"{lower} to {upper}"
        rows.append([str(row["length"]), f"{row['words']:,}", best, greedy, row["first_letter"]])
    show_table(["length", "words", "best", "greedy", "first letter"], rows)
    if width:
        say(f"These are upper bounds: it tried only the {counted(width, 'heaviest letter')}.")
    elif table["proved"].all():
        say("Every figure is proved: no guesser does better.")


def _load_for_mix(asked: Asked) -> WordList:
    if asked.json and str(asked.output) == "-":
        raise InputError("--json and --output - both need standard output. Drop either.")
    return load_list(asked)


@command(solve.equilibrium, label="Closing the gap", load=_load_for_mix)
def equilibrium(
    found: solve.Equilibrium, asked: Asked, top: options.Top = 20, json: Json = False
) -> None:
    if json:
        print_json({name: value for name, value in vars(found).items() if name != "table"})
        return
    say(f"The setter's mix for {found.length} letters on {asked.words.name}", "bold")
    kept, hidden = found.setter, found.hidden
    show_table(
        ["<word", "chance"], ([bold(word), f"{kept[word]:.2%}"] for word in islice(kept, top))
    )
    say(f"The mix has {counted(len(kept) + hidden, 'word')}.")
    if hidden:
        say(left_out(hidden))
    say_value(found)


def say_value(found: solve.Equilibrium) -> None:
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


@command(solve.worst_case, label="Solving lengths")
def worst_case(table: pl.DataFrame, asked: Asked) -> None:
    if asked.lives is None:
        _show_grid(table, asked.words, asked.method)
    else:
        _show_games(table, asked.lives)
    if folder := asked.proofs:
        notice(f"Proofs are in {folder}. Verify them with check-proof and the same --words.")


def _show_grid(table: pl.DataFrame, words: WordList, method: str) -> None:
    rows = {row["length"]: row for row in table.iter_rows(named=True)}
    columns = max(_GROUP, *(row["lives_upper"] or row["lives_lower"] for row in rows.values()))
    scale = " ".join(f"{lives:>{_GROUP}}" for lives in range(_GROUP, columns + 1, _GROUP))
    scale = scale.ljust(columns + (columns - 1) // _GROUP)
    families = table["family"].count() > 0

    say(f"Worst-case hangman on {words.name}\n", "bold")
    say(f"{'':17}Lives", "bold")
    say(f"Length    Words  1{scale[1:]}  Needed" + "  Family" * families, "bold")
    for length, marks in mark_grid(table, columns, with_words=words.lengths).items():
        row = rows.get(length)
        line = Text(f"{length:>6} {row['words'] if row else 0:>8,} ")
        for column, cell in enumerate(marks):
            line.append(" " * (column % _GROUP == 0) + cell, _STYLES.get(cell, "dim"))
        if row:
            line.append(printable(f"  {_needed(row):>6}  {row['family'] or ''}".rstrip()))
        out.print(line, soft_wrap=True)

    say("\n" + "   ".join(f"{cell} {meaning}" for cell, meaning in MEANINGS.items()))
    if families:
        say("Family: the words that fit this pattern need that many lives by themselves.")
    if method == "always-no":
        say("These are lower bounds, from a setter who denies every guess.")


def _needed(row: dict[str, Any]) -> str:
    lower, upper = row["lives_lower"], row["lives_upper"]
    if upper is None:
        return f"{lower}+"
    return f"{lower}" if lower == upper else f"{lower}-{upper}"


def _show_games(table: pl.DataFrame, lives: int) -> None:
    for row in table.iter_rows(named=True):
        cell = mark(lives, row["lives_lower"], row["lives_upper"])
        outcome = "the guesser loses" if cell == LOSS else MEANINGS[cell]
        game = f"Length {row['length']} with {counted(lives, 'life', 'lives')}"
        say(f"{game}: {outcome} ({cell}). Lives needed: {_needed(row)}.")
