"""The screen of `grade`."""

import polars as pl

from gpu_hangman.api.grade import GradeReport, run_grading
from gpu_hangman.cli.command import KNOWN_WORDS, Asked, command
from gpu_hangman.cli.console import bold, say, show_table
from gpu_hangman.language.lists import speakers_words
from gpu_hangman.simulation.grades import Grades
from gpu_hangman.wording import counted
from gpu_hangman.words.word_list import WordList

_LISTED_IN_FULL = 100
_EXAMPLES = 4
_UNLISTED = "That can make a word harder. A phrase never is on it, though its words may be."
_TOLD = "Assumes that players are told the category, and know all the entries given for it."
_NOT_TOLD = "Assumes that players are not told the category; add --told if they are."


def _load(asked: Asked) -> WordList:
    has_secrets = asked.only is not None or asked.secrets is not None
    return speakers_words(asked.source, has_secrets, **asked.list_options)


_WORDS = KNOWN_WORDS._replace(shown_default="known, with --weights familiarity")


@command(run_grading, label="Grading", load=_load, words_flag=_WORDS)
def grade(report: GradeReport, asked: Asked) -> None:
    table, words = report.table, asked.words
    (_show_entries if table.height <= _LISTED_IN_FULL else _show_tiers)(report.grades)
    say(f"Lives are the fewest with which the guesser wins {asked.win_rate:g}% of games.")
    say("This is how hard a word is to guess, and not to spell.")
    language = words.options.language
    knows = f"{words.name} ({language})" if language else words.name
    played = counted(table["games"][0], "game")
    say(f"{played} each against `{asked.strategy}`, with the list {knows}.")
    say(_TOLD if asked.told else _NOT_TOLD)
    if not asked.told and (unknown := table.height - int(table["listed"].sum())):
        say(f"Not on that list: {unknown:,}. {_UNLISTED}")
    if table.height > _LISTED_IN_FULL and not (asked.output or asked.pack):
        say("Add --output tiers.csv for every word, or --pack words.json for a game.")


def _figures(table: pl.DataFrame) -> tuple[list[str], list[str]]:
    """The columns of losses, and the headings of all the figures."""
    losses = [name for name in table.columns if name.startswith("loss_")]
    return losses, [name.replace("_", " ") for name in ("mean_mistakes", *losses, "lives")]


def _show_entries(grades: Grades) -> None:
    table, rows, by_category = grades.table, [], grades.tiering.by_category
    categories = ["category"] if table["category"].n_unique() > 1 else []
    losses, headings = _figures(table)
    for row in table.iter_rows(named=True):
        names = str(row["tier"]), bold(row["written"]), *(row[name] or "" for name in categories)
        figures = f"{row['mean_mistakes']:.1f}", *(f"{row[name]:.0%}" for name in losses)
        rows.append([*names, *figures, str(row["lives"]), "yes" if row["listed"] else "no"])
    show_table(
        ["tier", "<secret", *(f"<{name}" for name in categories), *headings, "<listed"], rows
    )
    for tiers in grades.tiers.partition_by("category") if by_category else [grades.tiers]:
        whose = f" of {tiers['category'][0] or 'the rest'}" if by_category else ""
        each = (f"{lives} for tier {tier}" for tier, lives in tiers.select("tier", "lives").rows())
        say(f"Lives for a whole tier{whose}: {', '.join(each)}.")


def _show_tiers(grades: Grades) -> None:
    table, rows = grades.table, []
    keys = ["category", "tier"] if grades.tiering.by_category else ["tier"]
    losses, headings = _figures(table)
    for tier, lives in zip(table.partition_by(keys), grades.tiers["lives"], strict=True):
        mistakes, step = tier["mean_mistakes"].to_numpy(), -(-tier.height // _EXAMPLES)
        examples = tier["written"].gather_every(step, tier.height // (2 * _EXAMPLES))
        names = (str(tier[name][0] or "") for name in keys)
        lost = (f"{tier[name].to_numpy().mean():.0%}" for name in losses)
        span = f"{mistakes.min():.1f}-{mistakes.max():.1f}"
        rows.append([*names, f"{tier.height:,}", span, *lost, str(lives), ", ".join(examples)])
    show_table([*(f"<{name}" for name in keys[:-1]), "tier", "words", *headings, "<such as"], rows)
