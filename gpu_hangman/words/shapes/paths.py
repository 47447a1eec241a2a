"""Nested lists and dicts to columns. The strings found under each path of keys make one."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import polars as pl

from gpu_hangman.words.limits import LONGEST_ENTRY, check_cells
from gpu_hangman.words.shapes.columns import Column
from gpu_hangman.words.shapes.entries import KEYS
from gpu_hangman.words.shapes.labels import TAGS, is_heading, names_words
from gpu_hangman.words.spelling import text_series
from gpu_hangman.words.weights import as_written

Keys = tuple[str, ...]

_MAX_FIELDS = 24  # an object with more keys than this is a mapping, not a record


@dataclass(frozen=True)
class Walk:
    """Where in a document some values stand."""

    with_numbers: bool  # weights are wanted
    in_source: bool = False
    path: Keys = ()
    table: Keys | None = None  # the path of the outermost array or mapping around them
    inner_table: Keys | None = None  # and of the next, if that is further in
    is_root: bool = True  # a whole document, or a whole variable

    def into(self, key: str) -> "Walk":
        return replace(self, path=(*self.path, key), is_root=False)

    def in_table(self) -> "Walk":
        if self.table in (None, self.path):
            return replace(self, table=self.path)
        return replace(self, inner_table=self.inner_table or self.path)


def columns_of(values: list[Any], walk: Walk, *, has_header: bool = True) -> Iterator[Column]:
    """`values` is everything that stands at one path, in however many arrays."""
    if len(values) == 1 and is_array_of_arrays(values[0]):
        yield from columns_of([_named_rows(values[0], walk)], replace(walk, is_root=False))
        return
    while any(isinstance(value, list) for value in values):
        values = list(chain.from_iterable(v if isinstance(v, list) else [v] for v in values))
        walk = walk.in_table()
    if any(isinstance(v, str) or (walk.with_numbers and not isinstance(v, dict)) for v in values):
        yield _column(values, walk, has_header=has_header)
    objects = [value for value in values if isinstance(value, dict)]
    if len(objects) == 1 and is_mapping(objects[0], walk):
        yield from mapping_columns(objects[0], walk)
    elif len(objects) > 2 and 2 * len(set().union(*objects)) > sum(map(len, objects)):
        # [{"blue": 1}, {"days": 2}, ...]
        yield _column([*chain(*objects)], walk.in_table().into(KEYS), has_header=False)
        if walk.with_numbers:
            inner = [value for pair in objects for value in pair.values()]
            yield _column(inner, walk.in_table().into("values"), has_header=False)
    elif objects:
        yield from _fields([value if isinstance(value, dict) else {} for value in values], walk)


def mapping_columns(mapping: dict[str, Any], walk: Walk) -> Iterator[Column]:
    walk, inner = replace(walk.in_table(), is_root=False), list(mapping.values())
    if not _only_groups(mapping):
        yield _column(list(mapping), walk.into(KEYS), has_header=False)
    if inner and isinstance(inner[0], dict):
        yield from columns_of(inner, walk)
    else:
        yield from columns_of(inner, walk.into("values"), has_header=False)


def _column(values: list[Any], walk: Walk, *, has_header: bool) -> Column:
    texts = text_series([v[:LONGEST_ENTRY] if isinstance(v, str) else None for v in values])
    numbers = text_series(list(map(as_written, values))) if walk.with_numbers else None
    *group, name = walk.path or ("values",)
    has_header = has_header and not name.isdecimal()
    table = walk.path if walk.table is None else walk.table
    return Column(name, texts, tuple(group), table, has_header, walk.inner_table, numbers)


def _fields(records: list[dict[str, Any]], walk: Walk) -> Iterator[Column]:
    """A column for each key, with a cell for every record."""
    is_wrapper = len(records) == 1 and walk.table is None
    if is_wrapper and _holds_mappings(records[0]):
        for key, mapping in records[0].items():
            yield from mapping_columns(mapping, walk.into(key))
        return

    def is_wanted(key: str, value: Any) -> bool:
        if is_wrapper and not isinstance(value, list | dict):
            return names_words(key)  # the others are remarks, such as a version
        return _may_hold_text(value) or (
            walk.with_numbers and (is_wrapper or type(value) is not list)
        )

    keys = {key: None for record in records for key, v in record.items() if is_wanted(key, v)}
    check_cells(len(keys) * len(records))
    for key in keys:
        yield from columns_of([record.get(key) for record in records], walk.into(key))


def is_mapping(record: dict[str, Any], walk: Walk) -> bool:
    """Are this object's keys data, as in {"blue": 1}, rather than the names of fields?"""
    values = list(record.values())
    if len(values) > _MAX_FIELDS:
        return True
    if not values or not (walk.is_root or (walk.path and names_words(walk.path[-1]))):
        return False
    if _only_groups(record):
        return True
    if all(isinstance(value, dict) for value in values):
        shared = set.intersection(*map(set, values))
        return len(values) > 1 and bool(shared) and not _holds_mappings(record)
    if any(names_words(k) and isinstance(v, str) and v.isalpha() for k, v in record.items()):
        return False  # one record: {"word": "jazz", "games": 10}
    return not any(isinstance(value, list | dict) for value in values)


