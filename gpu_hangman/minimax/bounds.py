"""What is proved so far of a position or a length, which question to ask next, and the grid."""

from collections.abc import Collection

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.minimax.always_no import AlwaysNo
from gpu_hangman.minimax.proofs import build_proof
from gpu_hangman.minimax.search import TABLE_BYTES, Solver, compile_search
from gpu_hangman.minimax.word_sets import WordIndex, new_word_index, smallest_word_index
from gpu_hangman.solvers.partition import ANY_LETTER, pattern_of
from gpu_hangman.solvers.schedule import ShouldStop
from gpu_hangman.words.word_list import WordList

FIRST_WORK_LIMIT = 1 << 25  # a fraction of a second
_ALL_TABLES_BYTES = 384 << 20  # shared out among the unfinished lengths
_STUCK_WORK_LIMIT = 1 << 29  # no length of an English list gets this far


class Bounds:
    """lower <= m(rows) <= upper, narrowed in turns of limited work."""

    def __init__(self, rows: Array, alphabet_size: int) -> None:
        self.rows = rows
        self.lower = 0
        self.upper = min(len(rows), alphabet_size) - 1  # a miss uses up a word and a letter
        self.letter = ANY_LETTER  # a guess that keeps to `upper`
        self.work_limit = FIRST_WORK_LIMIT  # the work for one question in the next turn

    @property
    def solved(self) -> bool:
        return self.lower == self.upper

    def decides(self, misses: int | None) -> bool:
        """Is it known whether m is at most `misses`, or with None, what it is?"""
        return self.solved if misses is None else not self.lower <= misses < self.upper

    def take_turn(self, solver: Solver, stopped: ShouldStop, misses: int | None = None) -> None:
        """Work towards the exact value, or only towards whether it is at most `misses`."""
        if misses is not None:
            if not self.decides(misses):
                self._ask(solver, misses, stopped, self.work_limit)
        else:
            # Upwards, since a hopeless budget is refuted at once and a win is dear to confirm.
            while not self.solved and self._ask(solver, self.lower, stopped, self.work_limit):
                pass
            self.bisect(solver, stopped, self.work_limit // 8)
        # A question that is dropped loses little, as its finished parts stay in the table. Doubling
        # makes sure that it is finished some day even if they do not.
        self.work_limit *= 2

    def bisect(self, solver: Solver, stopped: ShouldStop, work_limit: int) -> None:
        """The lower bound is stuck, so find a useful upper one in case time runs out."""
        too_hard = self.lower
        while (least := max(too_hard + 1, self.lower)) < self.upper:
            misses = (least + self.upper) // 2
            if not self._ask(solver, misses, stopped, work_limit):
                too_hard = misses

    def _ask(self, solver: Solver, misses: int, stopped: ShouldStop, work_limit: int) -> bool:
        decision = solver.decide(self.rows, misses, stopped, work_limit)
        if decision is None:
            return False
        self.lower = max(self.lower, decision.lower)
        if decision.upper < self.upper:
            self.upper, self.letter = decision.upper, decision.letter
        return True


class MinimaxTask:
    """The work on one word length. Its bounds are always true, so another thread may read them.

    With `lives`, it ends once it knows who wins with that many. Without `search`, it plays only the
    always-no game, which gives no upper bound.
    """

    def __init__(
        self, words: WordList, length: int, lives: int | None, *, search: bool, prove: bool
    ) -> None:
        self.words, self.length = words, length
        self.size = len(words.of_length(length))
        self.finished = False
        self.family: str | None = None
        self.proof: str | None = None
        self._search, self._prove = search, prove
        self._misses = None if lives is None or prove else lives - 1
        self._bounds = Bounds(np.arange(self.size), len(words.alphabet))
        # These are large, so they are kept only from the first turn to the last.
        self._solver: Solver | None = None
        self._always_no: AlwaysNo | None = None

    def prepare(self) -> None:
        if self._search:
            compile_search()
        else:
            AlwaysNo(smallest_word_index()).take_turn(lambda: False, FIRST_WORK_LIMIT)

    def lives(self) -> tuple[int, int | None]:
        """A lower and an upper bound on the lives needed."""
        return self._bounds.lower + 1, self._bounds.upper + 1 if self._search else None

    def take_turn(self, stop: ShouldStop, unfinished: int) -> None:
        if self._search:
            done = self._search_turn(stop, min(_ALL_TABLES_BYTES // unfinished, TABLE_BYTES))
        else:
            done = self._always_no_turn(stop, FIRST_WORK_LIMIT)
        if done:
            self.finished, self._solver, self._always_no = True, None, None

    def _search_turn(self, stop: ShouldStop, table_bytes: int) -> bool:
        bounds = self._bounds
        solver = self._solver = self._solver or Solver(self._word_index())
        solver.table_bytes = table_bytes
        bounds.take_turn(solver, stop, self._misses)
        # The search gives the always-no game only moments. On a very hard length, playing it out
        # raises the lower bound far sooner, though it leaves nothing for a proof to quote.
        is_stuck = bounds.work_limit >= _STUCK_WORK_LIMIT and not bounds.decides(self._misses)
        if is_stuck and not (self._prove or stop()):
            self._always_no_turn(stop, bounds.work_limit // 2)
        if bounds.solved:
            self.family = self._family_of_size(solver.listed, bounds.upper + 1)
            if self._prove:
                self.proof = build_proof(self.words, self.length, solver, bounds.upper + 1, stop)
        return bounds.decides(self._misses)

    def _always_no_turn(self, stop: ShouldStop, work_limit: int) -> bool:
        game = self._always_no = self._always_no or AlwaysNo(self._word_index())
        game.take_turn(stop, work_limit)
        self._bounds.lower = max(self._bounds.lower, game.lives - 1)
        return game.finished or (self._misses is not None and self._bounds.lower > self._misses)

    def _word_index(self) -> WordIndex:
        if self._solver:
            return self._solver.listed
        return new_word_index(self.words.board(self.length))

    def _family_of_size(self, listed: WordIndex, size: int) -> str | None:
        """The first pattern, by code point, of a family that alone needs `size` lives."""
        sizes = np.bincount(listed.memberships["family"])
        found = np.flatnonzero(sizes[listed.memberships["family"]] == size)
        rows = np.searchsorted(listed.words["end_membership"], found, side="right")
        members = self.words.of_length(self.length).gather(rows)
        fillers = (self.words.alphabet[letter] for letter in listed.memberships["letter"][found])
        return min(map(pattern_of, members, fillers), default=None)


# The grid of word length against lives, apart from how it is drawn.
WIN, LOSS, NO_WORDS, UNDECIDED = "W", "L", "-", "?"
MEANINGS = {
    WIN: "the guesser wins",
    LOSS: "the guesser loses",
    NO_WORDS: "no words",
    UNDECIDED: "undecided",
}


def mark(lives: int, lives_lower: int | None, lives_upper: int | None) -> str:
    """One cell, from a length's bounds. A length without words has no lower bound."""
    if lives_lower is None:
        return NO_WORDS
    if lives < lives_lower:
        return LOSS
    return WIN if lives_upper is not None and lives >= lives_upper else UNDECIDED


def mark_grid(
    table: pl.DataFrame, most_lives: int | None = None, *, with_words: Collection[int] = ()
) -> dict[int, str]:
    """Each length's marks for 1, 2, ... lives: by default, as many as the largest bound.

    Lengths that lie between those of a `worst_case` table are shown as having no words, unless
    they are in `with_words`. Those were not asked for, and are left out.
    """
    rows = table.select("length", "lives_lower", "lives_upper").rows()
    bounds = {length: (lower, upper) for length, lower, upper in rows}
    most_lives = most_lives or max(upper or lower for lower, upper in bounds.values())
    return {
        length: "".join(
            mark(lives, *bounds.get(length, (None, None))) for lives in range(1, most_lives + 1)
        )
        for length in range(min(bounds), max(bounds) + 1)
        if length in bounds or length not in with_words
    }
