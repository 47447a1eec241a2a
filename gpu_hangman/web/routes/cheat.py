"""The setter who cheats. The page sends the position each time, so the server keeps no games."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends

from gpu_hangman.core.stop import Stop
from gpu_hangman.games.play import Round, evil_round
from gpu_hangman.games.position import read_position
from gpu_hangman.web.limits import Length, Lives, Text
from gpu_hangman.web.queues import WorkQueue
from gpu_hangman.web.served import Served


def routes(served: Served) -> APIRouter:
    router, queue, words = APIRouter(prefix="/evil"), WorkQueue(2), served.words

    def describe(game: Round, show_offensive: bool) -> dict[str, Any]:
        """He holds every word. If only offensive ones fit at the end, the pattern stands in."""
        position, word = game.position, None
        if game.over:
            word = game.word(served.offensive(show_offensive))
        return {
            "pattern": position.pattern,
            "wrong": position.wrong,
            "candidates": len(position.rows),
            "lives": game.lives,
            "lives_left": game.lives_left,
            "lives_proved": game.lives_proved,
            "won": game.won,
            "perfect": game.perfect,
            "word": word or position.pattern if game.over else None,
            "hidden": len(position.rows) if game.over and not word else 0,
        }

    @router.get("/start")
    def start(
        stop: Annotated[Stop, Depends(queue)],
        length: Length,
        lives: Lives | None = None,
        show_offensive: bool = True,
    ) -> dict[str, Any]:
        return describe(evil_round(words, length, lives, stop=stop), show_offensive)

    @router.get("/resume", dependencies=[Depends(queue)])
    def resume(
        pattern: Text,
        lives: Lives,
        wrong: Text = "",
        show_offensive: bool = True,
    ) -> dict[str, Any]:
        return describe(Round(read_position(words, pattern, wrong), lives), show_offensive)

    @router.get("/guess")
    def guess(
        stop: Annotated[Stop, Depends(queue)],
        pattern: Text,
        lives: Lives,
        letter: Text,
        wrong: Text = "",
        show_offensive: bool = True,
    ) -> dict[str, Any]:
        game = Round(read_position(words, pattern, wrong), lives)
        after = describe(game.guess(letter, stop), show_offensive)
        return after | {"letter": words.normalise(letter)}

    return router
