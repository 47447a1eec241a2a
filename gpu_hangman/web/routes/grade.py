"""Grading pasted words and phrases."""

import re
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from gpu_hangman.api.grade import MOST_TIERS, grade, seconds_a_game
from gpu_hangman.core.board import MAX_ALPHABET
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.simulation.choice import holds_any, wanted_secrets
from gpu_hangman.simulation.selection import Selection
from gpu_hangman.strategies.human import HUMAN
from gpu_hangman.web import limits
from gpu_hangman.web.lanes import Lane, until
from gpu_hangman.web.limits import StrategyName
from gpu_hangman.web.served import Served
from gpu_hangman.words.english import bundled_words
from gpu_hangman.words.word_list import WordList

_LEAST_WORK = 120  # in games a secret: the fewest that `grade` plays, and setting up


class Pasted(BaseModel):
    text: str
    tiers: int = Field(3, ge=1, le=MOST_TIERS)
    lives: int = Field(6, ge=1, le=MAX_ALPHABET)
    strategy: StrategyName = "human"
    familiar: bool = False  # the guesser knows `familiar`, in place of the list that is served


def routes(served: Served) -> APIRouter:
    router, lane = APIRouter(), Lane(1)

    @router.post("/grade")
    def tiers(stop: Annotated[Stop, Depends(lane)], pasted: Pasted) -> dict[str, Any]:
        words = served.familiar if pasted.familiar else served.words
        # The entries go on as a list: one string would be taken for the name of a file.
        wanted = wanted_secrets(words, _entries(pasted.text), None, "play", lenient=True)
        wanted.refuse_foreign_letters()
        secrets = wanted.listing()
        unplayable = [{"entry": entry, "reason": reason} for entry, reason in wanted.unplayable]
        if secrets.is_empty():
            return {"rows": [], "csv": "", "offensive": [], "unplayable": unplayable}
        wanted.unplayable.clear()  # they go in the answer, not the log
        _refuse_slow_work(words, wanted.selection())
        table = grade(
            words,
            only=secrets.to_list(),
            lives=pasted.lives,
            tiers=pasted.tiers,
            strategy=pasted.strategy,
            show_offensive=True,
            progress=until(stop),
        )
        return {
            "rows": table.to_dicts(),
            "csv": _for_spreadsheets(table),
            "offensive": secrets.filter(holds_any(secrets, bundled_words("offensive"))).to_list(),
            "unplayable": unplayable,
        }

    return router


def _entries(text: str) -> list[str]:
    cells = (cell.strip() for line in text.splitlines() for cell in re.split("[,;\t،]", line))
    entries = list(filter(None, cells))
    if not entries:
        raise InputError("Paste some words or phrases, one on each line.")
    if len(entries) > limits.ENTRIES:
        raise InputError(
            f"That is {len(entries):,} entries, and the page grades {limits.ENTRIES:,} at most. "
            "For a long list, run gpu-hangman grade --secrets FILE."
        )
    return entries


def _refuse_slow_work(words: WordList, selection: Selection) -> None:
    if _LEAST_WORK * seconds_a_game(words, selection, HUMAN) > limits.EXPECTED_SECONDS:
        raise InputError(
            "Phrases, and words that the guesser does not know, are slow to play, and there are "
            "too many here. Paste fewer, or run gpu-hangman grade --secrets FILE."
        )


def _for_spreadsheets(table: pl.DataFrame) -> str:
    """They take `-ing` for a formula, and need a byte order mark to take accents for UTF-8."""
    csv = table.with_columns(pl.col("word").str.replace("^-", "'-")).write_csv()
    return csv if csv.isascii() else f"\N{BYTE ORDER MARK}{csv}"
