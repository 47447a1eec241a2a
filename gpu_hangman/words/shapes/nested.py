"""Nested lists and dicts to tables: those of JSON, of a program, or of a Python mapping."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.options import FAMILIARITY, Options
from gpu_hangman.words.reading import Remark, Shape, Unreadable
from gpu_hangman.words.shapes.delimited import JOINT
from gpu_hangman.words.shapes.labels import name_parts, names_theme, names_words
from gpu_hangman.words.shapes.sample import share
from gpu_hangman.words.shapes.tables import KEYS, Column, Document, Keys, Standing, Table
from gpu_hangman.words.shapes.thresholds import (
    CATEGORIES,
    FEW,
    MOST,
    RECORD_FIELDS,
    SAMPLE_SPREAD,
    SOME,
    THE_BULK,
)
from gpu_hangman.words.shapes.trim import table_document, trimmed
from gpu_hangman.words.spelling import PHRASE, WORD, text_series
from gpu_hangman.words.weights import as_written

_VALUES = "values"  # the name of a column that has no key of its own


def json_document(value: Any, shape: Shape, options: Options) -> Document:
    if _is_rows(value) and not _named_lists(value) and _are_records(value, pairs_are=True):
        return table_document(_rows(value), shape, options)
    return Walk(options).document(shape, [(Table(), value)])


def mapping_document(mapping: Mapping[Any, Any], options: Options) -> Document:
    """A table if every value is a column. Otherwise the keys are the words."""
    limits.check_entries(len(mapping))
    for key in mapping:
        if not isinstance(key, str):
            raise Unreadable(f"its entries must be strings, and one is {type(key).__name__}.")
    plain = {key: list(value) if _is_column(value) else value for key, value in mapping.items()}
    if all(isinstance(value, list) for value in plain.values()):
        return json_document(plain, Shape.MAPPING, options)
    keys, *values = Walk(options).mapping_columns(plain.items(), Table())
    return Document(Shape.MAPPING, [keys, *(replace(column, defines=True) for column in values)])


class Walk:
    """Each array and each mapping makes a table. An object of other things only leads to them."""

    def __init__(self, options: Options, *, pairs_are_records: bool = False) -> None:
        self.options, self.pairs_are_records = options, pairs_are_records
        self.with_numbers = options.weight_column is not None or options.by_use == FAMILIARITY
        self.remarks: list[Remark] = []

    def document(self, shape: Shape, roots: list[tuple[Table, Any]]) -> Document:
        """A root is a whole document, or a value that a program gives to a variable."""
        columns = [c for table, root in roots for c in self._tables(root, table, is_root=True)]
        return Document(shape, columns, self.remarks, has_categories=True)

    def _tables(self, value: Any, table: Table, *, is_root: bool = False) -> Iterator[Column]:
        if isinstance(value, dict):
            yield from self._of_object(value, table, is_root=is_root)
        elif is_root and len(value) == 1 and isinstance(value[0], dict):
            yield from self._of_object(value[0], table, is_root=True)
        elif _is_rows(value):
            yield from self._of_rows(value, table)
        elif (objects := [item for item in value if isinstance(item, dict)]) and _keys_vary(
            objects
        ):
            pairs = [pair for item in objects for pair in item.items()]  # [{"blue": 1}, ...]
            yield from self.mapping_columns(pairs, table)
        else:
            limits.check_entries(len(value))
            names = map(_name_of, objects, range(1, len(objects) + 1))
            records = zip(names, objects, strict=True)
            yield from self._or_categories([*self._fields(value, table.path, table)], records)

    def _of_object(self, value: dict[str, Any], table: Table, *, is_root: bool) -> Iterator[Column]:
        inner = {key: item for key, item in value.items() if isinstance(item, list | dict)}
        objects = [item for item in inner.values() if isinstance(item, dict)]
        is_record = any(
            names_words(k) and isinstance(v, str) and v.isalpha() for k, v in value.items()
        )
        are_records = len(objects) == len(value) > 1 and not _keys_vary(objects)
        if len(value) > RECORD_FIELDS or are_records or not (inner or is_record):
            # Its keys are data. Or, in a small one that stands beside the words, settings.
            is_named = any(map(names_words, name_parts("".join(table.path[-1:]))))
            are_hints = sum(" " in str(item) for item in value.values()) > MOST * len(value)
            is_likely = is_named or len(value) > RECORD_FIELDS or (is_root and are_hints)
            own = table if is_likely else replace(table, standing=Standing.UNLIKELY)
            yield from self._or_categories(self.mapping_columns(value.items(), own), inner.items())
            return
        # Beside the lists are remarks, such as a version, unless this is one word's record.
        remarks = {
            key: item
            for key, item in value.items()
            if key not in inner and (is_record or len(name_parts(str(item))) >= FEW)
        }
        standing = table.standing if is_record else Standing.UNLIKELY
        yield from self._fields([remarks], table.path, replace(table, standing=standing))
        for key, item in inner.items():
            yield from self._tables(item, replace(table, path=(*table.path, key)))
        if is_root and len(inner) == len(value) > 1:  # {"blue": ["a colour"], ...}
            names = replace(table, standing=Standing.NAMES)
            yield Column((*table.path, KEYS), text_series(list(value)), names, has_header=False)

    def _of_rows(self, rows: list[list[Any]], table: Table) -> Iterator[Column]:
        if named := _named_lists(rows):
            yield from self._of_object(named, table, is_root=False)
        elif _are_records(rows, pairs_are=self.pairs_are_records):
            found = trimmed(_rows(rows), Shape.JSON, self.options, table.path, is_table=False)
            self.remarks += found.remarks
            table = replace(table, places=found.columns[0].table.places)
            yield from (replace(column, table=table) for column in found.columns)
        elif len(rows) > RECORD_FIELDS:
            yield from self._fields(rows, table.path, table)
        else:
            for number, row in enumerate(rows, 1):
                yield from self._tables(row, replace(table, path=(*table.path, str(number))))

    def _or_categories(
        self, columns: list[Column], records: Iterable[tuple[str, Any]]
    ) -> Iterator[Column]:
        """A table's columns, or the tables inside it if its own rows are only categories.

        [{"name": "pets", "items": ["cat", "dog"]}, ...] has few names and many items.
        """
        outer = [column for column in columns if not column.is_inner]
        inner = [column for column in columns if column.is_inner and not column.is_aside]
        records = list(records) if inner else []
        # A word has a few definitions too, but those are not single words.
        each = 2 if any(share(column.sample, WORD) >= SOME for column in inner) else FEW + 1
        items = sum(len(c.cells) for c in inner if share(c.sample, PHRASE) >= SOME)
        is_of_words = any(names_words(column.name) and column.words for column in outer)
        if is_of_words or not 0 < len(records) <= min(CATEGORIES, items / each):
            yield from columns
            return
        table = replace(columns[0].table, standing=Standing.UNLIKELY)
        yield from (replace(column, table=table) for column in outer)
        for name, record in records:
            fields = record if isinstance(record, dict) else {_VALUES: record}
            for key, item in fields.items():
                if isinstance(item, list | dict):
                    yield from self._tables(item, Table((*table.path, key), category=name))

    def mapping_columns(self, pairs: Collection[tuple[str, Any]], table: Table) -> list[Column]:
        keys, values = [key for key, _ in pairs], [value for _, value in pairs]
        are_records = all(isinstance(value, dict) for value in values)
        path = table.path if are_records else (*table.path, _VALUES)
        first = Column((*table.path, KEYS), text_series(keys), table, has_header=False)
        return [first, *self._fields(values, path, table)]

    def _fields(
        self, values: list[Any], path: Keys, table: Table, *, is_inner: bool = False
    ) -> Iterator[Column]:
        """A column for each path of keys. `values` is all that stands at one, in every row."""
        while any(isinstance(value, list) for value in values):
            values = list(chain.from_iterable(v if isinstance(v, list) else [v] for v in values))
            is_inner = True
        kinds = set(map(type, values)) - {dict, type(None)}
        if any(issubclass(kind, str) for kind in kinds) or (kinds and self.with_numbers):
            has_header = bool(path) and path[-1] != _VALUES and not path[-1].isdecimal()
            cells = text_series(list(map(_cell, values)))
            yield Column(path or (_VALUES,), cells, table, has_header, is_inner=is_inner)
        objects = [value for value in values if isinstance(value, dict)]
        if objects and _keys_vary(objects) and len(values) > 1:
            keys = text_series(list(chain(*objects)))
            yield Column((*path, KEYS), keys, table, has_header=False, is_inner=True)
            return
        names = dict.fromkeys(chain(*objects))
        limits.check_cells(len(names) * len(values))
        for key in names:
            field = [value.get(key) if isinstance(value, dict) else None for value in values]
            yield from self._fields(field, (*path, key), table, is_inner=is_inner)


def _keys_vary(objects: list[dict[str, Any]]) -> bool:
    """Are the keys of these objects data, and not the fields of records?"""
    return len(objects) > 1 and len(set().union(*objects)) > THE_BULK * sum(map(len, objects))


def _name_of(record: dict[str, Any], number: int) -> str:
    texts = {key: value for key, value in record.items() if isinstance(value, str)}
    keys = sorted(texts, key=lambda key: not (names_theme(key) or key in ("name", "title")))
    return texts[keys[0]] if keys else str(number)


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def _named_lists(rows: list[list[Any]]) -> dict[str, Any]:
    """[["pets", ["cat", "dog"]], ...] as a dict, which is how many languages write one."""
    named = {row[0]: row[1] for row in rows if list(map(type, row)) == [str, list]}
    return named if len(named) == len(rows) else {}


def _are_records(rows: list[list[Any]], *, pairs_are: bool) -> bool:
    """Is each inner array a word with what belongs to it, rather than a category of words?"""
    rows = [row for row in rows[:SAMPLE_SPREAD] if row]
    if not rows or any(isinstance(row[0], list | dict) for row in rows):
        return False
    if not all(isinstance(cell, str) for row in rows for cell in row):
        return True
    width = sorted(map(len, rows))[len(rows) // 2]
    is_even = sum(len(row) == width for row in rows) >= THE_BULK * len(rows)
    if not is_even or width > max(FEW, len(rows) - 1):
        return False
    places = (text_series([row[n] for row in rows if len(row) > n]) for n in range(width))
    is_unlike = any(len(Column(("",), c).words) < MOST * len(c) for c in places)
    return is_unlike or (pairs_are and width <= 2 <= len(rows)) or any(map(names_words, rows[0]))


def _rows(rows: list[list[Any]]) -> pl.DataFrame:
    def written(cell: Any) -> str:
        return json.dumps(cell) if isinstance(cell, list | dict) else _cell(cell) or ""

    limits.check_entries(len(rows))
    cells = text_series([JOINT.join(map(written, row)) for row in rows]).str.split(JOINT)
    return cells.to_frame("cells").with_row_index("place", 1)


def _cell(value: Any) -> str | None:
    """`true` and `null` are no words here, as they would be between quotes."""
    if isinstance(value, str):
        return value[: limits.LONGEST_ENTRY]
    return None if value is None or isinstance(value, bool | dict) else as_written(value)


def _is_column(value: Any) -> bool:
    """A Series, an array or a tuple."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
