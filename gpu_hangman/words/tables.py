"""The table that every format is read into, and which of its columns hold the words.

Nothing is scored. A column is ruled out by its name, or by what its cells have in common.
If more than one is left, the user chooses.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import polars as pl

from gpu_hangman.wording import option
from gpu_hangman.words import labels
from gpu_hangman.words.labels import NUMBER, TWO_LETTERS
from gpu_hangman.words.reading import Ambiguous, Reading, ReadOptions, Unreadable, listed, quote

ALL, WHOLE_LINES = "all", "0"  # values of --column
KEYS, VALUES = "keys", "values"  # the columns that a mapping makes


@dataclass(frozen=True, eq=False)
class WordTable:
    columns: dict[str, pl.Series]  # strings of equal length, by header or else by number
    path: tuple[str, ...] = ()  # the sheet, or the variable and the keys that lead to it
    category: pl.Series | str | None = None  # the heading above each row, or above them all
    places: pl.Series | None = None  # the number of each row, if not simply 1, 2, 3...
    unit: str = "item"  # what a row is called in an error
    words: str | None = None  # the column of words, where the format itself tells
    is_spare: bool = False  # it is read only if it is asked for


@dataclass(frozen=True)
class Column:
    table: WordTable
    name: str

    @property
    def cells(self) -> pl.Series:
        return self.table.columns[self.name]

    @property
    def full_name(self) -> str:
        is_whole_list = self.table.path and list(self.table.columns) == [VALUES]
        return ".".join(self.table.path if is_whole_list else (*self.table.path, self.name))

    @property
    def has_header(self) -> bool:
        return not self.name.isdecimal() and self.name not in (KEYS, VALUES)

    def holds(self, pattern: str) -> bool:
        return bool(self.cells.str.contains(pattern).any())

    def is_all(self, pattern: str) -> bool:
        return self.holds(pattern) and self.cells.str.contains(f"^$|{pattern}").all()

    def is_numeric(self) -> bool:
        return self.holds(f"^{NUMBER}$") and self.is_all(labels.NUMBER_OR_GAP)

    def groups_rows(self) -> bool:
        """It holds levels, or names with two rows or more each on average."""
        return 2 * self.cells.n_unique() <= len(self.cells) or self.is_all(f"^{labels.LEVEL}$")


def columns_of(*tables: WordTable) -> list[Column]:
    return [Column(table, name) for table in tables for name in table.columns]


def first_words(*columns: pl.Series) -> str:
    """Enough of some columns to know them by."""
    firsts = (cells.filter(cells != "").head(1 if columns[1:] else 3) for cells in columns[:3])
    return ", ".join(quote(text) for first in firsts for text in first) or "no words"


def header_row(rows: Sequence[Sequence[str]]) -> int | None:
    """The first that cannot be data: it names its columns, or names the words above a number."""
    for n, (row, below) in enumerate(pairwise([*rows, []])):
        cells = [cell for cell in row if cell.strip()]
        known = sum(map(labels.is_label, cells))
        names_several = 2 * known >= max(len(cells), 4) and (known == len(cells) or not n)
        names_words = len(cells) > 1 and any(labels.word_rank(cell) > 1 for cell in cells)
        if (names_several or (names_words and _has_number(below))) and not _has_number(row):
            return n
    return None


def _has_number(row: Sequence[str]) -> bool:
    return any(re.match(r'[ "]*([-+(]?\.?\d|n/a$)', cell) for cell in row)


def with_header(grid: WordTable, reading: Reading) -> WordTable:
    """Rows of cells as people save them, less a title and totals, and with named columns."""
    cells = pl.DataFrame(grid.columns)
    filled = cells.select(pl.any_horizontal(pl.all() != "")).to_series().arg_true()
    if not (top := cells[filled.head(30)].rows()):
        return grid
    written = [", ".join(filter(None, row)) for row in top]
    if (start := header_row(top)) is not None:
        reading.set_aside("header", [written[start]], is_sure=True)
        header = top[start]
    else:
        widths = [sum(map(bool, row)) for row in top]
        start = int(widths[0] == 1 < min(widths[1:], default=0) and not written[0].islower())
        header = _likely_header(top[start], _rows(grid, filled[start + 1 :]), reading)
    reading.set_aside("title", written[:start])
    filled = filled[start + bool(header) :]
    totals = [cell for row in cells[filled.tail(1)].rows() for cell in row if labels.is_total(cell)]
    if totals and any(column.is_numeric() for column in columns_of(_rows(grid, filled))):
        reading.set_aside("row of totals", totals)
        filled = filled.head(-1)
    table = _rows(grid, filled)
    names = [name or str(n) for n, name in enumerate(header or grid.columns, 1)]
    names = [f"{name} {n + 1}" if name in names[:n] else name for n, name in enumerate(names)]
    return replace(table, columns=dict(zip(names, table.columns.values(), strict=True)))


def _likely_header(row: tuple[str, ...], below: WordTable, reading: Reading) -> tuple[str, ...]:
    """A first row that may be a header or data. Whichever it is taken for, the user is told."""
    options = reading.options
    pairs = [pair for pair in zip(row, columns_of(below), strict=True) if pair[0]]
    written, (first, column) = ", ".join(cell for cell, _ in pairs), pairs[0]
    asked = {name.lower() for name in (options.column, options.weight_column) if name} - {ALL}
    is_sure = labels.word_rank(written) == 3 or any(cell.lower() in asked for cell in row)
    is_level = column.is_all(f"^{labels.LEVEL}$") and re.fullmatch(labels.LEVEL, first)
    if _has_number(row) or is_level or (column.cells.is_empty() and not is_sure):
        return ()
    has_label = any(labels.is_label(cell) and cell not in c.cells for cell, c in pairs)
    stands_out = all(cell[0].isupper() and not c.holds(r"^\p{Lu}") for cell, c in pairs)
    # With one column of numbers and --weights, it may be a row whose number is mistyped.
    above_numbers = sum(c.is_numeric() for _, c in pairs) > (options.weight_column is not None)
    if is_sure or has_label or stands_out or above_numbers:
        reading.set_aside("header", [written], is_sure=is_sure)
        return row
    if not any(cell in c.cells or " " in cell for cell, c in pairs):
        reading.notes.append(f"The first row, {quote(written)}, was read as data, not as a header.")
        reading.choices[first] = first_words(column.cells)
    return ()


def _rows(table: WordTable, rows: pl.Series) -> WordTable:
    category = table.category[rows] if isinstance(table.category, pl.Series) else table.category
    columns = {name: cells[rows] for name, cells in table.columns.items()}
    return replace(table, columns=columns, category=category, places=_places(table)[rows])


def entries_of(tables: list[WordTable], reading: Reading) -> pl.DataFrame:
    """Each entry's `text` and any `category`. With --weights, its `weight`, `unit` and `place`."""
    options = reading.options
    columns = columns_of(*tables)
    if len(columns) == 1 and not (columns[0].has_header or tables[0].is_spare):
        chosen = columns
        if options.column not in (None, "0", "1", ALL, columns[0].full_name):
            reading.notes.append(f"It has no columns, so {option('column')} does not apply to it.")
    else:
        chosen = _evident(tables, options) if options.column is None else _asked(tables, options)
        reading.found_column = ", ".join(dict.fromkeys(column.full_name for column in chosen))
    frames, read, used = [], set(chosen), set(chosen)
    for words, list_name in zip(chosen, _list_names(chosen), strict=True):
        frame, category = words.cells.to_frame("text"), words.table.category
        if groups := _category_column(words.table, read):
            category = groups.cells
            used.add(groups)
        if (category := list_name if category is None else category) is not None:
            frame = frame.with_columns(category=pl.lit(category))
        if options.weight_column is not None and len(frame):
            used.add(weights := _weight_column(words, options.weight_column))
            unit, places = pl.lit(words.table.unit), _places(words.table)
            frame = frame.with_columns(weight=weights.cells, unit=unit, place=places)
            reading.weights = weights.name if weights.has_header else "count"
        frames.append(frame)
    _name_the_rest(chosen, [column for column in columns if column not in used], reading)
    return pl.concat(frames, how="diagonal")


