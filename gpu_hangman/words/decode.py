"""Bytes to text. UTF-8 and marked files need no guess, and chardet makes every other."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import NoWords, Unreadable, quote

# What word lists are saved in. Offered its rarer code pages too, chardet is wrong more often.
_USUAL = """
    utf-8 utf-16-le utf-16-be utf-32-le utf-32-be cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256
    cp1257 iso8859-2 iso8859-5 iso8859-7 iso8859-15 koi8-r koi8-u cp850 cp866 cp874 mac-roman cp932
    euc-jp cp949 gb18030 big5"""
_MARKED = ("UTF-8", "UTF-32-LE", "UTF-32-BE", "UTF-16-LE", "UTF-16-BE")  # 32's mark begins as 16's
_WIDE = re.compile(rb"[\1-\10]|\0\w")  # UTF-16 or 32, and not only padding
_WINDOW = 2**24  # bytes


class Decoded(NamedTuple):
    text: str
    encoding: str
    notes: tuple[str, ...] = ()


def decode(data: bytes, options: Options, declared: str | None = None) -> Decoded:
    """`declared` is an encoding that a neighbouring file states. --encoding overrules it."""
    # A byte order mark outranks --encoding, and chardet, which passes it over in a damaged file.
    for marked in _MARKED:
        if data.startswith(mark := "\ufeff".encode(marked)):
            return _decode_as(data.removeprefix(mark), marked)
    text = _as_utf8(data)
    asked = None if options.borrowed_encoding else options.encoding
    if asked:
        as_asked = _decode_as(data, asked)
        if text in (None, as_asked.text) or data.isascii():
            return as_asked
        return as_asked._replace(
            notes=(f"It looks like UTF-8, but was read as {asked}, as asked.",)
        )
    if text is not None:
        return Decoded(text, "ASCII" if data.isascii() else "UTF-8")

    import chardet

    found = chardet.detect(_as_prose(data), max_bytes=_WINDOW, include_encodings=_USUAL.split())
    guess = found["encoding"]
    if guess is None:
        raise NoWords(
            "it is a binary file, not a word list. Give text, CSV, JSON, Parquet or a workbook.\n"
            "If it is text after all, name its encoding with --encoding."
        )
    if guess.upper().startswith("UTF"):
        return Decoded(data.decode(guess, "replace"), guess.upper())
    if stated := options.encoding or declared:
        return _decode_as(data, stated)
    text = _decode_as(data, guess).text
    accented = re.finditer(r"\w{0,20}[^\0-\x7f]\w{0,20}", text[: 2**18])
    samples = ", ".join(quote(word[0]) for word in islice(accented, 3))
    note = (
        f"Not UTF-8, so read as {guess}{samples and f' ({samples})'}; "
        "give --encoding if that is wrong (--encoding utf-8 names a damaged line)."
    )
    return Decoded(text, guess, (note,))


def check_encoding(name: str) -> None:
    try:
        b"word".decode(name, "replace")
    except (LookupError, ValueError):
        raise Unreadable(
            f"{quote(name)} is not an encoding. Give --encoding a name such as utf-8, "
            "windows-1251 or iso-8859-2."
        ) from None


def _as_utf8(data: bytes) -> str | None:
    """This spares nearly every list the import of chardet."""
    with suppress(UnicodeDecodeError):
        return None if b"\0" in data and _WIDE.search(data) else data.decode()
    return None


def _as_prose(data: bytes) -> bytes:
    """chardet knows running text in lower case, and not lists, which are often in capitals."""
    prose = data[:_WINDOW].translate(bytes.maketrans(b"\r\n", b"  ")).lower()
    if re.search(rb"[\xe0-\xff]", prose):
        return prose
    # Most code pages keep their small letters there. KOI8 does not, so both forms are shown.
    small = bytes.maketrans(bytes(range(0xC0, 0xDF)), bytes(range(0xE0, 0xFF)))
    return prose[:8000].translate(small) + prose


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(
            f"line {line:,} is not valid {encoding}. Mend it, or give the right --encoding."
        ) from None
