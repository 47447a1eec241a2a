"""How large a list may be. Each limit is checked before the memory that it guards is spent.

The limits on letters belong to the board that words are played on.
"""

from dataclasses import dataclass

from gpu_hangman.words.reading import Unreadable


@dataclass
class Limit:
    most: int
    what: str  # if this begins with MB, amounts are in bytes or characters

    def check(self, amount: int) -> None:
        if amount > self.most:
            most = self.most // 2**20 if self.what.startswith("MB") else self.most
            remedy = "Give a shorter list, or only its words, one a line."
            raise Unreadable(f"it has more than {most:,} {self.what}, which is the limit. {remedy}")


ENTRIES = Limit(5_000_000, "entries")
CELLS = Limit(20_000_000, "cells")
BYTES = Limit(256 * 2**20, "MB once unpacked")
LAYERS = Limit(4, "layers of packing")
LINE = Limit(64 * 2**20, "MB on one line")
SOURCE = Limit(8 * 2**20, "MB of source code")  # apart from plain runs of strings
TOKENS = Limit(2_000_000, "names, strings and signs of source code")
PARSED = Limit(800 * 2**20, "MB of JSON values once they are in memory")
LONGEST_ENTRY = 2000  # characters that are looked at; a longer entry is skipped all the same


def check_lines(text: str) -> None:
    """For text whose lines end in "\\n"."""
    if len(text) > 2 * ENTRIES.most:
        ENTRIES.check(text.count("\n") // 2)  # every other line may be blank
    if len(text) > CELLS.most:
        CELLS.check(max(text.count(mark) if mark in text else 0 for mark in ",;|\t"))
    start = 0
    while start + LINE.most < len(text):
        if not (start := text.rfind("\n", start, start + LINE.most) + 1):
            LINE.check(len(text))
