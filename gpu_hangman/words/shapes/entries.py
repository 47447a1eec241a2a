"""A document to its entries, each with the category and the weight that stand beside it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import polars as pl

from gpu_hangman.words.options import ALL, FAMILIARITY, FREQUENCY, WHOLE_LINES, Options
from gpu_hangman.words.reading import Remark, Shape, Unreadable, quote
from gpu_hangman.words.shapes.choose import choose, holds_words, named_columns, numbered_column
from gpu_hangman.words.shapes.labels import names_theme
from gpu_hangman.words.shapes.sample import holds_numbers
from gpu_hangman.words.shapes.tables import KEYS, Column, Document, describe, names_of
from gpu_hangman.words.shapes.thresholds import MOST

_NAMELESS = ("count", "weight", "value")  # what --weights may call numbers that have no header


@dataclass
class Entries:
    """`frame` has each entry's `text`, and its `category` if any entry has one.

    If a column of weights was asked for, it also has the `weight`, as written, and the `place`:
    the number of the entry's line, row or item.
    """

    frame: pl.DataFrame
    shape: Shape
    remarks: list[Remark] = field(default_factory=list)
    column: str | None = None  # the names of those that were read, if there was a choice
    weights: str | None = None  # the name of their column


def entries_of(document: Document, options: Options) -> Entries:
    columns = document.columns
    if len(columns) == 1 and not columns[0].has_header:
        return _only_column(columns[0], document.shape, options)
    if options.by_use == FAMILIARITY and named_columns(columns, FAMILIARITY):
        options = replace(options, weight_column=FAMILIARITY)  # the list's own, before wordfreq's
    chosen, passed_over = choose(document, options)
    entries, frames = Entries(pl.DataFrame(), document.shape), []
    for words, list_name in zip(chosen, _list_names(chosen), strict=True):
        beside = [column for column in columns if _stands_beside(column, words)]
        themes = [c for c in beside if c not in chosen and _holds_categories(c)][:1]
        category = themes[0].cells if themes else words.table.headings
        frame = _with_category(words.cells, list_name if category is None else category)
        if options.weight_column is not None:
            weights = _weight_column(words, beside, options.weight_column)
            frame = frame.with_columns(weight=weights.cells, place=_places(words))
            entries.weights = weights.name if weights.has_header else _NAMELESS[0]
        frames.append(frame.drop_nulls("text"))
        passed_over = [c for c in passed_over if not (c in themes and c.has_header)]
    entries.frame = pl.concat(frames, how="diagonal")
    entries.remarks += _notes(chosen, passed_over, columns, options)
    if len(columns) > 1 or options.column:
        entries.column = names_of(chosen, quoted=False)
    return entries


def _only_column(column: Column, shape: Shape, options: Options) -> Entries:
    entries = Entries(_with_category(column.cells, column.table.headings).drop_nulls("text"), shape)
    if options.weight_column is not None and len(entries.frame):
        raise Unreadable(
            "it has no columns to take --weights from. "
            "Give a list with a number beside each word, or --weights frequency."
        )
    if options.own_column not in (None, WHOLE_LINES, "1", ALL, column.name):
        entries.remarks.append("It has no columns, so --column does not apply to it.")
    return entries


def _notes(
    chosen: list[Column], passed_over: list[Column], columns: list[Column], options: Options
) -> Iterator[str]:
    """The one rule: whatever holds words and is not read is named."""
    unread = list(
        {c.full_name: c for c in passed_over if holds_words(c, phrases=options.phrases)}.values()
    )
    if unread or (len({column.path for column in chosen}) > 1 and options.column is None):
        others = f" and not {describe(unread, bare=False)}" if unread else ""
        kind = "column " if chosen[0].full_name.isdecimal() else ""
        remedy = "--column to choose"
        if any(column.defines and column.name == "2" for column in unread):
            remedy = f"--column 2 for the second, or --column {WHOLE_LINES} for whole lines"
        yield f"Read {kind}{names_of(chosen)}{others}; give {remedy}."
    if options.by_use == FREQUENCY and (named := named_columns(columns, FREQUENCY)):
        yield (
            f"--weights frequency means wordfreq; for the column {quote(named[0].name)}, "
            "give --weights Frequency."
        )


def _stands_beside(column: Column, words: Column) -> bool:
    """In one table, or as {"word": [...], "count": [...]} has them."""
    is_near = column.table is words.table or column.path[:-1] == words.path[:-1]
    is_own = column.table.category == words.table.category
    return is_near and is_own and len(column.cells) == len(words.cells)


def _list_names(chosen: list[Column]) -> list[str | None]:
    """Where several lists are read, the first key that tells them apart names each category."""
    paths = [column.table.path for column in chosen]
    depth = next((n for n, keys in enumerate(zip(*paths, strict=False)) if len({*keys}) > 1), None)
    return [c.table.category or (None if depth is None else c.table.path[depth]) for c in chosen]


def _holds_categories(column: Column) -> bool:
    if column.has_header:
        return names_theme(column.name)
    return not column.defines and 0 < len(column.phrases) <= MOST * len(column.sample)


def _with_category(texts: pl.Series, category: pl.Series | str | None) -> pl.DataFrame:
    frame = texts.to_frame("text")
    return frame if category is None else frame.with_columns(category=pl.lit(category))


def _places(words: Column) -> pl.Series:
    """Null for a key, which is known by its text."""
    if words.table.places is not None and len(words.table.places) == len(words.cells):
        return words.table.places
    counted = pl.int_range(1, len(words.cells) + 1, dtype=pl.UInt32, eager=True)
    return counted.clear(len(counted)) if words.name == KEYS and not words.has_header else counted


def _weight_column(words: Column, beside: list[Column], wanted: str) -> Column:
    others = [column for column in beside if column is not words]
    named = [c for c in named_columns(others, wanted) if wanted.lower() not in c.path[:-1]]
    if not named and wanted.lower().removesuffix("s") in _NAMELESS:
        # Numbers before the words may only number them, so those after are preferred.
        nameless = [column for column in others if not column.has_header]
        numeric = [column for column in nameless if holds_numbers(column.sample)]
        after = [c for c in numeric if beside.index(c) > beside.index(words)]
        named = [c for c in after if c is after[0] or _is_full(c)] or numeric or nameless
    found = named if len(named) == 1 else numbered_column(beside, wanted)
    if not found or found[0] is words:
        fault = "has its words in column" if found else "has no one column"
        remedy = f"one of {describe(others)}" if others else "frequency"
        raise Unreadable(
            f"it {fault} {quote(wanted)}, so that gives no weights. Give --weights {remedy}."
        )
    for following in beside[beside.index(found[0]) + 1 :][:1]:
        _refuse_split_number(found[0], following)
    return found[0]


def _refuse_split_number(weights: Column, following: Column) -> None:
    """`jazz,1,234` and `jazz 1 234` leave the end of a number in a cell of its own."""
    if following.has_header or (_is_full(following) and not weights.has_header):
        return
    if len(split := following.cells.str.contains(r"^[0-9]{3}$").arg_true()):
        number = f"{weights.cells[split[0]]} {following.cells[split[0]]}"
        raise Unreadable(
            f"line {_places(weights)[split[0]]:,} has a cell too many, so its weight may be "
            f"{quote(number)}. Write the weights without thousands separators."
        )


def _is_full(column: Column) -> bool:
    return bool((column.cells != "").all())
