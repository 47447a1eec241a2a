"""`gpu-hangman worst-case`: the lives needed against a setter who cheats."""

from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text

from gpu_hangman.api.requests import WorstCaseRequest
from gpu_hangman.cli.console import notice, out, printable, say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.ranking import is_standard_output
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.cli.work import found_by
from gpu_hangman.minimax.grid import LOSS, MEANINGS, UNDECIDED, WIN, mark, mark_grid
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

    from gpu_hangman.words.word_list import WordList

_STYLES = {WIN: "green", LOSS: "red", UNDECIDED: "yellow"}
_GROUP = 5  # marks between two gaps


@with_flags
def worst_case_command(request: WorstCaseRequest, source: WordOptions) -> None:
    """How many lives beat a setter who never commits to a word?"""
    from gpu_hangman.api.worst_case import run_worst_case

    words = source.load()
    with found_by("Solving lengths", partial(run_worst_case, words, request)) as table:
        if not is_standard_output(request.output):
            if request.lives is None:
                _show_grid(table, words, request.method)
            else:
                _show_games(table, request.lives)
    if folder := request.proofs:
        notice(f"Proofs are in {folder}. Verify them with check-proof and the same --words.")


def _show_grid(table: "pl.DataFrame", words: "WordList", method: str) -> None:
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


def _show_games(table: "pl.DataFrame", lives: int) -> None:
    for row in table.iter_rows(named=True):
        cell = mark(lives, row["lives_lower"], row["lives_upper"])
        outcome = "the guesser loses" if cell == LOSS else MEANINGS[cell]
        game = f"Length {row['length']} with {counted(lives, 'life', 'lives')}"
        say(f"{game}: {outcome} ({cell}). Lives needed: {_needed(row)}.")
