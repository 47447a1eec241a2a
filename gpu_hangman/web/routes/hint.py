"""The best letter in a real game."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends

from gpu_hangman.core.stop import Stop
from gpu_hangman.games.advice import advise
from gpu_hangman.language.usage import likely_first
from gpu_hangman.web import limits
from gpu_hangman.web.limits import Lives, Text
from gpu_hangman.web.queues import WorkQueue
from gpu_hangman.web.served import Served

CANDIDATES_SHOWN = 60


def routes(served: Served) -> APIRouter:
    router, queue = APIRouter(), WorkQueue(2)

    @router.get("/hint")
    def best_letter(
        stop: Annotated[Stop, Depends(queue)],
        pattern: Text,
        wrong: Text = "",
        lives: Lives | None = None,
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        offensive = served.offensive(show_offensive)
        advice = advise(served.words, pattern, wrong, limits.HINT_SECONDS, lives, stop, offensive)
        parts = [
            {
                "pattern": part.pattern,
                "fits": 0 if part.misfit else len(part.candidates) + part.hidden,
                "candidates": part.candidates[:CANDIDATES_SHOWN],
                "likely": likely_first(served.words, part.candidates)[:CANDIDATES_SHOWN],
                "misfit": part.misfit,
            }
            for part in advice.parts
        ]
        figures = {name: value for name, value in vars(advice).items() if name != "candidates"}
        return figures | {"parts": parts, "hidden": sum(part.hidden for part in advice.parts)}

    return router
