"""Taking turns at work, and giving it up when nobody waits for the answer."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import HTTPException, Request

from gpu_hangman.core.stop import Stop
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.web import limits


class WorkQueue:
    """A dependency that lets a few requests work at once, while the others queue.

    It gives the route a Stop, which is requested when the client leaves or time is up. The place
    is held until the route has returned, so that abandoned work cannot pile up. Each kind of work
    has a queue of its own, so that a game never waits behind a ranking.
    """

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)
        self._room = places + limits.WAITING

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
            timer = asyncio.get_running_loop().call_later(limits.SECONDS, stop.request)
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


def until(stop: Stop) -> Progress:
    """A progress callback that ends the run by raising."""
    return lambda done, total: stop.check()


async def _stop_when_gone(request: Request, stop: Stop) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    stop.request()
