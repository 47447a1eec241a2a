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
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from gpu_hangman.words import limits
from gpu_hangman.words.bundled import NAMES
from gpu_hangman.words.members import NEVER_LISTS, member_to_read
from gpu_hangman.words.reading import Unreadable, quote

try:  # from Python 3.14, a zip may hold Zstandard
    from compression.zstd import ZstdError  # type: ignore[import-not-found,unused-ignore]
except ImportError:
    ZstdError = OSError  # type: ignore[assignment,misc,unused-ignore]

_COMPRESSIONS: dict[str, tuple[bytes, Callable[[IO[bytes]], Any]]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\x00", lzma.open),
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PACKED = re.compile(r"\.(gz|bz2|xz|zip|tar|tgz|xls[xmb]?|ods)$", re.IGNORECASE)
_MAX_LAYERS = 4
_CHUNK = 2**20
DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    ZstdError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


@dataclass
class Content:
    data: bytes
    name: str = ""  # of the innermost file
    affixes: bytes = b""  # the .aff file beside a Hunspell dictionary
    is_workbook: bool = False
    files: tuple[Path, ...] = ()  # every file that was read for it, absolute
    packing: list[str] = field(default_factory=list)  # outermost first
    notes: list[str] = field(default_factory=list)

    @property
    def suffix(self) -> str:
        """It is ".csv" for words.CSV.gz."""
        return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", self.name.lower())).suffix

    @property
    def affix_name(self) -> str | None:
        is_dictionary = self.suffix == ".dic"
        return self.name[: self.name.lower().rindex(".dic")] + ".aff" if is_dictionary else None


WordCount = Callable[[Content], int]


def read_file(path: Path) -> Content:
    content = Content(_read_path(path), path.name, files=(path.resolve(),))
    if content.affix_name and (affixes := path.with_name(content.affix_name)).is_file():
        with suppress(Unreadable):  # the dictionary can be read without it, with a notice
            content.affixes = _read_path(affixes)
            content.files += (affixes.resolve(),)
    return content


def read_standard_input() -> Content:
    if sys.stdin is None or sys.stdin.isatty():
        raise Unreadable("nothing is piped into it. Pipe a list in, or give a file.")
    content = Content(_read_within_limit(sys.stdin.buffer))
    with suppress(OSError):
        if (redirected := Path(f"/dev/fd/{sys.stdin.fileno()}")).is_file():
            content.files = (redirected.resolve(),)
    return content


def _read_path(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable("it is a folder. Give the file that holds the words.")
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return _read_within_limit(file)
    except FileNotFoundError:
        names = ", ".join(NAMES)
        raise Unreadable(f"there is no such file. Give a file, or one of {names}.") from None
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from error


def unpack(content: Content, count_words: WordCount) -> None:
    """Take off every layer. `count_words` tells a list from the other files of an archive."""
    try:
        for _ in range(_MAX_LAYERS + 1):
            if not _unpack_layer(content, count_words):
                return
    except Unreadable:
        raise
    except (*DAMAGE, ValueError) as error:
        raise Unreadable("the archive is damaged or cut short. Fetch it again.") from error
    except RuntimeError as error:  # how zipfile reports a password or an unknown method
        raise Unreadable(
            "the archive has a password or an unusual compression. Unpack it first."
        ) from error
    raise Unreadable(f"it is packed more than {_MAX_LAYERS} layers deep. Unpack it first.")


def _unpack_layer(content: Content, count_words: WordCount) -> bool:
    """Take off one layer, if there is one."""
    data = content.data
    for name, (magic, open_stream) in _COMPRESSIONS.items():
        if re.match(magic, data):
            content.packing.append(name)
            content.data = _read_within_limit(open_stream(io.BytesIO(data)))
            return True
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            sizes = {member.name: member.size for member in tar if member.isfile()}
            _take_list(content, "tar", sizes, tar.extractfile, count_words)
        return True
    if not data.startswith(_ZIP):
        content.is_workbook = data.startswith(b"\xd0\xcf\x11\xe0")  # .xls
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {m.filename: m.file_size for m in archive.infolist() if not m.is_dir()}
        if "word/document.xml" in sizes:
            raise Unreadable("it is a Word document. Save it as plain text.")
        is_excel = "xl/workbook.xml" in sizes or "xl/workbook.bin" in sizes
        content.is_workbook = is_excel or {"mimetype", "content.xml"} <= set(sizes)
        if content.is_workbook:
            limits.check_bytes(sum(sizes.values()))
        else:
            _take_list(content, "zip", sizes, archive.open, count_words)
    return not content.is_workbook


def _take_list(
    content: Content,
    kind: str,
    sizes: dict[str, int],
    extract: Callable[[str], Any],
    count_words: WordCount,
) -> None:
    def member(name: str) -> Content:
        found = Content(_read_within_limit(extract(name)), name)
        if (affixes := found.affix_name) and affixes in sizes:
            found.affixes = _read_within_limit(extract(affixes))
        return found

    def words_in(name: str) -> int:
        """A packed file is taken for a list unseen, since each layer could multiply the work."""
        return limits.MAX_WORDS if _PACKED.search(name) else count_words(member(name))

    names = [name for name in sizes if len(sizes) == 1 or not NEVER_LISTS.search(name)]
    limits.check_members(len(names))
    limits.check_bytes(sum(sizes[name] for name in names))
    name, notes = member_to_read(kind, names, words_in)
    found = member(name)
    content.data, content.name, content.affixes = found.data, name, found.affixes
    content.packing.append(f"{kind} ({quote(name)})")
    content.notes += notes


def _read_within_limit(stream: IO[bytes]) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        data.write(chunk)
        limits.check_bytes(data.tell())
    return data.getvalue()
