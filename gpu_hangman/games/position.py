"""A game in progress, as the guesser sees it: a pattern, the wrong letters and the candidates."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import MAX_LENGTH, Array
from gpu_hangman.core.candidates import fits
from gpu_hangman.core.secrets import is_gap
from gpu_hangman.errors import InputError
from gpu_hangman.wording import some_of
from gpu_hangman.words.word_list import WordList

UNDERSCORE = "_"  # a blank, as it is shown

_AS_SHOWN = str.maketrans(".?’‘‐‑–", "__''---")


class Misfit(NamedTuple):
    """Why no word fits a position."""

    reason: str  # with {} where the words that nearly fit are to be named
    nearly: list[str]

    def sentence(self, named: list[str]) -> str:
        """`named` are those of the words that may be shown."""
        return self.reason.replace("{}", f" ({some_of(named, 5)})" if named else "")


@dataclass(frozen=True, eq=False)
class Position:
    """Of one word, which may be a part of a phrase."""

    words: WordList
    pattern: str  # "_a__"
    wrong: str  # the letters that this word lacks, in the order guessed
    rows: Array  # of the candidates
    misfit: Misfit | None = None  # if there are none, what rules out the last of them

    @property
    def guessed(self) -> set[str]:
        return set(self.pattern + self.wrong) - {UNDERSCORE}

    @property
    def weights(self) -> Array:
        weights: Array = self.words.board(len(self.pattern)).weight[self.rows]
        return weights

    def candidates(self) -> list[str]:
        """The likeliest first, and otherwise by code point."""
        rows = self.rows[np.argsort(-self.weights, kind="stable")]
        return self.words.of_length(len(self.pattern)).gather(rows).to_list()


def read_position(words: WordList, pattern: str, wrong: str = "") -> Position:
    """Check a typed position of one word, which some word of the list must fit."""
    position, *others = read_phrase(words, pattern, wrong)[2]
    if others:
        raise InputError(f"{pattern!r} is more than one word.")
    if position.misfit:
        raise InputError(position.misfit.sentence([]))
    return position


def read_phrase(words: WordList, typed: str, wrong: str = "") -> tuple[str, str, list[Position]]:
    """The pattern and the wrong letters as they are understood, and each word's position."""
    pattern = _closed_up(words.normalise(typed).translate(_AS_SHOWN))
    parts = "".join(" " if is_gap(c) and c != UNDERSCORE else c for c in pattern).split()
    wrong = words.typed_letters(wrong)
    # A sign is shown from the start, so a pattern may hold one. But * is a blank gone wrong.
    if not parts or "*" in pattern or not pattern.isprintable():
        raise InputError(f"{pattern!r} is not a pattern. Use letters, and _ . or ? for a blank.")
    if len(pattern) > MAX_LENGTH:
        raise InputError(
            f"The pattern has {len(pattern)} characters, and the limit is {MAX_LENGTH}."
        )
    if signs := [guess for guess in wrong if not words.is_letter(guess)]:
        raise InputError(f"The wrong guesses must be letters, not {signs[0]!r}.")
    if both := [letter for letter in wrong if letter in pattern]:
        raise InputError(f"{both[0]!r} is in the pattern, so it cannot also be a wrong guess.")
    hits = sorted(set("".join(parts)) - {UNDERSCORE})
    elsewhere = ("".join(letter for letter in hits if letter not in part) for part in parts)
    return (
        pattern,
        wrong,
        [_fitted(words, p, wrong + e) for p, e in zip(parts, elsewhere, strict=True)],
    )


def _closed_up(pattern: str) -> str:
    """`c _ a _ t` is one word, spaced out. In that style, a slash or a wider gap parts words."""
    spaced_out = all(len(token) == 1 for token in pattern.replace("/", " ").split())
    words = re.split(r"\s*/\s*|\s{2,}" if spaced_out else r"[\s/]+", pattern)
    return " ".join("".join(word.split()) for word in words if word)


def _fitted(words: WordList, pattern: str, wrong: str) -> Position:
    board, shown = words.board(len(pattern)), "".join(sorted(set(pattern) - {UNDERSCORE}))
    position = Position(words, pattern, wrong, np.arange(board.size))
    if not board.size:
        misfit = Misfit(f"{words.name} has no words of length {len(pattern)}.", [])
        return Position(words, pattern, wrong, position.rows, misfit)
    fitting = f"fits {pattern}{{}}"
    steps = [
        (shown, True, f"No word of {words.name} has the letters of {pattern}."),
        (
            shown,
            False,
            f"A hit shows every copy of its letter, but each word that {fitting} has more.",
        ),
        (wrong, False, f"Each word that {fitting} holds one of the wrong letters."),
    ]
    for letters, loose, complaint in steps:
        rows = position.rows
        for letter in letters:
            revealed = np.array(
                sum(1 << i for i, c in enumerate(pattern) if c == letter), np.uint64
            )
            if letter in words.alphabet:
                rows = rows[
                    fits(board.positions[rows, words.alphabet.index(letter)], revealed, loose)
                ]
            elif revealed:
                rows = rows[:0]
        if not len(rows):
            nearly = [] if loose else position.candidates()
            return Position(words, pattern, wrong, rows, Misfit(complaint, nearly))
        position = Position(words, pattern, wrong, rows)
    return position


def masked(secret: str, guessed: Iterable[str]) -> str:
    known = set(guessed)
    return "".join(c if c in known or is_gap(c) else UNDERSCORE for c in secret)


def by_count(alphabet: str, counts: Array) -> list[tuple[str, int]]:
    """The letters whose count is not zero, commonest first and then by code point."""
    return [(alphabet[i], int(counts[i])) for i in np.argsort(-counts, kind="stable") if counts[i]]
