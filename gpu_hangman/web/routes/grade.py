"""Grading pasted words and phrases."""

import re
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from gpu_hangman.api.grade import Grading
from gpu_hangman.api.requests import MOST_TIERS, GradeRequest
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.simulation.estimate import job_seconds
from gpu_hangman.web import limits
from gpu_hangman.web.limits import StrategyName
from gpu_hangman.web.queues import WorkQueue, until
from gpu_hangman.web.served import Served


class Pasted(BaseModel):
    text: str
    tiers: int = Field(3, ge=1, le=MOST_TIERS)
    lives: int = Field(6, ge=1, le=MAX_ALPHABET)
    strategy: StrategyName = "human"
    familiar: bool = False  # the guesser knows `familiar`, in place of the list that is served


def routes(served: Served) -> APIRouter:
    router, queue = APIRouter(), WorkQueue(1)

    @router.post("/grade")
    def tiers(stop: Annotated[Stop, Depends(queue)], pasted: Pasted) -> dict[str, Any]:
        words = served.familiar if pasted.familiar else served.words
        # The entries go on as a list: one string would be taken for the name of a file.
        request = GradeRequest(
            only=_entries(pasted.text),
            lives=[pasted.lives],
            tiers=pasted.tiers,
            strategy=pasted.strategy,
        )
        grading = Grading(words, request)
        choice = grading.choice
        unplayable = [{"entry": entry, "reason": reason} for entry, reason in choice.unplayable]
        about = {"offensive": grading.offensive.to_list(), "unplayable": unplayable}
        if choice.listing().is_empty():
            return {"rows": [], "csv": ""} | about
        choice.unplayable.clear()  # they go in the answer, not the log
        if job_seconds(grading.job) > limits.EXPECTED_SECONDS:
            raise InputError(
                f"{pasted.strategy} is too slow to grade all this here. Paste fewer entries, or "
                f"run gpu-hangman grade --secrets FILE --strategy {pasted.strategy}."
            )
        table = grading.table(until(stop))
        return {"rows": table.to_dicts(), "csv": _for_spreadsheets(table)} | about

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


def _for_spreadsheets(table: pl.DataFrame) -> str:
    """They take `-ing` for a formula, and need a byte order mark to take accents for UTF-8."""
    csv = table.with_columns(pl.col("word").str.replace("^-", "'-")).write_csv()
    return csv if csv.isascii() else f"\N{BYTE ORDER MARK}{csv}"
