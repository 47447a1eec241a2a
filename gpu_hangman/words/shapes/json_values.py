"""JSON and NDJSON. The strings found under each path of keys make one column."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import polars as pl

from gpu_hangman.words.limits import check_entries
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.shapes.columns import Column, column_entries
from gpu_hangman.words.shapes.labels import names_words
from gpu_hangman.words.shapes.tables import table_entries
from gpu_hangman.words.spelling import text_series

# Comments, a code fence or an assignment may come first, as when a list is copied from a program.
_OPENING = re.compile(r"(?:\s*+(?://|#|```).*+\n)*+\s*+(?:[\w :\[\]]{1,80}=\s*)?(?=[\[{])")
_SURELY_JSON = re.compile(r"""[\[{]\s*["'\[\]{}]""")
_NOT_SPACE = re.compile(r"\S")
_MAX_FIELDS = 24  # an object with more keys than this is a mapping, not a record
KEYS = "keys"

Keys = tuple[str, ...]  # the path from the document to a value


def json_text(text: str, reading: Reading) -> str | None:
    """The JSON in the text, with its line numbers kept, or None if the text is something else."""
    opening = _OPENING.match(text)
    if not opening:
        return None
    start = opening.end()
    if not _SURELY_JSON.match(text, start) and "json" not in reading.suffix:
        return None
    return "\n" * text.count("\n", 0, start) + text[start:].rstrip("`;\r\n\t \x1a")


def json_entries(text: str, reading: Reading) -> pl.Series:
    try:
        return _entries(_parse(text, reading), reading)
    except RecursionError:
        raise Unreadable("its JSON is nested too deeply. Give an array of words.") from None


def _parse(text: str, reading: Reading) -> Any:
    reading.shape = "JSON"
    if re.match(r"\s*\[\s*'", text) and "\\" not in text:  # a list as Python prints it
        text = re.sub(r"""("[^"\n]*")|'([^'"\n]*)'""", lambda m: m[1] or f'"{m[2]}"', text)
    decoder, values, position = json.JSONDecoder(parse_int=float), [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        comma = text[: error.pos + 1].rstrip("]} \r\n\t").endswith(",")
        at_close = text[error.pos : error.pos + 1] in ("]", "}", ",")
        cause = "a comma follows the last item" if comma and at_close else error.msg.lower()
        raise Unreadable(
            f"it is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{cause.removesuffix(' at')}. Mend it, or give one word a line."
        ) from None
    if len(values) > 1:
        reading.shape = "NDJSON"
    return values if len(values) > 1 else values[0]


def _entries(document: Any, reading: Reading) -> pl.Series:
    if isinstance(document, list):
        check_entries(len(document))
        if document and all(isinstance(row, list) for row in document):
            rows = ["\x1f".join(map(_cell, row)) for row in document]
            return table_entries(text_series(rows).str.split("\x1f"), reading)
        if any(isinstance(item, str) for item in document):
            others = [json.dumps(item) for item in document if not isinstance(item, str)]
            reading.skip("not a string", text_series(others))
    columns = list(_columns([document], ()))
    # A small object that wraps no list of words has words for keys: {"blue": ["a colour"]}.
    if isinstance(document, dict) and not _is_mapping(document, ()):
        holds_lists = all(isinstance(value, list | dict) for value in document.values())
        has_words = any(column.variety >= 0.2 for column in columns)
        if reading.column == KEYS or (holds_lists and len(document) > 1 and not has_words):
            columns = [_keys([document], ())]
    return column_entries(columns, reading)


def _columns(values: list[Any], path: Keys) -> Iterator[Column]:
    """`values` is everything that stands at one path, in however many arrays."""
    while any(isinstance(value, list) for value in values):
        values = list(chain.from_iterable(v if isinstance(v, list) else [v] for v in values))
    if strings := [value for value in values if isinstance(value, str)]:
        yield Column(path[-1] if path else "values", text_series(strings), ".".join(path[:-1]))
    objects = [value for value in values if isinstance(value, dict)]
    if len(objects) == 1 and _is_mapping(objects[0], path):
        inner = list(objects[0].values())
        if not _only_groups(objects[0]):
            yield _keys(objects, path)
        yield from _columns(inner, path if isinstance(inner[0], dict) else (*path, "values"))
    elif len(objects) > 2 and 2 * len(set().union(*objects)) > sum(map(len, objects)):
        yield _keys(objects, path)  # [{"blue": 1}, {"days": 2}, ...]
    else:
        yield from _fields(objects, path)


def _fields(records: list[dict[str, Any]], path: Keys) -> Iterator[Column]:
    fields: dict[str, list[Any]] = {}
    for record in records:
        for key, value in record.items():
            if _may_hold_text(value):
                fields.setdefault(key, []).append(value)
    for key, values in fields.items():
        is_remark = len(records) == 1 and isinstance(values[0], str) and not names_words(key)
        if not is_remark:
            yield from _columns(values, (*path, key))


def _keys(objects: list[dict[str, Any]], path: Keys) -> Column:
    return Column(KEYS, text_series(list(chain.from_iterable(objects))), ".".join(path))


def _only_groups(mapping: dict[str, Any]) -> bool:
    """Keys such as "4" or "a" only sort the words under them by length, rank or initial."""
    return all(
        (len(key) == 1 or key.isdecimal()) and _may_hold_text(value)
        for key, value in mapping.items()
    )


def _is_mapping(record: dict[str, Any], path: Keys) -> bool:
    """Are this object's keys data, as in {"blue": 1}, rather than the names of fields?"""
    values = list(record.values())
    if len(values) > _MAX_FIELDS:
        return True
    if not values or (path and not names_words(path[-1])):
        return False
    if _only_groups(record):
        return True
    if all(isinstance(value, dict) for value in values):
        return len(values) > 1 and bool(set.intersection(*map(set, values)))
    if any(names_words(k) and isinstance(v, str) and v.isalpha() for k, v in record.items()):
        return False  # one record: {"word": "jazz", "games": 10}
    return not any(isinstance(value, list | dict) for value in values)


def _may_hold_text(value: Any) -> bool:
    if isinstance(value, list):
        return not all(type(item) is float for item in value[:3])
    return isinstance(value, str | dict)


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)
