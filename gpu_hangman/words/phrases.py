"""Looking into secrets that may be phrases."""

import polars as pl

GAP = r"[^\p{L}\p{M}]"  # `core.secrets.is_gap`, as a pattern
_WORD = r"[\p{L}\p{M}]+"


def has_phrases(names: pl.Series) -> bool:
    return bool(names.str.contains(GAP).any())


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
    letters = names.str.replace_all(GAP, "") if has_phrases(names) else names
    return letters.str.len_chars().cast(pl.Int64)


def holds_any(names: pl.Series, unwanted: pl.Series) -> pl.Series:
    """bool: is each one unwanted, or a phrase that holds an unwanted word?"""
    found = names.is_in(unwanted.implode())
    if has_phrases(names):
        found |= words_in(names).list.eval(pl.element().is_in(unwanted.implode())).list.any()
    return found
