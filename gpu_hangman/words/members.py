"""Which file of an archive is the list. Its name counts first, and then the words that it holds."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from gpu_hangman.wording import some_of
from gpu_hangman.words.reading import NoWords, Unreadable, quote
from gpu_hangman.words.shapes.labels import mentions_words
from gpu_hangman.words.shapes.thresholds import NEAR_TIE

NEVER_LISTS = re.compile(
    r"(^|/)(\.[^/.]|__MACOSX/|node_modules/)"
    r"|\.(aff|xml|xcu|css|png|jpe?g|gif|svg|ico|mp3|wav|ogg|ttf|woff2?|pyc|class|exe|db)$",
    re.IGNORECASE,
)
# What travels with a list or a program.
_PAPERS = re.compile(
    r"(read_?-?me|licen[cs]e|copying|copyright|notice|change(s|log)|authors|credits|install|about"
    r"|lisez_?moi|liesmich|leeme|requirements|package|setup|pyproject|makefile)([^a-z].*)?",
    re.IGNORECASE,
)
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf")  # may hold words, but cannot be read
_LISTED = 4


def member_to_read(
    kind: str, names: list[str], words_in: Callable[[str], int]
) -> tuple[str, list[str]]:
    """Its name, and a note that names the others which hold words."""
    if len(names) == 1:
        return names[0], []
    counts = {name: 1 if _suffix(name) in _DOCUMENTS else words_in(name) for name in names}
    counts = {name: count for name, count in counts.items() if count}
    if not counts:
        raise NoWords(f"the {kind} archive holds no word list.")
    highest = max(map(_rank, counts))
    tied = [name for name in counts if _rank(name) == highest]
    best = max(tied, key=counts.__getitem__)
    # Files of one type are each other's peers whatever their size, as easy.txt and hard.txt are.
    tied = [n for n in tied if counts[n] >= NEAR_TIE * counts[best] or _suffix(n) == _suffix(best)]
    if len(tied) > 1:
        raise Unreadable(
            f"the {kind} archive holds {len(tied)} lists ({_listed(tied)}). "
            "Unpack the one that you want."
        )
    if not (others := [name for name in counts if name != best]):
        return best, []
    return best, [f"Read {quote(best)} and not {_listed(others)}; unpack it to choose."]


def _rank(name: str) -> tuple[bool, bool]:
    file_name = PurePosixPath(name).name
    is_paper = _PAPERS.fullmatch(file_name) or _suffix(name) in _DOCUMENTS
    return not is_paper, not is_paper and mentions_words(file_name)


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _listed(names: list[str]) -> str:
    return some_of(list(map(quote, names)), _LISTED)
