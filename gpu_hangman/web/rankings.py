"""The page's two slow answers, each worked out once."""

import threading
from typing import Any

import gpu_hangman as gh
from gpu_hangman.core.rules import Strategy
from gpu_hangman.simulation.table import interval_95
from gpu_hangman.solvers.worst_case.marks import MEANINGS, mark_grid
from gpu_hangman.strategies.most_frequent import RANDOM
from gpu_hangman.strategies.registry import built_in
from gpu_hangman.words.english import among
from gpu_hangman.words.word_list import WordList

SHOWN = 50
WORST_CASE_SECONDS = 60

_SECONDS = 3  # of one core, for a whole dictionary


def _effort(strategy: Strategy, words: int) -> dict[str, Any]:
    """Games enough to find the leaders, and then to tell them apart."""
    if strategy is RANDOM:
        return {"exact": True}
    if not strategy.lucky:
        return {}
    affordable = _SECONDS / (strategy.cost.compiled if strategy.kernels else strategy.cost.numpy)
    games = min(max(int(affordable / words), 1), 100)
    return {"games": games, "refine": min(max(int(affordable / 3000), games), 5000)}


class Rankings:
    def __init__(self, words: WordList) -> None:
        self.words = words
        self.common = words.sorted_words().filter(among(words.sorted_words(), "common")).to_list()
        self._hardest: dict[tuple[int | None, str, bool], list[dict[str, Any]]] = {}
        self._worst_case: dict[str, Any] = {}
        self._solving = threading.Lock()

    def hardest(self, length: int | None, strategy: str, common: bool) -> list[dict[str, Any]]:
        key = length, strategy, common
        if key not in self._hardest:
            self._hardest[key] = self._rank(*key)
        return self._hardest[key]

    def _rank(self, length: int | None, strategy: str, common: bool) -> list[dict[str, Any]]:
        secrets = [word for word in self.common if length in (None, len(word))] if common else None
        if secrets == []:
            return []
        table = gh.simulate(
            self.words,
            strategy=strategy,
            length=length,
            secrets=secrets,
            **_effort(built_in(strategy), len(self.words)),
        )
        rows = table.drop("histogram").head(SHOWN).to_dicts()
        return [row | {"interval": interval_95(row)} for row in rows]

    def worst_case(self) -> dict[str, Any]:
        with self._solving:
            if not self._worst_case:
                table = gh.worst_case(self.words, timeout=WORST_CASE_SECONDS)
                marks = mark_grid(table)
                rows = {row["length"]: row for row in table.to_dicts()}
                lengths = [{"length": n, "marks": marks[n], **rows.get(n, {})} for n in marks]
                self._worst_case = {"key": MEANINGS, "lengths": lengths}
        return self._worst_case
