"""Grading pasted words and phrases."""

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
from gpu_hangman.words.sources import Pasted


class Asked(BaseModel):
    text: str
    tiers: int = Field(3, ge=1, le=MOST_TIERS)
    lives: int = Field(6, ge=1, le=MAX_ALPHABET)
    strategy: StrategyName = "human"
    familiar: bool = False  # the guesser knows `familiar`, in place of the list that is served


def routes(served: Served) -> APIRouter:
    router, queue = APIRouter(), WorkQueue(1)

    @router.post("/grade")
    def tiers(stop: Annotated[Stop, Depends(queue)], asked: Asked) -> dict[str, Any]:
        words = served.familiar if asked.familiar else served.words
        if not any(map(str.isalnum, asked.text)):
            raise InputError("Paste some words or phrases, one on each line.")
        request = GradeRequest(
            secrets=Pasted(asked.text),
            lives=[asked.lives],
            tiers=asked.tiers,
            strategy=asked.strategy,
        )
        grading = Grading(words, request)
        choice, command = grading.choice, served.command("grade", "--secrets", "FILE")
        if (entries := len(choice.listing()) + len(choice.unplayable)) > limits.ENTRIES:
            raise InputError(
                f"That is {entries:,} entries, and the page grades {limits.ENTRIES:,} at most. "
                f"For a long list, run: {command}"
            )
        unplayable = [{"entry": entry, "reason": reason} for entry, reason in choice.unplayable]
        about = {"offensive": grading.offensive.to_list(), "unplayable": unplayable}
        if choice.listing().is_empty():
            return {"rows": [], "csv": ""} | about
        choice.unplayable.clear()  # they go in the answer, not the log
        if job_seconds(grading.job) > limits.EXPECTED_SECONDS:
            raise InputError(
                f"{asked.strategy} is too slow to grade all this here. Paste fewer entries, or "
                f"run: {command} --strategy {asked.strategy}"
            )
        table = grading.table(until(stop))
        return {"rows": table.to_dicts(), "csv": _for_spreadsheets(table)} | about

    return router


def _for_spreadsheets(table: pl.DataFrame) -> str:
    """They take `-ing` for a formula, and need a byte order mark to take accents for UTF-8."""
    csv = table.with_columns(pl.col("word").str.replace("^-", "'-")).write_csv()
    return csv if csv.isascii() else f"\N{BYTE ORDER MARK}{csv}"
