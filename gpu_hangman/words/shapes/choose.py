"""The one scorer: which of a document's columns hold its words, and which others hold some too."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any

import polars as pl

from gpu_hangman.words.options import ALL, Options
from gpu_hangman.words.reading import NoWords, OnlyPhrases, Shape, Unreadable, quote
from gpu_hangman.words.shapes.labels import (
    PHRASE_LABELS,
    TAGS,
    WORD_LABELS,
    label,
    mentions_words,
    names_categories,
)
from gpu_hangman.words.shapes.sample import sample_of, share
from gpu_hangman.words.shapes.tables import Column, Document, Naming, Standing, describe
from gpu_hangman.words.shapes.thresholds import FEW, MOST, NEAR_TIE, SOME

_SENTENCE = r"^[\p{L}\d][^\n]* [^\n]*$"  # or a title with digits and signs
_ONLY_WORDS = r"^[\p{L}\p{M}]+(\s*[,;|/]\s*[\p{L}\p{M}]+)*$"  # one, or `cat, dog`
_ANY_WORD = r"\b\p{L}[\p{L}\p{M}]+\b"


class _Tie(Unreadable):
    def __init__(self, columns: list[Column]) -> None:
        super().__init__(
            f"several columns could hold the words: {describe(columns)}.\n"
            f"Choose one with --column, or take them all with --column {ALL}."
        )


def choose(document: Document, options: Options) -> tuple[list[Column], list[Column]]:
    """The columns to read, and those that were passed over without the user's saying so."""
    columns, wanted = document.columns, options.column
    if not any(column.cells.count() for column in columns):
        raise NoWords("it holds no usable word. Give one word a line.")
    if wanted and (named := named_columns(columns, wanted)):
        # One name in several sheets or categories means all of them.
        if len({c.name.lower() for c in named}) > 1 or len({c.table for c in named}) < len(named):
            return _evident(named, document, options)
        return _best(named, attrgetter("table.standing")), []
    if options.own_column is None:
        try:
            return _evident(columns, document, options)
        except _Tie:
            if wanted is None:
                raise
    if chosen := _asked_for(document, options):
        is_plain = str(wanted).lower() != ALL and not document.has_categories
        return chosen, [] if is_plain else [column for column in columns if column not in chosen]
    raise Unreadable(
        f"it has no column {quote(str(wanted))}. Give --column one of {describe(columns)}."
    )


def _asked_for(document: Document, options: Options) -> list[Column]:
    """By number, or all."""
    columns, wanted = document.columns, options.column or ""
    playable = [column for column in columns if column.entries(phrases=options.phrases)]
    if wanted.lower() == ALL:
        return [column for column in playable if column.table.standing > Standing.NAMES] or columns
    if not document.has_categories:
        return numbered_column(columns, wanted)
    # Nested data has no visible order of columns, so only its lists of entries are counted.
    lists = _best(playable, attrgetter("table.standing"))
    parts = _grouped(lists, attrgetter("full_name", "table.category"))  # `words += [...]` is one
    return next((part for n, part in enumerate(parts, 1) if wanted == str(n)), [])


def named_columns(columns: list[Column], wanted: str) -> list[Column]:
    """By their own name, or by that of a sheet, an object or a category that they are in."""
    exact = [c for c in columns if wanted and wanted in (c.full_name, c.name)]
    part = f".{wanted.lower()}."
    return exact or [
        c for c in columns if wanted and part in f".{c.table.category or ''}.{c.full_name}.".lower()
    ]


def numbered_column(columns: list[Column], wanted: str) -> list[Column]:
    return [column for number, column in enumerate(columns, 1) if wanted == str(number)]


def holds_words(column: Column, *, phrases: bool) -> bool:
    """Would words be lost if it were not read? Those inside a definition or a hint would not."""
    cells = sample_of(column.cells.filter(column.cells != "")).str.strip_chars()
    if column.table.standing is Standing.NAMES or all(label(cell) in TAGS for cell in cells):
        return False
    if column.is_aside and not phrases:
        return share(cells, _ONLY_WORDS) >= SOME
    return share(cells, _ANY_WORD) > 0


