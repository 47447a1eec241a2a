"""Rebuild data/lists from Debian's scowl package. data/README.md says how to fetch its files."""

import argparse
import re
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


def source_text(source: Path, pattern: str) -> str:
    """The text of the files in SCOWL's source archive whose paths end in the pattern."""
    with tarfile.open(source) as archive:
        files = [archive.extractfile(m) for m in archive if re.search(f"{pattern}$", m.name)]
        texts = [file.read().decode("latin-1") for file in files if file]
    if not texts:
        raise SystemExit(f"{source} holds no file like {pattern}.")
    return "\n".join(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="scowl_*_all.deb")
    parser.add_argument("source", type=Path, help="scowl_*.orig.tar.gz")
    arguments = parser.parse_args()
    unwanted = plain_words(source_text(arguments.source, r"/misc/(offensive|profane)\.\d"))
    notices = source_text(arguments.source, r"^[^/]+/Copyright")
    (LISTS / "SCOWL-COPYRIGHT").write_bytes(notices.encode())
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


if __name__ == "__main__":
    main()
