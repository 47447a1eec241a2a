"""Rebuild data/lists from Debian's scowl package. data/README.md says how to fetch its files."""

import argparse
import re
import shutil
import subprocess
import tarfile
import tempfile
import unicodedata
from pathlib import Path

LISTS = Path(__file__).resolve().parent / "lists"
LARGEST_SIZE = {"scowl": 80, "common": 35}  # SCOWL files a rarer word under a larger size


def plain_words(text: str) -> set[str]:
    """The entries that are two or more of a-z once their accents are stripped."""
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return set(re.findall(r"^[a-z]{2,}$", bare, flags=re.MULTILINE))


def unwanted_words(source: Path) -> set[str]:
    """SCOWL's offensive and profane lists, which only its source archive holds."""
    words: set[str] = set()
    with tarfile.open(source) as archive:
        for member in archive:
            if re.search(r"/misc/(offensive|profane)\.\d$", member.name):
                file = archive.extractfile(member)
                assert file is not None
                words |= plain_words(file.read().decode("latin-1"))
    if not words:
        raise SystemExit(f"{source} holds no misc/offensive.* or misc/profane.* list.")
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="scowl_*_all.deb")
    parser.add_argument("source", type=Path, help="scowl_*.orig.tar.gz")
    arguments = parser.parse_args()
    unwanted = unwanted_words(arguments.source)
    with tempfile.TemporaryDirectory() as root:
        subprocess.run(["dpkg-deb", "--extract", arguments.package, root], check=True)
        for name, largest in LARGEST_SIZE.items():
            words: set[str] = set()
            for file in Path(root, "usr/share/dict/scowl").glob("*-words.*"):
                if int(file.suffix[1:]) <= largest:
                    words |= plain_words(file.read_text(encoding="utf-8"))
            kept = sorted(words - unwanted)
            (LISTS / f"{name}.txt").write_bytes("".join(f"{word}\n" for word in kept).encode())
            print(f"{name}: {len(kept):,} words")
        shutil.copy(Path(root, "usr/share/doc/scowl/copyright"), LISTS / "SCOWL-COPYRIGHT")


if __name__ == "__main__":
    main()