def _evident(tables: list[WordTable], options: ReadOptions) -> list[Column]:
    """Each table's column of words. Lists in JSON or code add up, where sheets are rivals."""
    found = [_candidates(table, options) for table in tables if not table.is_spare]
    chosen = [column for candidates in found for column in candidates]
    tied = [column for candidates in found if _is_tie(candidates) for column in candidates]
    if len(tables) > 1 and tables[0].unit == "row":
        chosen = [column for column in chosen if labels.word_rank(column.name)] or chosen
        tied = chosen if len(chosen) > 1 else []
    if tied:
        every = first_words(*(column.cells for column in tied))
        raise Ambiguous("several columns could hold the words.", _choices(tied) | {ALL: every})
    if chosen and not any(column.holds(r"\S") for column in chosen):
        raise Unreadable(f"it holds no usable word: {quote(chosen[0].full_name)} is empty.")
    return chosen or _refuse("no column looks like a list of words.", tables)


def _refuse(cause: str, tables: list[WordTable]) -> list[Column]:
    if choices := _choices([column for column in columns_of(*tables) if column.holds(r"\p{L}")]):
        raise Ambiguous(cause, choices)
    raise Unreadable("it holds no usable word. Give one word a line.")


def _candidates(table: WordTable, options: ReadOptions) -> list[Column]:
    if table.words:
        return [Column(table, table.words)]
    columns = columns_of(table)
    rank = max((labels.word_rank(column.name) for column in columns), default=0)
    named = [column for column in columns if rank and labels.word_rank(column.name) == rank]
    left = [c for c in _texts(table) if not labels.is_aside(c.name) and c not in named]
    left = [column for column in left if column.name != options.weight_column] or left
    if options.language not in (None, "en") and any(column.has_header for column in columns):
        # A column with an English name may hold the translations, and not the words.
        return named if rank == 3 and "word" not in named[0].name.lower() else named + left
    if named or options.phrases or options.split_phrases:  # A phrase may outrun the hint after it.
        return named or [c for n, c in enumerate(left) if not _defines(c, left[:n])]
    left = [column for column in left if column.holds(r"^[\p{L}\p{M}]+$")] or left
    return [column for column in left if not _defines(column, left)]


