"""The application: its routes, its files, and how an error is reported."""

from collections.abc import Sequence
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse

from gpu_hangman.api.explain import UnknownWord
from gpu_hangman.errors import Cancelled, HangmanError, InputError
from gpu_hangman.web import limits
from gpu_hangman.web.guard import Guard, PageFiles
from gpu_hangman.web.routes import about, cheat, games, grade, hint, review, tables
from gpu_hangman.web.served import Loader, Served
from gpu_hangman.words.reading import Ambiguous
from gpu_hangman.words.word_list import WordList


def create_app(
    words: WordList, flags: Sequence[str] = (), for_grading: Loader | None = None
) -> FastAPI:
    """`flags` chose the list, and go into every command that the page prints.

    `for_grading` loads what the guesser knows in Grade, if that is not `words`.
    """
    app = FastAPI(openapi_url=None)  # its documentation pages would load scripts from the internet
    served = Served(words, flags, for_grading)
    for module in (about, games, tables, cheat, hint, review, grade):
        app.include_router(module.routes(served), prefix="/api")
    app.mount("/", PageFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    app.add_middleware(Guard, for_long_lists=served.command("grade", "--secrets", "FILE"))
    for kind in (HangmanError, RequestValidationError, Cancelled):
        app.add_exception_handler(kind, _error_response)
    return app


async def _error_response(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        name = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        return JSONResponse({"detail": f"{name}: {first['msg'].rstrip('.')}."}, 400)
    if isinstance(error, UnknownWord):
        detail = f"“{error.word}” is not in the list."
        return JSONResponse({"detail": detail, "word": error.word, "near": error.near}, 404)
    if isinstance(unclear := error.__cause__, Ambiguous):
        detail = f"Choose how to read this: {unclear.cause}"
        return JSONResponse({"detail": detail, "choices": grade.offered(unclear.choices)}, 400)
    if isinstance(error, Cancelled):  # if it was abandoned instead, nobody reads this
        detail = (
            f"That was stopped after {limits.SECONDS} seconds. "
            "Ask for less, or use the command line, which has no limit."
        )
        return JSONResponse({"detail": detail}, 503)
    return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 500)
