"""The routes. Each is a thin shell over the library, with a limit on all that it accepts."""

import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import AfterValidator

from gpu_hangman import checks
from gpu_hangman.core.board import MAX_ALPHABET, MAX_LENGTH
from gpu_hangman.core.rules import Deduction
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.games.explain import Explanation, UnknownWord, explain, find_word
from gpu_hangman.games.play import Round, evil_round
from gpu_hangman.games.position import read_position
from gpu_hangman.simulation.choice import select
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.replay import running_average, scores
from gpu_hangman.strategies.lookup import checked_rules
from gpu_hangman.strategies.registry import BUILT_IN
from gpu_hangman.web.rankings import Rankings
from gpu_hangman.words.word_list import WordList

MAX_ROUNDS = 5000
MAX_SLOW_REQUESTS = 4  # at once; quick requests are never kept waiting behind them

Strategy = Annotated[str, AfterValidator(lambda name: checks.one_of("it", name, list(BUILT_IN)))]
Text = Annotated[str, Query(max_length=2 * MAX_LENGTH)]  # accents may be typed as two characters
Length = Annotated[int, Query(ge=1, le=MAX_LENGTH)]
Lives = Annotated[int, Query(ge=1, le=MAX_ALPHABET)]


def create_app(words: WordList) -> FastAPI:
    app = FastAPI(openapi_url=None)  # its documentation pages would load scripts from the internet
    app.include_router(_quick_routes(words), prefix="/api")
    app.include_router(_slow_routes(words), prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    app.middleware("http")(_own_page_only)
    app.add_exception_handler(HangmanError, _error_response)
    app.add_exception_handler(RequestValidationError, _error_response)
    return app


def _quick_routes(words: WordList) -> APIRouter:
    router = APIRouter()

    @router.get("/list")
    def about_the_list() -> dict[str, Any]:
        return {
            "name": Path(words.name).name,
            "words": len(words),
            "alphabet": words.alphabet,
            "lengths": words.lengths,
            "strategies": list(BUILT_IN),
        }

    @router.get("/explain")
    def one_game(
        word: Text,
        strategy: Strategy = "shuffled",
        deduction: Deduction = "full",
        seed: int = 0,
        add: bool = False,
    ) -> Explanation:
        return explain(words, word, strategy=strategy, deduction=deduction, seed=seed, add=add)

    @router.get("/rounds")
    def many_games(
        word: Text,
        games: Annotated[int, Query(ge=1, le=MAX_ROUNDS)] = 500,
        strategy: Strategy = "shuffled",
        deduction: Deduction = "full",
        seed: int = 0,
        add: bool = False,
    ) -> dict[str, Any]:
        rules = checked_rules(strategy, deduction, seed, words)
        known, word = find_word(words, word, add)
        averages = running_average(
            scores(Job(known, select(known, pl.Series([word])), rules, games), 0, range(games))
        ).tolist()
        return {"word": word, "averages": averages, "mean_mistakes": averages[-1]}

    return router


def _slow_routes(words: WordList) -> APIRouter:
    places = threading.Semaphore(MAX_SLOW_REQUESTS)

    async def take_a_place() -> AsyncIterator[None]:
        if not places.acquire(blocking=False):
            raise HTTPException(429, "Busy with earlier requests. Try again in a moment.")
        try:
            yield
        finally:
            places.release()

    router, rankings = APIRouter(dependencies=[Depends(take_a_place)]), Rankings(words)

    @router.get("/hardest")
    def hardest(
        length: Length | None = None, strategy: Strategy = "shuffled", common: bool = False
    ) -> list[dict[str, Any]]:
        return rankings.hardest(length, strategy, common)

    @router.get("/worst-case")
    def worst_case() -> dict[str, Any]:
        return rankings.worst_case()

    # The page sends the position back with each guess, so the server keeps no games.
    @router.get("/evil/start")
    def start(length: Length, lives: Lives | None = None) -> dict[str, Any]:
        return _describe(evil_round(words, length, lives))

    @router.get("/evil/guess")
    def guess(pattern: Text, lives: Lives, letter: Text, wrong: Text = "") -> dict[str, Any]:
        return _describe(Round(read_position(words, pattern, wrong), lives).guess(letter))

    return router


def _describe(game: Round) -> dict[str, Any]:
    return {
        "pattern": game.position.pattern,
        "wrong": game.position.wrong,
        "candidates": len(game.position.rows),
        "lives": game.lives,
        "lives_left": game.lives_left,
        "won": game.won,
        "perfect": game.perfect,
        "word": game.word if game.over else None,
    }


async def _own_page_only(
    request: Request, answer: Callable[[Request], Awaitable[Response]]
) -> Response:
    """Other sites may not set this machine to work, and the page loads nothing from elsewhere."""
    foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign and request.url.path.startswith("/api/"):
        return JSONResponse({"detail": "Only this server's own page may ask."}, 403)
    response = await answer(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-cache"
    return response


def _error_response(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}."}, 400)
    if isinstance(error, UnknownWord):
        detail = f"“{error.word}” is not in the list."
        return JSONResponse({"detail": detail, "word": error.word, "near": error.near}, 404)
    return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 500)