def _texts(table: WordTable) -> list[Column]:
    """Its columns, but for those of numbers, parts of speech and categories."""
    letters = TWO_LETTERS if table.path else r"\p{L}"
    texts = [c for c in columns_of(table) if c.holds(letters) and not c.is_numeric()]
    texts = [column for column in texts if not labels.is_category(column.name)]
    if len(table.columns) > 1 and len(columns_of(table)[0].cells) > 1:
        texts = [column for column in texts if not column.is_all(labels.PART_OF_SPEECH)]
        texts = [column for column in texts if not column.groups_rows()] or texts
    return texts


def _defines(column: Column, others: list[Column]) -> bool:
    """It has more words than another in every row; or never fewer, and a sentence somewhere."""
    for other in (other for other in others[:3] if other != column):  # a wide table has many
        own, theirs = (c.cells.str.count_matches(r"\S\s").cast(pl.Int64) for c in (column, other))
        more = (own - theirs).filter(column.cells != "")
        if (more > 0).all() or ((more >= 0).all() and (more >= 3).any()):
            return True
    return False


def _is_tie(candidates: list[Column]) -> bool:
    """Columns are no rivals in a lone row, nor in rows that each list the words of one level."""
    if len(candidates) < 2 or candidates[0].has_header or candidates[0].name == KEYS:
        return len(candidates) > 1
    first = columns_of(candidates[0].table)[0]
    by_level = first.is_all(f"^{labels.LEVEL}$") and first.cells.is_unique().all()
    return len(first.cells) > 1 and not by_level


def _asked(tables: list[WordTable], options: ReadOptions) -> list[Column]:
    wanted = str(options.column).lower()
    lists = [table for table in tables if not table.is_spare and _texts(table)] or tables
    if wanted == ALL:
        chosen = [column for table in lists for column in _texts(table)]
    elif wanted.isdecimal():  # Where no list has several columns, the lists themselves are counted.
        rows = [columns_of(table) for table in lists if len(table.columns) > 1]
        rows = rows or [columns_of(*lists)]
        chosen = [c for row in rows for n, c in enumerate(row, 1) if n == int(wanted[:9])]
    else:
        chosen = [c for c in columns_of(*tables) if wanted in (c.name.lower(), c.full_name.lower())]
        inside = [t for t in tables if t.path and f".{wanted}." in f".{'.'.join(t.path)}.".lower()]
        if inside and not chosen:  # a sheet, a category or a variable
            chosen = _evident([replace(table, is_spare=False) for table in inside], options)
    return chosen or _refuse(f"it has no column {quote(str(options.column))}.", tables)


