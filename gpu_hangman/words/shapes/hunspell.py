"""Hunspell dictionaries: a count, then `stem/FLAGS` a line. The .aff file explains the flags."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

import polars as pl

from gpu_hangman.words.decode import check_encoding
from gpu_hangman.words.reading import Remark, Shape, Skipped, Unreadable
from gpu_hangman.words.shapes.sample import sample_of, share
from gpu_hangman.words.shapes.tables import Document
from gpu_hangman.words.shapes.thresholds import MANY, MOST, SOME

_COUNT = r"^\d+\s*(#.*)?$"
# `and/or` and `AC/DC` are not stems with flags.
_FLAGGED = r"^[^\s/]*\p{Ll}[^\s/]*/[^\s/]*[\p{Lu}\d][^\s/]*(\s|$)"
_AFTER_STEM = r"(/|\t|\s+[a-z]{2}:|\s+#).*$"
# The settings that name a flag for stems that are not words.
_NEEDS_AFFIX = "NEEDAFFIX|PSEUDOROOT"
_NO_WORD = {
    "FORBIDDENWORD": "marked as forbidden",
    _NEEDS_AFFIX: "marked as a word only with an affix",
    "ONLYINCOMPOUND": "marked as only a part of compounds",
}
# A rule that adds what it strips: its flag, and the flags that it passes on.
_EMPTY_AFFIX = re.compile(rb"^[PS]FX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\2(?:/(\S*))?(?!\S)", re.MULTILINE)
# One flag, for each value of FLAG. Otherwise it is a byte.
_FLAG = {b"long": b"..", b"num": rb"\d+", b"UTF-8": rb".[\x80-\xbf]*"}


def is_hunspell(lines: pl.Series, suffix: str) -> bool:
    sample = sample_of(lines)
    counted = share(sample.head(1), _COUNT) == 1
    if counted and suffix == ".dic":
        return True
    flagged = share(sample, _FLAGGED)
    if counted:
        return flagged >= SOME / 2 or share(sample, r"^[^\s/]+/\S") >= MOST
    is_table = share(sample, r"^[^/]*[,;|\t]") > MOST
    return flagged >= MANY and flagged * len(sample) >= 2 and not is_table


def declared_encoding(affixes: bytes) -> str | None:
    for value in _settings(affixes, "SET"):
        with suppress(Unreadable):
            check_encoding(name := value.decode("latin-1").removeprefix("microsoft-"))
            return name
    return None


def hunspell_document(lines: pl.Series, affixes: bytes, encoding: str) -> Document:
    remarks: list[Remark] = [
        "Only the stems of a Hunspell dictionary are read, not the forms that its affixes make."
    ]
    if not affixes:
        remarks.append("With no .aff file beside it, stems that are not words stay in.")
    if share(lines.head(1), _COUNT):
        remarks.append(Skipped("count of stems", lines.head(1), routine=True))
        lines = lines.slice(1)
    is_remark = lines.str.contains(r"^[\t/]|^\s+\S+\s")
    remarks.append(Skipped("remark", lines.filter(is_remark).str.strip_chars(), routine=True))
    lines = lines.filter(~is_remark)
    # An escaped slash is part of the stem, and leaves a backslash that makes it no word.
    stems = lines.str.replace(_AFTER_STEM, "")
    written = lines.str.extract(r"^[^/\t]*/(\S+)").fill_null("")
    for reason, marked in _marked(written.unique(), affixes, encoding):
        is_marked = written.is_in(marked)
        remarks.append(Skipped(reason, stems.filter(is_marked)))
        stems, written = stems.filter(~is_marked), written.filter(~is_marked)
    return Document.of_entries(Shape.HUNSPELL, stems, *remarks)


def _marked(written: pl.Series, affixes: bytes, encoding: str) -> Iterator[tuple[str, list[str]]]:
    """For each reason that a stem is no word, the texts after a slash that say so."""
    one_flag = re.compile(_FLAG.get(b"".join(_settings(affixes, "FLAG")[:1]), b"."))
    # AF lines number the sets of flags from 1, after a first that only counts them.
    aliases = {b"%d" % number: text for number, text in enumerate(_settings(affixes, "AF"))}

    def flags_of(text: bytes) -> set[bytes]:
        return set(one_flag.findall(aliases.get(text, text)))

    # French marks most stems as needing an affix, and then gives them one that changes nothing.
    all_marks = set(_settings(affixes, "|".join(_NO_WORD)))
    rules = _EMPTY_AFFIX.findall(affixes)
    empty = {flag for flag, _, passed in rules if not flags_of(passed) & all_marks}
    flags = {text: flags_of(text.encode(encoding, "replace")) for text in written}
    for setting, reason in _NO_WORD.items():
        marks, excuses = (
            set(_settings(affixes, setting)),
            empty if setting == _NEEDS_AFFIX else set(),
        )
        yield reason, [text for text, held in flags.items() if held & marks and not held & excuses]


def _settings(affixes: bytes, name: str) -> list[bytes]:
    pattern = rf"^[ \t]*(?:{name})[ \t]+(\S+)".encode()
    return re.findall(pattern, affixes.removeprefix(codecs.BOM_UTF8), re.MULTILINE)