def _evident(
    columns: list[Column], document: Document, options: Options
) -> tuple[list[Column], list[Column]]:
    """Each table puts forward its best column, and those of the highest rank are read."""
    filled = [column for column in columns if column.cells.count()]
    if len(filled) <= 1:
        return filled or columns, []
    # A field is judged in all the categories at once, since one may be mostly phrases.
    pooled = {
        alike[0].name: Column(alike[0].path, pl.concat(column.sample for column in alike))
        for alike in _grouped(filled, attrgetter("name"))
    }
    lists: list[Column] = []
    for table in _grouped(filled, attrgetter("table")):
        is_field = document.has_categories and len(table) > 1
        judged = {c: pooled[c.name] if is_field else c for c in table}
        lists += _leaders(judged, document, options)
    ranks = {c: _rank(c, pooled[c.name], len(lists), document) for c in lists}
    playable = [ranks[c] for c in lists if c.entries(phrases=options.phrases)]
    if not playable:
        raise (OnlyPhrases if any(column.phrases for column in lists) else NoWords)(
            f"no column looks like a list of words: {describe(filled)}.\nChoose one with --column."
        )
    # A category of nothing but phrases is read with the others, so that they count as skipped.
    best = [column for column in lists if ranks[column] == max(playable)]
    if not document.has_categories:
        best = _best(best, lambda column: bool(column.entries(phrases=options.phrases)))
    chosen = []
    for tied in _grouped(best, attrgetter("table")) if document.has_categories else [best]:
        if len(tied) > 1 and document.shape is not Shape.SOURCE:  # which writes a word, then a hint
            raise _Tie(tied)
        chosen.append(tied[0])
    return chosen, [column for column in columns if column not in chosen]


def _leaders(judged: dict[Column, Column], document: Document, options: Options) -> list[Column]:
    """The best of one table's columns, and any that nearly tie. Each is judged by its value."""
    # Repeats tell a column of categories from one of entries only if another column has fewer.
    rows = max(len({*filter(_has_letter, c.sample.drop_nulls())}) for c in judged.values())

    def variety(column: Column, *, phrases: bool) -> float:
        """Near 1 for a column of entries; near 0 for numbers, letters and categories."""
        entries = judged[column].entries(phrases=phrases)
        if len(judged) == 1 and sum(len(entry) == 1 for entry in entries) > MOST * len(entries):
            return 0
        return len(entries) / max(min(rows, len(judged[column].sample)), 1)

    def near_best(among: list[Column], *, phrases: bool) -> list[Column]:
        scores = {column: variety(column, phrases=phrases) for column in among}
        least = max(NEAR_TIE * max(scores.values(), default=0), SOME)
        return [column for column in among if scores[column] >= least]

    for labels in (*WORD_LABELS, PHRASE_LABELS) if options.phrases else WORD_LABELS:
        labelled = [c for c in judged if label(c.name) in labels and len(judged) > 1]
        if labelled := [c for c in labelled if judged[c].entries(phrases=options.phrases)]:
            return near_best(labelled, phrases=options.phrases) or labelled
    lists = [column for column in judged if variety(column, phrases=True) >= SOME]
    lists = _best(lists, lambda column: not _is_beside_words(column))
    of_words, of_phrases = near_best(lists, phrases=False), near_best(lists, phrases=True)
    if options.phrases:  # Definitions look like phrases too, but they follow what they define.
        of_words = of_phrases[:1] + [column for column in of_words if column in of_phrases[1:]]
    if lists or document.naming is Naming.LOOSE:  # a program's sentences are its messages
        return of_words or of_phrases[:1]
    return [column for column in judged if share(column.sample, _SENTENCE) > MOST][:1]


def _rank(column: Column, pooled: Column, lists: int, document: Document) -> tuple[int, ...]:
    """Among tables, by what their names and places say. `lists` is how many there are."""
    # A field of a lone record, as in "links": [{"rel": "self"}].
    is_remark = len(pooled.cells) == 1 and column.path != column.table.path
    names = set(map(label, column.path))
    naming = {
        # Among several, "Spelling" is a category like the rest.
        Naming.EXACT: 2 if names & WORD_LABELS[0] else bool(names & WORD_LABELS[1]) and lists < FEW,
        Naming.LOOSE: any(map(mentions_words, column.path)),
        Naming.NONE: 0,
    }[document.naming]
    standing = column.table.standing
    return standing > Standing.NAMES, not is_remark, not _is_beside_words(column), standing, naming


def _is_beside_words(column: Column) -> bool:
    """`categories` may hold the categories themselves, but a plain list of them only names them."""
    return column.is_aside or any(map(names_categories, (column.name, *column.table.path[-1:])))


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _best(columns: list[Column], key: Callable[[Column], Any]) -> list[Column]:
    highest = max(map(key, columns), default=None)
    return [column for column in columns if key(column) == highest]


def _grouped(columns: list[Column], key: Callable[[Column], Hashable]) -> list[list[Column]]:
    groups: dict[Hashable, list[Column]] = {}
    for column in columns:
        groups.setdefault(key(column), []).append(column)
    return list(groups.values())
