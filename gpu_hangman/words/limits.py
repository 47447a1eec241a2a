"""How large a list may be. Each limit is checked before the memory that it guards is spent.

The limits on letters belong to the board that words are played on.
"""

from gpu_hangman.words.reading import Unreadable

MAX_WORDS = 5_000_000
MAX_CELLS = 20_000_000
MAX_BYTES = 256 * 2**20
MAX_MEMBERS = 200  # files of an archive that might be the list
MAX_LINE = 64 * 2**20  # characters
MAX_SOURCE = 8 * 2**20  # characters of source code, apart from plain runs of strings
MAX_TOKENS = 2_000_000  # in those characters
MAX_PARSED = 800 * 2**20  # bytes of Python objects that JSON may become
PADDED_CELLS = 10_000_000  # that a ragged table is filled up to
LONGEST_LINE = 10_000  # characters that are looked at to find a layout
LONGEST_ENTRY = 2000  # characters that are looked at; a longer entry is skipped all the same

_PARSED_BYTES = {"{": 200, "[": 90, '"': 30, ",": 32, "\n": 8}  # what each sign stands for


def check_entries(count: int) -> None:
    if count > MAX_WORDS:
        raise _beyond(f"{MAX_WORDS:,} entries")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise _beyond(f"{MAX_CELLS:,} cells")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise _beyond(f"{MAX_BYTES // 2**20} MB once unpacked")


def check_members(count: int) -> None:
    if count > MAX_MEMBERS:
        raise _beyond(f"{MAX_MEMBERS} files")


def check_lines(text: str) -> None:
    """For text whose lines end in "\\n"."""
    if len(text) > 2 * MAX_WORDS:
        check_entries(text.count("\n") // 2)  # every other line may be blank
    if len(text) > MAX_CELLS:
        check_cells(max(text.count(mark) if mark in text else 0 for mark in ",;|\t"))
    start = 0
    while start + MAX_LINE < len(text):
        if not (start := text.rfind("\n", start, start + MAX_LINE) + 1):
            raise _beyond(f"{MAX_LINE // 2**20} MB on one line")


def check_json(text: str) -> None:
    size = len(text) + sum(text.count(sign) * cost for sign, cost in _PARSED_BYTES.items())
    if size > MAX_PARSED:
        raise _beyond(f"{MAX_PARSED // 2**20} MB of JSON values once they are in memory")


def check_source(characters: int) -> None:
    if characters > MAX_SOURCE:
        raise _beyond(f"{MAX_SOURCE // 2**20} MB of source code")


def check_tokens(count: int) -> None:
    if count > MAX_TOKENS:
        raise _beyond(f"{MAX_TOKENS:,} names, strings and signs of source code")


def _beyond(limit: str) -> Unreadable:
    return Unreadable(
        f"it has more than {limit}, which is the limit. "
        "Give a shorter list, or only its words, one a line."
    )
