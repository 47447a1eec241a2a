"""A player's game, with each guess judged for skill and luck."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends

from gpu_hangman.core.stop import Stop
from gpu_hangman.games.percent import chance_text, points
from gpu_hangman.games.review import review_game
from gpu_hangman.games.verdict import Turn
from gpu_hangman.web import limits
from gpu_hangman.web.limits import Lives, Text
from gpu_hangman.web.queues import WorkQueue
from gpu_hangman.web.served import Served


def routes(served: Served) -> APIRouter:
    router, queue = APIRouter(), WorkQueue(1)  # its search takes every core

    @router.get("/review")
    def review(
        stop: Annotated[Stop, Depends(queue)], secret: Text, guesses: Text, lives: Lives = 6
    ) -> dict[str, Any]:
        game = review_game(served.words, secret, guesses, lives, limits.REVIEW_SECONDS, stop)
        turns = [asdict(turn) | {"shown": _as_shown(turn)} for turn in game.turns]
        command = served.command("review", "--lives", lives, secrets=[game.secret, guesses])
        return asdict(game) | {"turns": turns, "command": command}

    return router


def _as_shown(turn: Turn) -> dict[str, str] | None:
    """Its figures in the command's words, which mark those that are not proved."""
    before, after, cost, luck = turn.chance_before, turn.chance_after, turn.cost, turn.luck
    if before is None or after is None or cost is None or luck is None:
        return None
    return {
        "before": chance_text(before, turn.before_proved),
        "after": chance_text(after, turn.after_proved),
        "cost": points(cost, turn.proved),
        "luck": points(luck, turn.proved, "+"),
    }
