"""A file or standard input to the bytes of the list inside, and those to text."""

import io
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from gpu_hangman.wording import option
from gpu_hangman.words import limits
from gpu_hangman.words.bundled import NAMES
from gpu_hangman.words.reading import Reading, Unreadable, listed, quote

_CHUNK = 2**20
# What travels in an archive with a list: hidden files, papers and pictures.
_NO_LIST = re.compile(
    r"(^|/)(\.[^/.]|__MACOSX/)"
    r"|(^|/)(read_?-?me|licen[cs]e|copying|copyright|notice|change(s|log)|authors|credits|install"
    r"|about|lisez_?moi|liesmich|leeme|requirements|package|setup|pyproject)([^a-z/][^/]*)?$"
    r"|\.(aff|xml|xcu|css|png|jpe?g|gif|svg|ico|mp3|wav|ogg|ttf|woff2?|pyc|class|exe|db|pdf)$",
    re.IGNORECASE,
)
_MARKED = ("UTF-8", "UTF-32-LE", "UTF-32-BE", "UTF-16-LE", "UTF-16-BE")  # 32's mark begins as 16's
_WIDE = re.compile(rb"[\1-\10]|\0\w")  # UTF-16, UTF-32 or no text, and not only padding
# What word lists are saved in. Offered its rarer code pages too, chardet is wrong more often.
_USUAL_ENCODINGS = """
    utf-8 utf-16-le utf-16-be utf-32-le utf-32-be cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256
    cp1257 iso8859-2 iso8859-5 iso8859-7 iso8859-15 koi8-r koi8-u cp850 cp866 cp874 mac-roman cp932
    euc-jp cp949 gb18030 big5"""


class Content(NamedTuple):
    data: bytes
    name: str = ""  # of the innermost file
    affixes: bytes = b""  # the .aff file beside a Hunspell dictionary

    @property
    def suffix(self) -> str:
        """It is ".csv" for words.CSV.gz."""
        return PurePosixPath(re.sub(r"\.(gz|bz2|xz|zst)$", "", self.name.lower())).suffix


def read_file(path: Path, reading: Reading) -> Content:
    try:
        if path.is_dir():
            raise Unreadable("it is a folder. Give the file that holds the words.")
        reading.files += (path.resolve(),)
        with path.open("rb") as file:
            data = _read_within_limit(file)
    except FileNotFoundError:
        names = ", ".join(NAMES)
        raise Unreadable(f"there is no such file. Give a file, or one of {names}.") from None
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from error
    has_affixes = (beside := path.with_name(_affix_name(path.name))) != path and beside.is_file()
    return Content(data, path.name, read_file(beside, reading).data if has_affixes else b"")


def read_standard_input(reading: Reading) -> Content:
    if sys.stdin is None or sys.stdin.isatty():
        raise Unreadable("nothing is piped into it. Pipe a list in, or give a file.")
    with suppress(OSError):
        if (redirected := Path(f"/dev/fd/{sys.stdin.fileno()}")).is_file():
            reading.files = (redirected.resolve(),)
    return Content(_read_within_limit(sys.stdin.buffer))


def _read_within_limit(stream: IO[bytes]) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        data.write(chunk)
        limits.BYTES.check(data.tell())
    return data.getvalue()


def _affix_name(name: str) -> str:
    return re.sub(r"(?i)\.dic(\.\w+)?$", ".aff", name)


def unpack(content: Content, reading: Reading) -> Content:
    """Take off every layer of compression and archiving. A workbook stays the zip that it is."""
    if b"\0" not in content.data and not content.data.startswith(b"BZh"):
        return content  # Only bzip2 can lack a NUL, and text need not wait for the libraries.
    try:
        inner = _inner_layer(content, reading)
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # each codec has an error of its own
        raise Unreadable("the archive is damaged or has a password.") from error
    limits.LAYERS.check(len(reading.packing))
    return unpack(inner, reading) if inner else content


def _inner_layer(content: Content, reading: Reading) -> Content | None:
    import tarfile
    import zipfile

    from xopen import xopen

    packed = io.BytesIO(content.data)
    if (stream := xopen(packed, "rb", threads=0)) is not packed:
        reading.packing.append("compressed file")
        return content._replace(data=_read_within_limit(stream))
    if content.data[257:262] == b"ustar":
        with tarfile.open(fileobj=packed) as tar:
            names = [member.name for member in tar if member.isfile()]
            return _only_list("tar", names, tar.extractfile, reading)
    if not content.data.startswith(b"PK"):
        return None
    with zipfile.ZipFile(packed) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        if "word/document.xml" in names or "content.xml" in names:
            raise Unreadable("it is a Word or LibreOffice file. Save it as text, CSV or .xlsx.")
        is_workbook = "xl/workbook.xml" in names
        return None if is_workbook else _only_list("zip", names, archive.open, reading)


def _only_list(
    kind: str, names: list[str], extract: Callable[[str], Any], reading: Reading
) -> Content:
    lists = [name for name in names if len(names) == 1 or not _NO_LIST.search(name)]
    if len(lists) != 1:
        held = f"{listed(lists)}. Unpack the one that you want" if lists else "no word list"
        raise Unreadable(f"the {kind} archive holds {held}.")
    name, affixes = lists[0], _affix_name(lists[0])
    reading.packing.append(f"{kind} ({quote(name)})")
    if others := [other for other in names if other not in (name, affixes)]:
        reading.notes.append(f"Read {quote(name)} and not {listed(others)}.")
    rules = _read_within_limit(extract(affixes)) if affixes != name and affixes in names else b""
    return Content(_read_within_limit(extract(name)), name, rules)


def decode(data: bytes, reading: Reading, declared: str | None) -> str:
    """`declared` is an encoding that a neighbouring file states. --encoding overrules it."""
    for marked in _MARKED:
        if data.startswith(mark := "\ufeff".encode(marked)):
            return _decode_as(data.removeprefix(mark), marked, reading)
    asked, is_plain = reading.options.encoding, b"\0" not in data or not _WIDE.search(data)
    if is_plain and (asked is None or reading.options.borrowed_encoding):
        with suppress(Unreadable):  # this spares nearly every list the import of chardet
            return _decode_as(data, "UTF-8", reading)
    if (stated := declared if asked is None else asked) is not None:
        return _decode_as(data, stated, reading)

    import chardet

    found = chardet.detect(data, max_bytes=2**24, include_encodings=_USUAL_ENCODINGS.split())
    if (guess := found["encoding"]) is None:
        raise Unreadable(
            f"it is a binary file. If it is text after all, give its {option('encoding')}."
        )
    text = _decode_as(data, guess, reading)
    if not guess.upper().startswith("UTF"):
        accented = re.finditer(r"\w{0,20}[^\0-\x7f]\w{0,20}", text[: 2**18])
        reading.notes.append(
            f"Not UTF-8, so read as {guess} ({listed([word[0] for word in islice(accented, 3)])}); "
            f"give {option('encoding')} if that is wrong ({option('encoding', 'utf-8')} names a "
            "damaged line)."
        )
    return text


def _decode_as(data: bytes, encoding: str, reading: Reading) -> str:
    reading.found_encoding = encoding
    try:
        return data.decode(encoding)
    except LookupError:
        raise Unreadable(f"{quote(encoding)} is not an encoding, as windows-1251 is.") from None
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(
            f"line {line:,} is not valid {encoding}. Check {option('encoding')}."
        ) from None
