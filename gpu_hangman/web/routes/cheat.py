"""The setter who cheats. The page sends the position each time, so the server keeps no games."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends

from gpu_hangman.core.stop import Stop
from gpu_hangman.games.play import Round, evil_round
from gpu_hangman.games.position import read_position
from gpu_hangman.web.lanes import Lane
from gpu_hangman.web.limits import Length, Lives, Text
from gpu_hangman.web.served import Served
from gpu_hangman.words.word_list import WordList


def routes(served: Served) -> APIRouter:
    router, lane = APIRouter(prefix="/evil"), Lane(2)

    def setters_list(show_offensive: bool = True) -> WordList:
        """A cheat may be driven to any word that he holds, so he must not hold these at all."""
        return served.words if show_offensive else served.inoffensive

    def describe(game: Round) -> dict[str, Any]:
        position, length = game.position, len(game.position.pattern)
        return {
            "pattern": position.pattern,
            "wrong": position.wrong,
            "candidates": len(position.rows),
            "lives": game.lives,
            "lives_left": game.lives_left,
            "lives_proved": game.lives_proved,
            "won": game.won,
            "perfect": game.perfect,
            "word": game.word if game.over else None,
            "hidden": len(served.words.of_length(length)) - len(position.words.of_length(length)),
        }

    @router.get("/start")
    def start(
        stop: Annotated[Stop, Depends(lane)],
        words: Annotated[WordList, Depends(setters_list)],
        length: Length,
        lives: Lives | None = None,
    ) -> dict[str, Any]:
        return describe(evil_round(words, length, lives, stop=stop))

    @router.get("/resume", dependencies=[Depends(lane)])
    def resume(
        words: Annotated[WordList, Depends(setters_list)],
        pattern: Text,
        lives: Lives,
        wrong: Text = "",
    ) -> dict[str, Any]:
        return describe(Round(read_position(words, pattern, wrong), lives))

    @router.get("/guess")
    def guess(
        stop: Annotated[Stop, Depends(lane)],
        words: Annotated[WordList, Depends(setters_list)],
        pattern: Text,
        lives: Lives,
        letter: Text,
        wrong: Text = "",
    ) -> dict[str, Any]:
        return describe(Round(read_position(words, pattern, wrong), lives).guess(letter, stop))

    return router
