"""The screens about a list of one's own: `words` says how it was read, and `grade` sorts it."""

from itertools import islice
from typing import Annotated

import polars as pl

from gpu_hangman.api.grade import GradeReport, run_grading
from gpu_hangman.checks import Option
from gpu_hangman.cli.command import KNOWN_WORDS, SOURCES, Asked, command
from gpu_hangman.cli.console import bold, say, show_table
from gpu_hangman.files import standard_output
from gpu_hangman.language.lists import speakers_words
from gpu_hangman.simulation.grades import Grades
from gpu_hangman.wording import counted
from gpu_hangman.words.bundled import DEFAULT, THEME, THEMES
from gpu_hangman.words.load import load_words
from gpu_hangman.words.reading import Reading, quote
from gpu_hangman.words.word_list import WordList

_HEAVIEST = 3
_CATEGORIES = 40
_THE_LIST = Option(f"{SOURCES}.", metavar="NAME|FILE", shown_default=DEFAULT, positional=True)


def _load(asked: Asked) -> WordList:
    return load_words(asked.source, quiet=not asked.list, **asked.list_options)


@command(load=_load, words_flag=_THE_LIST)
def words(
    word_list: WordList,
    asked: Asked,
    list: Annotated[bool, Option("Print the cleaned words, sorted by code point.")] = False,
) -> None:
    if list:
        # As bytes, so that the output is UTF-8 with the same line ends everywhere.
        standard_output().write("\n".join(word_list).encode() + b"\n")
        standard_output().flush()
        return
    if asked.source == THEMES:  # they are secrets, so their phrases are not skipped
        say(f"Give --secrets {THEME}NAME for one theme, or --secrets {THEMES} for all.")
        _show_categories(word_list.reading)
        return
    _show_summary(word_list)
    _show_categories(word_list.reading)
    _show_lengths(word_list)
    _show_skipped(word_list.reading)


def _show_summary(word_list: WordList) -> None:
    reading = word_list.reading
    facts = [
        ("List", word_list.name),
        ("Packed in", ", ".join(reading.packing)),
        ("Shape", reading.shape),
        ("Column", reading.found_column),
        ("Encoding", reading.found_encoding),
        ("Words", f"{len(word_list):,}"),
        ("Alphabet", f"{word_list.alphabet} ({len(word_list.alphabet)} letters)"),
        ("Weights", reading.weights and f"{reading.weights}; {_heaviest(word_list)}"),
        ("Case", word_list.spelling.turkish and "Turkish, so I is the capital of ı"),
        *(("Note", note) for note in reading.advice()),
    ]
    for name, value in facts:
        if value:
            say(f"{name:<10} {value}".replace("\n", " "))


def _heaviest(word_list: WordList) -> str:
    if (weights := word_list.weights) is None:
        return "all are equal"
    words, total = list(word_list), weights.sum()
    places = (-weights).argsort(kind="stable")[:_HEAVIEST]
    return "heaviest " + ", ".join(f"{words[n]} ({weights[n] / total:.1%})" for n in places)


def _show_categories(reading: Reading) -> None:
    if not reading.categories:
        return
    say("")
    first = islice(reading.categories.items(), _CATEGORIES)
    show_table(["<Category", "Entries"], ([name, f"{count:,}"] for name, count in first))
    if (more := len(reading.categories) - _CATEGORIES) > 0:
        say(f"And {more:,} more.")


def _show_lengths(word_list: WordList) -> None:
    say("")
    groups = {length: word_list.of_length(length) for length in word_list.lengths}
    rows = ([str(length), f"{len(group):,}", group[0]] for length, group in groups.items())
    show_table(["Length", "Words", "<First"], rows)


def _show_skipped(reading: Reading) -> None:
    total = sum(skipped.count for skipped in reading.skipped)
    say(f"\nSkipped {total:,}:" if total else "\nNothing was skipped.")
    for skipped in sorted(reading.skipped, key=lambda skipped: -skipped.count):
        examples = ", ".join(map(quote, skipped.examples))
        say(f"{skipped.count:>9,}  {skipped.reason}: {examples}")


_LISTED_IN_FULL = 100
_EXAMPLES = 4
_UNLISTED = "That can make a word harder. A phrase never is on it, though its words may be."
_TOLD = "Assumes that players are told the category, and know all the entries given for it."
_NOT_TOLD = "Assumes that players are not told the category; add --told if they are."


def _load_guessers_list(asked: Asked) -> WordList:
    has_secrets = asked.only is not None or asked.secrets is not None
    return speakers_words(asked.source, has_secrets, **asked.list_options)


_WORDS = KNOWN_WORDS._replace(shown_default="known, with --weights familiarity")


@command(run_grading, label="Grading", load=_load_guessers_list, words_flag=_WORDS)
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
