"""The screen of `words`: how a list was read, or its cleaned words."""

from itertools import islice
from typing import Annotated

from gpu_hangman.checks import Option
from gpu_hangman.cli.command import SOURCES, Asked, command
from gpu_hangman.cli.console import say, show_table
from gpu_hangman.files import standard_output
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
