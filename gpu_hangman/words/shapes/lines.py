"""One entry a line, perhaps with numbering before it and a count or a definition after it."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Shape, quote
from gpu_hangman.words.shapes.labels import label, names_words
from gpu_hangman.words.shapes.sample import (
    NUMBER,
    sample_of,
    share,
    stands_out,
    title_length,
    unquoted,
)
from gpu_hangman.words.spelling import PHRASE, WORD


@dataclass(frozen=True)
class Layout:
    """A way to write a line. The pattern's first group is the entry."""

    pattern: str
    needed: float  # the share of lines that must be written so

    def fits(self, sample: pl.Series, options: Options) -> bool:
        # Many a title holds a colon or a number, so phrases need more evidence.
        needed = max(self.needed, 0.7) if options.phrases and self in SUFFIXES else self.needed
        head = PHRASE if options.phrases else r"^[\p{L}\p{M}]{2,}$"
        entries = sample.str.extract(self.pattern)
        matched = entries.is_not_null()
        title = title_length(sample, matched)
        entries, matched = entries.slice(title), matched.slice(title)
        found = entries.drop_nulls()
        # "Source: ..." above a plain list is its title, and does not make it a glossary.
        only_on_top = not matched.slice(len(found)).any() and len(found) < 0.7 * len(matched)
        return (
            len(found) >= max(needed * len(matched), min(2, len(sample)))
            and not only_on_top
            and found.n_unique() * 4 > len(found)
            and (self in PREFIXES or share(found, head) >= 0.3)
        )


_HEAD = r"[^\s,;|:=]+(?: [^\s,;|:=]+){0,3}?"  # a word or a short phrase, with no cell after it
_COUNT = r"\(?[-+]?\d(?:[\d.,]*\d)?(?:[eE][-+]?\d+)?%?\)?"  # `4.` numbers the next word
_CAPITALS = r"\p{Lu}[\p{Lu}\p{M}'-]*"
_NUMBERING = rf"[#(]?\d+(?:[.):]\s*|\s*[-–]\s+)|#?{NUMBER} +"
NUMBERED = Layout(rf"^(?:{_NUMBERING})([^\d\s,;|].*)$", 0.5)
BULLETED = Layout(r"^[-*+•·–]\s+(?:\[[ xX]\]\s+)?(.+)$", 0.5)
COUNTED = Layout(rf"^({_HEAD})(?: +|\s*[:=]\s*){_COUNT}(?: \P{{L}}*)?$", 0.6)
DEFINED = Layout(rf"^({_HEAD})(?: *[:=—\t]| +(?:[-–]+>? |[(\[/]))\s*\S", 0.3)
IN_CAPITALS = Layout(
    rf"^({_CAPITALS}(?: \p{{Lu}}{_CAPITALS})*) +(?:\p{{Lu}} |\p{{Lu}}?[^\p{{Lu}}\s])", 0.6
)
PREFIXES = {NUMBERED: "numbered", BULLETED: "bulleted"}
SUFFIXES = {COUNTED: Shape.COUNTS, DEFINED: Shape.DEFINITIONS, IN_CAPITALS: Shape.DEFINITIONS}

PAIR_MARK = r"\s+[-–]+>?\s+|\s*(?:=>|[:=—→])\s*"  # between the halves of `Foal - Horse`


def fitting(layouts: Iterable[Layout], sample: pl.Series, options: Options) -> Layout | None:
    return next((layout for layout in layouts if layout.fits(sample, options)), None)


def without_prefix(lines: pl.Series, layout: Layout, reading: Reading) -> pl.Series:
    rest = lines.str.extract(layout.pattern)
    reading.skip(f"not {PREFIXES[layout]} like the rest", lines.filter(rest.is_null()))
    return rest.drop_nulls()


def headwords(raw: pl.Series, layout: Layout, reading: Reading) -> pl.Series:
    """A line without a count or a definition stays whole, and is a word if it is just that."""
    lines = raw.str.strip_chars()
    heads = lines.str.extract(layout.pattern)
    indented = raw.str.contains(r"^\s")
    runs_on = indented & heads.is_null() & (share(raw.filter(heads.is_not_null()), r"^\s") < 0.5)
    reading.skip("indented under a definition", lines.filter(runs_on))
    is_initial = lines.str.contains(r"^\p{Lu}$") & ~runs_on
    reading.skip("section letter", lines.filter(is_initial))
    return heads.fill_null(lines).filter(~runs_on & ~is_initial)


def numbers_apart(lines: pl.Series, prefix: Layout | None, suffix: Layout | None) -> pl.Series:
    """Tabs between a line's entry and its numbers. A line that has none is cut at its spaces."""
    cut = lines
    if prefix is NUMBERED:
        cut = cut.str.replace(rf"^[#(]?({NUMBER}?)(?:[.):]|\s*[-–])?\s+", "${1}\t")
    elif prefix:
        cut = cut.str.extract(prefix.pattern).fill_null(cut)
    if suffix is COUNTED:
        cut = cut.str.replace_all(r"(?: *[:=] *| +)\(?([-+]?\.?\d[^\s)]*)\)?", "\t${1}")
    tabs = cut.str.count_matches("\t")
    spaced = cut.str.replace_all(r" *[:=] *| +", "\t")
    is_row = (tabs == 0) & (spaced.str.count_matches("\t") <= tabs.median())  # and not a title
    return spaced.zip_with(is_row, cut)


def plain_entries(lines: pl.Series) -> pl.Series:
    """Less any quotes around them and any comment after them."""
    if lines.str.contains("#|//").any():
        lines = lines.str.replace(r"\s+(#|//).*$", "")
    return unquoted(lines)


def without_title(
    entries: pl.Series, first_block: int, options: Options, reading: Reading
) -> pl.Series:
    """Drop a title or a header. `first_block` lines are set off from the rest by a blank or a rule.

    Most titles are phrases and would be skipped anyway. This finds those that pass for a word.
    """
    block, below = entries.head(first_block), sample_of(entries.slice(first_block))
    words = block.filter(block.str.contains(WORD))
    is_prose = len(block) >= 5 and 3 * len(words) <= len(block) and share(below, WORD) > 0.8
    is_title = first_block and (is_prose or all(stands_out(word, below) for word in words))
    if is_title and options.phrases:  # a title cannot be told from a phrase
        reading.notes.append(
            f"The first line, {quote(entries[0])}, was read as an entry; "
            "if it is a title, begin it with #."
        )
    elif is_title:
        reading.skip("title", block)
        entries = entries.slice(first_block)
    if len(entries) < 2:
        return entries
    first = entries[0]
    asked = options.column is not None and label(first) == label(options.column) != ""
    if asked or (names_words(first) and stands_out(first, sample_of(entries.slice(1)))):
        reading.skip("header", entries.head(1), routine=asked)
        reading.found_column = first
        return entries.slice(1)
    if names_words(first) and first.lower() > entries[1].lower():
        reading.notes.append(
            f"The first line, {quote(first)}, was read as a word; "
            f"if it is a header, give --column {label(first)}."
        )
    return entries
