"""The page's two slow answers, each worked out once."""

import threading
from typing import Any

import polars as pl

import gpu_hangman as gh
from gpu_hangman.games.play import common_among
from gpu_hangman.simulation.table import interval_95
from gpu_hangman.solvers.worst_case.marks import MEANINGS, mark_grid
from gpu_hangman.words.word_list import WordList

SHOWN = 50
WORST_CASE_SECONDS = 60

# A few seconds each over a whole dictionary.
_EFFORT: dict[str, dict[str, Any]] = {
    "shuffled": {"games": 100, "refine": 5000},
    "alphabetical": {},
    "random": {"exact": True},
    "proportional": {"games": 10, "refine": 1000},
}


class Rankings:
    def __init__(self, words: WordList) -> None:
        self.words = words
        self.common = common_among(pl.Series(list(words))).to_list()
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
            self.words, strategy=strategy, length=length, secrets=secrets, **_EFFORT[strategy]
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
