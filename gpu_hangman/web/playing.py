"""The routes for a person's own game: against the cheat, the best letter, and a review.

The page sends the position each time, so the server keeps no games.
"""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends

from gpu_hangman.core.stop import Stop
from gpu_hangman.games.advice import advise, likely_first
from gpu_hangman.games.play import Round, evil_round
from gpu_hangman.games.position import read_position
from gpu_hangman.games.review import review_game
from gpu_hangman.web import limits
from gpu_hangman.web.limits import Length, Lives, Text, WorkQueue
from gpu_hangman.web.served import Served

CANDIDATES_SHOWN = 60


def routes(served: Served) -> APIRouter:
    router, queue, words = APIRouter(), WorkQueue(2), served.words
    hint_queue, review_queue = WorkQueue(2), WorkQueue(1)  # a review's search takes every core

    def describe(game: Round, show_offensive: bool) -> dict[str, Any]:
        """The setter holds every word. If only offensive ones fit, the pattern stands in."""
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

    @router.get("/evil/start")
    def start(
        stop: Annotated[Stop, Depends(queue)],
        length: Length,
        lives: Lives | None = None,
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        return describe(evil_round(words, length, lives, stop=stop), show_offensive)

    @router.get("/evil/resume", dependencies=[Depends(queue)])
    def resume(
        pattern: Text,
        lives: Lives,
        wrong: Text = "",
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        return describe(Round(read_position(words, pattern, wrong), lives), show_offensive)

    @router.get("/evil/guess")
    def guess(
        stop: Annotated[Stop, Depends(queue)],
        pattern: Text,
        lives: Lives,
        letter: Text,
        wrong: Text = "",
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        game = Round(read_position(words, pattern, wrong), lives)
        after = describe(game.guess(letter, stop), show_offensive)
        return after | {"letter": words.normalise(letter)}

    @router.get("/hint")
    def best_letter(
        stop: Annotated[Stop, Depends(hint_queue)],
        pattern: Text,
        wrong: Text = "",
        lives: Lives | None = None,
        show_offensive: bool = False,
        evil: bool = False,
    ) -> dict[str, Any]:
        listed = served.for_advice(evil)
        advice = advise(listed, pattern, wrong, limits.HINT_SECONDS, lives, show_offensive, stop)
        parts = [
            {
                "pattern": part.pattern,
                "fits": 0 if part.misfit else len(part.candidates) + part.hidden,
                "candidates": part.candidates[:CANDIDATES_SHOWN],
                "likely": likely_first(listed, part.candidates)[:CANDIDATES_SHOWN],
                "misfit": part.misfit,
            }
            for part in advice.parts
        ]
        figures = {name: value for name, value in vars(advice).items() if name != "candidates"}
        return figures | {"parts": parts, "hidden": sum(part.hidden for part in advice.parts)}

    @router.get("/review")
    def review(
        stop: Annotated[Stop, Depends(review_queue)],
        secret: Text,
        guesses: Text,
        lives: Lives = 6,
        evil: bool = False,
    ) -> dict[str, Any]:
        listed = served.for_advice(evil)
        game = review_game(listed, secret, guesses, lives, limits.REVIEW_SECONDS, evil, stop)
        turns = [asdict(turn) | {"shown": turn.shown()} for turn in game.turns]
        options = "--lives", lives, *["--evil"] * evil
        command = served.command("review", *options, secrets=[game.secret, guesses])
        return asdict(game) | {"turns": turns, "command": command}

    return router
