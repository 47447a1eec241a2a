"""The best letter in a real game."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Depends

from gpu_hangman.core.stop import Stop
from gpu_hangman.games.hint import advise
from gpu_hangman.games.position import UNDERSCORE
from gpu_hangman.web import limits
from gpu_hangman.web.lanes import Lane
from gpu_hangman.web.limits import Lives, Text
from gpu_hangman.web.served import Served, offensive_among

CANDIDATES_SHOWN = 60

_WORD = re.compile(r"\w+")


def routes(served: Served) -> APIRouter:
    router, lane = APIRouter(), Lane(2)

    @router.get("/hint")
    def best_letter(
        stop: Annotated[Stop, Depends(lane)],
        pattern: Text,
        wrong: Text = "",
        lives: Lives | None = None,
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        """Offensive words count in the advice, since a real secret may be one."""
        advice = advise(served.words, pattern, wrong, limits.HINT_SECONDS, lives, stop)
        blanks = [part for part in advice.parts if UNDERSCORE in part.pattern]
        volunteered = [word for part in blanks for word in part.candidates]
        volunteered += [word for part in advice.parts for word in _WORD.findall(part.misfit or "")]
        typed = set(_WORD.findall(advice.pattern))
        hidden = set() if show_offensive else offensive_among(volunteered) - typed
        parts = [
            {
                "pattern": part.pattern,
                "fits": len(part.candidates),
                "candidates": [w for w in part.candidates if w not in hidden][:CANDIDATES_SHOWN],
                "misfit": part.misfit and _without(hidden, part.misfit),
            }
            for part in advice.parts
        ]
        figures = {name: value for name, value in vars(advice).items() if name != "candidates"}
        return figures | {"parts": parts, "hidden": len(hidden)}

    return router


def _without(hidden: set[str], reason: str) -> str:
    """The reason why no word fits names some that nearly do."""
    return _WORD.sub(lambda word: "…" if word[0] in hidden else word[0], reason)
