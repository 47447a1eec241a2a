"""Hunspell dictionaries: a count, then `stem/FLAGS` a line."""

import polars as pl

from gpu_hangman.words.reading import Reading
from gpu_hangman.words.shapes.sample import sample_of, share

_COUNT = r"^\d+\s*(#.*)?$"
# `and/or` and `AC/DC` are not stems with flags.
_FLAGGED = r"^[^\s/]*\p{Ll}[^\s/]*/[^\s/]*[\p{Lu}\d][^\s/]*(\s|$)"
_AFTER_STEM = r"(/|\t|\s+[a-z]{2}:|\s+#).*$"


def is_hunspell(lines: pl.Series, reading: Reading) -> bool:
    sample = sample_of(lines)
    counted = share(sample.head(1), _COUNT) == 1
    if counted and reading.suffix == ".dic":
        return True
    flagged = share(sample, _FLAGGED)
    if counted:
        return flagged >= 0.1 or share(sample, r"^[^\s/]+/\S") >= 0.5
    is_table = share(sample, r"^[^/]*[,;|\t]") > 0.5
    return flagged >= 0.3 and flagged * len(sample) >= 2 and not is_table


def hunspell_stems(lines: pl.Series, reading: Reading) -> pl.Series:
    reading.shape = "Hunspell dictionary"
    reading.notes.append(
        "Only the stems of a Hunspell dictionary are read, not the forms that its affixes make."
    )
    if share(lines.head(1), _COUNT):
        reading.skip("count of stems", lines.head(1), routine=True)
        lines = lines.slice(1)
    is_remark = lines.str.contains(r"^[\t/]|^\s+\S+\s")
    reading.skip("remark", lines.filter(is_remark).str.strip_chars(), routine=True)
    # An escaped slash is part of the stem, and leaves a backslash that makes it no word.
    return lines.filter(~is_remark).str.replace(_AFTER_STEM, "")
