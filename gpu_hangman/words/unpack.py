"""A file or standard input to the bytes of the list inside, within the limit on size."""

import bz2
import gzip
import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from gpu_hangman.words import limits
from gpu_hangman.words.bundled import BUNDLED
from gpu_hangman.words.download import PUBLISHED
from gpu_hangman.words.reading import Reading, Unreadable, quote

_COMPRESSIONS: dict[str, tuple[bytes, Callable[[IO[bytes]], Any]]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\x00", lzma.open),
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_MAX_LAYERS = 4
_CHUNK = 2**20
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)

# What travels with a list in an archive, by name or by ending.
_COMPANION = re.compile(
    r"(^|/)(\.[^/.]|__MACOSX/)"
    r"|(^|/)(read_?-?me|licen[cs]e|copying|copyright|notice|change(s|log)|authors|credits"
    r"|install|about|lisez_?moi|liesmich|leeme|thumbs)([^a-z/][^/]*)?$"
    r"|\.(aff|md|rst|html?|pdf|xml|xcu|png|jpe?g|svg|ini|py|sh)$",
    re.IGNORECASE,
)


@dataclass
class Content:
    data: bytes
    affixes: bytes = b""  # the .aff file beside a Hunspell dictionary
    is_workbook: bool = False


def read_file(path: Path, reading: Reading) -> Content:
    reading.suffix = _suffix(path.name)
    content = Content(_read_path(path, reading))
    if (name := _affix_name(path.name)) and (affixes := path.with_name(name)).is_file():
        with suppress(Unreadable):  # the dictionary can be read without it, with a notice
            content.affixes = _read_path(affixes, reading)
    return _unpack(content, reading)


def read_standard_input(reading: Reading) -> Content:
    if sys.stdin is None or sys.stdin.isatty():
        raise Unreadable("nothing is piped into it. Pipe a list in, or give a file.")
    reading.is_standard_input = True
    with suppress(OSError):
        if (redirected := Path(f"/dev/fd/{sys.stdin.fileno()}")).is_file():
            reading.files = (redirected.resolve(),)
    return _unpack(Content(_read_within_limit(sys.stdin.buffer)), reading)


def _read_path(path: Path, reading: Reading) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable("it is a folder. Give the file that holds the words.")
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            reading.files += (path.resolve(),)
            return _read_within_limit(file)
    except FileNotFoundError:
        names = ", ".join([*BUNDLED, *PUBLISHED])
        raise Unreadable(f"there is no such file. Give a file, or one of {names}.") from None
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from error


def _unpack(content: Content, reading: Reading) -> Content:
    try:
        for _ in range(_MAX_LAYERS + 1):
            if not _unpack_layer(content, reading):
                return content
    except Unreadable:
        raise
    except (*DAMAGE, ValueError) as error:
        raise Unreadable("the archive is damaged or cut short. Fetch it again.") from error
    except RuntimeError as error:  # how zipfile reports a password or an unknown method
        raise Unreadable(
            "the archive has a password or an unusual compression. Unpack it first."
        ) from error
    raise Unreadable(f"it is packed more than {_MAX_LAYERS} layers deep. Unpack it first.")


def _unpack_layer(content: Content, reading: Reading) -> bool:
    """Take off one layer, if there is one."""
    data = content.data
    for name, (magic, open_stream) in _COMPRESSIONS.items():
        if re.match(magic, data):
            reading.packing.append(name)
            content.data = _read_within_limit(open_stream(io.BytesIO(data)))
            return True
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            files = [member.name for member in tar if member.isfile()]
            _take_list(content, "tar", files, tar.extractfile, reading)
        return True
    if not data.startswith(_ZIP):
        content.is_workbook = data.startswith(b"\xd0\xcf\x11\xe0")  # .xls
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = [member.filename for member in archive.infolist() if not member.is_dir()]
        if "word/document.xml" in files:
            raise Unreadable("it is a Word document. Save it as plain text.")
        is_excel = "xl/workbook.xml" in files or "xl/workbook.bin" in files
        content.is_workbook = is_excel or {"mimetype", "content.xml"} <= set(files)
        if content.is_workbook:
            limits.check_bytes(sum(member.file_size for member in archive.infolist()))
        else:
            _take_list(content, "zip", files, archive.open, reading)
    return not content.is_workbook


def _take_list(
    content: Content, kind: str, files: list[str], extract: Callable[[str], Any], reading: Reading
) -> None:
    lists = files if len(files) == 1 else [name for name in files if not _COMPANION.search(name)]
    if not lists:
        raise Unreadable(f"the {kind} archive holds no word list.")
    if len(lists) > 1:
        some = ", ".join(map(quote, lists[:4])) + (", ..." if len(lists) > 4 else "")
        raise Unreadable(
            f"the {kind} archive holds {len(lists)} files ({some}). Unpack the one that you want."
        )
    reading.packing.append(f"{kind} ({quote(lists[0])})")
    reading.suffix = _suffix(lists[0])
    content.data = _read_within_limit(extract(lists[0]))
    if (affixes := _affix_name(lists[0])) in files:
        content.affixes = _read_within_limit(extract(affixes))


def _read_within_limit(stream: IO[bytes]) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        data.write(chunk)
        limits.check_bytes(data.tell())
    return data.getvalue()


def _suffix(name: str) -> str:
    return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix


def _affix_name(name: str) -> str:
    return name[: name.lower().rindex(".dic")] + ".aff" if _suffix(name) == ".dic" else ""
