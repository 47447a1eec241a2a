"""Entries to words: respell them, and leave out, with a reason, those that cannot be played."""

import polars as pl

from gpu_hangman.core.limits import MAX_ALPHABET, MAX_LENGTH
from gpu_hangman.words.alphabet import rare_letters
from gpu_hangman.words.limits import LONGEST_ENTRY, check_entries
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import NoWords, Reading, Skipped, Unreadable, quote
from gpu_hangman.words.spelling import APOSTROPHES, LETTER, Spelling

_DAMAGED = r"[\x{FFFD}[\p{Cc}--\s]]"
_ACCENTED = "has an accent that only --strip-accents removes"
_SIGN = "has a sign that is not a letter"
_NO_TITLE = r":$|\p{L}[,;]\p{L}|\|"
# Why an entry cannot be played. The first pattern that matches gives the reason.
_WORD_FAULTS = {
    "damaged text": _DAMAGED,
    "more than one word": r"\S\s+\S",
    "has a digit": r"\p{N}",
    "has an apostrophe": f"[{APOSTROPHES}]",
    "has a hyphen": r"\p{Pd}",
    _ACCENTED: r"^[\p{L}\p{M}]+$",
    _SIGN: "",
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
_NO_CATEGORY = pl.lit(None, pl.String)
_PIECE = 200_000  # entries respelled at a time


def clean(
    entries: pl.DataFrame, spelling: Spelling, options: Options, reading: Reading
) -> pl.DataFrame:
    """The entries that can be played, in their order, each with its `word`."""
    check_entries(len(entries))
    ready = entries["text"].str.contains(rf"^[a-z]{{1,{MAX_LENGTH}}}$")
    if spelling.same_letters:
        ready &= ~entries["text"].str.contains_any(list(dict(spelling.same_letters)))
    entries = entries.with_columns(word="text")
    if ready.all():
        return entries
    trimmed = pl.col("text").str.head(LONGEST_ENTRY).str.strip_chars()
    entries = entries.with_row_index("order")
    others = entries.filter(~ready)
    others = others.with_columns(trimmed).filter(pl.col("text") != "")
    if options.drop_capitalised:
        others = _without_capitalised(others, reading, any_lower=ready.any())
    others = _respell(others, spelling, options, reading)
    return entries.filter(ready).merge_sorted(others, "order").drop("order")


def origins(entries: pl.DataFrame) -> pl.DataFrame:
    """Each `word` once for each `category` that it is in, as it was first `written` there."""
    given = entries.columns
    return entries.select(
        "word",
        written=pl.col("written" if "written" in given else "text"),
        category=pl.col("category").replace("", None) if "category" in given else _NO_CATEGORY,
    ).unique(["word", "category"], keep="first", maintain_order=True)


def distinct(words: pl.Series, reading: Reading) -> pl.Series:
    """Each word once, sorted by code point."""
    if not words.is_sorted():
        words = words.sort()
    repeated = words.eq_missing(words.shift())
    if not repeated.any():
        return words
    reading.record(Skipped("repeat", words.filter(repeated), routine=True))
    return words.filter(~repeated)


def without_rare_letters(entries: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    words = entries["word"].unique().sort()
    if not (rare := rare_letters(words)):
        return entries
    has_rare = words.str.contains_any(rare)
    if has_rare.all():
        raise Unreadable(f"every word needs a letter beyond the commonest {MAX_ALPHABET}.")
    reading.record(
        Skipped(f"has a letter beyond the commonest {MAX_ALPHABET}", words.filter(has_rare))
    )
    return entries.filter(~pl.col("word").str.contains_any(rare))


def no_usable_word(reading: Reading) -> Unreadable:
    faults = (f" ({quote(s.examples[0])}: {s.reason})" for s in reading.lost)
    cause = f"it holds no usable word{next(faults, '')}. Give one word a line."
    return NoWords(" ".join([cause, *reading.notes]))  # a wrong guess may be why


def _without_capitalised(
    entries: pl.DataFrame, reading: Reading, *, any_lower: bool
) -> pl.DataFrame:
    texts = entries["text"]
    capitalised = texts.str.contains(r"^[\p{Lu}\p{Lt}]")
    if capitalised.any() and not any_lower and not texts.str.contains(r"^\p{Ll}").any():
        raise Unreadable(
            "every word is capitalised, so proper nouns cannot be told apart. "
            "Leave out --drop-capitalised."
        )
    reading.record(Skipped("capitalised", texts.filter(capitalised)))
    return entries.filter(~capitalised)


def _respell(
    entries: pl.DataFrame, spelling: Spelling, options: Options, reading: Reading
) -> pl.DataFrame:
    if options.phrases:
        spell, playable, faults = spelling.of_phrases, _PHRASE, _PHRASE_FAULTS
    else:
        spell, playable, faults = spelling.of_entries, rf"^{LETTER}+$", _WORD_FAULTS
    texts = entries["text"]
    spelled = pl.concat(spell(texts.slice(n, _PIECE)) for n in range(0, len(texts) + 1, _PIECE))
    is_playable = spelled.str.contains(playable)
    if options.phrases:
        is_playable &= ~spelled.str.contains(_NO_TITLE)
    faulty = texts.filter(~is_playable & (spelled != ""))
    for reason, pattern in faults.items():
        has_fault = faulty.str.normalize("NFC").str.contains(pattern)
        reading.record(Skipped(reason, faulty.filter(has_fault)))
        faulty = faulty.filter(~has_fault)
    too_long = spelled.str.len_chars() > MAX_LENGTH
    unit = "characters" if options.phrases else "letters"
    reading.record(
        Skipped(f"longer than {MAX_LENGTH} {unit}", texts.filter(is_playable & too_long))
    )
    return entries.with_columns(word=spelled).filter(is_playable & ~too_long)
