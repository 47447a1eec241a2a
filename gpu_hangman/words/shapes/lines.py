"""Text to lines, and lines to those that hold something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from gpu_hangman.words import limits
from gpu_hangman.words.reading import Skipped
from gpu_hangman.words.shapes.thresholds import FEW, PREAMBLE_LINES

_COMMENT = r"^\s*(#|//|;;; |; \p{L}[^;]*$|% |```|sep=.$)"
_NO_COMMENT = r"^#([^\s,;|]*[,;|\t]|\d)"  # a cell, as in `#N/A,jazz`, or numbering
_GAP = r"^\s*([-=_*~]{3,})?\s*$"  # a blank line or a rule
_NAME = r"\p{L}[\w'&-]*(?: [\w'&-]+){0,3}"
_HEADING = rf"^(?:#+ *{_NAME}:?|\[{_NAME}\]|{_NAME}:)\s*$"  # `# Pets`, `[Pets]` or `Pets:`
_PIECE = 2**20  # characters


@dataclass(frozen=True)
class Lines:
    """Neither blank nor comments."""

    frame: pl.DataFrame  # each one's `text`, its `place` in the file, and perhaps its `heading`
    comments: Skipped
    preamble: int = 0  # the place of the last that is set off from the rest, and may be a title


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


def content_of(texts: pl.Series) -> Lines:
    frame = texts.to_frame("text").with_row_index("place", 1)
    if not (texts.str.contains(r"^($|[^\p{L}\d]|sep=)") | texts.str.ends_with(":")).any():
        limits.check_entries(len(texts) - 1)  # one may be a header; the exact count comes later
        return Lines(frame, Skipped("comment", texts.clear()))
    is_comment = texts.str.contains(_COMMENT) & ~texts.str.contains(_NO_COMMENT)
    is_gap = texts.str.contains(_GAP)
    kept = ~is_comment & ~is_gap
    frame = _with_headings(frame, kept)
    if "heading" in frame.columns:
        is_comment |= texts.str.contains(_HEADING)
        kept &= ~is_comment
    frame = frame.filter(kept)
    limits.check_entries(len(frame) - 1)
    above = kept.cum_sum().filter(is_gap)  # for each gap, the lines of content above it
    above = above.filter((above > 0) & (above < len(frame)))
    if above.is_empty():
        block = 0
    elif above[-1] <= PREAMBLE_LINES and len(frame) - above[-1] >= max(2, above[-1] / (FEW + 1)):
        block = above[-1]
    else:  # Gaps all through the file part groups. Only a first line on its own may be a title.
        block = int(above[0] == 1)
    comments = Skipped(
        "comment or heading" if "heading" in frame.columns else "comment",
        texts.filter(is_comment),
        routine=True,
    )
    return Lines(frame, comments, frame["place"][block - 1] if block else 0)


def _with_headings(frame: pl.DataFrame, kept: pl.Series) -> pl.DataFrame:
    """One heading is a title. Several of one style, each with lines under it, name categories."""
    is_heading = frame["text"].str.contains(_HEADING)
    styles = frame["text"].filter(is_heading).str.extract(r"^([#\[]?)")
    if not styles.is_duplicated().any():
        return frame
    name = pl.when(is_heading).then(pl.col("text").str.extract(f"({_NAME})"))
    headed = frame.with_columns(heading=name.forward_fill())
    return (
        headed
        if headed["heading"].filter(kept & ~is_heading).drop_nulls().n_unique() > 1
        else frame
    )
