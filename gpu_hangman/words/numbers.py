"""Weights as people write them, to whole numbers in the same proportions."""

import re
from collections.abc import Callable
from decimal import Decimal

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.words.reading import Unreadable, quote

_SPACERS = r"\p{Zs}'’_"  # between thousands, whatever the decimal mark
_MAX_TEXT = 400  # characters
_DIGITS = 40  # kept of the largest weight; far more than the limit on the total leaves


def whole_numbers(written: pl.Series, name_of: Callable[[int], str], *, typed: bool) -> Array:
    """Python integers, so that none overflows. `name_of` says in words where an item is.

    Numbers that were stored as numbers are `typed`, and their point is known to be a decimal one.
    """
    texts = written.fill_null("").str.head(_MAX_TEXT).str.normalize("NFKC").str.strip_chars()

    def refusal(faulty: pl.Series, complaint: Callable[[str], str]) -> Unreadable:
        first = faulty.arg_true()[0]
        return Unreadable(f"{name_of(first)} {complaint(texts[first])}")

    by_point, by_comma = (texts.str.contains(_notation(*marks)) for marks in (".,", ",."))
    if not (is_number := by_point | by_comma).all():
        raise refusal(~is_number, _why_no_weight)
    if not by_point.all() and not by_comma.all():
        rarer = ~by_point if by_point.sum() >= by_comma.sum() else ~by_comma
        raise refusal(rarer, _mixed_marks)
    if by_point.all() and by_comma.all() and not typed:
        # If all have the same mark, either reading gives the same proportions.
        marks = texts.filter(texts != "0").str.extract("([.,])")
        if marks.n_unique() > 1:
            raise refusal(texts.str.contains("[.,]"), _ambiguous)
    grouping = "," if by_point.all() else "."
    texts = texts.str.replace_all(f"[{grouping}{_SPACERS}]", "").str.replace(",", ".")
    if texts.str.contains(r"^\d{1,18}$").all():
        return texts.cast(pl.Int64).to_numpy().astype(object)
    different = texts.unique().sort()
    places: Array = texts.rank("dense").to_numpy() - 1
    return _scaled(different.to_list())[places]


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


def _why_no_weight(text: str) -> str:
    if not text:
        return "has no weight. Give every word a number from 0 up."
    if re.fullmatch(r"[-+]?(nan|inf|infinity|∞)", text, re.IGNORECASE):
        fault = "not finite"
    else:
        fault = "negative" if re.match(r"[-−][\d.,]", text) else "not a number"
    return f"has the weight {quote(text)}, which is {fault}. Give every word a number from 0 up."


def _mixed_marks(text: str) -> str:
    return (
        f"has the weight {quote(text)}, whose point or comma is not used as in the others. "
        "Write them all alike."
    )


def _ambiguous(text: str) -> str:
    whole, decimal = re.sub("[.,]", "", text), text.replace(",", ".")
    return (
        f"has the weight {quote(text)}, which may be {whole} or a decimal.\n"
        f"Write the weights without thousands separators, or write this one as {decimal}0."
    )
