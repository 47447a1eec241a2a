"""`hint`: help in a real game."""

from collections.abc import Iterable
from dataclasses import dataclass

from gpu_hangman import checks
from gpu_hangman.games.position import by_count, read_position
from gpu_hangman.words.load import Source, load_words


@dataclass(frozen=True)
class Hint:
    pattern: str
    wrong: str
    candidates: list[str]
    chances: dict[str, float]  # the share of candidates that hold each letter, greatest first
    best_letter: str | None  # the one in most candidates; None once the word is complete
    safest_letter: str | None  # against a setter who cheats
    lives_needed: int  # from here on, that letter is sure to win with this many
    proved: bool  # that no letter needs fewer; False if the search ran out of time


def hint(
    words: Source,
    pattern: str,
    wrong: str | Iterable[str] | None = "",
    *,
    timeout: float | None = 10,
) -> Hint:
    """`pattern` has _, . or ? for each blank. `timeout` bounds the search for the safest letter."""
    timeout = checks.timeout(timeout)
    words = load_words(words)
    position = read_position(
        words,
        checks.text("The pattern", pattern),
        "" if wrong is None else checks.texts("--wrong", wrong),
    )
    length, rows = len(position.pattern), position.rows
    counts = by_count(words.alphabet, words.board(length).presence[rows].sum(axis=0))
    chances = {letter: n / len(rows) for letter, n in counts if letter not in position.guessed}
    best = next(iter(chances), None)

    from gpu_hangman.solvers.worst_case.moves import (
        safest_guess,  # loads Numba, so not before it is needed
    )

    safest = safest_guess(words, length, rows, timeout=timeout)
    return Hint(
        pattern=position.pattern,
        wrong=position.wrong,
        candidates=position.candidates(),
        chances=chances,
        best_letter=best,
        safest_letter=safest.letter or best,
        lives_needed=safest.lives,
        proved=safest.proved,
    )
