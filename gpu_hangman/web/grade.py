"""The route that grades pasted words and phrases, or a bundled list."""

import inspect
import logging
from contextvars import ContextVar
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from gpu_hangman.api.grade import run_grading
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.files import csv_text
from gpu_hangman.games.position import masked
from gpu_hangman.simulation.selection import as_played
from gpu_hangman.web.limits import StrategyName, WorkQueue, until
from gpu_hangman.web.served import Language, Served, command_line
from gpu_hangman.wording import as_flag
from gpu_hangman.words.load import Pasted
from gpu_hangman.words.reading import Choices

_notices: ContextVar[list[str] | None] = ContextVar("notices", default=None)


class _ToThePage(logging.Handler):
    """What the library says in the course of a request belongs in its answer, once."""

    def emit(self, record: logging.LogRecord) -> None:
        is_wanted = record.name != "gpu_hangman.core.jit" and not hasattr(record, "also_returned")
        if is_wanted and (notices := _notices.get()) is not None:
            notices.append(record.getMessage())


class GradeForm(BaseModel):
    """The fields from `tiers` to `strategy` are checked by `grade`, which has their defaults."""

    language: Language | Literal[""] = ""  # in place of the served list's
    text: str = ""
    secrets: str = ""  # a bundled list, in place of the text
    column: str = ""  # how to read the text, as one of the `choices` of an earlier answer
    tiers: int | None = None
    size: int | None = None
    by_category: bool | None = None
    told: bool | None = None
    lives: int | None = None
    win_rate: float | None = None
    strategy: StrategyName | None = None
    familiar: bool | None = None  # see `Served.guesser`


def routes(served: Served) -> APIRouter:
    router, queue, library = APIRouter(), WorkQueue(1), logging.getLogger("gpu_hangman")
    if not any(isinstance(handler, _ToThePage) for handler in library.handlers):
        library.setLevel(logging.INFO)
        library.addHandler(_ToThePage())

    @router.post("/grade")
    def tiers(stop: Annotated[Stop, Depends(queue)], form: GradeForm) -> dict[str, Any]:
        lists = served.lists_to_grade().get(form.language or served.language or "", [])
        if form.secrets and form.secrets not in lists:  # or it would name a file
            raise InputError(f"The page grades only these lists: {', '.join(lists) or 'none'}.")
        if not (form.secrets or any(map(str.isalnum, form.text))):
            raise InputError("Paste some words or phrases, one on each line.")
        words, flags = served.guesser(form.familiar, form.language)
        given = form.model_dump(
            exclude={"language", "text", "secrets", "column", "familiar"}, exclude_none=True
        )
        shown = _flags({"secrets": form.secrets or "FILE", "column": form.column} | given)
        command = command_line("grade", [], [*shown, *flags])
        notes: list[str] = []
        _notices.set(notes)
        secrets = form.secrets or Pasted(form.text, form.column or None)
        report = run_grading(words, secrets=secrets, progress=until(stop, command), **given)
        choice, grades = report.choice, report.grades
        return {
            "knows": words.name,
            "command": command,
            "notes": list(dict.fromkeys(notes)),
            "choices": offered(choice.read.reading.choices if choice.read else {}),
            "offensive": report.offensive,
            "unplayable": [{"entry": entry, "reason": why} for entry, why in choice.unplayable],
            "rows": grades.table.to_dicts(),
            "patterns": [masked(word, []) for word in as_played(words, grades.table["word"])],
            "alphabet": words.alphabet,
            "tiers": grades.tiers.to_dicts(),
            "csv": _marked(csv_text(grades.table)),
            "pack": grades.pack_json().decode(),
        }

    return router


def offered(choices: Choices) -> list[dict[str, str]]:
    """Other ways to read the text. The page has a button for each, where a command has --column."""
    return [{"column": column, "words": words} for column, words in choices.items()]


def _flags(given: dict[str, Any]) -> list[object]:
    """For those of the options that are not at their defaults."""
    usual, flags = inspect.signature(run_grading).parameters, list[object]()
    for name, value in given.items():
        if value and (name not in usual or value != usual[name].default):
            flags += [as_flag(name, None)] if value is True else [as_flag(name, None), value]
    return flags


def _marked(csv: str) -> str:
    """Spreadsheets need a byte order mark to take accents for UTF-8."""
    return csv if csv.isascii() else f"\N{BYTE ORDER MARK}{csv}"
