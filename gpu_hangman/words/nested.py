"""Nested lists and dicts to tables: those of JSON, of a program, or of a Python mapping."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, filterfalse, zip_longest
from typing import Any

import polars as pl

from gpu_hangman.words import labels, limits
from gpu_hangman.words.labels import TWO_LETTERS
from gpu_hangman.words.reading import Reading, ReadOptions, Unreadable
from gpu_hangman.words.spelling import text_series
from gpu_hangman.words.tables import KEYS, VALUES, WordTable, columns_of, header_row, with_header

Keys = tuple[str, ...]

_MOST_CATEGORIES = 100  # more keys, each with a list, are words with their synonyms or the like
_OPENING = re.compile(r"\s*+[\[{]")
_SURELY_JSON = re.compile(r'\s*+[\[{]\s*+["\[\]{}]')
# A comment, a single quote, a bare key or a last comma is at home in source code. Python's error
# points at that comma from 3.13, and at the bracket after it before.
_AS_IN_CODE = re.compile(r"""['/#(;`]|,?\s*+[\]}]|\w+\s*[:=]|(?:None|True|False)\b""")
_NOT_SPACE = re.compile(r"[^\s\x1a]")


def parse_json(text: str, suffix: str) -> list[Any]:
    """Its one value, or those of its lines. None at all if it is something else, such as code."""
    if not (_OPENING if "json" in suffix else _SURELY_JSON).match(text):
        return []
    limits.check_json(text)
    decoder, values, position = json.JSONDecoder(parse_int=Decimal), [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        if _AS_IN_CODE.match(text, error.pos):
            return []
        raise Unreadable(f"it is not valid JSON. {error}.") from None
    return values


def nested_tables(
    roots: Sequence[tuple[Keys, Any]], reading: Reading, *, is_code: bool = False
) -> list[WordTable]:
    """A root is a whole document, or a value that a program gives to a name.

    Every list is read but those whose names mark them as hints or the like. A small mapping may be
    settings, so it is read only if there is no list. In a document, a key `words` beats them all.
    """
    tables = [table for path, root in roots for table in _tables(root, path, reading.options)]
    for n, table in enumerate(tables):
        if "2" in table.columns and header_row(pl.DataFrame(table.columns).head(2).rows()) == 0:
            tables[n] = with_header(table, reading)
    named = [t for t in tables if 3 in map(labels.word_rank, t.path) and not _is_aside(t)]
    wordy = [c.table for c in columns_of(*filterfalse(_is_aside, tables)) if c.holds(TWO_LETTERS)]
    lists = [t for t in wordy if t.unit != "key" or any(map(labels.mentions_words, t.path))]
    read = set((not is_code and named) or lists or wordy or filterfalse(_is_aside, tables[:1]))
    return [replace(table, is_spare=table not in read) for table in tables]


def _is_aside(table: WordTable) -> bool:
    """A plain list called `categories` only names them."""
    names = [*map(labels.is_aside, table.path), *map(labels.is_category, table.path[-1:])]
    return table.is_spare or (any(names) and max(map(labels.word_rank, ["", *table.columns])) < 2)


def _tables(value: Any, path: Keys, options: ReadOptions) -> Iterator[WordTable]:
    limits.check_entries(len(value))
    kinds = set(map(type, value))
    if isinstance(value, dict):
        yield from _of_object(value, path, options)
    elif kinds == {dict} and len(value) == sum(map(len, value)) == len(set().union(*value)) > 2:
        yield from _of_object(dict(chain(*map(dict.items, value))), path, options)  # one key each
    elif dict in kinds:
        records = [item if isinstance(item, dict) else {VALUES: item} for item in value]
        yield from _of_records(records, [], path, options)
    elif kinds != {list}:
        yield WordTable({VALUES: _cells(_leaves(value) if list in kinds else value)}, path)
    elif all(list(map(type, row)) == [str, list] for row in value):  # as C# writes a mapping
        yield from _of_object(dict(value), path, options)
    elif len(value) > _MOST_CATEGORIES or (len(value) > 1 and len(set(map(len, value))) == 1):
        limits.check_cells(len(value) * max(map(len, value)))
        columns = enumerate(zip_longest(*value), 1)
        yield WordTable({str(number): _cells(cells) for number, cells in columns}, path)
    else:  # Rows of different lengths are no table, but lists of their own.
        for number, row in enumerate(value, 1):
            yield from _tables(row, (*path, str(number)), options)


def _of_object(value: dict[str, Any], path: Keys, options: ReadOptions) -> Iterator[WordTable]:
    """Records by their keys, a table by its columns, a mapping, or only the way to other tables."""
    inner = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    objects = [item for item in inner.values() if isinstance(item, dict)]
    # Lists with no single word in them are no categories of words, but definitions.
    is_defined = len(value) > 1 and not objects and all(" " in str(v) for v in _leaves(inner))
    is_defined &= any(inner.values()) and not all(map(labels.is_label, value))
    is_defined &= not (options.phrases or options.split_phrases)
    is_long = len(value) > _MOST_CATEGORIES
    if len(objects) == len(value) > 1 and _share_a_key(objects):
        yield from _of_records(objects, list(value), path, options)
    elif not (is_long or is_defined) and _are_columns(value):
        yield WordTable({key: _cells(column) for key, column in value.items()}, path)
    elif not inner or is_long or is_defined or options.column == KEYS:
        columns = {KEYS: _cells(value), VALUES: _cells(value.values())}
        yield WordTable(columns, path, unit="item" if is_long else "key")
        yield WordTable({VALUES: _cells(_leaves(inner))}, (*path, "lists"), is_spare=True)
    else:
        remarks = {key: item for key, item in value.items() if key not in inner}
        yield WordTable(_fields([remarks]), path, is_spare=True)
        for key, item in inner.items():
            yield from _tables(item, (*path, key), options)


def _are_columns(value: dict[str, Any]) -> bool:
    """As in {"word": [...], "count": [...]}. Categories too may be of one length, by chance."""
    columns = [item for item in value.values() if isinstance(item, list) and item]
    if len(columns) < max(len(value), 2) or len(set(map(len, columns))) > 1:
        return False
    firsts = [type(column[0]) for column in columns]
    texts = sum(issubclass(kind, str) for kind in firsts)
    return not {list, dict} & set(firsts) and ("word" in value or texts == 1)


def _of_records(
    records: list[dict[str, Any]], keys: list[str], path: Keys, options: ReadOptions
) -> Iterator[WordTable]:
    """Each is a word with what is known of it, or a category that holds lists of words."""
    columns = ({KEYS: _cells(keys)} if keys else {}) | _fields(records)
    fields = {key: 0 for record in records for key in record if isinstance(record[key], list)}
    lists = {key: _cells(_leaves([record.get(key) for record in records])) for key in fields}
    of_words = [key for key in lists if lists[key].str.contains(TWO_LETTERS).any()]
    has_words = any(labels.word_rank(name) > 1 for name in columns)
    if has_words or all(map(labels.is_aside, of_words)) or len(records) > _MOST_CATEGORIES:
        yield WordTable(columns, path)
        yield from (WordTable({VALUES: lists[key]}, (*path, key), is_spare=True) for key in lists)
        return
    naming = [name for name in columns if columns[name].str.contains(r"\p{L}").all()]
    naming.sort(key=lambda name: not (name in (KEYS, "name", "title") or labels.is_category(name)))
    names = columns.pop(naming[0]) if naming else range(1, len(records) + 1)
    yield WordTable(columns, path, is_spare=True)
    for name, record in zip(map(str, names), records, strict=True):
        for key in (key for key in lists if isinstance(record.get(key), list)):
            tables = _tables(record[key], (*path, name, key), options)
            yield from (replace(table, category=name) for table in tables)


def _fields(records: list[dict[str, Any]]) -> dict[str, pl.Series]:
    """A column for each key, and for each key of the records inside them. Lists are left out."""
    keys, columns = {key: 0 for record in records for key in record}, dict[str, pl.Series]()
    limits.check_cells(len(keys) * len(records))
    for key in keys:
        values = [record.get(key) for record in records]
        kinds = set(map(type, values)) - {type(None)}
        if dict in kinds:
            inner = _fields([value if isinstance(value, dict) else {} for value in values])
            columns |= {f"{key}.{name}": cells for name, cells in inner.items()}
        if not kinds or kinds - {dict, list}:
            columns[key] = _cells(values)
    return columns


def _share_a_key(objects: list[dict[str, Any]]) -> bool:
    return any(all(key in other for other in objects) for key in objects[0])


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _cells(values: Iterable[Any]) -> pl.Series:
    """`true` and `null` are no words here, as they would be between quotes."""
    texts = ["" if v is None or type(v) in (bool, list, dict) else str(v) for v in values]
    return text_series(texts).str.head(limits.LONGEST_ENTRY).str.strip_chars()
