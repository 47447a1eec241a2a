"""How much a request may ask for, and the parameters that several routes share."""

from typing import Annotated, Literal

from fastapi import Query
from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

from gpu_hangman.core.limits import MAX_ALPHABET, MAX_LENGTH
from gpu_hangman.strategies.registry import BUILT_IN

SECONDS = 180  # of work on any request, which leaves room for Numba to compile
WAITING = 32  # requests in one queue; a browser opens only six connections
BODY_BYTES = 128_000
ROUNDS = 5000
ADDED_WORDS = 10
ENTRIES = 1000  # to grade
EXPECTED_SECONDS = 60  # of one core: ranking or grading that should take longer is not begun
WORST_CASE_SECONDS = 60
HINT_SECONDS = 5  # for each of its two searches
REVIEW_SECONDS = 6  # for the whole game


def _built_in(name: str) -> str:
    """Any other form of strategy would read a file or run code."""
    if name not in BUILT_IN:
        names = {"names": ", ".join(BUILT_IN)}
        raise PydanticCustomError("strategy", "The page plays only {names}", names)
    return name


def _short(text: str) -> str:
    """The library has the exact limit. Accents, commas and spaces may make typed text longer."""
    if len(text) > 3 * MAX_LENGTH:
        sizes = {"size": len(text), "limit": MAX_LENGTH}
        message = "That has {size} characters, and the limit is {limit}"
        raise PydanticCustomError("too_long", message, sizes)
    return text


StrategyName = Annotated[str, AfterValidator(_built_in)]
Text = Annotated[str, AfterValidator(_short)]
Length = Annotated[int, Query(ge=1, le=MAX_LENGTH)]
Lives = Annotated[int, Query(ge=1, le=MAX_ALPHABET)]
Rounds = Annotated[int, Query(ge=1, le=ROUNDS)]
Seed = Annotated[int, Query(ge=0, lt=2**64)]
Added = Annotated[list[Text] | None, Query(max_length=ADDED_WORDS)]
Unlisted = Literal["skip", "play"]
