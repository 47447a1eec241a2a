"""The routes for games against one secret: one turn by turn, a typical one, and many."""

from dataclasses import asdict
from typing import Annotated, Any

import numpy as np
import polars as pl
from fastapi import APIRouter, Depends, Query

from gpu_hangman import checks
from gpu_hangman.api.explain import UnknownWord, explain, find_word
from gpu_hangman.api.simulate import simulate
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Deduction, Rules
from gpu_hangman.core.stop import Stop
from gpu_hangman.simulation.job import Job, listed_game_seconds, most_games
from gpu_hangman.simulation.runner import running_average, scores
from gpu_hangman.simulation.selection import select
from gpu_hangman.strategies.most_frequent import RANDOM
from gpu_hangman.strategies.registry import built_in
from gpu_hangman.web.limits import (
    Added,
    Rounds,
    Seed,
    StrategyName,
    Text,
    Unknown,
    Unlisted,
    WorkQueue,
    until,
)
from gpu_hangman.web.served import Served
from gpu_hangman.words.word_list import WordList

_GAMES_AT_ONCE = 500  # each may hold its own copy of the candidates
_TYPICAL_AMONG = 100
_AVERAGED, _AVERAGE_SECONDS = (5000, 1000, 100), 0.1  # games, and the time that they may take


def routes(served: Served) -> APIRouter:
    router, queue = APIRouter(), WorkQueue(2)

    def spelled(
        word: Text, added: Added = None, unknown: Unknown = None, unlisted: Unlisted = "skip"
    ) -> tuple[WordList, str]:
        """The list to play on, and the secret as that spells it, which is how `unknown` has it."""
        words = served.with_added(added)
        try:
            return find_word(words, word, False, unlisted == "play")
        except UnknownWord as error:
            if error.word not in (unknown or ()):
                raise
            return words, error.word

    @router.get("/explain")
    def one_game(
        stop: Annotated[Stop, Depends(queue)],
        secret: Annotated[tuple[WordList, str], Depends(spelled)],
        strategy: StrategyName = "shuffled",
        deduction: Deduction = "full",
        seed: Seed = 0,
        game: Annotated[int, Query(ge=0, le=checks.MAX_GAMES)] = 0,
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        words, word = secret
        stop.check()
        how: dict[str, Any] = {"strategy": strategy, "deduction": deduction, "seed": seed}
        how |= {"game": game, "unlisted": "play", "show_offensive": show_offensive}
        options, command = ["--game", game, *_flags(strategy, deduction, seed)], None
        if words is served.words or _is_only_addition(served.words, words, word):
            options += [] if words is served.words else ["--add"]
            options += [] if word in words else ["--unlisted", "play"]
            command = served.command("explain", *options, secrets=[word])
        return asdict(explain(words, word, **how)) | {"command": command}

    @router.get("/typical")
    def typical_game(
        stop: Annotated[Stop, Depends(queue)],
        secret: Annotated[tuple[WordList, str], Depends(spelled)],
        strategy: StrategyName = "shuffled",
    ) -> dict[str, Any]:
        """The word's figures, and the first game that is as near its mean as any."""
        words, word = secret
        guesser = built_in(strategy)
        games = most_games(_AVERAGED, listed_game_seconds(guesser), _AVERAGE_SECONDS)
        how: dict[str, Any] = {"games": games, "exact": guesser is RANDOM and word in words}
        table = simulate(
            words, only=word, unlisted="play", strategy=strategy, progress=until(stop), **how
        )
        row = table.drop("histogram").row(0, named=True)
        mistakes = _mistakes(words, word, Rules(guesser), _TYPICAL_AMONG, stop)
        return row | {"game": int(np.abs(mistakes - row["mean_mistakes"]).argmin())}

    @router.get("/rounds")
    def many_games(
        stop: Annotated[Stop, Depends(queue)],
        secret: Annotated[tuple[WordList, str], Depends(spelled)],
        games: Rounds = 500,
        strategy: StrategyName = "shuffled",
        deduction: Deduction = "full",
        seed: Seed = 0,
    ) -> dict[str, Any]:
        words, word = secret
        rules = Rules(built_in(strategy), deduction, seed)
        averages = running_average(_mistakes(words, word, rules, games, stop)).tolist()
        return {
            "word": word,
            "averages": averages,
            "mean_mistakes": averages[-1],
            "listed": word in words,
        }

    @router.get("/rounds/command")
    async def command_for_many_games(
        word: Annotated[list[Text], Query(max_length=2)],
        games: Rounds = 500,
        strategy: StrategyName = "shuffled",
        seed: Seed = 0,
    ) -> dict[str, str]:
        """The command that plays the same games as `rounds` does, against one word or two."""
        options = ["--games", games, *_flags(strategy, "full", seed)]
        if not all(secret in served.words for secret in word):
            options += ["--unlisted", "play"]
        return {"command": served.command("simulate", *options, secrets=word)}

    return router


def _flags(strategy: str, deduction: Deduction, seed: int) -> list[object]:
    flags: list[object] = ["--strategy", strategy]
    flags += ["--deduction", deduction] if deduction != "full" else []
    flags += ["--seed", seed] if seed else []
    return flags


def _is_only_addition(served: WordList, played: WordList, word: str) -> bool:
    """`explain --add` adds the secret, and no command adds any other word."""
    return len(played) == len(served) + 1 and word in played and word not in served


def _mistakes(words: WordList, word: str, rules: Rules, games: int, stop: Stop) -> Array:
    """In each of the first games. Where nothing is left to luck, one stands for all."""
    job = Job.of(words, select(words, pl.Series([word])), rules, games)
    numbers = range(job.games)
    batches = (numbers[first : first + _GAMES_AT_ONCE] for first in numbers[::_GAMES_AT_ONCE])
    return np.resize(np.concatenate([scores(job, 0, some, stop) for some in batches]), games)
