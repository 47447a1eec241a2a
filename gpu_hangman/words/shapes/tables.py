"""What every format is read into: columns of cells, which stand side by side in tables."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property

import polars as pl

from gpu_hangman.wording import some_of
from gpu_hangman.words.reading import Remark, Shape, quote
from gpu_hangman.words.shapes.labels import TAGS, is_aside, label
from gpu_hangman.words.shapes.sample import sample_of
from gpu_hangman.words.spelling import PHRASE, WORD

Keys = tuple[str, ...]

KEYS = "keys"  # the name of the column that an object's keys make
_LISTED = 6  # columns in a message


class Standing(IntEnum):
    """What a table's place in its document says of it. Only those that stand highest are read."""

    NAMES = 0  # of the other tables
    UNLIKELY = 1  # settings, remarks, a font
    LIKELY = 2


class Naming(Enum):
    """What it means that some lists are named for words."""

    EXACT = auto()  # one document: `words` is the list, and `other_words` is something else
    LOOSE = auto()  # a program: `words` and `hard_words` are the lists, and `colours` is not
    NONE = auto()  # a file of nothing but lists: `words` and `extra` are both lists of words


@dataclass(frozen=True, eq=False)
class Table:
    """What the columns of one text, sheet, array or mapping have in common."""

    path: Keys = ()  # the sheet, or the keys that lead to it
    standing: Standing = Standing.LIKELY
    category: str | None = None  # the name of the record that it is in
    places: pl.Series | None = None  # the line or row of each cell, if not simply 1, 2, 3...
    headings: pl.Series | None = None  # the heading above each cell, in a text that has them


@dataclass(frozen=True, eq=False)
class Column:
    path: Keys  # ends in its header, or in its number if it has none
    cells: pl.Series  # strings, and null where a row holds none
    table: Table = field(default_factory=Table)
    has_header: bool = True
    defines: bool = False  # it is known to say something about the first column
    is_inner: bool = False  # each row of its table holds a list of its cells

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def full_name(self) -> str:
        return ".".join(self.path)

    @property
    def is_aside(self) -> bool:
        return self.defines or any(map(is_aside, self.path))

    @cached_property
    def sample(self) -> pl.Series:
        return sample_of(self.cells).str.strip_chars()

    @cached_property
    def words(self) -> list[str]:
        """The distinct single words in the sample."""
        return self._distinct(WORD)

    @cached_property
    def phrases(self) -> list[str]:
        """The distinct words and phrases in the sample."""
        return self._distinct(PHRASE)

    def entries(self, *, phrases: bool) -> list[str]:
        return self.phrases if phrases else self.words

    def _distinct(self, pattern: str) -> list[str]:
        """Parts of speech and the like do not count."""
        found = self.sample.filter(self.sample.str.contains(pattern)).unique(maintain_order=True)
        return [] if all(label(text) in TAGS for text in found) else found.to_list()


@dataclass(frozen=True)
class Document:
    shape: Shape
    columns: list[Column]
    remarks: list[Remark] = field(default_factory=list)  # what was guessed or left out on the way
    details: list[str] = field(default_factory=list)  # of the shape: "separated by tabs"
    has_categories: bool = False  # several lists add up, where several sheets would be a tie
    naming: Naming = Naming.EXACT

    @classmethod
    def of_entries(cls, shape: Shape, entries: pl.Series, *remarks: Remark) -> "Document":
        return cls(shape, [Column(("1",), entries, has_header=False)], list(remarks))


def names_of(columns: list[Column], *, quoted: bool = True) -> str:
    names = dict.fromkeys(column.full_name for column in columns)
    return some_of([quote(name) if quoted else name for name in names], _LISTED)


def describe(columns: list[Column], *, bare: bool = True) -> str:
    """Each one's name, with an example of its cells."""

    def one(column: Column) -> str:
        name = column.full_name if bare and column.full_name.isalnum() else quote(column.full_name)
        examples = column.words or column.cells.filter(column.cells != "").head(1).to_list()
        return f"{name} ({quote(examples[0])})" if examples else name

    return ", ".join(map(one, columns[:_LISTED])) + (", ..." if len(columns) > _LISTED else "")
