"""The rows that an SQL script inserts."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from gpu_hangman.words.shapes.tokens import Kind, Token

_BEFORE_TABLE = ("insert", "into", "table")
_BEFORE_ROWS = ("values", "value")


def inserted_rows(tokens: tuple[Token, ...]) -> dict[str, list[Any]]:
    """For each table, one list of records."""
    rows: dict[str, list[dict[str, Any]]] = {}
    headers: dict[str, list[str]] = {}
    clause = table = ""
    for token in tokens:
        keyword = token.text.lower() if token.kind is Kind.NAME else ""
        if keyword in _BEFORE_TABLE + _BEFORE_ROWS:
            clause = keyword
        elif token.is_mark(";") or (keyword and clause in _BEFORE_ROWS):  # ON CONFLICT, say
            clause = ""
        elif clause in _BEFORE_TABLE and token.is_group("("):
            headers[table] = [_name(cell[0]) for cell in _cells(token) if cell]
            clause = ""
        elif clause in _BEFORE_TABLE and token.kind is not Kind.MARK:
            table = _name(token)
        elif clause in _BEFORE_ROWS and token.is_group("("):
            names = chain(header := headers.get(table, []), map(str, count(len(header) + 1)))
            row = dict(zip(names, map(_value, _cells(token)), strict=False))
            rows.setdefault(table, []).append(row)
    return {table: [records] for table, records in rows.items()}


def _cells(group: Token) -> Iterator[list[Token]]:
    cell: list[Token] = []
    for token in group.inner:
        if token.is_mark(","):
            yield cell
            cell = []
        elif token.kind is not Kind.MARK:
            cell.append(token)
    yield cell


def _name(token: Token) -> str:
    return "".join(part.text for part in token.inner) or token.text  # SQL Server's is [bracketed]


def _value(cell: list[Token]) -> Any:
    return next((t.value for t in cell if t.kind in (Kind.STRING, Kind.NUMBER)), None)
