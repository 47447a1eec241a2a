"""Plain text to a table: each layout is tried on a sample, and the one that fits best is used."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from gpu_hangman.core.limits import MAX_LENGTH
from gpu_hangman.words.options import ALL, WHOLE_LINES, Options
from gpu_hangman.words.reading import OnlyPhrases, Remark, Shape, Skipped, quote
from gpu_hangman.words.shapes import layouts
from gpu_hangman.words.shapes.labels import names_words
from gpu_hangman.words.shapes.layouts import PREFIXES, Layout
from gpu_hangman.words.shapes.lines import Lines
from gpu_hangman.words.shapes.sample import NUMBER, in_order, sample_of, share
from gpu_hangman.words.shapes.tables import Document
from gpu_hangman.words.shapes.thresholds import FEW, MOST, NEARLY_ALL, SOME, THE_BULK, TITLE_ROWS
from gpu_hangman.words.shapes.trim import run_document, table_document, trimmed
from gpu_hangman.words.spelling import WORD

_TABLE_SUFFIXES = (".csv", ".tsv")
_TITLE_WITH_COMMA = r"^\p{Lu}[^,]*, \p{Lu}[^,]*$"  # `I, Robot`; only many such lines make a table


class _Fit(NamedTuple):
    """How well a layout suits a sample."""

    layout: Layout
    is_surely_table: bool
    score: int  # the distinct entries in its best column
    entries: int  # in all its columns
    cells: int

    def rank(self) -> tuple[bool, bool, int]:
        """Definitions hold commas too, so a table that nothing vouches for comes last."""
        is_delimited = self.layout in layouts.DELIMITED
        return self.is_surely_table, not is_delimited, self.score if is_delimited else 0


def text_document(lines: Lines, suffix: str, options: Options) -> Document:
    frame = lines.frame
    if frame.is_empty() or options.column == WHOLE_LINES:
        return Document.of_entries(Shape.LINES, frame["text"])
    layout, prefix = _layout_of(sample_of(frame["text"]), suffix in _TABLE_SUFFIXES, options)
    frame, remarks = _without_strays(frame, layout, prefix)
    rows = layout.split(frame)
    is_counted = options.weight_column is not None or options.own_column == "2"
    if prefix == "numbered" and is_counted and layout in layouts.AFTER_A_NUMBER:
        rows = rows.with_columns(cells=pl.concat_list("number", "cells"))
    if layout.shape is Shape.RUN:
        document = run_document(rows, [])
    elif layout.is_table or options.weight_column is not None:
        document = table_document(rows, layout.shape, options)
    else:
        document = trimmed(rows, layout.shape, options, is_table=False, preamble=lines.preamble)
    if layout.shape is Shape.DEFINITIONS:
        document.columns[1:] = [replace(column, defines=True) for column in document.columns[1:]]
    if layout.note:
        remarks.append(layout.note.format(example=quote(frame["text"][len(frame) // 2].strip())))
    if options.phrases and layout.shape is Shape.COUNTS:
        remarks.append(
            "The numbers that end its lines were taken for counts; "
            f"if they are part of the entries, give --column {WHOLE_LINES}."
        )
    details = [detail for detail in (layout.detail, prefix) if detail]
    return replace(document, remarks=remarks + document.remarks, details=details)


def _without_strays(
    frame: pl.DataFrame, layout: Layout, prefix: str | None
) -> tuple[pl.DataFrame, list[Remark]]:
    """The lines less their prefix, and less those that stand between the entries."""
    written, strays = frame["text"], {}
    if prefix:
        parts = written.str.strip_chars().str.extract_groups(PREFIXES[prefix]).struct
        frame = frame.with_columns(number=parts[0].fill_null(parts[1]), text=parts[2])
        strays[f"not {prefix} like the rest"] = parts[2].is_null()
    elif layout.is_headword:
        has_head = written.str.strip_chars().str.contains(layout.pattern)
        runs_on = ~has_head & (share(written.filter(has_head), r"^\s") < MOST)
        strays["indented under a definition"] = runs_on & written.str.contains(r"^\s")
        strays["section letter"] = written.str.contains(r"^\p{Lu}\s*$")
    kept = frame.filter(*(~is_stray for is_stray in strays.values())) if strays else frame
    return kept, [Skipped(why, written.filter(s).str.strip_chars()) for why, s in strays.items()]


def _layout_of(raw: pl.Series, is_table_file: bool, options: Options) -> tuple[Layout, str | None]:
    """And the name of the prefix that goes before it, if any does."""

    def best(candidates: list[Layout], texts: pl.Series, asked: Options = options) -> _Fit | None:
        fits = (_fit(layout, texts, is_table_file, asked) for layout in candidates)
        return max(filter(None, fits), key=_Fit.rank, default=None)

    stripped = raw.str.strip_chars()
    prefix = next((p for p in PREFIXES if _mostly(stripped.str.contains(PREFIXES[p]), raw)), None)
    if prefix and (table := best(layouts.DELIMITED, raw)) and table.is_surely_table:
        return table.layout, None  # the numbers are its first column
    texts = stripped.str.extract(PREFIXES[prefix], 3).drop_nulls() if prefix else raw
    whole = layouts.ONE_COLUMN if is_table_file and not prefix else layouts.WHOLE
    is_as_asked = options.own_column is None or (prefix and options.own_column != ALL)
    if is_as_asked and _are_entries(texts, options):
        return whole, prefix
    found = best([*layouts.RUNS, *_headwords(options), *layouts.DELIMITED], texts)
    if found and found.layout in layouts.RUNS:
        return found.layout, prefix
    if not found and options.own_column:  # a column of phrases is not to be cut at its spaces
        table = best([layouts.PAIRS, *layouts.DELIMITED], texts, replace(options, phrases=True))
        found = table if table and (table.is_surely_table or _has_a_word(table, texts)) else None
    # Rows of words may be parted by several marks, each of which alone would lose some.
    if (mixed := best([layouts.MIXED], texts)) and mixed.entries > (found.entries if found else 0):
        are_words = mixed.entries >= THE_BULK * mixed.cells and mixed.cells > FEW * len(texts)
        if options.own_column == ALL or (are_words and not (found and found.is_surely_table)):
            found = mixed
    layout = found.layout if found else _at_spaces(texts, options) or whole
    return layout, None if layout is layouts.SPACES else prefix


def _has_a_word(table: _Fit, texts: pl.Series) -> bool:
    """Sentences hold commas too, but those leave no cell of one word."""
    cells = table.layout.split(texts.to_frame("text"))["cells"].explode()
    return share(cells.str.strip_chars(), WORD) > 0


def _are_entries(texts: pl.Series, options: Options) -> bool:
    """As they stand. Two spaces part columns only if they are aligned."""
    gaps = texts.str.find(r"  \S")
    is_aligned = gaps.count() >= FEW and gaps.n_unique() == 1
    short = texts.filter(texts.str.len_chars() <= MAX_LENGTH).str.strip_chars()
    return short.str.contains(options.entry).sum() > THE_BULK * len(texts) and not is_aligned


def _headwords(options: Options) -> list[Layout]:
    """In the order in which they win a tie. A line is cut at every mark only on request."""
    if options.weight_column is not None:
        return [layouts.WEIGHTED, layouts.PAIRS]
    if options.own_column not in (None, "1"):
        return [layouts.PAIRS, layouts.COUNTED]
    marked = [layouts.COUNTED, layouts.DEFINED, layouts.IN_CAPITALS]
    return marked if options.own_column is None else [*marked, layouts.PAIRS]


def _fit(layout: Layout, texts: pl.Series, is_table_file: bool, options: Options) -> _Fit | None:
    """None unless enough lines are written in the layout, and it cuts entries out of them."""
    is_written = texts.str.strip_chars(" ").str.contains(layout.pattern)
    if not is_written.any():
        return None
    rows = layout.split(texts.to_frame("text"))["cells"]
    is_cut = rows.list.len() > 1 if layout.is_table else is_written
    if options.phrases and len(texts) <= FEW and not is_table_file:
        is_cut &= ~texts.str.contains(_TITLE_WITH_COMMA)
    # Many a title holds a colon or a number, so phrases need more evidence.
    needed = THE_BULK if options.phrases and layout.is_headword else layout.needed
    is_one_line = len(rows) <= FEW and rows.list.len()[-1] > FEW and is_cut[-1]
    is_run = layout.shape is Shape.RUN and is_cut.sum() >= MOST * len(rows)  # its end may differ
    if not (is_one_line or is_run or _mostly(is_cut, rows.list.first(), needed)):
        return None
    rows = rows.filter(is_cut)
    cells = pl.DataFrame(
        {"text": rows, "column": pl.int_ranges(rows.list.len(), eager=True)}
    ).explode("text", "column")
    text = pl.col("text").str.strip_chars(" \"'“”‘’")
    entries = cells.filter(text.str.contains(options.entry))
    if layout.is_headword:  # and not the `A` of `A priori`
        entries = entries.filter(text.str.len_chars() > 1, column=0)
    score = max(entries.unique().group_by("column").len()["len"], default=0)
    has_header = any(map(names_words, rows.head(FEW + 2).list.head(TITLE_ROWS).explode()))
    is_surely_table = layout is layouts.TABS or (
        layout in layouts.DELIMITED and (is_table_file or has_header)
    )
    if not is_surely_table and score < SOME * rows.n_unique():
        return None
    return _Fit(layout, is_surely_table, score, len(entries), len(cells.filter(text != "")))


def _at_spaces(texts: pl.Series, options: Options) -> Layout | None:
    """No layout fits. Words between spaces may be a table, a run, a glossary or phrases."""
    texts = texts.str.strip_chars().str.replace(layouts.WHOLE.mark, "")
    is_asked = options.own_column is not None or options.weight_column is not None
    if share(texts, r"\s") <= (MOST if is_asked else NEARLY_ALL):
        return None
    rows = texts.str.extract_all(r"\S+")
    widths, words = rows.list.len(), rows.head(TITLE_ROWS).explode()
    is_one_line = len(rows) == 1 and len(words) > FEW + 1 and share(words, WORD) > THE_BULK
    is_run = is_one_line or in_order(words)
    if options.phrases and not is_asked:
        return layouts.SPACED_RUN if is_run and (texts.str.len_chars() > MAX_LENGTH).all() else None
    is_even = (widths == widths[-1]).sum() >= THE_BULK * len(rows)
    if is_asked or (is_even and share(texts, rf"(^|\s){NUMBER}(\s|$)") > MOST):
        return layouts.SPACES
    if is_run or options.column is not None:
        return layouts.SPACED_RUN if is_run else layouts.SPACES
    # Phrases are shorter, and neither they nor sentences each begin with a new word, in order.
    if (widths > FEW).sum() >= THE_BULK * len(rows) and in_order(rows.list.first()):
        return layouts.FIRST_WORD
    raise OnlyPhrases(
        f"its lines hold several words, as in {quote(texts[len(texts) // 2])}.\n"
        f"Give --column 1 for the first word of each line, --column {ALL} for every word, "
        f"or --column {WHOLE_LINES} to skip such lines as phrases."
    )


def _mostly(is_written: pl.Series, texts: pl.Series, needed: float = MOST) -> bool:
    """Are enough lines written in some way, below a title that is not a list of its own?"""
    title = int(is_written.arg_max() or 0)
    is_list = title > TITLE_ROWS or (title > 1 and share(texts.head(title), WORD) > MOST)
    body = is_written if is_list else is_written[title:]
    found = int(body.sum())
    # "Source: ..." above a plain list is its title, and does not make it a glossary.
    only_on_top = not body[found:].any() and found < min(THE_BULK * len(body), len(body) - 1)
    return found >= max(needed * len(body), min(2, len(texts))) and not only_on_top
