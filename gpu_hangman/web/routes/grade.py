"""Grading pasted words and phrases, or a bundled list."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from gpu_hangman.api.grade import Grading
from gpu_hangman.api.requests import MOST_TIERS, GradeRequest
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.export import csv_text
from gpu_hangman.language.offensive import left_out
from gpu_hangman.simulation.estimate import job_seconds
from gpu_hangman.web import limits
from gpu_hangman.web.commands import command_line
from gpu_hangman.web.limits import StrategyName
from gpu_hangman.web.queues import WorkQueue, until
from gpu_hangman.web.served import Served, lists_to_grade
from gpu_hangman.wording import counted, some_of
from gpu_hangman.words.load import Pasted
from gpu_hangman.words.reading import Choices

_NAMED = 10


class Asked(BaseModel):
    text: str = ""
    secrets: str = ""  # a bundled list, in place of the text
    column: str = ""  # how to read the text, as one of the `choices` of an earlier answer
    tiers: int = Field(3, ge=1, le=MOST_TIERS)
    size: int | None = Field(None, ge=1)
    by_category: bool = False
    lives: int = Field(6, ge=1, le=MAX_ALPHABET)
    win_rate: int | float = Field(70, ge=1, le=100)
    strategy: StrategyName = "person"
    familiar: bool | None = None  # see `Served.guesser`


def routes(served: Served) -> APIRouter:
    router, queue = APIRouter(), WorkQueue(1)

    @router.post("/grade")
    def tiers(stop: Annotated[Stop, Depends(queue)], asked: Asked) -> dict[str, Any]:
        request = _request(asked)
        words, flags = served.guesser(asked.familiar)
        grading = Grading(words, request)
        choice, command = grading.choice, command_line("grade", [], [*_flags(asked), *flags])
        entries = len(choice.listing()) + len(choice.unplayable)
        if not asked.secrets and entries > limits.ENTRIES:
            raise InputError(
                f"That is {entries:,} entries, and the page grades {limits.ENTRIES:,} at most. "
                f"For a long list, run: {command}"
            )
        about = {
            "knows": words.name,
            "command": command,
            "notes": _notes(grading),
            "choices": offered(choice.read.reading.choices if choice.read else {}),
            "offensive": grading.offensive.to_list(),
            "unplayable": [{"entry": entry, "reason": why} for entry, why in choice.unplayable],
        }
        if choice.listing().is_empty():
            return {"rows": [], "tiers": [], "csv": "", "pack": ""} | about
        choice.unplayable.clear()  # they go in the answer, not the log
        if asked.by_category and choice.read and not choice.read.origins["category"].count():
            raise InputError(
                "These entries have no categories. Put a heading such as “Animals:” on a line "
                "above each group, or choose all the themes."
            )
        if job_seconds(grading.job) > limits.EXPECTED_SECONDS:
            raise InputError(
                f"{asked.strategy} is too slow to grade all this here. "
                f"Give fewer entries, or run: {command}"
            )
        grades = grading.grades(until(stop))
        return about | {
            "rows": grades.table.to_dicts(),
            "tiers": grades.tiers.to_dicts(),
            "csv": _marked(csv_text(grades.table)),
            "pack": grades.pack_json().decode(),
        }

    return router


def offered(choices: Choices) -> list[dict[str, str]]:
    """Other ways to read the text. The page has a button for each, where a command has --column."""
    return [{"column": column, "words": words} for column, words in choices.items()]


def _request(asked: Asked) -> GradeRequest:
    if asked.secrets and asked.secrets not in lists_to_grade():  # or it would name a file
        raise InputError(f"The page grades only these lists: {', '.join(lists_to_grade())}.")
    if not (asked.secrets or any(map(str.isalnum, asked.text))):
        raise InputError("Paste some words or phrases, one on each line.")
    return GradeRequest(
        secrets=asked.secrets or Pasted(asked.text, asked.column or None),
        tiers=asked.tiers,
        size=asked.size,
        by_category=asked.by_category,
        lives=[asked.lives],
        win_rate=asked.win_rate,
        strategy=asked.strategy,
    )


def _flags(asked: Asked) -> list[object]:
    flags: list[object] = ["--secrets", asked.secrets or "FILE"]
    for name in ("column", "tiers", "size", "by_category", "lives", "win_rate", "strategy"):
        flag, value = f"--{name.replace('_', '-')}", getattr(asked, name)
        if value != Asked.model_fields[name].default:
            flags += [flag] if value is True else [flag, value]
    return flags


def _notes(grading: Grading) -> list[str]:
    """Whatever was done to the entries, or could not be, that the table does not show."""
    read, notes = grading.choice.read, []
    assert read is not None
    if len(read.repeats):
        repeats = some_of(read.repeats.to_list(), _NAMED)
        notes.append(f"Dropped {counted(len(read.repeats), 'repeat')}: {repeats}.")
    if len(bare := grading.choice.without_accents()):
        accented = some_of(bare.to_list(), _NAMED)
        notes.append(f"Played without the accents that {grading.words.name} lacks: {accented}.")
    if grading.left_out:
        notes.append(left_out(grading.left_out))
    if grading.filter.lacking:
        notes.append(grading.filter.lacking)
    return [*dict.fromkeys(read.reading.notes), *notes]


def _marked(csv: str) -> str:
    """Spreadsheets need a byte order mark to take accents for UTF-8."""
    return csv if csv.isascii() else f"\N{BYTE ORDER MARK}{csv}"
