"""The routes about the whole list: its hardest words, and its worst case."""

from typing import Annotated, Any, NamedTuple

import polars as pl
from fastapi import APIRouter, Depends

from gpu_hangman.api.simulate import simulate
from gpu_hangman.api.solve import worst_case
from gpu_hangman.core.rules import Strategy
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import among
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.minimax.grid import MEANINGS, mark_grid
from gpu_hangman.simulation.job import listed_game_seconds, most_games
from gpu_hangman.simulation.ranking import View, ranking
from gpu_hangman.simulation.refine import REFINED_WORDS
from gpu_hangman.strategies.most_frequent import RANDOM
from gpu_hangman.strategies.registry import built_in
from gpu_hangman.web import limits
from gpu_hangman.web.limits import Length, StrategyName, WorkQueue, until
from gpu_hangman.web.served import Served
from gpu_hangman.words.word_list import WordList

SHOWN = 50

_SECONDS = 3  # of one core: for the whole list, and again for its leaders
_FEWEST = 10  # games a word: after fewer, the leaders would be picked by luck


class Wanted(NamedTuple):
    length: int | None
    strategy: str
    within: str | None  # a bundled list that the secrets must be in


def effort(strategy: Strategy, words: WordList, listed: bool = True) -> dict[str, Any]:
    """Options of `simulate`: games enough to find the leaders, and then to tell them apart.

    They do not depend on the secrets, so a word has one average in every view.
    """
    if strategy is RANDOM and listed:
        return {"exact": True}
    if not strategy.is_random:
        return {}

    seconds = listed_game_seconds(strategy)
    return {
        "games": most_games([100, _FEWEST], len(words) * seconds, _SECONDS),
        "refine": most_games([5000, 1000, 100, _FEWEST], REFINED_WORDS * seconds, _SECONDS),
    }


class Rankings:
    """Only the rows shown are kept, and there are only so many choices."""

    def __init__(self, served: Served) -> None:
        self.served = served
        self._known: dict[Wanted, dict[bool, dict[str, Any]]] = {}

    def hardest(self, choice: Wanted, show_offensive: bool, stop: Stop) -> dict[str, Any]:
        if choice not in self._known:
            table = self._play(choice, stop)
            self._known[choice] = {
                show: _leaders(table, self.served.offensive(show)) for show in (False, True)
            }
        return self._known[choice][show_offensive]

    def _play(self, choice: Wanted, stop: Stop) -> pl.DataFrame | None:
        words, strategy = self.served.words, built_in(choice.strategy)
        secrets = words.sorted_words() if choice.length is None else words.of_length(choice.length)
        if choice.within:
            secrets = secrets.filter(among(secrets, choice.within))
            if secrets.is_empty():
                return None
        how = effort(strategy, words)
        command = self.served.command("simulate", "--strategy", strategy.name)
        return simulate(
            words,
            strategy=choice.strategy,
            length=choice.length,
            secrets=secrets if choice.within else None,
            histogram=False,
            progress=until(stop, command),
            **how,
        )


def _leaders(table: pl.DataFrame | None, offensive: OffensiveFilter) -> dict[str, Any]:
    if table is None:
        return {"rows": [], "words": 0, "hidden": 0, "tied": 0, "tied_shown": 0}
    # A word that was not played again owes any high place to the luck of its few games.
    refined = table.filter(pl.col("games").eq_missing(pl.col("games").max()))
    shown = ranking(refined, View(top=SHOWN, offensive=offensive))
    return {
        "rows": shown.rows.to_dicts(),
        "words": table.height,
        "hidden": shown.hidden,
        "tied": shown.tied,
        "tied_shown": shown.tied_shown,
    }


def routes(served: Served) -> APIRouter:
    router, rankings = APIRouter(), Rankings(served)
    ranking_queue, solving_queue = WorkQueue(2), WorkQueue(1)
    solved: dict[str, Any] = {}

    @router.get("/ranking")
    def ranking(
        stop: Annotated[Stop, Depends(ranking_queue)],
        length: Length | None = None,
        strategy: StrategyName = "shuffled",
        familiar: bool = False,
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        if familiar and not served.english:
            raise InputError("The familiar words are English, and this list is not.")
        choice = Wanted(length, strategy, "familiar" if familiar else None)
        return rankings.hardest(choice, show_offensive, stop)

    @router.get("/worst-case")
    def lives_needed(stop: Annotated[Stop, Depends(solving_queue)]) -> dict[str, Any]:
        if not solved:
            seconds = limits.WORST_CASE_SECONDS
            table = worst_case(served.words, timeout=seconds, progress=until(stop))
            marks, rows = mark_grid(table), {row["length"]: row for row in table.to_dicts()}
            lengths = [{"length": n, "marks": marks[n], **rows.get(n, {})} for n in marks]
            solved.update(key=MEANINGS, lengths=lengths, command=served.command("worst-case"))
        return solved

    return router
