"""The routes about the whole list: its hardest words, and its worst case."""

from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends

from gpu_hangman.api.hardest import run_hardest
from gpu_hangman.api.simulate import run_simulation
from gpu_hangman.api.solve import worst_case
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import among
from gpu_hangman.minimax.bounds import MEANINGS, mark_grid
from gpu_hangman.simulation.job import listed_game_seconds, most_games
from gpu_hangman.strategies.most_frequent import RANDOM
from gpu_hangman.strategies.registry import built_in
from gpu_hangman.web import limits
from gpu_hangman.web.limits import Length, StrategyName, WorkQueue, until
from gpu_hangman.web.served import Served

SHOWN = 50

_SECONDS = 3  # of one core, for the whole list
_GAMES = 100, 10  # a word


class Wanted(NamedTuple):
    length: int | None
    strategy: str | None  # None is all that `hardest` plays
    familiar: bool
    show_offensive: bool


def _ranking(served: Served, wanted: Wanted, stop: Stop) -> dict[str, Any]:
    words, strategy = served.words, built_in(str(wanted.strategy))
    secrets = words.sorted_words() if wanted.length is None else words.of_length(wanted.length)
    if wanted.familiar and (secrets := secrets.filter(among(secrets, "familiar"))).is_empty():
        return {"rows": [], "words": 0, "hidden": 0, "tied": 0, "tied_shown": 0}
    report = run_simulation(
        words,
        games=most_games(_GAMES, len(words) * listed_game_seconds(strategy), _SECONDS),
        exact=strategy is RANDOM,
        strategy=strategy.name,
        length=wanted.length,
        secrets=secrets if wanted.familiar else None,
        top=SHOWN,
        show_offensive=wanted.show_offensive,
        histogram=False,
        progress=until(stop, served.command("simulate", "--strategy", strategy.name)),
    )
    shown = report.leaders(until(stop)).ranking
    counts = {name: getattr(shown, name) for name in ("hidden", "tied", "tied_shown")}
    return {"rows": shown.rows.to_dicts(), "words": report.table.height} | counts


def _across(served: Served, wanted: Wanted, stop: Stop) -> dict[str, Any]:
    lists, length, show_offensive = served.for_hardest(), wanted.length, wanted.show_offensive
    report = run_hardest(lists, length=length, show_offensive=show_offensive, progress=until(stop))
    flags = [*["--length", length] * bool(length), *["--show-offensive"] * show_offensive]
    return {
        "rows": report.rows.to_dicts(),
        "words": report.table.height,
        "lists": report.lists,
        "guessers": report.guessers,
        "hidden": report.hidden,
        "command": served.command("hardest", *flags),
    }


def routes(served: Served) -> APIRouter:
    router, ranking_queue, solving_queue = APIRouter(), WorkQueue(2), WorkQueue(1)
    ranked: dict[Wanted, dict[str, Any]] = {}  # there are only so many choices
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
        if (wanted := Wanted(length, strategy, familiar, show_offensive)) not in ranked:
            ranked[wanted] = _ranking(served, wanted, stop)
        return ranked[wanted]

    @router.get("/ranking/across")
    def across_guessers(
        stop: Annotated[Stop, Depends(ranking_queue)],
        length: Length | None = None,
        show_offensive: bool = False,
    ) -> dict[str, Any]:
        if (wanted := Wanted(length, None, False, show_offensive)) not in ranked:
            ranked[wanted] = _across(served, wanted, stop)
        return ranked[wanted]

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
