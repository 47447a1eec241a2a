"""Lines to entries: the order in which the shapes of plain text are tried."""

from dataclasses import replace

import polars as pl

from gpu_hangman.core.limits import MAX_LENGTH
from gpu_hangman.words.limits import LONGEST_ENTRY, check_entries
from gpu_hangman.words.options import ALL, WHOLE_LINES, Options
from gpu_hangman.words.reading import Reading, Shape, Unreadable, quote
from gpu_hangman.words.shapes import lines as layouts
from gpu_hangman.words.shapes.delimited import (
    SEPARATORS,
    SPACES,
    entry_share,
    find_separator,
    split_rows,
)
from gpu_hangman.words.shapes.labels import names_words
from gpu_hangman.words.shapes.sample import NUMBER, in_order, sample_of, share
from gpu_hangman.words.shapes.split import Lines
from gpu_hangman.words.shapes.tables import TABLE_SUFFIXES, run_entries, table_entries
from gpu_hangman.words.spelling import PHRASE, WORD

_GROUP = r"^[^:,]+:\s*\w+(\s*[,:]\s*\w+){2,}$"  # `pets: cat, dog, hen`, or a word and synonyms
_NUMBERED_RUN = r"^(\d+[.)]\s*\p{L}\S*\s+)+\d+[.)]\s*\p{L}\S*$"  # `1. cat   2. dog`
_QUOTED_RUN = r"""^(?:(?:'\p{L}[^']*'|"\p{L}[^"]*"), ){2,}\S+,$"""  # `'cat', 'dog', 'hen',`
_NEARLY_ALL = 0.95


def text_entries(lines: Lines, options: Options, reading: Reading) -> pl.DataFrame:
    if lines.texts.is_empty() or options.column == WHOLE_LINES:
        return lines.texts.to_frame("text")
    raw = sample_of(lines.texts)
    sample = raw.str.strip_chars()
    if not sample.str.contains(r"[^\p{L}\p{M}'-]").any() or _is_one_phrase_a_line(sample, options):
        return _plain(lines, options, reading)
    if share(sample, _NUMBERED_RUN) >= 0.5:
        check_entries(int(lines.texts.str.count_matches(r"\d[.)]").sum()))
        apart = lines.texts.str.strip_chars().str.replace_all(r"\s+(\d+[.)])", "\n${1}")
        return text_entries(Lines(apart.str.split("\n").explode()), options, reading)
    if share(sample, _QUOTED_RUN) >= 0.5 and reading.suffix not in TABLE_SUFFIXES:
        reading.notes.append("Its lines look like the inside of a list, so every string was read.")
        return run_entries(split_rows(lines.texts.str.strip_chars(", \t"), ",")["cells"], reading)
    if share(sample, _GROUP) > 0.5 and share(sample, r"\d") < 0.5:
        cut = lines.texts.str.replace_all(":", ",")
        return _table(replace(lines, texts=cut), ",", options, reading)
    cells = raw.str.strip_chars(" \xa0")  # a leading tab stays, since it ends an empty cell
    separator = find_separator(cells, options.entry)
    if separator and _is_surely_table(cells, separator, reading):
        return _table(lines, separator, options, reading)
    if (
        separator
        and entry_share(cells, separator, options.entry) < 0.1
        and share(sample, r"\s") > 0.5
    ):
        separator = None  # it is only the punctuation of sentences
    prefix = layouts.fitting(layouts.PREFIXES, sample, options)
    suffix = layouts.fitting(layouts.SUFFIXES, sample, options)
    if options.weight_column is not None:
        return _weighted(lines, separator, prefix, options, reading)
    if options.own_column is not None and not (suffix and options.own_column == "1"):
        if share(sample, layouts.PAIR_MARK) > 0.5 and (suffix or not separator):
            return _cut(lines, _pairs_apart(lines.texts, prefix), Shape.TABLE, options, reading)
        if share(sample, r"\s") > 0.5:
            return _table(lines, separator or SPACES, options, reading)
    # Definitions hold commas too, so these come before the tables that nothing vouches for.
    if prefix:
        rest = layouts.without_prefix(lines.texts.str.strip_chars(), prefix, reading)
        entries = text_entries(Lines(rest), options, reading)
        reading.details.append(layouts.PREFIXES[prefix])
        return entries
    if suffix:
        return _headwords(lines, suffix, options, reading)
    if separator:
        return _table(lines, separator, options, reading)
    if share(layouts.plain_entries(sample), r"\s") >= _NEARLY_ALL:
        return _several_a_line(lines, options, reading)
    return _plain(lines, options, reading)


def _is_one_phrase_a_line(sample: pl.Series, options: Options) -> bool:
    if not options.phrases or options.own_column is not None:
        return False
    gaps = sample.str.find(r"  \S")
    is_aligned = gaps.count() >= 3 and gaps.n_unique() == 1
    return not is_aligned and 2 * (sample.str.contains(PHRASE) & _is_short(sample)).sum() > len(
        sample
    )


def _is_short(lines: pl.Series) -> pl.Series:
    return lines.str.len_chars() <= MAX_LENGTH


def _plain(lines: Lines, options: Options, reading: Reading) -> pl.DataFrame:
    texts = lines.texts
    if (texts.str.len_bytes() > LONGEST_ENTRY).any():
        texts = texts.str.head(LONGEST_ENTRY)
    texts = texts.str.strip_chars()
    if reading.suffix in TABLE_SUFFIXES:
        entries = table_entries(split_rows(texts, "\t"), options, reading)
        reading.shape = Shape.ONE_COLUMN
        return entries
    texts = layouts.without_title(layouts.plain_entries(texts), lines.first_block, options, reading)
    if options.own_column not in (None, "1", ALL) and not reading.found_column:
        reading.notes.append("It has no columns, so --column does not apply to it.")
    return texts.to_frame("text")


