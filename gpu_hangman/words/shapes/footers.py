"""The row of totals that may end a table or a list with counts."""

import polars as pl

from gpu_hangman.words.reading import Reading, Shape, quote
from gpu_hangman.words.shapes.labels import TOTAL_LABELS, label
from gpu_hangman.words.shapes.sample import sample_of, stands_out

_SHAPES_WITH_TOTALS = (Shape.TABLE, Shape.ONE_COLUMN, Shape.WORKBOOK, Shape.COUNTS)


def without_footer(entries: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """`total` is a word too, so it is dropped only where its capitals set it apart."""
    if len(entries) < 2 or reading.shape not in _SHAPES_WITH_TOTALS:
        return entries
    texts = entries["text"]
    last = texts[-1].strip()
    if label(last) not in TOTAL_LABELS:
        return entries
    if stands_out(last, sample_of(texts.head(-1))):
        reading.skip("row of totals", texts.tail(1))
        return entries.head(-1)
    reading.notes.append(
        f"The last row, {quote(last)}, was read as a word; if it holds totals, delete it."
    )
    return entries
