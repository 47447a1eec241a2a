"""The play-off, which settles who leads a ranking.

After a few games each, the leaders of a long list are those that were lucky. So the words that
could still reach the places shown play fresh games, in growing rounds, and only those games count
for them. A word's fresh games are the ones numbered after its first, with none skipped.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.simulation.backends import NUMBA
from gpu_hangman.simulation.job import game_seconds
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.runner import Execution, Progress, Result, Summary, part_of, run
from gpu_hangman.simulation.table import HARDEST, is_clear, standard_error, unit_of

_GROWTH = 4  # of a word's games, from one round to the next
_REACH = 4  # standard errors: a word that is further below the last place has dropped out
# Standard errors, in mistakes. A word that is shown plays on until it has the first, and no word
# plays on beyond the second, where its two decimals hardly change.
_PRECISE, _FINEST = 0.035, 0.01
# A small job's play-off may be longer than the job: so many games, if they take only so long.
_LEAST_GAMES, _LEAST_SECONDS = 1_000_000, 1.0


class Contest(NamedTuple):
    """A ranking whose first places are to be shown."""

    slots: Array  # the secrets that take part
    places: int


class PlayOff:
    def __init__(self, first: Result, how: Execution, figure: str = HARDEST) -> None:
        """`figure` is the mean or a loss rate. Secrets rank by it, greatest first."""
        self.job, self.summary, self._unit = first.job, Summary(), unit_of(figure)
        self._how = replace(how, shard=Shard(), checkpoint=None)
        mistakes = np.arange(first.histogram.shape[1], dtype=np.float64)
        points = mistakes if figure == HARDEST else mistakes >= int(figure.removeprefix("loss_"))
        self._powers = np.vander(points.astype(np.float64), 3, increasing=True)
        self.values, self.errors = self._estimates(first.histogram)
        self.errors *= self.job.rules.strategy.is_random
        self.fresh = np.zeros(len(self.values), dtype=np.int64)  # games of each secret
        # Few secrets are replayed, so only those have a row.
        self.replayed = np.zeros(0, dtype=np.int64)  # slots, ascending
        self.histogram = np.zeros((0, len(mistakes)), dtype=np.int64)  # of their fresh games

    def add(self, slots: Array, counts: Array, reached: Array | int) -> None:
        """`slots` ascend. `reached` is how many of the fresh games' numbers are then used up."""
        new = slots[self.fresh[slots] == 0]
        before = self.replayed.searchsorted(new)
        self.replayed = np.insert(self.replayed, before, new)
        self.histogram = np.insert(self.histogram, before, 0, axis=0)
        rows = self.replayed.searchsorted(slots)
        self.histogram[rows, : counts.shape[1]] += counts.astype(np.int64)
        self.fresh[slots] = reached
        self.values[slots], self.errors[slots] = self._estimates(self.histogram[rows])

    def settle(
        self,
        contests: Sequence[Contest],
        hidden: Array | None = None,
        games: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Until the places are settled or the work has doubled, or else until they have `games`.

        Secrets that are `hidden` (bool, by slot) take part, but fill no place.
        """
        if self.job.exact or not self.job.rules.strategy.is_random:
            return
        hidden = np.zeros(len(self.fresh), dtype=bool) if hidden is None else hidden
        contests = [self._narrowed(one, hidden) for one in contests if len(one.slots) * one.places]
        left = budget = self._budget()
        while contests:
            waiting = np.unique(np.concatenate([self._open(c, hidden, games) for c in contests]))
            if not len(waiting):
                break
            # A word that has come back into contention catches up first.
            played = int(self.fresh[waiting].min())
            slots = waiting[self.fresh[waiting] == played]
            more = (_GROWTH - 1) * (played or self.job.games)
            more = min(more, games - played if games else left // len(slots))
            if not games and more < max(self.job.games, played // 2):
                break
            work = more * len(slots)
            so_far = (played, more, games) if games else (budget - left, work, budget)
            self._play(slots, played, more, part_of(progress, *so_far))
            left -= work

    def _play(self, slots: Array, played: int, games: int, progress: Progress | None) -> None:
        selection, first_game = self.job.selection.only(slots), self.job.games + played
        job = replace(self.job, selection=selection, games=games, first_game=first_game)
        result = run(job, replace(self._how, progress=progress))
        self.add(slots, result.histogram, played + games)
        self.summary += result.summary

    def _estimates(self, histogram: Array) -> tuple[Array, Array]:
        # In blocks, so that a long list's histogram is never all turned into floats.
        blocks = np.array_split(histogram, 1 + len(histogram) // 1024)
        games, total, squares = np.concatenate([block @ self._powers for block in blocks]).T
        values = total / games
        return values, standard_error(squares / games - values**2, games, self._unit)

    def _narrowed(self, contest: Contest, hidden: Array) -> Contest:
        """Without the many that are out of reach even if every leader was very lucky."""
        slots, places = contest
        values, margins = self.values[slots], _REACH * self.errors[slots]
        at_worst = (values - margins)[~hidden[slots]]
        least = np.partition(at_worst, -places)[-places] if len(at_worst) > places else -np.inf
        return Contest(slots[values + margins >= least], places)

    def _open(self, contest: Contest, hidden: Array, games: int | None) -> Array:
        """The slots of those that need more games."""
        slots = contest.slots[np.argsort(-self.values[contest.slots], kind="stable")]
        values, errors, fresh = self.values[slots], self.errors[slots], self.fresh[slots]
        last = min(int((~hidden[slots]).cumsum().searchsorted(contest.places)), len(slots) - 1)
        in_reach = values + _REACH * errors >= values[last]
        close = ~is_clear(values[:-1] - values[1:], errors[:-1], errors[1:])
        unsure = np.r_[close, False] | np.r_[False, close] | (errors > _PRECISE * self._unit)
        unsure[last + 1 :] = True
        unsure &= errors > _FINEST * self._unit
        needed: Array = slots[in_reach & (fresh < games if games else unsure | (fresh == 0))]
        return needed

    def _budget(self) -> int:
        """In games, and by stated costs and not by the clock, so that a seed gives one result."""
        job, backend = self.job, self._how.backend or NUMBA
        seconds = max(
            game_seconds(job, secrets, backend.or_fallback(job.rules.strategy, secrets.listed))
            for secrets in job.groups
        )
        return max(len(job.selection) * job.games, min(_LEAST_GAMES, int(_LEAST_SECONDS / seconds)))
