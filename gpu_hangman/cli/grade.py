"""`gpu-hangman grade`."""

from typing import TYPE_CHECKING

from gpu_hangman.api.requests import GradeRequest
from gpu_hangman.cli.console import new_table, out, progress_bar, say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.ranking import is_standard_output, say_written
from gpu_hangman.cli.word_options import FamiliarWordOptions
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

_LISTED_IN_FULL = 100
_EXAMPLES = 5


@with_flags
def grade(request: GradeRequest, source: FamiliarWordOptions) -> None:
    """Sort words and phrases into tiers, against a guesser who plays like a person."""
    from gpu_hangman.api.grade import run_grading

    words, output = source.load(), request.output
    with progress_bar("Grading") as progress:
        table = run_grading(words, request, progress)
    if not is_standard_output(output):
        (_show_entries if table.height <= _LISTED_IN_FULL else _show_tiers)(table)
        played = counted(table["games"][0], "game")
        say(f"{played} each against `{request.strategy}`, who knows {words.name}.")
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
