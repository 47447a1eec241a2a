"""Entries to words: respell them, and leave out, with a reason, those that cannot be played."""

import polars as pl

from gpu_hangman.core.board import MAX_ALPHABET, MAX_LENGTH
from gpu_hangman.words.alphabet import rare_letters
from gpu_hangman.words.limits import check_entries
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.spelling import LETTER, Spelling

# Why an entry is not all letters. The first pattern that matches gives the reason.
_FAULTS = {
    "damaged text": r"[\x{FFFD}[\p{Cc}--\s]]",
    "more than one word": r"\S\s+\S",
    "has a digit": r"\p{N}",
    "has an apostrophe": r"['’‘`´]",
    "has a hyphen": r"\p{Pd}",
    "has an accent that only --strip-accents removes": r"^[\p{L}\p{M}]+$",
    "has a sign that is not a letter": "",
}


def clean(
    entries: pl.Series, spelling: Spelling, reading: Reading, *, drop_capitalised: bool = False
) -> pl.Series:
    """The distinct words among the entries, sorted by code point."""
    check_entries(len(entries))
    ready = entries.str.contains(rf"^[a-z]{{1,{MAX_LENGTH}}}$")
    if ready.all():
        words = entries
    else:
        others = entries.filter(~ready).str.strip_chars()
        others = others.filter(others != "")
        if drop_capitalised:
            others = _without_capitalised(others, reading, any_lower=ready.any())
        words = pl.concat([entries.filter(ready), _respell(others, spelling, reading)])
    if words.is_empty():
        raise Unreadable(f"it holds no usable word{_first_fault(reading)}. Give one word a line.")
    if not words.is_sorted():
        words = words.sort()
    repeated = words.eq_missing(words.shift())
    if not repeated.any():
        return words
    reading.skip("repeat", words.filter(repeated), routine=True)
    return words.filter(~repeated)


def without_rare_letters(words: pl.Series, reading: Reading) -> pl.Series:
    if not (rare := rare_letters(words)):
        return words
    has_rare = words.str.contains_any(rare)
    if has_rare.all():
        raise Unreadable(f"every word needs a letter beyond the commonest {MAX_ALPHABET}.")
    reading.skip(f"has a letter beyond the commonest {MAX_ALPHABET}", words.filter(has_rare))
    return words.filter(~has_rare)


def _without_capitalised(entries: pl.Series, reading: Reading, *, any_lower: bool) -> pl.Series:
    capitalised = entries.str.contains(r"^[\p{Lu}\p{Lt}]")
    if capitalised.any() and not any_lower and not entries.str.contains(r"^\p{Ll}").any():
        raise Unreadable(
            "every word is capitalised, so proper nouns cannot be told apart. "
            "Leave out --drop-capitalised."
        )
    reading.skip("capitalised", entries.filter(capitalised))
    return entries.filter(~capitalised)


def _respell(entries: pl.Series, spelling: Spelling, reading: Reading) -> pl.Series:
    spelled = spelling.of_entries(entries)
    all_letters = spelled.str.contains(rf"^{LETTER}+$")
    faulty = entries.filter(~all_letters & (spelled != ""))
    for reason, pattern in _FAULTS.items():
        has_fault = faulty.str.contains(pattern)
        reading.skip(reason, faulty.filter(has_fault))
        faulty = faulty.filter(~has_fault)
    too_long = spelled.str.len_chars() > MAX_LENGTH
    reading.skip(f"longer than {MAX_LENGTH} letters", entries.filter(all_letters & too_long))
    return spelled.filter(all_letters & ~too_long)


def _first_fault(reading: Reading) -> str:
    for skipped in reading.skipped:
        if not skipped.routine:
            return f" ({quote(skipped.examples[0])}: {skipped.reason})"
    return ""
