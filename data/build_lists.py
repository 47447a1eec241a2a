"""Rebuild the four derived lists of data/lists. data/README.md says how to fetch the sources."""

import argparse
import json
import re
import subprocess
import tarfile
import tempfile
import unicodedata
from pathlib import Path

LISTS = Path(__file__).resolve().parent / "lists"
LABELS = LISTS.with_name("labels")
EVERYDAY = 35  # SCOWL files a rarer word under a larger size
UNMISTAKABLE = (
    r"fuck|cunt(?!h)|nigger(?<!snigger)|whor(?:e|ish|ing)|^shit(?!t?a|tim)|shits?$|^porn|^wank"
)


def plain_words(text: str) -> set[str]:
    """The entries that are two or more of a-z once their accents are stripped."""
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return set(re.findall(r"^[a-z]{2,}$", bare, flags=re.MULTILINE))


def archived(source: Path, pattern: str, encoding: str = "latin-1") -> str:
    """The text of the files in an archive whose paths end in the pattern."""
    with tarfile.open(source) as archive:
        files = [archive.extractfile(m) for m in archive if re.search(f"{pattern}$", m.name)]
        texts = [file.read().decode(encoding) for file in files if file]
    if not texts:
        raise SystemExit(f"{source} holds no file like {pattern}.")
    return "\n".join(texts)


def scowl_files(package: Path) -> dict[str, set[str]]:
    with tempfile.TemporaryDirectory() as root:
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
        files = Path(root, "usr/share/dict/scowl").glob("*-words.*")
        return {file.name: plain_words(file.read_text(encoding="utf-8")) for file in files}


def up_to(size: int, files: dict[str, set[str]], kinds: tuple[str, ...] = ("",)) -> set[str]:
    wanted = (name for name in files if name.startswith(kinds) and int(name[-2:]) <= size)
    return set().union(*map(files.__getitem__, wanted))


def labelled(name: str) -> set[str]:
    return set(re.sub("#.*", "", (LABELS / f"{name}.txt").read_text()).split())


def inflections(word: str) -> set[str]:
    """What the regular rules of spelling make of a word, whether or not that exists."""
    if re.search("[^aeiou]y$", word):
        return {word + "ing", *(word[:-1] + end for end in ("ies", "ied", "ier", "iest"))}
    doubled = re.search(r"(^|[^aeiou])[aeiou][^aeiouwxy]$", word)
    stems = [word.removesuffix("e")]
    if doubled:  # `shagged` is from `shag`, but `japed` is not from `jap`
        stems = [word + word[-1], *stems * (len(re.findall("[aeiou]+", word)) > 1)]
    plural = word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
    of_o = [word + "es"] * (word.endswith("o") and len(word) > 2)
    return {plural, *of_o, *(stem + end for stem in stems for end in ("ed", "ing"))}


def offensive_words(published: set[str], english: set[str]) -> set[str]:
    harmless = labelled("harmless")
    stems = (published | labelled("offensive")) - harmless
    inflected = set().union(*map(inflections, stems)) & english
    compounds = set(filter(re.compile(UNMISTAKABLE).search, english))
    return (stems | inflected | compounds) - harmless


def familiar_words(files: dict[str, set[str]]) -> set[str]:
    """The other kinds of file hold variant, British and Australian spellings."""
    kinds = "english-", "american-"
    everyday, commonest = up_to(EVERYDAY, files, kinds), up_to(20, files, kinds)
    return everyday - strained_comparisons(everyday, commonest) - labelled("odd")


def strained_comparisons(everyday: set[str], commonest: set[str]) -> set[str]:
    """SCOWL compares every adjective that it can, as in `abrupter` and `woodenest`.

    Those of the commonest adjectives stay, if these have one syllable or end in y.
    """
    strained = set()
    for stem in (word[:-3] for word in everyday - commonest if word.endswith("est")):
        is_own_word = {f"{stem}ests", f"{stem}estly"} & everyday  # `tempest`, `earnest`
        adjectives = {stem, f"{stem}e", stem[:-1], re.sub("i$", "y", stem)}
        is_natural = adjectives & commonest and len(re.findall("[aeiou]+", stem.rstrip("i"))) < 2
        if f"{stem}er" in everyday and not (is_own_word or is_natural):
            strained |= {f"{stem}est"} if f"{stem}ers" in everyday else {f"{stem}est", f"{stem}er"}
    return strained - commonest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="scowl_*_all.deb")
    parser.add_argument("source", type=Path, help="scowl_*.orig.tar.gz")
    parser.add_argument("naughty", type=Path, help="naughty-words-*.tgz")
    arguments = parser.parse_args()
    notices = archived(arguments.source, r"^[^/]+/Copyright")
    (LISTS / "SCOWL-COPYRIGHT").write_bytes(notices.encode())

    files = scowl_files(arguments.package)
    profane = plain_words(archived(arguments.source, r"/misc/(offensive|profane)\.\d"))
    naughty = plain_words("\n".join(json.loads(archived(arguments.naughty, r"/en\.json", "utf-8"))))
    offensive = offensive_words(profane | naughty, up_to(95, files))
    lists = {
        "scowl": up_to(80, files) - profane,  # these two are frozen: stored runs name them by hash
        "common": up_to(EVERYDAY, files) - profane,
        "familiar": familiar_words(files) - offensive,
        "offensive": offensive,
    }
    for name, words in lists.items():
        (LISTS / f"{name}.txt").write_bytes("".join(f"{word}\n" for word in sorted(words)).encode())
        print(f"{name}: {len(words):,} words")


if __name__ == "__main__":
    main()
