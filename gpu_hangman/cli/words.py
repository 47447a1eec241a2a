"""`gpu-hangman words`: how a list was read, or its cleaned words."""

from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.cli.console import new_table, out, printable, say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.word_options import PositionalWordOptions
from gpu_hangman.files import standard_output
from gpu_hangman.words.bundled import THEME, THEMES

if TYPE_CHECKING:
    from gpu_hangman.words.reading import Reading
    from gpu_hangman.words.word_list import WordList

_HEAVIEST = 3
_CATEGORIES = 40


@with_flags
def words(
    source: PositionalWordOptions,
    list_words: Annotated[
        bool, typer.Option("--list", help="Print the cleaned words, sorted by code point.")
    ] = False,
) -> None:
    """Show how a word list is read: its shape, its alphabet, and what is skipped and why."""
    word_list = source.load(quiet=not list_words)
    if list_words:
        # As bytes, so that the output is UTF-8 with the same line ends everywhere.
        standard_output().write("\n".join(word_list).encode() + b"\n")
        standard_output().flush()
        return
    if source.words == THEMES:  # they are secrets, so their phrases are not skipped
        say(f"Give --secrets {THEME}NAME for one theme, or --secrets {THEMES} for all.")
        _show_categories(word_list.reading)
        return
    _show_summary(word_list)
    _show_categories(word_list.reading)
    _show_lengths(word_list)
    _show_skipped(word_list.reading)


def _show_summary(word_list: "WordList") -> None:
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


def _heaviest(word_list: "WordList") -> str:
    if (weights := word_list.weights) is None:
        return "all are equal"
    words, total = list(word_list), weights.sum()
    places = (-weights).argsort(kind="stable")[:_HEAVIEST]
    return "heaviest " + ", ".join(f"{words[n]} ({weights[n] / total:.1%})" for n in places)


def _show_categories(reading: "Reading") -> None:
    if not reading.categories:
        return
    table = new_table()
    table.add_column("Category")
    table.add_column("Entries", justify="right")
    for name, count in islice(reading.categories.items(), _CATEGORIES):
        table.add_row(printable(name), f"{count:,}")
    say("")
    out.print(table)
    if (more := len(reading.categories) - _CATEGORIES) > 0:
        say(f"And {more:,} more.")


def _show_lengths(word_list: "WordList") -> None:
    table = new_table()
    table.add_column("Length", justify="right")
    table.add_column("Words", justify="right")
    table.add_column("First")
    for length in word_list.lengths:
        group = word_list.of_length(length)
        table.add_row(str(length), f"{len(group):,}", printable(group[0]))
    say("")
    out.print(table)


def _show_skipped(reading: "Reading") -> None:
    from gpu_hangman.words.reading import quote

    total = sum(skipped.count for skipped in reading.skipped)
    say(f"\nSkipped {total:,}:" if total else "\nNothing was skipped.")
    for skipped in sorted(reading.skipped, key=lambda skipped: -skipped.count):
        examples = ", ".join(map(quote, skipped.examples))
        say(f"{skipped.count:>9,}  {skipped.reason}: {examples}")
