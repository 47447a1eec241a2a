"""One whole-number weight for each word, from the list's own entries or from a mapping."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Rational

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import MAX_TOTAL_WEIGHT
from gpu_hangman.wording import counted
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.spelling import Spelling, text_series

_ZERO_SHARE = 1000  # a zero counts as the smallest other weight divided by this
_SPACERS = r"\p{Zs}'’_"  # between thousands, whatever the decimal mark
_MAX_TEXT = 400  # characters
_DIGITS = 40  # kept of the largest weight; far more than the limit on the total leaves


def column_weights(entries: pl.DataFrame, reading: Reading) -> Array:
    """Each `weight` as people write it, to Python integers for the distinct words, sorted."""
    texts = entries["weight"].str.head(_MAX_TEXT).str.normalize("NFKC").str.strip_chars()

    def refuse(is_faulty: pl.Series, complaint: str) -> None:
        for first in is_faulty.arg_true().head(1):
            row, weight = entries.row(first, named=True), texts[first]
            text, is_key = quote(row["text"]), row.get("unit", "key") == "key"
            place = f"the key {text}" if is_key else f"{row['unit']} {row['place']:,} ({text})"
            has = f"the weight {quote(weight)}" if weight else "no weight"
            raise Unreadable(f"{place} has {has}. {complaint}")

    by_point, by_comma = (texts.str.contains(_notation(*marks)) for marks in (".,", ",."))
    refuse(~by_point & ~by_comma, "Give every word a finite number from 0 up.")
    if not by_point.all() and not by_comma.all():
        rarer = ~by_point if by_point.sum() >= by_comma.sum() else ~by_comma
        refuse(rarer, "Its point or comma is not used as in the others. Write them all alike.")
    # If all have the same mark, either reading gives the same proportions.
    has_marks = texts.filter(texts != "0").str.extract("([.,])").n_unique() > 1
    was_text = entries.row(0, named=True).get("unit") in ("line", "row")  # not stored as a number
    if was_text and has_marks and by_point.all() and by_comma.all():
        # Programs write 1.234 beside 5. Where people write 4,210 beside 955, both are counts.
        unclear = "That may be a decimal or thousands. Add a 0 to its end, or take out the point."
        refuse(texts.str.contains(".", literal=True), unclear)
        example = texts.filter(texts.str.contains(","))[0]
        reading.notes.append(f"Read the weight {example} as {example.replace(',', '')}.")
    grouping = "," if by_point.all() else "."
    texts = texts.str.replace_all(f"[{grouping}{_SPACERS}]", "").str.replace(",", ".")
    if texts.str.contains(r"^\d{1,18}$").all():
        return added_up(entries["word"], texts.cast(pl.Int64).to_numpy().astype(object))
    scaled = _scaled(texts.unique().sort().to_list())
    return added_up(entries["word"], scaled[texts.rank("dense").to_numpy() - 1])


def mapped_weights(
    words: pl.Series, mapping: Mapping[str, object], spelling: Spelling, reading: Reading
) -> Array:
    """For distinct, sorted words. Keys are spelled as the words are, and spare ones are ignored."""
    if not all(isinstance(key, str) for key in mapping):
        raise Unreadable("the keys of `weights` must be words.")
    keys = text_series(list(mapping))
    numbers = (float(n) if isinstance(n, Rational) and n % 1 else n for n in mapping.values())
    weights = text_series(list(map(str, numbers)))
    given = pl.DataFrame({"text": keys, "word": spelling.of_entries(keys), "weight": weights})
    given = given.filter(pl.col("word").is_in(words.implode()))
    if len(missing := words.filter(~words.is_in(given["word"].implode()))):
        raise Unreadable(
            f"`weights` lacks {counted(len(missing), 'word')} of it, such as the key "
            f"{quote(missing[0])}. Give every word a number from 0 up."
        )
    return column_weights(given, reading)


def added_up(words: pl.Series, weights: Array) -> Array:
    """The total of each distinct word, in the order of code points."""
    ranks = words.rank("dense").to_numpy() - 1
    totals = np.zeros(ranks.max() + 1, dtype=weights.dtype)
    np.add.at(totals, ranks, weights)
    return totals


def playable(weights: Array, reading: Reading) -> Array:
    """int64 from 1, within the limit on the total, and in the same proportions if they fit it."""
    weights = weights.astype(object)
    is_zero = weights == 0
    if is_zero.all():
        raise Unreadable("every weight is zero. Give some word a weight above it.")
    if is_zero.any():
        weights = np.where(is_zero, weights[~is_zero].min(), weights * _ZERO_SHARE)
    if weights.sum() > MAX_TOTAL_WEIGHT:
        weights = weights // np.gcd.reduce(weights)
    if (total := weights.sum()) > MAX_TOTAL_WEIGHT:
        room = MAX_TOTAL_WEIGHT - len(weights)  # for those that are raised to 1
        weights = np.maximum(weights * room // total, 1)
        reading.notes.append(
            "The weights are too large or too finely divided to be kept exactly, so they were "
            f"scaled to a total of about {MAX_TOTAL_WEIGHT:.1e} and rounded."
        )
    return weights.astype(np.int64)


def _notation(decimal: str, grouping: str) -> str:
    group = f"[{grouping}{_SPACERS}]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}})"
    number = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return rf"^(?:\+?{number}(?:[eE][-+]?[0-9]{{1,3}})? ?%?|-0(?:[{decimal}]0+)?)$"


def _scaled(texts: list[str]) -> Array:
    """All multiplied by one power of ten. What is too small to be kept exactly is rounded up."""
    values = [Decimal(text.rstrip("%")) for text in texts]
    values = [v.scaleb(-2) if "%" in text else v for v, text in zip(values, texts, strict=True)]
    decimals = max(-int(value.as_tuple().exponent) for value in values)
    power = min(decimals, _DIGITS - max(values).adjusted())
    up, down = 10 ** max(power, 0), 10 ** max(-power, 0)
    ratios = (value.as_integer_ratio() for value in values)
    return np.array([-(-top * up // (bottom * down)) for top, bottom in ratios], dtype=object)
