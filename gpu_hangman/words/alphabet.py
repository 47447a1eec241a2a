"""Words to rows of letter numbers, in the alphabet that the words themselves use."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.errors import InputError
from gpu_hangman.words.spelling import Spelling

_RAREST_NAMED = 12
_PIECE = 100_000  # words counted at a time


def encode(groups: dict[int, pl.Series], name: str) -> tuple[str, dict[int, Array]]:
    """The alphabet by code point, and for each length its uint8 [words, length] letter numbers."""
    points = {length: _code_points(group) for length, group in groups.items()}
    counts = _letter_counts(points.values())
    alphabet = "".join(sorted(counts))
    if len(alphabet) > MAX_ALPHABET:
        raise _too_many_letters(counts, name)
    numbers = np.zeros(ord(alphabet[-1]) + 1, dtype=np.uint8)
    numbers[list(map(ord, alphabet))] = np.arange(len(alphabet))
    return alphabet, {n: numbers.take(points.pop(n)).reshape(-1, n) for n in groups}


def rare_letters(words: pl.Series) -> list[str]:
    """The letters that must go for the alphabet to fit its limit, rarest first."""
    pieces = (words.slice(start, _PIECE) for start in range(0, len(words), _PIECE))
    return _beyond_limit(_letter_counts(map(_code_points, pieces)))


def _code_points(words: pl.Series) -> Array:
    """In the narrowest type that holds them."""
    text = words.str.join("").item()
    if text.isascii():
        return np.frombuffer(text.encode(), dtype=np.uint8)
    points = np.frombuffer(text.encode("utf-32-le"), dtype="<u4")
    return points.astype(np.min_scalar_type(points.max()))


def _letter_counts(pieces: Iterable[Array]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for totals in map(np.bincount, pieces):
        counts.update({chr(point): int(totals[point]) for point in np.flatnonzero(totals)})
    return counts


def _beyond_limit(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda letter: (counts[letter], letter))[:-MAX_ALPHABET]


def _too_many_letters(counts: Counter[str], name: str) -> InputError:
    rarest = _beyond_limit(counts)
    named = ", ".join(f"{letter} ({counts[letter]:,})" for letter in rarest[:_RAREST_NAMED])
    more = f" and {len(rarest) - _RAREST_NAMED:,} more" if len(rarest) > _RAREST_NAMED else ""
    remedy = "--drop-rare-letters to leave out the words that hold them"
    if len(set(Spelling(strip_accents=True).of_text("".join(counts)))) <= MAX_ALPHABET:
        remedy = f"--strip-accents to fold the accented ones, or {remedy}"
    return InputError(
        f"{name} has {len(counts):,} different letters, and the limit is {MAX_ALPHABET}. "
        f"The rarest are {named}{more}.\nGive {remedy}."
    )
