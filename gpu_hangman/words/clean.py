"""Entries to words, less those that cannot be played; and words to rows of letter numbers."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import polars as pl

from gpu_hangman.core.bits import MAX_ALPHABET, MAX_LENGTH, Array
from gpu_hangman.errors import InputError
from gpu_hangman.wording import option, some_of
from gpu_hangman.words.limits import ENTRIES, LONGEST_ENTRY
from gpu_hangman.words.reading import Reading, Unreadable, listed, quote
from gpu_hangman.words.spelling import APOSTROPHES, LETTER, Spelling

_DAMAGED = r"[\x{FFFD}[\p{Cc}--\s]]"
_ACCENTED = "has an accent that only stripping accents removes"
_NO_TITLE = r":$|\p{L}[,;]\p{L}|\|"
# Why an entry cannot be played. The first pattern that matches gives the reason.
_WORD_FAULTS = {
    "damaged text": _DAMAGED,
    "more than one word": r"\S\s+\S",
    "has a digit": r"\p{N}",
    "has an apostrophe": f"[{APOSTROPHES}]",
    "has a hyphen": r"\p{Pd}",
    _ACCENTED: r"^[\p{L}\p{M}]+$",
    "has a sign that is not a letter": "",
}
_PHRASE_FAULTS = {
    "damaged text": _DAMAGED,
    "has no letter": r"^\P{L}*$",
    "has an underscore, which would look like a blank": "_",
    "looks like a heading, or like several entries": _NO_TITLE,
    _ACCENTED: r"[\p{Inherited}--[\x{200C}\x{200D}\x{FE0F}]]",
    "has an invisible sign": "",
}
_SHOWN = r"[[\p{N}\p{P}\p{S} ]--[_\x{FFFD}]]"  # from the start, in a secret
_PHRASE = rf"^{_SHOWN}*(?:{LETTER}{_SHOWN}*)+$"
_PIECE = 200_000  # entries respelled at a time
_RAREST_NAMED = 12


def clean(entries: pl.DataFrame, spelling: Spelling, reading: Reading) -> pl.DataFrame:
    """The entries that can be played, in their order, each with its `word` and as `written`."""
    ENTRIES.check(len(entries))
    texts = entries["text"].str.head(LONGEST_ENTRY).str.strip_chars()
    written = "written" if "written" in entries.columns else texts  # a loaded list has its own
    entries = entries.with_columns(text=texts, word=texts, written=written)
    ready = ~spelling.may_change(texts) & texts.str.len_bytes().is_between(1, MAX_LENGTH)
    if ready.all():
        return entries
    entries = entries.with_row_index("order")
    others = entries.filter(~ready & (texts != ""))
    if reading.options.drop_capitalised:
        is_capitalised = others["text"].str.contains(r"^[\p{Lu}\p{Lt}]")
        if is_capitalised.any() and not entries["text"].str.contains(r"^\s*\p{Ll}").any():
            flag = option("drop_capitalised", True)
            raise Unreadable(f"every word is capitalised. Leave out {flag}.")
        reading.skip("capitalised", others["text"].filter(is_capitalised))
        others = others.filter(~is_capitalised)
    others = _respell(others, spelling, reading)
    return entries.filter(ready).merge_sorted(others, "order").drop("order")


def clean_categories(entries: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Names that differ only in case or spacing are one, as it was first written."""
    if "category" not in entries.columns or not entries["category"].count():
        return entries
    written = entries["category"].drop_nulls().unique(maintain_order=True)
    names = written.str.replace_all(r"\s+", " ").str.strip_chars(" :").str.normalize("NFC")
    is_damaged = names.str.contains(rf"{_DAMAGED}|[\x{{202A}}-\x{{202E}}\x{{2066}}-\x{{2069}}]")
    if is_damaged.any():
        damaged = listed(written.filter(is_damaged).to_list())
        reading.notes.append(f"The entries under {damaged} have no category: it is damaged text.")
    names = names.set(is_damaged | (names == ""), None)
    keys = Spelling().of_phrases(names.str.normalize("NFKC").str.strip_chars("."))
    table = pl.DataFrame({"name": names, "key": keys})
    first = table.select(pl.col("name").first().over("key")).to_series()
    entries = entries.with_columns(entries["category"].replace(written, first))
    counts = entries.group_by("category", maintain_order=True).len().drop_nulls()
    reading.categories = dict(counts.rows())
    return entries


def origins(entries: pl.DataFrame) -> pl.DataFrame:
    """Each `word` once for each `category` that it is in, as it was first `written` there."""
    category = "category" if "category" in entries.columns else pl.lit(None, pl.String)
    table = entries.select("word", "written", category=category)
    return table.unique(["word", "category"], keep="first", maintain_order=True)


