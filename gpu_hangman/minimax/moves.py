"""Either side's best move in a position, which is a word length and the candidates' rows.

Guessed letters need not be given: the candidates all answer them alike, so they split nothing.
If another thread requests `stop`, a search raises `Cancelled`.
"""

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real

import numpy as np

from gpu_hangman import checks
from gpu_hangman.core.bits import Array
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.minimax.bounds import FIRST_WORK_LIMIT, Bounds
from gpu_hangman.minimax.search import Solver, compile_search
from gpu_hangman.minimax.word_sets import new_word_index
from gpu_hangman.solvers.partition import ANY_LETTER, classes, commonest_splitter, hit_and_miss
from gpu_hangman.solvers.schedule import Deadline
from gpu_hangman.words.word_list import WordList

Rows = Array | Sequence[int]

_IDLE_SOLVERS = 6
_TABLE_BYTES = 32 << 20


@dataclass(frozen=True)
class Guess:
    letter: str | None  # None when one candidate is left
    lives: int  # the letter is sure to win with this many
    lives_lower: int  # no letter wins with fewer

    @property
    def proved(self) -> bool:
        """Is no letter safer? If not, time ran out, and this one is the best known."""
        return self.lives == self.lives_lower


@dataclass(frozen=True, eq=False)
class Answer:
    positions: tuple[int, ...]  # where the letter is revealed, from 0; empty for a miss
    rows: Array  # the candidates left, ascending
    lives_lower: int  # bounds on the lives that the guesser needs from there
    lives_upper: int
    proved: bool  # no answer costs more lives; if not, time ran out, and this is the best known


def safest_guess(
    words: WordList, length: int, rows: Rows, *, timeout: float | None = 5, stop: Stop | None = None
) -> Guess:
    """The letter that needs the fewest lives against a setter who cheats."""
    bounds = Bounds(_checked(words, length, rows), len(words.alphabet))
    if len(bounds.rows) == 1:
        return Guess(None, 1, 1)
    with _lend_solver(words, length, timeout, stop) as (solver, stopped):
        while not bounds.solved and not stopped():
            bounds.take_turn(solver, stopped)
        # On a busy machine, time may run out before any upper bound is found. A little work that
        # ignores the clock then finds a close one.
        bounds.bisect(solver, lambda: False, FIRST_WORK_LIMIT // 4)
        letter = bounds.letter
        if letter == ANY_LETTER:
            letter = commonest_splitter(solver.listed.positions, bounds.rows)
    return Guess(words.alphabet[letter], bounds.upper + 1, bounds.lower + 1)


def first_safe_letter(
    words: WordList, length: int, rows: Rows, letters: Iterable[str], lives: int, deadline: Deadline
) -> str | None:
    """The first of these that is sure to win with this many lives, if one is found in time."""
    candidates = _checked(words, length, rows)
    with _lend_solver(words, length, None, None) as (solver, _):

        def wins(rows: Array, lives: int) -> bool:
            decision = solver.decide(rows, lives - 1, deadline)
            return decision is not None and decision.upper < lives

        for letter in letters:
            outcomes = hit_and_miss(
                solver.listed.positions, candidates, words.alphabet.index(letter), lives
            )
            if all(wins(*outcome) for outcome in outcomes):
                return letter
    return None


def best_answer(
    words: WordList,
    length: int,
    rows: Rows,
    letter: str,
    *,
    timeout: float | None = 5,
    stop: Stop | None = None,
) -> Answer:
    """The answer that costs the guesser most. Of equals: a miss, then the most words left."""
    candidates = _checked(words, length, rows)
    if not isinstance(letter, str) or len(letter) != 1:
        raise InputError(f"A guess is one letter, not {letter!r}.")
    with _lend_solver(words, length, timeout, stop) as (solver, stopped):
        answers = [(0, candidates)]
        if letter in words.alphabet:
            answers = classes(solver.listed.positions, candidates, words.alphabet.index(letter))
        answers.sort(key=lambda answer: (answer[0] != 0, -len(answer[1])))
        options = {answer: Bounds(left, len(words.alphabet)) for answer, left in answers}
        while True:
            least = {answer: (answer == 0) + option.lower for answer, option in options.items()}
            best = max(least, key=least.__getitem__)
            undecided = [
                o for answer, o in options.items() if (answer == 0) + o.upper > least[best]
            ]
            if not undecided or stopped():
                break
            for option in undecided:
                option.take_turn(solver, stopped)
    chosen = options[best]
    positions = tuple(position for position in range(length) if best >> position & 1)
    proved = all(option is chosen for option in undecided)
    return Answer(positions, chosen.rows, chosen.lower + 1, chosen.upper + 1, proved)


def _checked(words: WordList, length: int, rows: Rows) -> Array:
    """Compiled code checks no index, so nothing but distinct rows of the board may reach it."""
    size = len(words.of_length(length))
    unique = np.unique(rows)
    if not (len(unique) and unique.dtype.kind in "iu" and unique[0] >= 0 and unique[-1] < size):
        raise InputError(
            f"The candidates must be one or more rows of the {size:,} words of length {length}."
        )
    return unique.astype(np.int32)


_idle: list[tuple[tuple[str, int], Solver]] = []  # the least recently used first
_idle_lock = threading.Lock()


@contextmanager
def _lend_solver(
    words: WordList, length: int, timeout: float | None, stop: Stop | None
) -> Iterator[tuple[Solver, Deadline]]:
    """Yield a solver that no other thread has, and whether time is up.

    A used one is preferred: its table already holds most of the rest of the game.
    """
    compile_search()
    spent = isinstance(timeout, Real) and timeout <= 0  # a caller's own clock may have run out
    seconds = math.inf if timeout is None else 0 if spent else checks.amount("timeout", timeout)
    deadline = Deadline(seconds, stop)
    which = words.digest, length
    with _idle_lock:
        places = [place for place, (its, _) in enumerate(_idle) if its == which]
        used = _idle.pop(places[-1])[1] if places else None
    solver = used or Solver(new_word_index(words.board(length)), table_bytes=_TABLE_BYTES)
    yield solver, deadline
    with _idle_lock:
        _idle.append((which, solver))
        del _idle[:-_IDLE_SOLVERS]
