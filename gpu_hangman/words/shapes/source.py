"""Source code to tables, one for each collection that it writes out."""

from dataclasses import replace
from typing import Any

from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import NoWords, Shape
from gpu_hangman.words.shapes.code import Program
from gpu_hangman.words.shapes.nested import Walk
from gpu_hangman.words.shapes.sql import inserted_rows
from gpu_hangman.words.shapes.tables import Document, Naming, Standing, Table
from gpu_hangman.words.shapes.thresholds import FEW
from gpu_hangman.words.shapes.tokens import token_tree


def source_document(text: str, language: str, options: Options) -> Document:
    tokens = token_tree(text, language)
    if language == "sql":
        collections, unlikely, naming = inserted_rows(tokens), set[str](), Naming.LOOSE
    else:
        program = Program(tokens)
        collections, unlikely = program.collections, _too_small(program)
        naming = Naming.LOOSE if program.has_code else Naming.NONE
    roots = [
        (Table((name,), Standing.UNLIKELY if name in unlikely else Standing.LIKELY), value)
        for name, values in collections.items()
        for value in values
    ]
    walk = Walk(options, pairs_are_records=True)
    document = walk.document(Shape.SOURCE, roots)
    if not any(column.cells.count() for column in document.columns):
        raise NoWords(
            "it looks like source code, but holds no list of strings. Give the file of its words."
        )
    document.remarks.insert(0, "Read the strings of its lists as source code, without running it.")
    # A program with one collection is as good as a document.
    return replace(document, naming=naming if len(collections) > 1 else Naming.EXACT)


def _too_small(program: Program) -> set[str]:
    """Collections such as a font, or the answers to a question."""
    sizes = {name: max(map(_count_strings, values)) for name, values in program.collections.items()}
    largest = max(sizes.values(), default=0)
    return {
        name
        for name, size in sizes.items()
        if program.has_code and size < (largest if name in program.nameless else FEW)
    }


def _count_strings(value: Any) -> int:
    if isinstance(value, list | dict):
        return sum(map(_count_strings, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str)
