"""The best guesser for known weights: runs the search on threads, and reads its strategy out."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.jit import kernel, signed
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import HangmanError
from gpu_hangman.solvers.branch_and_bound import (
    BOUND,
    EVERY_LETTER,
    NO_LIMIT,
    STOPPED,
    UNBOUNDED,
    Memo,
    Problem,
    SearchState,
    Workspace,
    front_of,
    invalidated,
    new_problem,
    new_workspace,
    solve,
    weighted,
)
from gpu_hangman.solvers.partition import ANY_LETTER, hit_and_miss
from gpu_hangman.solvers.plan import Plan, replay
from gpu_hangman.solvers.schedule import Deadline

_FIRST_BUDGET = 1 << 15  # positions: a tenth of a second
_WIDER_FROM = 1 << 20  # a length that needs this much may not be proved in time
# The first turns use little of the table, since clearing it all takes longer than an easy length.
_FIRST_TABLE_BYTES = 32 << 20
_WHOLE_TABLE_FROM = 1 << 18
_NARROW = 2  # the width of the search for words that do not count

POSITION = np.dtype(
    [
        ("key", "u8"),  # a hash of its words and lives
        ("start", "i4"),  # of its rows
        ("size", "i4"),
        ("lives", "i4"),
        ("parent", "i4"),
        ("missed", "i4"),  # is it the parent's miss class?
        ("letter", "i4"),  # ANY_LETTER at the end: one word, no life left, or no way to lose
    ]
)


class Tree(NamedTuple):
    """A strategy: one position after another, parents first."""

    positions: Array  # POSITION
    rows: Array  # uint32: each position's words are a slice


class Searcher:
    """The search on one set of candidates, by any number of threads that share a table.

    It keeps each thread's working memory from one search to the next.
    """

    def __init__(self, problem: Problem, rows: Array, lives: int | None, table: Memo) -> None:
        self._problem, self._rows, self.table = problem, rows.astype(np.uint32), table
        self._lives = NO_LIMIT if lives is None else lives
        self._stacks: list[Workspace] = []

    @property
    def nodes(self) -> int:
        """Positions expanded so far."""
        return sum(int(stack.work[0]) for stack in self._stacks)

    def reweigh(self, weights: Array, rows: Array) -> None:
        """Take other candidates of the same board, with new weights for all its words."""
        self._problem, self._rows = weighted(self._problem, weights), rows.astype(np.uint32)
        self.table = invalidated(self.table)

    def solve(
        self,
        width: int,
        stop: Stop,
        ceiling: int = UNBOUNDED,
        threads: int = 1,
        budget: int = UNBOUNDED,
    ) -> tuple[int, int]:
        """As the kernel `solve`. It also stops once each thread has expanded `budget` positions."""
        answered = Stop()
        searches = [self._search(n, width, stop, answered, budget) for n in range(threads)]

        def work(search: SearchState) -> tuple[int, int]:
            found = solve(search, self._rows, self._lives, ceiling)
            answered.request()
            return found

        if threads == 1:
            return work(searches[0])
        with ThreadPoolExecutor(threads, thread_name_prefix="optimal") as pool:
            answers = list(pool.map(work, searches))
        return max(answers, key=lambda answer: (answer[1] != STOPPED, answer))

    def tree(self, width: int, stop: Stop, whole_board: bool = False) -> Tree | None:
        """The best strategy of this width. None if the search was stopped.

        With `whole_board`, it takes in the other words, where that costs its own nothing.
        """
        counts = np.zeros(len(self._problem.words), dtype=bool)
        counts[self._rows] = True
        rows = np.arange(len(counts)) if whole_board else self._rows
        search, narrow = (self._search(0, n, stop, Stop(), UNBOUNDED) for n in (width, _NARROW))
        positions = np.zeros(2 * len(rows), POSITION)  # every guess splits its words
        root = positions[0]
        root["size"], root["lives"], root["parent"] = len(rows), self._lives, -1
        tree = Tree(positions, rows.astype(np.uint32))
        ends, spare = np.zeros(self._problem.answers, np.int64), np.empty_like(tree.rows)
        count = _grow(search, narrow, counts, tree, ends, spare)
        return Tree(positions[:count], tree.rows) if count else None

    def _search(
        self, thread: int, width: int, stop: Stop, answered: Stop, budget: int
    ) -> SearchState:
        if thread == len(self._stacks):
            self._stacks.append(new_workspace(self._problem))
        stack = self._stacks[thread]
        until = int(stack.work[0]) + budget
        table = self.table._replace(generation=self.table.generation + width)
        return SearchState(self._problem, table, stack, width, stop.flag, answered.flag, until)


@kernel
def _grow(
    search: SearchState, narrow: SearchState, counts: Array, tree: Tree, ends: Array, spare: Array
) -> int:
    """Fill in the tree from its root. Returns its number of positions, or 0 if stopped.

    `search` sees only the words that `counts` marks. Where those are settled, `narrow` chooses.
    """
    at, count, met = 0, 1, search.stack.met
    while at < count:
        position = tree.positions[at]
        rows = tree.rows[position.start : position.start + position.size]
        position.key = np.uint64(position.lives + 2) * np.uint64(0x9E3779B97F4A7C15)
        counted = 0
        for row in rows:
            position.key += search.problem.words[row].check
            spare[counted] = row
            counted += counts[row]
        lives, ceiling = signed(position.lives), signed(UNBOUNDED)
        _, position.letter = solve(search, spare[:counted], lives, ceiling)
        if position.letter == ANY_LETTER and counted < len(rows):
            _, position.letter = solve(narrow, rows, lives, ceiling)
        if position.letter == STOPPED:
            return 0
        at += 1
        if position.letter == ANY_LETTER:
            continue
        answers, kinds, start = search.problem.answer[position.letter], 0, 0
        for i in range(len(rows)):
            spare[i] = rows[i]
            met[kinds] = answers[rows[i]]
            kinds += ends[answers[rows[i]]] == 0
            ends[answers[rows[i]]] += 1
        for answer in met[:kinds]:
            child = tree.positions[count]
            child.start, child.size, child.parent = position.start + start, ends[answer], at - 1
            child.missed = answer == 0
            child.lives = position.lives - (answer == 0 and position.lives != NO_LIMIT)
            ends[answer], start, count = start, start + child.size, count + 1
        for row in spare[: len(rows)]:
            rows[ends[answers[row]]] = row
            ends[answers[row]] += 1
        for answer in met[:kinds]:
            ends[answer] = 0
    return count


class OptimalTask:
    """The work on one length: first a good strategy, and then the proof that none is better.

    lower <= the least loss <= upper at every moment, so another thread may read them.
    """

    def __init__(
        self,
        board: Board,
        rows: Array,
        lives: int | None,
        width: int | None,
        table: Memo,
        threads: int,
        problem: Problem | None = None,
    ) -> None:
        """With a `width`, only that many letters are tried in a position, and nothing is proved.

        Tasks on one board can share its `problem`, which each would otherwise make.
        """
        self.board, self.rows, self.lives, self.width = board, rows, lives, width
        self.weight = int(board.weight[rows].sum())
        self.length, self.lower, self.finished = board.length, 0, False
        self._table, self._threads, self._problem = table, threads, problem
        self._budget, self._widest = _FIRST_BUDGET, 0
        self._searcher: Searcher | None = None
        self.best: tuple[int, Plan] | None = None  # an upper bound, and its strategy
        if lives == 0:
            self.lower, self.best, self.finished = self.weight, (self.weight, Plan.empty()), True

    def strategy(self) -> tuple[int, Plan]:
        assert self.best, "the task is not prepared"
        return self.best

    @property
    def upper(self) -> int:
        return self.best[0] if self.best else UNBOUNDED

    def prepare(self) -> None:
        """Find the greedy strategy, so that there is one to report however short the time."""
        table, never = front_of(self._table, _FIRST_TABLE_BYTES), Stop()
        problem = self._problem or new_problem(self.board, seed=self.length)
        self._searcher = searcher = Searcher(problem, self.rows, self.lives, table)
        self._adopt(searcher, 1, searcher.solve(1, never)[0], never)
        self.lower = searcher.solve(EVERY_LETTER, never, ceiling=1, budget=1)[0]

    def take_turn(self, stop: Deadline, unfinished: int) -> None:
        assert self._searcher
        searcher, threads = self._searcher, -(-self._threads // unfinished)
        if self._budget >= _WHOLE_TABLE_FROM or self.width:
            searcher.table = self._table
        if self.width is not None:
            self.finished = self._try_width(searcher, self.width, stop, 1, self._budget << 5)
        else:
            if not self._widest or self._budget >= _WIDER_FROM:
                budget = max(self._budget // 4, _WIDER_FROM)
                self._try_width(searcher, self._widest + 2, stop, threads, budget)
            self._raise_lower(searcher, stop, threads)
            self._prove(searcher, stop, threads)
            self.finished = self.lower == self.upper
        self._budget *= 2
        if self.finished:
            self._searcher = None

    def _try_width(
        self, searcher: Searcher, width: int, stop: Stop, threads: int, budget: int
    ) -> bool:
        loss, letter = searcher.solve(width, stop, threads=threads, budget=budget)
        if letter == STOPPED or not self._adopt(searcher, width, loss, stop):
            return False
        self._widest = width
        return True

    def _raise_lower(self, searcher: Searcher, stop: Stop, threads: int) -> None:
        """A little of each turn goes to bounds that are quick to prove, in case time runs out."""
        until = searcher.nodes + self._budget * threads // 8
        while searcher.nodes < until and self.upper - self.lower > max(self.upper // 200, 1):
            target = self.lower + -(-(self.upper - self.lower) // 3)
            budget = (until - searcher.nodes) // threads
            bound, letter = searcher.solve(EVERY_LETTER, stop, target, threads, budget)
            self.lower = max(self.lower, bound)
            if letter != BOUND:
                return

    def _prove(self, searcher: Searcher, stop: Stop, threads: int) -> None:
        """An unfinished try loses little, since its finished parts stay in the table."""
        loss, letter = searcher.solve(EVERY_LETTER, stop, self.upper, threads, self._budget)
        self.lower = max(self.lower, loss)
        if letter not in (STOPPED, BOUND):
            self._adopt(searcher, EVERY_LETTER, loss, stop)

    def _adopt(self, searcher: Searcher, width: int, loss: int, stop: Stop) -> bool:
        """Keep the strategy behind a loss, if it is the best so far. False if time ran out."""
        if self.upper <= loss:
            return True
        if (tree := searcher.tree(width, stop)) is None:
            return False
        plan = _plan_of(tree, self.board)
        losses = replay(plan, self.board, self.rows, self.lives)
        if (replayed := int(losses.astype(np.int64) @ self.board.weight[self.rows])) != loss:
            raise HangmanError(
                f"The search claimed a loss of {loss:,} for length {self.board.length}, "
                f"but its strategy loses {replayed:,}. Please report this."
            )
        self.best = loss, plan
        return True


class GuessTask(OptimalTask):
    """It also settles ties, which the search leaves to whichever thread is first."""

    def __init__(
        self, board: Board, lives: int, letters: list[int], table: Memo, threads: int, seed: int
    ) -> None:
        """`letters` are all that can hit. Of equally good ones, the first is chosen."""
        self.problem = new_problem(board, seed)
        super().__init__(board, np.arange(board.size), lives, None, table, threads, self.problem)
        self._letters = letters
        self._chosen: int | None = None

    @property
    def letter(self) -> int:
        """A first guess that loses no more than `upper`."""
        if self._chosen is not None:
            return self._chosen
        plan = self.strategy()[1]  # it is empty where any letter that can hit wins
        return int(plan.letter[0]) if len(plan.letter) else self._letters[0]

    def outcomes(self, letter: int) -> list[OptimalTask]:
        """Their losses add up to that of guessing the letter."""
        assert self.lives
        positions = [(self.rows, self.lives - 1)]
        if letter in self._letters:
            positions = hit_and_miss(self.board.positions, self.rows, letter, self.lives)
        shared = self._table, self._threads, self.problem
        return [OptimalTask(self.board, rows, lives, None, *shared) for rows, lives in positions]

    def take_turn(self, stop: Deadline, unfinished: int) -> None:
        searcher = self._searcher
        super().take_turn(stop, unfinished)
        if self.finished and searcher:
            ahead = self._letters[: self._letters.index(self.letter)]
            ties = (letter for letter in ahead if self._is_as_good(letter, searcher.table, stop))
            self._chosen = next(ties, None)

    def _is_as_good(self, letter: int, table: Memo, stop: Stop) -> bool:
        spare = self.upper
        for part in self.outcomes(letter):
            searcher = Searcher(self.problem, part.rows, part.lives, table)
            loss, found = searcher.solve(EVERY_LETTER, stop, ceiling=spare + 1)
            if found == STOPPED or loss > spare:
                return False
            spare -= loss
        return True


def _plan_of(tree: Tree, board: Board) -> Plan:
    positions = tree.positions
    plays = positions["letter"] != ANY_LETTER
    number, children = plays.cumsum() - 1, np.flatnonzero(plays)[1:]
    parents, ones = positions["parent"][children], np.ones(plays.sum(), dtype=np.int64)
    answers = board.positions[tree.rows[positions["start"][children]], positions["letter"][parents]]
    return Plan(ones, positions["letter"][plays], ones, number[parents], answers, number[children])
