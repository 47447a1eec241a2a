"""The one spelling that entries and typed words are brought to, and the words of a phrase."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.wording import option

# The vowel signs of Indic scripts and Thai are marks that count as letters. Accents do not.
LETTER = r"[\p{L}[\p{M}--\p{Inherited}]]"
# What a phrase may hold besides letters, each with its look-alikes, as the inside of a [class].
HYPHENS = r"\p{Pd}\x{2212}"
APOSTROPHES = "'’‘`´′"

_ACCENT = r"[\p{Inherited}[\p{Hebrew}&&\p{Mn}]]"
_INVISIBLE = r"[\x{AD}\x{200B}\x{200E}\x{200F}\x{2060}\x{FEFF}]"  # soft hyphen, zero widths
# The code points of Latin and Armenian that stand for two or three letters.
_LIGATURES = {c: unicodedata.normalize("NFKC", c) for c in "ĲĳǄǅǆǇǈǉǊǋǌǱǲǳﬀﬁﬂﬃﬄﬅﬆﬓﬔﬕﬖﬗ"}
_STROKES = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i"}  # Unicode does not decompose these
_TURKISH_SHARE = 0.05


def replaced(texts: pl.Series, parts: dict[str, str]) -> pl.Series:
    """From the left, by the first that fits. Colab's Polars is too old to do that."""
    substitute = re.compile("|".join(map(re.escape, parts))).sub
    return texts.map_elements(lambda text: substitute(lambda part: parts[part[0]], text), pl.String)


@dataclass(frozen=True)
class Spelling:
    strip_accents: bool = False
    turkish: bool = False  # capital I is the capital of dotless ı
    same_letters: tuple[tuple[str, str], ...] = ()  # a letter, and what is written in its place
    respellings: tuple[tuple[str, str], ...] = ()  # the same, for other forms of the list's letters

    @property
    def real(self) -> "Spelling":
        """With no letters joined, so that `año` and `ano` are two words."""
        return replace(self, strip_accents=False, same_letters=())

    def may_change(self, texts: pl.Series) -> pl.Series:
        """bool. Most English words need no respelling, and that is quick to tell."""
        joined = "".join(f"|{old}" for old, _ in (*self.same_letters, *self.respellings))
        return texts.str.contains(f"[^a-z]{joined}")

    def of_entries(self, entries: pl.Series) -> pl.Series:
        """Lower case, composed. No step asks if a neighbour is a letter, so patterns work too."""
        text = entries.str.replace_all(_INVISIBLE, "").str.strip_chars().str.normalize("NFC")
        text = text.str.replace(r"(.)Σ$", "${1}ς")
        capitals = {"İ": "i", "Σ": "σ", "I": "ı" if self.turkish else "i"}
        text = text.str.replace_many(capitals | _LIGATURES).str.to_lowercase()
        text = text.str.replace_all("i\u0307", "i", literal=True)  # İ, lower-cased elsewhere
        text = replaced(text, dict(self.respellings)) if self.respellings else text
        if self.strip_accents:
            text = text.str.normalize("NFD").str.replace_all(_ACCENT, "").str.replace_many(_STROKES)
        return text.str.normalize("NFC").str.replace_many(dict(self.same_letters))

    def joining(self, groups: Iterable[str]) -> "Spelling":
        """With each group of letters, such as "aáà", spelled as its first."""
        pairs = dict(self.same_letters)
        for group in groups:
            typed = unicodedata.normalize("NFC", group)
            letters = "".join(replace(self, same_letters=()).of_text(c) for c in typed)
            if len(typed) < 2 or not text_series([letters]).str.contains(f"^{LETTER}+$").all():
                raise InputError(
                    f"{option('same_letter')} takes two letters or more, as aá does, not {group!r}."
                )
            # Groups that share a letter are one group, spelled as the earlier one is.
            earlier = [pairs.get(c, c) for c in letters if c in pairs or c in pairs.values()]
            first = (earlier or letters)[0]
            pairs = {old: first if new in earlier else new for old, new in pairs.items()}
            pairs |= {letter: first for letter in (*letters, *earlier) if letter != first}
        return replace(self, same_letters=tuple(pairs.items()))

    def of_phrases(self, entries: pl.Series) -> pl.Series:
        """As entries are spelled, with plain hyphens and apostrophes and single spaces."""
        text = entries.str.replace_all(_INVISIBLE, "").str.replace_all(r"\s+", " ")
        text = text.str.replace_all(f"[{HYPHENS}]", "-").str.replace_all(f"[{APOSTROPHES}]", "'")
        return self.of_entries(text.str.replace_all(r"([\p{L}\p{M}])Σ([ -])", "${1}ς${2}"))

    def of_text(self, text: str) -> str:
        if text.isascii() and not (self.turkish or self.same_letters or self.respellings):
            return text.strip().lower()
        return str(self.of_entries(text_series([text])).item())


def is_turkish(entries: pl.Series) -> bool:
    """Are ı and İ part of this list's alphabet, and not just of a few borrowed names?"""
    dotless = entries.str.contains("[ıİ]|I\u0307").sum()
    return dotless > 0 and dotless >= _TURKISH_SHARE * len(entries)


def text_series(texts: Sequence[str | None]) -> pl.Series:
    """Python strings may hold lone surrogates, which Polars refuses. Those become U+FFFD."""
    try:
        return pl.Series("word", texts, dtype=pl.String)
    except UnicodeEncodeError:
        mended = [text and re.sub("[\ud800-\udfff]", "\ufffd", text) for text in texts]
        return pl.Series("word", mended, dtype=pl.String)


GAP = r"[^\p{L}\p{M}]"  # `core.secrets.is_gap`, as a pattern
_WORD = r"[\p{L}\p{M}]+"


def words_in(names: pl.Series) -> pl.Series:
    """A list of the runs of letters in each."""
    return names.str.extract_all(_WORD)


def split_up(entries: pl.DataFrame) -> pl.DataFrame:
    """A row for each word of a `text` that has several. `don't` alone is not several."""
    text = pl.col("text")
    is_phrase = text.str.contains(r"\S[\s\p{Pd}]+\S") & text.str.contains(_WORD)
    parts = pl.when(is_phrase).then(text.str.extract_all(_WORD)).otherwise(pl.concat_list(text))
    return entries.with_columns(text=parts).explode("text")


def letter_counts(names: pl.Series) -> pl.Series:
    """A phrase's length leaves out its gaps."""
    return names.str.replace_all(GAP, "").str.len_chars().cast(pl.Int64)
