"""Bytes to text. Unicode is recognised here; older encodings are guessed in legacy_encodings."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from gpu_hangman.words.legacy_encodings import guess_encoding
from gpu_hangman.words.reading import Reading, Unreadable, quote

_BYTE_ORDER_MARKS = {  # UTF-32 first, since its little-endian mark begins with that of UTF-16
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
_SNIFFED = 2**16  # bytes
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")  # less white space, Ctrl-Z and Escape
_BINARY = "it is a binary file, not a word list. Give text, CSV, JSON, Parquet or a workbook."


def decode(data: bytes, reading: Reading, declared: str | None = None) -> str:
    """`declared` is an encoding that a neighbouring file states. --encoding overrules it."""
    if data.startswith(b"%PDF-"):
        raise Unreadable("it is a PDF file. Save its words as plain text.")
    marked = next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    if marked:
        text = _decode_as(data, marked, reading)
    elif reading.encoding and not reading.borrowed_encoding:
        text = _decode_as_asked(data, reading.encoding, reading)
    elif wide := _wide_encoding(data[:_SNIFFED]):
        text = _decode_as(data, wide, reading)
    else:
        _refuse_binary(data[:_SNIFFED].decode("latin-1"))
        text = _decode_narrow(data, reading, reading.encoding or declared)
    _refuse_binary(text[:_SNIFFED])
    return text.removeprefix("\ufeff")


def check_encoding(name: str) -> None:
    try:
        b"word".decode(name, "replace")
    except (LookupError, ValueError):
        raise Unreadable(
            f"{quote(name)} is not an encoding. Give --encoding a name such as utf-8, "
            "windows-1251 or iso-8859-2."
        ) from None


def hunspell_encoding(path: Path) -> str | None:
    """A Hunspell dictionary's encoding is the SET line of the .aff file beside it."""
    affixes = path.with_suffix(".aff") if path.suffix.lower() == ".dic" else None
    if affixes and affixes.is_file():
        with suppress(OSError, Unreadable), affixes.open("rb") as file:
            if line := re.search(rb"^SET\s+(?:microsoft-)?([\w-]+)", file.read(_SNIFFED), re.M):
                check_encoding(line[1].decode())
                return line[1].decode()
    return None


def _decode_narrow(data: bytes, reading: Reading, stated: str | None) -> str:
    reading.found_encoding = "ASCII" if data.isascii() else "UTF-8"
    with suppress(UnicodeDecodeError):
        return data.decode()
    if stated:
        return _decode_as(data, stated, reading)
    # UTF-8 with a few bad bytes is still UTF-8. The entries that hold them are skipped as damaged.
    text = data.decode(errors="replace")
    damaged = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) - damaged >= damaged:
        return text
    encoding, samples = guess_encoding(data)
    reading.notes.append(
        f"Not UTF-8, so read as {encoding} ({samples}); give --encoding if that is wrong."
    )
    return _decode_as(data, encoding, reading)


def _decode_as_asked(data: bytes, encoding: str, reading: Reading) -> str:
    text = _decode_as(data, encoding, reading)
    with suppress(UnicodeDecodeError):
        if not data.isascii() and b"\0" not in data and data.decode() != text:
            reading.notes.append(f"It looks like UTF-8, but was read as {encoding}, as asked.")
    return text


def _decode_as(data: bytes, encoding: str, reading: Reading) -> str:
    reading.found_encoding = encoding
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Unreadable(
            f"line {line:,} is not valid {encoding}. Mend it, or give the right --encoding."
        ) from None


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32 with no byte-order mark. Its line ends, at least, hold zero bytes."""
    if b"\0" not in head:
        return None
    for encoding in ("UTF-32-LE", "UTF-32-BE", "UTF-16-LE", "UTF-16-BE"):
        text = head.decode(encoding, "replace")
        # Read in the wrong width or byte order, text comes out as zeros and Chinese characters.
        alphabetic = sum(0 < ord(c) < 0x2000 for c in text)
        if alphabetic > 0.9 * len(text) and any(c.isascii() for c in text):
            return encoding
    return None


def _refuse_binary(head: str) -> None:
    unpadded = re.sub(r"(?<=\w)\x00{1,64}(?=[\r\n,;\t]|$)", "", head)  # fixed-width exports
    if len(_CONTROL.findall(unpadded)) > max(1, len(head) // 100):
        raise Unreadable(_BINARY)
