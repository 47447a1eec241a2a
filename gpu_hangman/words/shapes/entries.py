"""Columns to entries, each with the weight that stands beside it if that was asked for."""

import polars as pl

from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.shapes.columns import (
    Chooser,
    Column,
    choose,
    describe,
    named_columns,
    numbered_column,
)
from gpu_hangman.words.shapes.sample import NUMBER, sample_of, share

KEYS = "keys"  # the name of the column that an object's keys make
_NAMELESS = ("count", "weight", "value")  # what --weights may call numbers that have no header


def column_entries(
    columns: list[Column], options: Options, reading: Reading, evident: Chooser | None = None
) -> pl.DataFrame:
    chosen = choose(columns, options, reading, evident)
    if options.by_frequency and (named := named_columns(columns, "frequency")):
        reading.notes.append(
            f"--weights frequency means wordfreq; for the column {quote(named[0].name)}, "
            "give --weights Frequency."
        )
    if options.weight_column is None:
        return pl.concat(column.cells.drop_nulls().to_frame("text") for column in chosen)
    weighted = (_weighted(column, columns, options.weight_column, reading) for column in chosen)
    return pl.concat(weighted).drop_nulls("text")


def _weighted(words: Column, columns: list[Column], wanted: str, reading: Reading) -> pl.DataFrame:
    beside = [
        column
        for column in columns
        if (column.table == words.table or column.group == words.group)
        and len(_numbers(column)) == len(words.cells)
    ]
    weights = _weight_column(words, beside, wanted)
    reading.weights = weights.name if weights.has_header else _NAMELESS[0]
    places = words.places
    if places is None:
        counted = pl.int_range(1, len(words.cells) + 1, dtype=pl.UInt32, eager=True)
        is_keys = words.name == KEYS and not words.has_header
        places = counted.clear(len(counted)) if is_keys else counted
    for following in beside[beside.index(weights) + 1 :][:1]:
        _refuse_split_number(weights, following, places)
    return pl.DataFrame({"text": words.cells, "weight": _numbers(weights), "place": places})


def _weight_column(words: Column, beside: list[Column], wanted: str) -> Column:
    others = [column for column in beside if column is not words]
    named = [c for c in named_columns(others, wanted) if wanted.lower() not in c.group]
    if not named and wanted.lower().removesuffix("s") in _NAMELESS:
        # Numbers before the words may only number them, so those after are preferred.
        nameless = [column for column in others if not column.has_header]
        numeric = [c for c in nameless if share(sample_of(_numbers(c)), f"^{NUMBER}$") > 0.5]
        after = [c for c in numeric if beside.index(c) > beside.index(words)]
        named = [c for c in after if c is after[0] or _is_full(c)] or numeric or nameless
    found = named[0] if len(named) == 1 else numbered_column(beside, wanted)
    if found is not None and found is not words:
        return found
    fault = "has no one column" if found is None else "has its words in column"
    remedy = f"Give --weights one of {describe(others)}" if others else "Give --weights frequency"
    raise Unreadable(f"it {fault} {quote(wanted)}, so that gives no weights. {remedy}.")


def _refuse_split_number(weights: Column, following: Column, places: pl.Series) -> None:
    """`jazz,1,234` and `jazz 1 234` leave the end of a number in a cell of its own."""
    if following.has_header or (_is_full(following) and not weights.has_header):
        return
    if len(split := following.cells.str.contains(r"^[0-9]{3}$").arg_true()):
        number = f"{weights.cells[split[0]]} {following.cells[split[0]]}"
        raise Unreadable(
            f"line {places[split[0]]:,} has a cell too many, so its weight may be {quote(number)}. "
            "Write the weights without thousands separators."
        )


def _numbers(column: Column) -> pl.Series:
    return column.cells if column.numbers is None else column.numbers


def _is_full(column: Column) -> bool:
    return bool((_numbers(column) != "").all())
