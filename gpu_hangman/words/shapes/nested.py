"""Entries from nested values: JSON, the collections of a program, or a Python mapping."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Shape, Unreadable
from gpu_hangman.words.shapes.categories import Categories, Naming
from gpu_hangman.words.shapes.code import Program
from gpu_hangman.words.shapes.columns import Column
from gpu_hangman.words.shapes.entries import KEYS, column_entries
from gpu_hangman.words.shapes.labels import name_parts, names_words
from gpu_hangman.words.shapes.paths import (
    Walk,
    are_records,
    columns_of,
    is_array_of_arrays,
    is_mapping,
    mapping_columns,
    named_lists,
    table_rows,
)
from gpu_hangman.words.shapes.sql import inserted_rows
from gpu_hangman.words.shapes.tables import table_entries
from gpu_hangman.words.shapes.tokens import token_tree
from gpu_hangman.words.spelling import text_series

_FEW = 3  # strings; a smaller collection in a program is seldom its list of words


def json_entries(document: Any, options: Options, reading: Reading) -> pl.DataFrame:
    if is_array_of_arrays(document):
        document = named_lists(document) or document
    if isinstance(document, list):
        limits.check_entries(len(document))
        if is_array_of_arrays(document) and are_records(document, pairs_are=True):
            return table_entries(table_rows(document), options, reading)
        if any(isinstance(item, str) for item in document):
            others = [json.dumps(item) for item in document if not isinstance(item, str)]
            reading.skip("not a string", text_series(others))
    columns = _root_columns([document], Walk(options.weight_column is not None), options, reading)
    return column_entries(columns, options, reading, Categories(options, reading))


def mapping_entries(mapping: Mapping[Any, Any], options: Options, reading: Reading) -> pl.DataFrame:
    """A table if every value is a column. Otherwise the keys are the words."""
    reading.shape = Shape.MAPPING
    limits.check_entries(len(mapping))
    for key in mapping:
        if not isinstance(key, str):
            raise Unreadable(f"its entries must be strings, and one is {type(key).__name__}.")
    document = {key: _plain(value) for key, value in mapping.items()}
    if all(isinstance(value, list) for value in document.values()):
        return json_entries(document, options, reading)
    if options.own_column is None and options.weight_column is None:
        return text_series(list(document)).to_frame("text")
    columns = list(mapping_columns(document, Walk(options.weight_column is not None)))
    return column_entries(columns, replace(options, column=options.column or KEYS), reading)


def source_entries(text: str, language: str, options: Options, reading: Reading) -> pl.DataFrame:
    reading.shape = Shape.SOURCE
    tokens = token_tree(text, language)
    if language == "sql":
        collections, unlikely, naming = inserted_rows(tokens), set[str](), Naming.LOOSE
    else:
        program = Program(tokens)
        collections, unlikely = program.collections, _unlikely(program)
        naming = Naming.LOOSE if program.has_code else Naming.NONE
    walk = Walk(options.weight_column is not None, in_source=True)
    if len(collections) == 1:  # it is as good as a document
        ((name, values),) = collections.items()
        columns = _root_columns(values, replace(walk, path=(name,)), options, reading)
        naming = Naming.EXACT
    else:
        walks = ((values, replace(walk, path=(name,))) for name, values in collections.items())
        columns = [column for values, start in walks for column in columns_of(values, start)]
    if not any(column.cells.count() for column in columns):
        raise Unreadable(
            "it looks like source code, but holds no list of strings. Give the file of its words."
        )
    reading.notes.append("Read the strings of its lists as source code, without running it.")
    evident = Categories(options, reading, in_source=True, naming=naming, unlikely=unlikely)
    return column_entries(columns, options, reading, evident)


def _root_columns(
    values: list[Any], walk: Walk, options: Options, reading: Reading
) -> list[Column]:
    """Of a whole document."""
    columns = list(columns_of(values, walk))
    root = values[0]
    if len(values) > 1 or not isinstance(root, dict) or is_mapping(root, walk):
        return columns
    # A small object that wraps no list of words has words for keys: {"blue": ["a colour"]}.
    holds_lists = len(root) > 1 and all(isinstance(value, list | dict) for value in root.values())
    has_entries = any(column.variety(phrases=options.phrases) >= 0.2 for column in columns)
    if options.column == KEYS or (holds_lists and not has_entries):
        if options.column != KEYS:
            reading.met_phrases |= any(column.phrases for column in columns)
            reading.notes.append("Its keys were read, since no list under them is of words.")
        return list(mapping_columns(root, walk))[:1]
    return columns


def _unlikely(program: Program) -> set[str]:
    """Collections such as a font, the answers to a question, or some settings."""
    sizes = {name: max(map(_count_strings, values)) for name, values in program.collections.items()}
    largest = max(sizes.values(), default=0)
    return {
        name
        for name, size in sizes.items()
        if (program.has_code and size < (largest if name in program.nameless else _FEW))
        or _is_settings(name, program.collections[name])
    }


def _is_settings(name: str, values: list[Any]) -> bool:
    if any(map(names_words, name_parts(name))) or not all(isinstance(v, dict) for v in values):
        return False
    inner = [value for mapping in values for value in mapping.values()]
    holds_hints = 2 * sum(isinstance(value, str) and " " in value for value in inner) > len(inner)
    return not holds_hints and not any(isinstance(value, list | dict) for value in inner)


def _count_strings(value: Any) -> int:
    if isinstance(value, list | dict):
        return sum(map(_count_strings, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str)


def _plain(value: Any) -> Any:
    """A Series, an array or a tuple as a list."""
    is_column = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return list(value) if is_column else value
