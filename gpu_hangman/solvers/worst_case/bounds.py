"""What is proved about a position so far, and which question to ask next."""

from gpu_hangman.core.bits import Array
from gpu_hangman.solvers.partition import ANY_LETTER
from gpu_hangman.solvers.schedule import ShouldStop
from gpu_hangman.solvers.worst_case.solver import Solver

FIRST_WORK_LIMIT = 1 << 25  # a fraction of a second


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

    def take_turn(self, solver: Solver, stopped: ShouldStop, misses: int | None = None) -> None:
        """Work towards the exact value, or only towards whether it is at most `misses`."""
        if misses is not None:
            if self.lower <= misses < self.upper:
                self._ask(solver, misses, stopped, self.work_limit)
        else:
            # Upwards, since a hopeless budget is refuted at once and a win is dear to confirm.
            while not self.solved and self._ask(solver, self.lower, stopped, self.work_limit):
                pass
            self._bisect(solver, stopped)
        # A question that is dropped loses little, as its finished parts stay in the table. Doubling
        # makes sure that it is finished some day even if they do not.
        self.work_limit *= 2

    def _bisect(self, solver: Solver, stopped: ShouldStop) -> None:
        """The lower bound is stuck, so find a useful upper one in case time runs out."""
        too_hard = self.lower
        while (least := max(too_hard + 1, self.lower)) < self.upper:
            misses = (least + self.upper) // 2
            if not self._ask(solver, misses, stopped, self.work_limit // 8):
                too_hard = misses

    def _ask(self, solver: Solver, misses: int, stopped: ShouldStop, work_limit: int) -> bool:
        finding = solver.decide(self.rows, misses, stopped, work_limit)
        if finding is None:
            return False
        self.lower = max(self.lower, finding.lower)
        if finding.upper < self.upper:
            self.upper, self.letter = finding.upper, finding.letter
        return True
