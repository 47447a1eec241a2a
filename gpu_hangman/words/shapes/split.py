"""Text to lines, and lines to those that hold something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.reading import Reading

_COMMENT = r"^\s*(#|//|;;; |; \p{L}[^;]*$|% |```|sep=.$)"
_NO_COMMENT = r"^#([^\s,;|]*[,;|\t]|\d)"  # a cell, as in `#N/A,jazz`, or numbering
_GAP = r"^\s*([-=_*~]{3,})?\s*$"  # a blank line or a rule
_TITLE_LINES = 100
_PIECE = 2**20  # characters


@dataclass(frozen=True)
class Lines:
    texts: pl.Series  # neither blank nor comments
    first_block: int = 0  # how many are set off from the rest, and so may be a title
    kept: pl.Series | None = None  # which of the file's lines they are, unless they are all

    def numbers(self) -> pl.Series:
        """Each one's line in the file, from 1."""
        if self.kept is None:
            return pl.int_range(1, len(self.texts) + 1, dtype=pl.UInt32, eager=True)
        return self.kept.arg_true() + 1


def split_lines(text: str) -> pl.Series:
    if "\r" in text:
        text = re.sub(r"\r+\n?", "\n", text) if "\r\r\n" in text else text.replace("\r\n", "\n")
    for line_end in "\r\f\x85\u2028":
        text = text.replace(line_end, "\n")
    limits.check_lines(text)
    pieces = (pl.Series([piece.replace("\0", "")]) for piece in _pieces(text))
    lines = (piece.str.split("\n").explode().shrink_to_fit() for piece in pieces)
    return pl.concat(lines, rechunk=True)


def _pieces(text: str) -> Iterator[str]:
    """Whole lines, a few at a time, since Polars reserves many times their size to split them."""
    start = 0
    while (end := text.find("\n", start + _PIECE, len(text) - 1)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:].rstrip("\n\0\x1a")  # padding, and the end mark of DOS


def content_of(lines: pl.Series, reading: Reading) -> Lines:
    if not lines.str.contains(r"^($|[^\p{L}\d]|sep=)").any():
        limits.check_entries(len(lines) - 1)  # one may be a header; the exact count comes later
        return Lines(lines)
    is_comment = lines.str.contains(_COMMENT) & ~lines.str.contains(_NO_COMMENT)
    reading.skip("comment", lines.filter(is_comment), routine=True)
    is_gap = lines.str.contains(_GAP)
    kept = ~is_comment & ~is_gap
    count = int(kept.sum())
    limits.check_entries(count - 1)
    above = kept.cum_sum().filter(is_gap)  # for each gap, the lines of content above it
    above = above.filter((above > 0) & (above < count))
    if above.is_empty():
        first_block = 0
    elif above[-1] <= _TITLE_LINES and count - above[-1] >= max(2, above[-1] / 4):
        first_block = above[-1]
    else:  # Gaps all through the file part groups. Only a first line on its own may be a title.
        first_block = int(above[0] == 1)
    return Lines(lines.filter(kept), first_block, kept)
