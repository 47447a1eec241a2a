"""The ways in which people write a line, each of which is a way to split it into cells."""

from dataclasses import dataclass, replace

import polars as pl

from gpu_hangman.words.limits import LONGEST_ENTRY
from gpu_hangman.words.options import WHOLE_LINES
from gpu_hangman.words.reading import Shape
from gpu_hangman.words.shapes.delimited import JOINT, split_rows
from gpu_hangman.words.shapes.sample import NUMBER
from gpu_hangman.words.shapes.thresholds import MANY, MOST, SOME


@dataclass(frozen=True)
class Layout:
    """The lines that match `pattern` have every `mark` replaced by `cut`, and are then split."""

    shape: Shape
    pattern: str
    mark: str = ""
    cut: str = "\t"
    separator: str = "\t"
    needed: float = MOST  # the share of lines that must be written so
    detail: str = ""  # for the report
    note: str = ""  # for the user, where the layout is a guess

    @property
    def is_table(self) -> bool:
        return self.shape in (Shape.TABLE, Shape.ONE_COLUMN)

    @property
    def is_headword(self) -> bool:
        return self.shape in (Shape.DEFINITIONS, Shape.COUNTS)

    def split(self, lines: pl.DataFrame) -> pl.DataFrame:
        """`lines` have a `text`, which gives way to its `cells`."""
        texts = lines["text"]
        is_delimited = self.is_table or self.shape is Shape.RUN
        texts = texts.str.head(LONGEST_ENTRY) if self.is_headword else texts
        if self.separator:  # and a tab ends an empty cell
            texts = texts.str.strip_chars(" \xa0" if self is TABS else None)
        if self.mark and (is_written := texts.str.contains(self.pattern)).any():
            texts = texts.str.replace_all(self.mark, self.cut).zip_with(is_written, texts)
        if not self.separator:
            return lines.with_columns(cells=texts).drop("text")
        return split_rows(lines.with_columns(text=texts), self.separator, quoted=is_delimited)


def _delimited(separator: str, name: str, mark: str = "") -> Layout:
    pattern = mark or f"[{separator}]"
    return Layout(Shape.TABLE, pattern, mark, separator, separator, detail=f"separated by {name}")


def _headword(shape: Shape, head: str, mark: str, rest: str, needed: float = MOST) -> Layout:
    """Split once, after the head."""
    pattern = f"^({head})(?:{mark})({rest}.*)$"
    return Layout(shape, pattern, pattern, f"${{1}}{JOINT}${{2}}", JOINT, needed)


# What may stand before a line's first cell. Its first two groups may be a number.
PREFIXES = {
    "numbered": rf"^(?:[#(]?(\d+)(?:[.):]\s*|\s*[-–]\s+)|#?({NUMBER}) +)([^\d\s,;|].*)$",
    "bulleted": r"^()()[-*+•·–]\s+(?:\[[ xX]\]\s+)?(.+)$",
}

_HEAD = r"[^\s,;|:=]+(?: [^\s,;|:=]+){0,3}?"  # a word or a short phrase, with no cell after it
_COUNT = r"\(?[-+]?\d(?:[\d.,]*\d)?(?:[eE][-+]?\d+)?%?\)?"  # `4.` numbers the next word
_BEFORE_COUNT = r"(?: *[:=] *| +)"
_CAPITALS = r"\p{Lu}[\p{Lu}\p{M}'-]*"
_PAIR_MARK = r"\s+[-–]+>?\s+|\s*(?:=>|[:=—→])\s*"  # between the halves of `Foal - Horse`
_ANY_MARK = r"[,;|:\t]|\s[-–/]\s|\s\s+"

WHOLE = Layout(Shape.LINES, "[#/]", r"\s+(#|//).*$", "", "")  # less any comment after the entry
COUNTED = Layout(
    Shape.COUNTS,
    rf"^[^\s,;|:=]+(?: [^\s\d,;|:=]+){{0,3}}{_BEFORE_COUNT}{_COUNT}(?: \P{{L}}*)?$",
    rf"{_BEFORE_COUNT}\(?([-+]?\.?\d[^\s)]*)\)?",
    "\t${1}",
)
# The same, and a word whose count is missing or mistyped, so that the error can name it.
WEIGHTED = replace(
    COUNTED,
    pattern=rf"{COUNTED.pattern}|^[^\s:=]+{_BEFORE_COUNT}\S*$",
    mark=rf"{COUNTED.mark}|{_BEFORE_COUNT}(\S*)$",
    cut="\t${1}${2}",
)
AFTER_A_NUMBER = (WHOLE, COUNTED, WEIGHTED)  # a line's number counts as a column before these
DEFINED = _headword(
    Shape.DEFINITIONS, _HEAD, r" *[:=—\t]>?\s*| +[-–]+>? +| +[(\[/]\s*", r"\S", needed=MANY
)
IN_CAPITALS = _headword(
    Shape.DEFINITIONS,
    rf"{_CAPITALS}(?: \p{{Lu}}{_CAPITALS})*",
    " +",
    r"(?:\p{Lu} |\p{Lu}?[^\p{Lu}\s])",
)
PAIRS = Layout(Shape.TABLE, _PAIR_MARK, _PAIR_MARK)
RUNS = (
    # `1. cat   2. dog`, after its first number.
    Layout(Shape.RUN, r"^\p{L}\S*(\s+\d+[.)]\s*\p{L}\S*)+$", r"\s+\d+[.)]\s*"),
    Layout(  # `'cat', 'dog', 'hen',`
        Shape.RUN,
        r"""^(?:(?:'\p{L}[^']*'|"\p{L}[^"]*"), ){2,}\S+,$""",
        separator=",",
        note="Its lines look like the inside of a list, so every string was read.",
    ),
)
TABS = _delimited("\t", "tabs")
ONE_COLUMN = replace(TABS, shape=Shape.ONE_COLUMN, detail="")
DELIMITED = [
    TABS,
    _delimited(";", "semicolons"),
    _delimited("|", "bars"),
    _delimited(",", "commas"),
    _delimited("\N{ARABIC COMMA}", "commas"),
    _delimited("\t", "runs of spaces", r"\s\s+"),
]
MIXED = replace(_delimited(",", "several marks", _ANY_MARK), needed=SOME)

# Spaces alone would cut any phrase into words, so these are for when nothing else fits.
SPACES = _delimited("\t", "spaces", r"\s+")
SPACED_RUN = replace(
    SPACES,
    shape=Shape.RUN,
    note="Lines such as {example} were read as separate words; "
    f"if they are phrases, give --column {WHOLE_LINES}.",
)
FIRST_WORD = replace(
    _headword(Shape.DEFINITIONS, r"\S+", r"\s+", ""),
    note="The first word of each line was read, and the rest taken to define it.",
)
