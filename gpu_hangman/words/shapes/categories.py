"""Which of a document's lists hold its words. A game often has one list for each category."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import Enum, auto
from operator import attrgetter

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
from gpu_hangman.words.shapes.sample import share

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
        tables = [
            rows
            for table in _grouped(columns, attrgetter("table"))
            for rows in self._rows_of(table)
        ]
        pooled = _pooled([column for table in tables for column in table])
        choices = [self._choices(table, pooled) for table in tables]
        lists = [column for choice in choices for column in choice]
        if not lists:
            self.reading.met_phrases |= any(c.variety(phrases=True) > 0.5 for c in columns)
            raise unclear(columns, any_fits=False)
        chosen = self._narrowed(lists)
        for tied in ([column for column in choice if column in chosen] for choice in choices):
            if len(tied) > 1 and not self.in_source:
                raise unclear(tied, any_fits=True)
            chosen = [c for c in chosen if c not in tied[1:]]  # a word, and then its hint
        inner = [c for c in columns if c.inner_table and c not in lists and self._is_list(c)]
        others = [c for c in lists if c not in chosen] + [c for c in inner if not is_aside(c.name)]
        if len(chosen) > 1 or others:
            self.reading.notes.append(
                f"Read {names_of(chosen)}{f' and not {names_of(others)}' if others else ''}; "
                "give --column to choose."
            )
        return chosen

    def _rows_of(self, table: list[Column]) -> list[list[Column]]:
        """The table, or the tables inside it if its own rows are only categories.

        [{"name": "pets", "items": ["cat", "dog"]}, ...] has few names and many items.
        """
        outer = [column for column in table if not column.inner_table]
        inner = [c for c in table if c.inner_table and not any(map(is_aside, _path(c)))]
        tables = _grouped(inner, attrgetter("inner_table"))
        rows = max((len(column.cells) for column in outer), default=0)
        items = sum(len(columns[0].cells) for columns in tables)
        # A word has a few definitions too, but those are not single words.
        needed = 2 if any(column.variety() >= 0.2 for column in inner) else 4
        are_categories = rows <= _MAX_CATEGORIES and items >= needed * rows
        if by_label(outer, Options()) or not (are_categories and any(map(self._is_list, inner))):
            return [table]
        return tables

    def _choices(self, table: list[Column], pooled: dict[str, Column]) -> list[Column]:
        """The columns of one array that could be its words."""
        if len(table) == 1:
            return list(filter(self._is_list, table))
        # A field is judged in all the categories at once, since one may be mostly phrases.
        own = {pooled[c.name]: c for c in sorted(table, key=lambda c: len(c.group), reverse=True)}
        fields = sorted(own, key=lambda field: table.index(own[field]))
        if named := by_label(fields, self.options):
            return [own[named]]
        # A category of nothing but phrases is read too, so that they are counted as skipped.
        found = rivals(fields, self.options) or rivals(fields, replace(self.options, phrases=True))
        return [own[field] for field in found]

    def _is_list(self, column: Column) -> bool:
        """Of entries, whether or not they can be played, and not of drawings or of letters."""
        has_entries = column.variety() >= 0.2 or column.variety(phrases=True) >= 0.5
        if self.naming is not Naming.LOOSE:  # a program's sentences are its messages
            has_entries |= share(column.sample, r"^[\p{L}\d][^\n]* [^\n]*$") > 0.5
        is_varied = 2 * column.sample.n_unique() >= len(column.sample)
        is_letters = 2 * sum(len(text) == 1 for text in column.phrases) > len(column.phrases)
        return has_entries and is_varied and not is_letters

    def _narrowed(self, lists: list[Column]) -> list[Column]:
        names = Counter(column.name for column in lists)
        lists = _preferring(lists, lambda column: names[column.name] > 1 or not _is_remark(column))
        lists = _preferring(lists, lambda column: not _is_beside_words(column))
        lists = _preferring(lists, lambda column: _path(column)[0] not in self.unlikely)
        if self.naming is Naming.LOOSE:
            return _preferring(lists, _is_named_for_words)
        if self.naming is Naming.EXACT:
            # Among three or more, "Spelling" is a category like the rest.
            for labels in WORD_LABELS if len(lists) < 3 else WORD_LABELS[:1]:
                if named := [c for c in lists if not labels.isdisjoint(map(label, _path(c)))]:
                    return named
        return lists


def _grouped(columns: list[Column], key: Callable[[Column], object]) -> list[list[Column]]:
    groups: dict[object, list[Column]] = {}
    for column in columns:
        groups.setdefault(key(column), []).append(column)
    return list(groups.values())


def _pooled(columns: list[Column]) -> dict[str, Column]:
    """For each name, a sample of all the columns that have it."""
    return {
        alike[0].name: Column(alike[0].name, pl.concat(column.sample for column in alike))
        for alike in _grouped(columns, attrgetter("name"))
    }


def _preferring(columns: list[Column], test: Callable[[Column], bool]) -> list[Column]:
    return list(filter(test, columns)) or columns


def _path(column: Column) -> Keys:
    return (*column.group, column.name)


def _is_remark(column: Column) -> bool:
    """A field of a lone record, as in "links": [{"rel": "self"}]."""
    return len(column.cells) == 1 and column.table != _path(column)


def _is_beside_words(column: Column) -> bool:
    """`categories` may hold the categories themselves, but a plain list of them only names them."""
    names = [column.name, *(column.inner_table or column.table)[-1:]]
    names_categories = any(not CATEGORY_LABELS.isdisjoint(name_parts(name)[-1:]) for name in names)
    return names_categories or any(map(is_aside, _path(column)))


def _is_named_for_words(column: Column) -> bool:
    parts = [part for name in _path(column) for part in name_parts(name)]
    return any(part in WORD_LABELS[0] or part.startswith("word") for part in parts)