def _choices(columns: list[Column]) -> dict[str, str]:
    """A field that several lists share is offered once, and chooses that column of them all."""
    are_fields = len({column.table for column in columns}) < len(columns)
    choices: dict[str, str] = {}
    for column in columns:
        is_field = are_fields and len(column.table.columns) > 1
        choices.setdefault(column.name if is_field else column.full_name, first_words(column.cells))
    return choices


def _name_the_rest(chosen: list[Column], rest: list[Column], reading: Reading) -> None:
    """Whatever holds words and is not read is named, unless the user left it out by name."""
    for name in (column.name for column in rest if column.name.lower() == reading.options.by_use):
        use = f"{option('weights', name.lower())} means wordfreq's"
        reading.notes.append(
            f"{use}; for the column {quote(name)}, give {option('weights', name.title())}."
        )
    unread = [column for column in rest if column.holds(TWO_LETTERS) and not column.is_numeric()]
    is_open = reading.options.column in (None, ALL) or str(reading.options.column).isdecimal()
    if is_open and (unread or len(chosen) > 1):
        read, others = (listed([*{c.full_name: 0 for c in part}]) for part in (chosen, unread))
        kind = "column " if chosen[0].full_name.isdecimal() else ""
        reading.notes.append(f"Read {kind}{read}{others and f' and not {others}'}.")
        reading.choices |= _choices(unread)


def _list_names(chosen: list[Column]) -> list[str | None]:
    """Where several are read, the first key or header that tells them apart names each."""
    paths = [(*c.table.path, c.name if c.has_header else None) for c in chosen]
    depth = next((n for n, keys in enumerate(zip(*paths, strict=False)) if len({*keys}) > 1), None)
    return [None if depth is None else path[depth] for path in paths]


def _category_column(table: WordTable, chosen: set[Column]) -> Column | None:
    others = [column for column in columns_of(table) if column not in chosen]
    if named := [column for column in others if labels.is_category(column.name)]:
        return named[0]
    others = [c for c in others if table.category is table.words is None and not c.holds("^$")]
    others = [c for c in others if c.is_all(r"\p{L}") and not labels.is_aside(c.name)]
    return next(filter(Column.groups_rows, others), None)


def _weight_column(words: Column, wanted: str) -> Column:
    columns = columns_of(words.table)
    others = [column for column in columns if column != words]
    found = [c for n, c in enumerate(columns, 1) if wanted.lower() in (c.name.lower(), str(n))]
    if not found and wanted.lower().removesuffix("s") in ("count", "weight", "value"):
        # These stand for numbers that have no header. Any before the words may only number them.
        numeric = [c for c in others if not c.has_header and c.holds(f"^{NUMBER}$")]
        found = [c for c in numeric if columns.index(c) > columns.index(words)] or numeric
    if len(found) != 1 or found == [words]:
        fault = "has its words in column" if found == [words] else "has no one column"
        choices = " or ".join(option("weights", c.name) for c in others[:3])
        remedy = choices or option("weights", "frequency")
        raise Unreadable(f"it {fault} {quote(wanted)}. Give {remedy}.")
    for after in columns[columns.index(found[0]) + 1 :][:1]:
        is_stray = not after.has_header and (found[0].has_header or after.holds("^$"))
        if is_stray and len(rows := after.cells.str.contains(r"^[0-9]{3}$").arg_true()):
            place = f"{words.table.unit} {_places(words.table)[rows[0]]:,}"  # as in jazz,1,234
            raise Unreadable(f"{place} has a cell too many. Take the commas out of its weight.")
    return found[0]


def _places(table: WordTable) -> pl.Series:
    counted = pl.int_range(1, len(columns_of(table)[0].cells) + 1, dtype=pl.UInt32, eager=True)
    return counted if table.places is None else table.places
