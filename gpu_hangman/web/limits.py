"""How much a request may ask for, taking turns at work, and giving it up when nobody waits."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import HTTPException, Query, Request
from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

from gpu_hangman.core.bits import MAX_ALPHABET, MAX_LENGTH
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.strategies.registry import BUILT_IN

SECONDS = 180  # of work on any request, which leaves room for Numba to compile
WAITING = 32  # requests in one queue; a browser opens only six connections
BODY_BYTES = 128_000
ROUNDS = 5000
ADDED_WORDS = 10
EXPECTED_SECONDS = 60  # of one core: ranking or grading that should take longer is not begun
WORST_CASE_SECONDS = 60
HINT_SECONDS = 5  # for each of its two searches
REVIEW_SECONDS = 6  # for the whole game


class TooSlow(InputError):
    def __init__(self, command: str) -> None:
        super().__init__("That is too slow to do here. Choose fewer words.")
        self.command = command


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
Unknown = Annotated[list[Text] | None, Query()]
Unlisted = Literal["skip", "play"]


class WorkQueue:
    """A dependency that lets a few requests work at once, while the others queue.

    It gives the route a Stop, which is requested when the client leaves or time is up. The place
    is held until the route has returned, so that abandoned work cannot pile up. Each kind of work
    has a queue of its own, so that a game never waits behind a ranking.
    """

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)
        self._room = places + WAITING

    async def __call__(self, request: Request) -> AsyncIterator[Stop]:
        if not self._room:
            raise HTTPException(429, "Busy with many other requests. Try again in a moment.")
        self._room -= 1
        stop = Stop()
        gone = asyncio.create_task(_stop_when_gone(request, stop))
        place = asyncio.create_task(self._places.acquire())
        timer = None
        try:
            await asyncio.wait([gone, place], return_when=asyncio.FIRST_COMPLETED)
            stop.check()
            timer = asyncio.get_running_loop().call_later(SECONDS, stop.request)
            yield stop
        finally:
            stop.request()  # the server may be shutting down, with the route still at work
            gone.cancel()
            if timer:
                timer.cancel()
            if place.done() and not place.cancelled():
                self._places.release()
            place.cancel()
            self._room += 1


def until(stop: Stop, command: str = "") -> Progress:
    """A progress callback that ends the run by raising.

    A simulation that should take too long is ended at once, if there is a `command` to suggest.
    """

    def check(done: int, total: int) -> None:
        stop.check()
        if command and total > EXPECTED_SECONDS * 1e9:
            raise TooSlow(command)

    return check


async def _stop_when_gone(request: Request, stop: Stop) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    stop.request()
