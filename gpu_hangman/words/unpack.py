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
from pathlib import Path, PurePosixPath
from typing import IO, Any

from gpu_hangman.words import limits
from gpu_hangman.words.reading import Reading, Unreadable, quote

_COMPRESSIONS: dict[str, tuple[bytes, Callable[[IO[bytes]], Any]]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\x00", lzma.open),
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_MAX_LAYERS = 4
_CHUNK = 2**20
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)

# What travels with a list in an archive, by name or by ending.
_COMPANION = re.compile(
    r"(^|/)(\.[^/.]|__MACOSX/)"
    r"|(^|/)(read_?-?me|licen[cs]e|copying|copyright|notice|change(s|log)|authors|credits"
    r"|install|about|lisez_?moi|liesmich|leeme|thumbs)([^a-z/][^/]*)?$"
    r"|\.(aff|md|rst|html?|pdf|xml|xcu|png|jpe?g|svg|ini|py|sh)$",
    re.IGNORECASE,
)


def read_file(path: Path, reading: Reading) -> bytes:
    reading.suffix = _suffix(path.name)
    try:
        if path.is_dir():
            raise Unreadable("it is a folder. Give the file that holds the words.")
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            data = _read_within_limit(file)
    except FileNotFoundError:
        raise Unreadable(
            "there is no such file. Give a file, or one of scowl, common, enable and moby."
        ) from None
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from error
    return _unpack(data, reading)


def read_standard_input(reading: Reading) -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise Unreadable("nothing is piped into it. Pipe a list in, or give a file.")
    return _unpack(_read_within_limit(sys.stdin.buffer), reading)


def is_workbook(data: bytes) -> bool:
    """Excel's and LibreOffice's files are zip archives too. An .xls is an older container."""
    if not data.startswith(_ZIP):
        return data.startswith(b"\xd0\xcf\x11\xe0")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = set(archive.namelist())
        if "word/document.xml" in names:
            raise Unreadable("it is a Word document. Save it as plain text.")
        if (
            not names & {"xl/workbook.xml", "xl/workbook.bin"}
            and {"mimetype", "content.xml"} - names
        ):
            return False
        limits.check_bytes(sum(member.file_size for member in archive.infolist()))
    return True


def _unpack(data: bytes, reading: Reading) -> bytes:
    for _ in range(_MAX_LAYERS + 1):
        try:
            inner = _unpack_layer(data, reading)
        except Unreadable:
            raise
        except (*_DAMAGE, ValueError) as error:
            raise Unreadable("the archive is damaged or cut short. Fetch it again.") from error
        except RuntimeError as error:  # how zipfile reports a password or an unknown method
            raise Unreadable(
                "the archive has a password or an unusual compression. Unpack it first."
            ) from error
        if inner is None:
            return data
        data = inner
    raise Unreadable(f"it is packed more than {_MAX_LAYERS} layers deep. Unpack it first.")


def _unpack_layer(data: bytes, reading: Reading) -> bytes | None:
    for name, (magic, open_stream) in _COMPRESSIONS.items():
        if re.match(magic, data):
            reading.packing.append(name)
            with open_stream(io.BytesIO(data)) as stream:
                return _read_within_limit(stream)
    if data.startswith(_ZIP) and not is_workbook(data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [member.filename for member in archive.infolist() if not member.is_dir()]
            name = _only_list(files, "zip", reading)
            limits.check_bytes(archive.getinfo(name).file_size)
            with archive.open(name) as stream:
                return _read_within_limit(stream)
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            name = _only_list([member.name for member in tar if member.isfile()], "tar", reading)
            return _read_within_limit(tar.extractfile(name) or io.BytesIO())
    return None


def _only_list(files: list[str], kind: str, reading: Reading) -> str:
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
    return lists[0]


def _read_within_limit(stream: IO[bytes]) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        data.write(chunk)
        limits.check_bytes(data.tell())
    return data.getvalue()


def _suffix(name: str) -> str:
    return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix
