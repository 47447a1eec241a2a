"""Games against one secret: one of them turn by turn, a typical one, and many."""

from dataclasses import asdict
from typing import Annotated, Any

import numpy as np
import polars as pl
from fastapi import APIRouter, Depends, Query

from gpu_hangman import checks
from gpu_hangman.api.explain import explain, find_word
from gpu_hangman.api.simulate import simulate
from gpu_hangman.core.bits import Array
from gpu_hangman.core.limits import Deduction
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.stop import Stop
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.simulation.choice import select
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.replay import running_average, scores
from gpu_hangman.strategies.registry import built_in
from gpu_hangman.web import limits
from gpu_hangman.web.limits import Added, Seed, StrategyName, Text, Unlisted
from gpu_hangman.web.queues import WorkQueue, until
from gpu_hangman.web.rankings import effort
from gpu_hangman.web.served import Served
from gpu_hangman.words.word_list import WordList

_GAMES_AT_ONCE = 500  # each may hold its own copy of the candidates
_TYPICAL_AMONG = 100


def routes(served: Served) -> APIRouter:
    router, queue = APIRouter(), WorkQueue(2)

    @router.get("/explain")
    def one_game(
        stop: Annotated[Stop, Depends(queue)],
        word: Text,
        strategy: StrategyName = "shuffled",
        deduction: Deduction = "full",
        seed: Seed = 0,
        game: Annotated[int, Query(ge=0, le=checks.MAX_GAMES)] = 0,
        add: bool = False,
        added: Added = None,
        unlisted: Unlisted = "skip",
        show_offensive: bool = True,
    ) -> dict[str, Any]:
        words, word = find_word(served.with_added(added), word, add, unlisted == "play")
        stop.check()
        how: dict[str, Any] = {"strategy": strategy, "deduction": deduction, "seed": seed}
        answer = asdict(explain(words, word, game=game, unlisted="play", **how))
        return answer | {"hidden": _drop_offensive(answer, served.offensive(show_offensive))}

    @router.get("/typical")
    def typical_game(
        stop: Annotated[Stop, Depends(queue)],
        word: Text,
        strategy: StrategyName = "shuffled",
        added: Added = None,
        unlisted: Unlisted = "skip",
    ) -> dict[str, Any]:
        """The word's row of the ranking, and the first game that is as near its mean as any."""
        words, word = find_word(served.with_added(added), word, False, unlisted == "play")
        guesser = built_in(strategy)
        how = effort(guesser, words, listed=word in words)
        table = simulate(
            words, only=word, unlisted="play", strategy=strategy, progress=until(stop), **how
        )
        row = table.drop("histogram").row(0, named=True)
        mistakes = _mistakes(words, word, Rules(guesser), _TYPICAL_AMONG, stop)
        return row | {"game": int(np.abs(mistakes - row["mean_mistakes"]).argmin())}

    @router.get("/rounds")
    def many_games(
        stop: Annotated[Stop, Depends(queue)],
        word: Text,
        games: Annotated[int, Query(ge=1, le=limits.ROUNDS)] = 500,
        strategy: StrategyName = "shuffled",
        deduction: Deduction = "full",
        seed: Seed = 0,
        add: bool = False,
        added: Added = None,
        unlisted: Unlisted = "skip",
    ) -> dict[str, Any]:
        words, word = find_word(served.with_added(added), word, add, unlisted == "play")
        rules = Rules(built_in(strategy), deduction, seed)
        averages = running_average(_mistakes(words, word, rules, games, stop)).tolist()
        return {
            "word": word,
            "averages": averages,
            "mean_mistakes": averages[-1],
            "listed": word in words,
        }

    return router


def _mistakes(words: WordList, word: str, rules: Rules, games: int, stop: Stop) -> Array:
    """In each of the first games. Where nothing is left to luck, one stands for all."""
    job = Job.of(words, select(words, pl.Series([word])), rules, games)
    numbers = range(job.games)
    batches = (numbers[first : first + _GAMES_AT_ONCE] for first in numbers[::_GAMES_AT_ONCE])
    return np.resize(np.concatenate([scores(job, 0, some, stop) for some in batches]), games)


def _drop_offensive(explanation: dict[str, Any], offensive: OffensiveFilter) -> int:
    """From the examples and the family, but for the secret's own words. Returns how many."""
    offensive = offensive.but_for(explanation["word"].split())
    hidden: set[str] = set()
    places = [(turn, "examples") for turn in explanation["turns"]]
    places += [(explanation["family"], "words")] if explanation["family"] else []
    for holder, key in places:
        found = offensive.split(holder[key])
        holder[key], hidden = found.kept.to_list(), hidden | set(found.hidden)
    return len(hidden)
