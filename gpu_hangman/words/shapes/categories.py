"""Which of a document's lists hold its words. A game often has one list for each category."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, auto

import polars as pl

from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading
from gpu_hangman.words.shapes.columns import Column, by_label, names_of, rivals, unclear
from gpu_hangman.words.shapes.labels import (
    CATEGORY_LABELS,
    WORD_LABELS,
    is_aside,
    label,
    name_parts,
)
from gpu_hangman.words.shapes.paths import Keys

_MAX_CATEGORIES = 100  # more keys than this, each with a list, are words with their synonyms


class Naming(Enum):
    """What it means that some lists are named for words."""

    EXACT = auto()  # one document: `words` is the list, and `other_words` is something else
    LOOSE = auto()  # a program: `words` and `hard_words` are the lists, and `colours` is not
    NONE = auto()  # a file of nothing but lists: `words` and `extra` are both lists of words


@dataclass(frozen=True)
class Categories:
    """Chooses the words of each array or mapping that holds some, and says what it chose."""

    options: Options
    reading: Reading
    in_source: bool = False
    naming: Naming = Naming.EXACT
    unlikely: Collection[str] = ()  # variables that are read only if there is nothing better

    def __call__(self, columns: list[Column]) -> list[Column]:
        columns = [column for column in columns if column.cells.count()]
        if len(columns) == 1:
            return columns
        tables: dict[Keys, list[Column]] = {}
        for column in columns:
            tables.setdefault(column.table, []).append(column)
        pooled = _pooled(
            [column for table in tables.values() if len(table) > 1 for column in table]
        )
        choices = {key: self._choices(table, pooled) for key, table in tables.items()}
        lists = [column for found, _ in choices.values() for column in found]
        if not lists:
            self.reading.met_phrases |= any(c.variety(phrases=True) > 0.5 for c in columns)
            raise unclear(columns, any_fits=False)
        chosen = self._narrowed(lists)
        for found, is_tie in choices.values():
            if is_tie and len(tied := [column for column in found if column in chosen]) > 1:
                if not self.in_source:
                    raise unclear(tied, any_fits=True)
                chosen = [c for c in chosen if c not in tied[1:]]  # a word, and then its hint
        if len(lists) > 1:
            others = [column for column in lists if column not in chosen]
            self.reading.notes.append(
                f"Read {names_of(chosen)}{f' and not {names_of(others)}' if others else ''}; "
                "give --column to choose."
            )
        return chosen

    def _choices(self, table: list[Column], pooled: dict[str, Column]) -> tuple[list[Column], bool]:
        """The columns of one array that could be its words, and whether only one of them can."""
        if len(table) == 1:
            return list(filter(_is_list, table)), False
        # A field is judged in all the categories at once, since one may be mostly phrases.
        own = {pooled[c.name]: c for c in sorted(table, key=lambda c: len(c.group), reverse=True)}
        fields = sorted(own, key=lambda field: table.index(own[field]))
        if named := by_label(fields, self.options):
            return [own[named]], False
        # [{"name": "pets", "items": ["cat", "dog"]}, ...] has few names and many items.
        nested = [c for c in table if c.is_nested and not is_aside(c.name) and _is_list(c)]
        records = max((len(column.cells) for column in table if not column.is_nested), default=0)
        is_many = sum(len(column.cells) for column in nested) >= 2 * records
        if is_many and records <= _MAX_CATEGORIES and any(c.variety() >= 0.2 for c in nested):
            return nested, False
        return [own[field] for field in rivals(fields, self.options)], True

    def _narrowed(self, lists: list[Column]) -> list[Column]:
        lists = _preferring(lists, lambda column: not _is_beside_words(column))
        lists = _preferring(lists, lambda column: _path(column)[0] not in self.unlikely)
        if self.naming is Naming.NONE:
            return lists
        if self.naming is Naming.EXACT:
            for labels in WORD_LABELS:
                if named := [c for c in lists if not labels.isdisjoint(map(label, _path(c)))]:
                    return named
        return _preferring(lists, _is_named_for_words)


def _pooled(columns: list[Column]) -> dict[str, Column]:
    """For each name, a sample of all the columns that have it."""
    samples: dict[str, list[pl.Series]] = {}
    for column in columns:
        samples.setdefault(column.name, []).append(column.sample)
    return {name: Column(name, pl.concat(parts)) for name, parts in samples.items()}


def _preferring(columns: list[Column], test: Callable[[Column], bool]) -> list[Column]:
    return list(filter(test, columns)) or columns


def _path(column: Column) -> Keys:
    return (*column.group, column.name)


def _is_list(column: Column) -> bool:
    """Of words or phrases, and not of drawings, sentences or the letters of the alphabet."""
    has_entries = column.variety() >= 0.2 or column.variety(phrases=True) >= 0.5
    is_varied = 2 * column.sample.n_unique() >= len(column.sample)
    is_letters = 2 * sum(len(text) == 1 for text in column.phrases) > len(column.phrases)
    return has_entries and is_varied and not is_letters


def _is_beside_words(column: Column) -> bool:
    """`categories` may hold the categories themselves, but a plain list of them only names them."""
    names = [column.name, *column.table[-1:]]
    names_categories = any(not CATEGORY_LABELS.isdisjoint(name_parts(name)[-1:]) for name in names)
    return names_categories or any(map(is_aside, _path(column)))


def _is_named_for_words(column: Column) -> bool:
    parts = [part for name in _path(column) for part in name_parts(name)]
    return any(part in WORD_LABELS[0] or part.startswith("word") for part in parts)
