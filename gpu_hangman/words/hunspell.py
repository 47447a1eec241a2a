"""Hunspell dictionaries: a count, then `stem/FLAGS` a line. The .aff file explains the flags."""

import codecs
import re

import polars as pl

from gpu_hangman.words.reading import Reading

_COUNT = r"^\s*\d+\s*(#.*)?$"
_AFTER_STEM = r"(/|\t|\s+[a-z]{2}:|\s+#).*$"
# A rule that adds what it strips: its flag, and the flags that it passes on.
_EMPTY_AFFIX = re.compile(rb"^[PS]FX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\2(?:/(\S*))?(?!\S)", re.MULTILINE)
# One flag, for each value of FLAG. Otherwise it is a byte.
_FLAG = {b"long": b"..", b"num": rb"\d+", b"UTF-8": rb".[\x80-\xbf]*"}


def is_hunspell(lines: pl.Series, suffix: str) -> bool:
    if not re.match(_COUNT, lines[0]):
        return False
    return suffix == ".dic" or bool(lines.str.contains(r"^[^\s/]+/\S*[^\s\p{Ll}]").any())


def declared_encoding(affixes: bytes) -> str | None:
    names = (name.decode("latin-1") for name in _settings(affixes, "SET"))
    return next((name.removeprefix("microsoft-") for name in names), None)


def stems_of(lines: pl.Series, affixes: bytes, reading: Reading) -> pl.Series:
    reading.shape = "Hunspell dictionary"
    reading.notes.append("Only Hunspell's stems are read, not the forms that its affixes make.")
    if not affixes:
        reading.notes.append("With no .aff file beside it, stems that are not words stay in.")
    lines = lines.slice(1)
    is_remark = lines.str.contains(r"^[\t/#]|^\s+\S+\s")
    reading.skip("comment", lines.filter(is_remark).str.strip_chars(), routine=True)
    lines = lines.filter(~is_remark)
    # An escaped slash is part of the stem, and leaves a backslash that makes it no word.
    stems = lines.str.replace(_AFTER_STEM, "")
    written = lines.str.extract(r"^[^/\t]*/(\S+)").fill_null("")
    is_marked = written.is_in(_marked(written.unique(), affixes, reading.found_encoding or "utf-8"))
    reading.skip("marked as no word by itself", stems.filter(is_marked))
    return stems.filter(~is_marked)


def _marked(written: pl.Series, affixes: bytes, encoding: str) -> list[str]:
    """The texts after a slash that forbid a stem, or make it need an affix or a compound."""
    one_flag = re.compile(_FLAG.get(b"".join(_settings(affixes, "FLAG")[:1]), b"."))
    # AF lines number the sets of flags from 1, after a first that only counts them.
    aliases = {b"%d" % number: text for number, text in enumerate(_settings(affixes, "AF"))}

    def flags_of(text: bytes) -> set[bytes]:
        return set(one_flag.findall(aliases.get(text, text)))

    never = set(_settings(affixes, "FORBIDDENWORD|ONLYINCOMPOUND"))
    needy = set(_settings(affixes, "NEEDAFFIX|PSEUDOROOT"))
    # French marks most stems as needing an affix, and then gives them one that changes nothing.
    rules = _EMPTY_AFFIX.findall(affixes)
    empty = {flag for flag, _, passed in rules if not flags_of(passed) & (never | needy)}
    held = {text: flags_of(text.encode(encoding, "replace")) for text in written}
    return [text for text, has in held.items() if has & never or (has & needy and not has & empty)]


def _settings(affixes: bytes, name: str) -> list[bytes]:
    pattern = rf"^[ \t]*(?:{name})[ \t]+(\S+)".encode()
    return re.findall(pattern, affixes.removeprefix(codecs.BOM_UTF8), re.MULTILINE)
