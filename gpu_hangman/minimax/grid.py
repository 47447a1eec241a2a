"""The grid of word length against lives, apart from how it is drawn."""

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

WIN, LOSS, NO_WORDS, UNDECIDED = "W", "L", "-", "?"
MEANINGS = {
    WIN: "the guesser wins",
    LOSS: "the guesser loses",
    NO_WORDS: "no words",
    UNDECIDED: "undecided",
}


def mark(lives: int, lives_lower: int | None, lives_upper: int | None) -> str:
    """One cell, from a length's bounds. A length without words has no lower bound."""
    if lives_lower is None:
        return NO_WORDS
    if lives < lives_lower:
        return LOSS
    return WIN if lives_upper is not None and lives >= lives_upper else UNDECIDED


def mark_grid(
    table: "pl.DataFrame", most_lives: int | None = None, *, with_words: Collection[int] = ()
) -> dict[int, str]:
    """Each length's marks for 1, 2, ... lives: by default, as many as the largest bound.

    Lengths that lie between those of a `worst_case` table are shown as having no words, unless
    they are in `with_words`. Those were not asked for, and are left out.
    """
    rows = table.select("length", "lives_lower", "lives_upper").rows()
    bounds = {length: (lower, upper) for length, lower, upper in rows}
    most_lives = most_lives or max(upper or lower for lower, upper in bounds.values())
    return {
        length: "".join(
            mark(lives, *bounds.get(length, (None, None))) for lives in range(1, most_lives + 1)
        )
        for length in range(min(bounds), max(bounds) + 1)
        if length in bounds or length not in with_words
    }
