"""`gpu-hangman grade`."""

from functools import partial
from typing import TYPE_CHECKING

from gpu_hangman.api.requests import GradeRequest
from gpu_hangman.cli.console import new_table, out, printable, say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.ranking import is_standard_output, say_written
from gpu_hangman.cli.word_options import GradeWordOptions
from gpu_hangman.cli.work import found_by
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

    from gpu_hangman.simulation.grades import Grades

_LISTED_IN_FULL = 100
_EXAMPLES = 4
_UNLISTED = "That makes a word harder. A phrase never is on it, though its words may be."


@with_flags
def grade(request: GradeRequest, source: GradeWordOptions) -> None:
    """Sort words and phrases into tiers, against a guesser who plays like a person."""
    from gpu_hangman.api.grade import run_grading

    words, output = source.load_for(request.has_secrets), request.output
    with found_by("Grading", partial(run_grading, words, request)) as grades:
        table = grades.table
        if not is_standard_output(output):
            (_show_entries if table.height <= _LISTED_IN_FULL else _show_tiers)(grades)
            say("This is how hard a word is to guess, and not to spell.")
            language = words.options.language
            knows = f"{words.name} ({language})" if language else words.name
            played = counted(table["games"][0], "game")
            say(f"{played} each against `{request.strategy}`, with the list {knows}.")
            if unknown := table.height - int(table["listed"].sum()):
                say(f"Not on her list: {unknown:,}. {_UNLISTED}")
            if table.height > _LISTED_IN_FULL and not (output or request.pack):
                say("Add --output tiers.csv for every word, or --pack words.json for a game.")
    say_written(table.height, output)
    if request.pack and not is_standard_output(output):
        say(f"Wrote the pack to {request.pack}.")


def _losses(table: "pl.DataFrame") -> list[str]:
    return [name for name in table.columns if name.startswith("loss_")]


def _show_entries(grades: "Grades") -> None:
    table, shown = grades.table, new_table()
    categories = ["category"] if table["category"].n_unique() > 1 else []
    shown.add_column("tier", justify="right", style="dim")
    for name in ("secret", *categories):
        shown.add_column(name, style="bold" if name == "secret" else None, overflow="fold")
    for name in ("mean_mistakes", *_losses(table), "lives"):
        shown.add_column(name.replace("_", " "), justify="right")
    shown.add_column("on her list")
    for row in table.iter_rows(named=True):
        texts = (printable(row[name] or "") for name in ("written", *categories))
        figures = f"{row['mean_mistakes']:.1f}", *(f"{row[name]:.0%}" for name in _losses(table))
        known = "yes" if row["listed"] else "no"
        shown.add_row(str(row["tier"]), *texts, *figures, str(row["lives"]), known)
    out.print(shown)
    say(_what_lives_are(grades))
    for tiers in (
        grades.tiers.partition_by("category") if grades.tiering.by_category else [grades.tiers]
    ):
        whose = f" of {tiers['category'][0] or 'the rest'}" if grades.tiering.by_category else ""
        each = (f"{lives} for tier {tier}" for tier, lives in tiers.select("tier", "lives").rows())
        say(f"For a whole tier{whose}: {', '.join(each)}.")


def _show_tiers(grades: "Grades") -> None:
    table, shown = grades.table, new_table()
    categories = ["category"] if grades.tiering.by_category else []
    for name in categories:
        shown.add_column(name, overflow="fold")
    for name in ("tier", "words", "mean_mistakes", *_losses(table), "lives"):
        shown.add_column(name.replace("_", " "), justify="right", no_wrap=True)
    shown.add_column("such as", overflow="fold")
    for tier, lives in zip(
        table.partition_by(*categories, "tier"), grades.tiers["lives"], strict=True
    ):
        mistakes = tier["mean_mistakes"].to_numpy()
        examples = tier["written"].gather_every(
            -(-tier.height // _EXAMPLES), tier.height // (2 * _EXAMPLES)
        )
        names = (printable(str(tier[name][0] or "")) for name in (*categories, "tier"))
        losses = (f"{tier[name].to_numpy().mean():.0%}" for name in _losses(table))
        span = f"{mistakes.min():.1f} - {mistakes.max():.1f}"
        shown.add_row(*names, f"{tier.height:,}", span, *losses, str(lives), ", ".join(examples))
    out.print(shown)
    say(_what_lives_are(grades))


def _what_lives_are(grades: "Grades") -> str:
    return f"Lives are the fewest with which she wins {grades.tiering.win_rate:g}% of games."