def _holds_mappings(record: dict[str, Any]) -> bool:
    """Categories of words with hints: {"pets": {"cat": "purrs", "dog": "barks"}, ...}."""
    inner = list(record.values())
    if len(inner) < 2 or not all(isinstance(value, dict) and len(value) > 1 for value in inner):
        return False
    keys = list(chain(*inner))
    return (
        len(set(keys)) >= 0.9 * len(keys)
        and sum(is_heading(key) or key.lower() in TAGS for key in keys) < 0.2 * len(keys)
        and not any(isinstance(v, list | dict) for mapping in inner for v in mapping.values())
    )


def _only_groups(mapping: dict[str, Any]) -> bool:
    """Keys such as "4" or "a" only sort the words under them by length, rank or initial."""
    return all(
        (len(key) == 1 or key.isdecimal()) and _may_hold_text(value)
        for key, value in mapping.items()
    )


def _may_hold_text(value: Any) -> bool:
    if isinstance(value, list):
        return not all(type(item) in (int, float) for item in value[:3])
    return isinstance(value, str | dict)


def is_array_of_arrays(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def named_lists(rows: list[list[Any]]) -> dict[str, Any] | None:
    """[["pets", ["cat", "dog"]], ...] as a dict, which is how many languages write one."""
    if not all(list(map(type, row)) == [str, list] for row in rows):
        return None
    named = {row[0]: row[1] for row in rows}
    return named if len(named) == len(rows) else None


def _named_rows(rows: list[list[Any]], walk: Walk) -> Any:
    """Give names to what an array of arrays has only places for."""
    if named := named_lists(rows):
        return named
    if are_records(rows, pairs_are=walk.in_source):
        has_header = len(rows) > 1 and all(is_heading(str(cell)) for cell in rows[0])
        names = rows[0] if has_header else range(1, max(map(len, rows)) + 1)
        return [dict(zip(map(str, names), row, strict=False)) for row in rows[has_header:]]
    if len(rows) > _MAX_FIELDS or walk.table is not None:
        return list(chain(*rows))
    return {str(number): row for number, row in enumerate(rows, 1)}


def are_records(rows: list[list[Any]], *, pairs_are: bool) -> bool:
    """Is each inner array a word with what belongs to it, rather than a category of words?"""
    rows = [row for row in rows[:1000] if row]
    if not rows or any(isinstance(row[0], list | dict) for row in rows):
        return False
    width = sorted(map(len, rows))[len(rows) // 2]
    if not all(isinstance(cell, str) for row in rows for cell in row):
        return True
    if sum(len(row) == width for row in rows) < 0.8 * len(rows) or width > max(3, len(rows) - 1):
        return False
    places = (text_series([row[n] for row in rows if len(row) > n]) for n in range(width))
    is_unlike = any(Column("", cells).variety() < 0.5 for cells in places)
    return is_unlike or (pairs_are and width <= 2 <= len(rows)) or any(map(names_words, rows[0]))


def table_rows(rows: list[list[Any]]) -> pl.DataFrame:
    cells = text_series(["\x1f".join(map(_cell, row)) for row in rows]).str.split("\x1f")
    return cells.to_frame("cells").with_row_index("place", 1)


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)