def real_spellings(entries: pl.DataFrame, spelling: Spelling) -> pl.DataFrame:
    """Each `word` in every way that it was `spelled` before letters were joined, in their order."""
    real = "word" if spelling == spelling.real else spelling.real.of_phrases(entries["written"])
    return entries.select("word", spelled=real)


def distinct(words: pl.Series, reading: Reading) -> pl.Series:
    """Each word once, sorted by code point."""
    words = words if words.is_sorted() else words.sort()
    repeated = words.eq_missing(words.shift())
    reading.skip("repeat", words.filter(repeated), routine=True)
    return words.filter(~repeated)


def without_rare(entries: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    words = entries["word"].unique().sort()
    if not (rare := _beyond_limit(_letter_counts([words]))):
        return entries
    if (has_rare := words.str.contains_any(rare)).all():
        raise Unreadable(f"every word needs a letter beyond the commonest {MAX_ALPHABET}.")
    reading.skip(f"has a letter beyond the commonest {MAX_ALPHABET}", words.filter(has_rare))
    return entries.filter(~pl.col("word").str.contains_any(rare))


def no_usable_word(reading: Reading) -> Unreadable:
    faults = (f" ({quote(s.examples[0])}: {s.reason})" for s in reading.lost)
    cause = f"it holds no usable word{next(faults, '')}. Give one word a line"
    if any(skipped.reason == "more than one word" for skipped in reading.lost):
        cause += f", or {option('column', 1)} for the first word of each"
        cause += f", or {option('split_phrases', True)} for every word"
    return Unreadable(" ".join([f"{cause}.", *reading.notes]))  # a wrong encoding may be why


def _respell(entries: pl.DataFrame, spelling: Spelling, reading: Reading) -> pl.DataFrame:
    if reading.options.phrases:
        spell, playable, faults = spelling.of_phrases, _PHRASE, _PHRASE_FAULTS
    else:
        spell, playable, faults = spelling.of_entries, rf"^{LETTER}+$", _WORD_FAULTS
    texts = entries["text"]
    spelled = pl.concat(spell(texts.slice(n, _PIECE)) for n in range(0, len(texts) + 1, _PIECE))
    is_playable = spelled.str.contains(playable)
    if reading.options.phrases:
        is_playable &= ~spelled.str.contains(_NO_TITLE)
    faulty = texts.filter(~is_playable & (spelled != ""))
    for reason, pattern in faults.items():
        has_fault = faulty.str.normalize("NFC").str.contains(pattern)
        reading.skip(reason, faulty.filter(has_fault))
        faulty = faulty.filter(~has_fault)
    too_long = spelled.str.len_chars() > MAX_LENGTH
    reason = f"longer than {MAX_LENGTH} {'characters' if reading.options.phrases else 'letters'}"
    reading.skip(reason, texts.filter(is_playable & too_long))
    return entries.with_columns(word=spelled).filter(is_playable & ~too_long)


def encode(groups: dict[int, pl.Series], name: str) -> tuple[str, dict[int, Array]]:
    """The alphabet by code point, and for each length its uint8 [words, length] letter numbers."""
    counts = _letter_counts(groups.values())
    alphabet = "".join(sorted(counts))
    if rarest := _beyond_limit(counts):
        named = some_of([f"{letter} ({counts[letter]:,})" for letter in rarest], _RAREST_NAMED)
        remedy = f"{option('drop_rare_letters', True)} to leave out the words that hold them"
        if len(set(Spelling(strip_accents=True).of_text(alphabet))) <= MAX_ALPHABET:
            remedy = f"{option('strip_accents', True)} to fold the accented ones, or {remedy}"
        raise InputError(
            f"{name} has {len(counts):,} different letters, and the limit is {MAX_ALPHABET}. "
            f"The rarest are {named}.\nGive {remedy}."
        )
    numbers = np.zeros(ord(alphabet[-1]) + 1, dtype=np.uint8)
    numbers[list(map(ord, alphabet))] = np.arange(len(alphabet))
    return alphabet, {n: numbers.take(_code_points(groups[n])).reshape(-1, n) for n in groups}


def _code_points(words: pl.Series) -> Array:
    return np.frombuffer(words.str.join("").item().encode("utf-32-le"), dtype="<u4")


def _letter_counts(groups: Iterable[pl.Series]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for totals in map(np.bincount, map(_code_points, groups)):
        counts.update({chr(point): int(totals[point]) for point in np.flatnonzero(totals)})
    return counts


def _beyond_limit(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda letter: (counts[letter], letter))[:-MAX_ALPHABET]
