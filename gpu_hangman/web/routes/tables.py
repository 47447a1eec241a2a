"""The two answers about the whole list: its hardest words, and its worst case."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends

from gpu_hangman.api.worst_case import worst_case
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.minimax.grid import MEANINGS, mark_grid
from gpu_hangman.web import limits
from gpu_hangman.web.limits import Length, StrategyName
from gpu_hangman.web.queues import WorkQueue, until
from gpu_hangman.web.rankings import Choice, Rankings
from gpu_hangman.web.served import Served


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
        choice = Choice(length, strategy, "familiar" if familiar else None)
        return rankings.hardest(choice, show_offensive, stop)

    @router.get("/hardest")
    def hardest(
        stop: Annotated[Stop, Depends(ranking_queue)],
        length: Length | None = None,
        strategy: StrategyName = "shuffled",
        common: bool = False,
    ) -> Any:
        """The rows alone, with none left out, as in an export."""
        choice = Choice(length, strategy, "common" if common else None)
        return rankings.hardest(choice, True, stop)["rows"]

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