def _headwords(
    lines: Lines, layout: layouts.Layout, options: Options, reading: Reading
) -> pl.DataFrame:
    reading.shape = layouts.SUFFIXES[layout]
    sample = sample_of(lines.texts)
    after = sample.str.extract(rf"(?:{layouts.PAIR_MARK})(.*)").str.strip_chars()
    if options.own_column is None and (options.phrases or share(after, WORD) > 0.5):
        line = sample.filter(sample.str.strip_chars().str.contains(layout.pattern))[0]
        reading.notes.append(
            f"Only the first part of lines such as {quote(line)} was read; "
            f"give --column 2 for the second, or --column {WHOLE_LINES} for whole lines."
        )
    heads = layouts.headwords(lines.texts.str.head(LONGEST_ENTRY), layout, reading)
    return layouts.without_title(heads, lines.first_block, options, reading).to_frame("text")


def _table(lines: Lines, separator: str, options: Options, reading: Reading) -> pl.DataFrame:
    reading.shape = Shape.TABLE
    reading.details.append(f"separated by {SEPARATORS[separator]}")
    rows = split_rows(lines.texts.str.strip_chars(" \xa0"), separator, lines.numbers())
    return table_entries(rows, options, reading)


def _cut(
    lines: Lines, tabbed: pl.Series, shape: Shape, options: Options, reading: Reading
) -> pl.DataFrame:
    """Lines that were no table until we put tabs in them."""
    reading.shape = shape
    return table_entries(split_rows(tabbed, "\t", lines.numbers()), options, reading)


def _pairs_apart(lines: pl.Series, prefix: layouts.Layout | None) -> pl.Series:
    lines = lines.str.strip_chars()
    rest = lines.str.extract(prefix.pattern).fill_null(lines) if prefix else lines
    if share(sample_of(rest), layouts.PAIR_MARK) > 0.5:  # and not only the dash of `1 - jazz`
        lines = rest
    return lines.str.replace_all(layouts.PAIR_MARK, "\t")


def _weighted(
    lines: Lines,
    separator: str | None,
    prefix: layouts.Layout | None,
    options: Options,
    reading: Reading,
) -> pl.DataFrame:
    """However its lines are written, a list with weights is a table."""
    texts = lines.texts.str.strip_chars()
    sample = sample_of(texts)
    rest = sample.str.extract(prefix.pattern).drop_nulls() if prefix else sample
    is_counted = layouts.COUNTED.fits(rest, options)
    if is_counted or (prefix and share(rest, r"\d") < 0.5):
        tabbed = layouts.numbers_apart(texts, prefix, layouts.COUNTED if is_counted else None)
        return _cut(lines, tabbed, Shape.COUNTS, options, reading)
    if share(sample, layouts.PAIR_MARK) > 0.5 and layouts.DEFINED.fits(rest, options):
        return _cut(lines, _pairs_apart(texts, prefix), Shape.TABLE, options, reading)
    return _table(lines, separator or SPACES, options, reading)


def _is_surely_table(sample: pl.Series, separator: str, reading: Reading) -> bool:
    if separator == "\t" or reading.suffix in TABLE_SUFFIXES:
        return True
    rows = split_rows(sample.head(5).str.head(LONGEST_ENTRY), separator)["cells"]
    top = rows.list.head(50).to_list()
    return any(len(row) > 1 and any(map(names_words, row)) for row in top)


def _several_a_line(lines: Lines, options: Options, reading: Reading) -> pl.DataFrame:
    """Only spaces part a line's words. That may be a table, a run, a glossary or phrases."""
    sample = sample_of(lines.texts).str.strip_chars()
    rows = split_rows(sample.str.head(LONGEST_ENTRY), SPACES)["cells"]
    widths, tokens = rows.list.len(), rows.explode()
    is_even = (widths == widths[-1]).sum() >= 0.8 * len(rows)
    has_numbers = share(sample, rf"(^|\s){NUMBER}(\s|$)") > 0.6
    is_one_line = len(rows) == 1 and len(tokens) >= 5 and share(tokens, WORD) > 0.9
    is_run = is_one_line or in_order(rows.head(100).explode())
    if options.phrases and options.own_column is None and (_is_short(sample).any() or not is_run):
        return _plain(lines, options, reading)
    if options.own_column is not None or (is_even and has_numbers):
        return _table(lines, SPACES, options, reading)
    reading.met_phrases = True
    example = quote(sample[len(sample) // 2])
    if is_run:
        reading.details.append(f"separated by {SEPARATORS[SPACES]}")
        reading.notes.append(
            f"Lines such as {example} were read as separate words; "
            f"if they are phrases, give --column {WHOLE_LINES}."
        )
        return run_entries(split_rows(lines.texts, SPACES)["cells"], reading)
    if options.column is not None:
        return _table(lines, SPACES, options, reading)
    # Phrases are shorter, and neither they nor sentences each begin with a new word, in order.
    if (widths >= 4).sum() >= 0.8 * len(rows) and in_order(rows.list.first()):
        reading.shape = Shape.DEFINITIONS
        reading.notes.append(
            "The first word of each line was read, and the rest taken to define it."
        )
        heads = lines.texts.str.extract(r"^\s*(\S+)")
        return layouts.without_title(heads, lines.first_block, options, reading).to_frame("text")
    raise Unreadable(
        f"its lines hold several words, as in {example}.\n"
        f"Give --column 1 for the first word of each line, --column {ALL} for every word, "
        f"or --column {WHOLE_LINES} to skip such lines as phrases."
    )
