"""How large a list may be. Each limit is checked before the memory that it guards is spent.

The limits on letters belong to the board that words are played on.
"""

from gpu_hangman.words.reading import Unreadable

MAX_WORDS = 5_000_000
MAX_CELLS = 20_000_000
MAX_BYTES = 256 * 2**20
MAX_LINE = 64 * 2**20  # characters
MAX_SOURCE = 8 * 2**20  # characters of source code, apart from plain runs of strings
MAX_TOKENS = 2_000_000  # in those characters
MAX_PARSED = 800 * 2**20  # bytes of Python objects that JSON may become
LONGEST_ENTRY = 2000  # characters that are looked at; a longer entry is skipped all the same

_PARSED_BYTES = {"{": 200, "[": 90, '"': 30, ",": 32, "\n": 8}  # what each sign stands for


def check(amount: int, limit: int, what: str) -> None:
    """If `what` begins with MB, the amount and the limit are in bytes."""
    if amount > limit:
        shown = limit // 2**20 if what.startswith("MB") else limit
        remedy = "Give a shorter list, or only its words, one a line."
        raise Unreadable(f"it has more than {shown:,} {what}, which is the limit. {remedy}")


def check_entries(count: int) -> None:
    check(count, MAX_WORDS, "entries")


def check_cells(count: int) -> None:
    check(count, MAX_CELLS, "cells")


def check_bytes(size: int) -> None:
    check(size, MAX_BYTES, "MB once unpacked")


def check_lines(text: str) -> None:
    """For text whose lines end in "\\n"."""
    if len(text) > 2 * MAX_WORDS:
        check_entries(text.count("\n") // 2)  # every other line may be blank
    if len(text) > MAX_CELLS:
        check_cells(max(text.count(mark) if mark in text else 0 for mark in ",;|\t"))
    start = 0
    while start + MAX_LINE < len(text):
        if not (start := text.rfind("\n", start, start + MAX_LINE) + 1):
            check(len(text), MAX_LINE, "MB on one line")


def check_json(text: str) -> None:
    size = len(text) + sum(text.count(sign) * cost for sign, cost in _PARSED_BYTES.items())
    check(size, MAX_PARSED, "MB of JSON values once they are in memory")
