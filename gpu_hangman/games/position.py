"""A game in progress, as the guesser sees it: a pattern, the wrong letters and the candidates."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.candidates import fits
from gpu_hangman.errors import InputError
from gpu_hangman.wording import some_of
from gpu_hangman.words.word_list import WordList

BLANK = "_"
_BLANKS = str.maketrans(".?", BLANK * 2, " ")


@dataclass(frozen=True, eq=False)
class Position:
    words: WordList
    pattern: str  # "_a__"
    wrong: str  # in the order guessed
    rows: Array  # of the candidates

    @property
    def guessed(self) -> set[str]:
        return set(self.pattern + self.wrong) - {BLANK}

    def candidates(self) -> list[str]:
        return self.words.of_length(len(self.pattern)).gather(self.rows).to_list()


def read_position(words: WordList, pattern: str, wrong: str | Iterable[str] = "") -> Position:
    """Check a typed position. If no word fits it, the error says which part rules them out."""
    pattern = words.normalise(pattern).translate(_BLANKS)
    typed = " ".join(unicodedata.normalize("NFC", "".join(wrong)).replace(",", ""))
    wrong = "".join(dict.fromkeys(map(words.normalise, typed.split())))  # apart, so Σ is not final
    if not pattern or not all(c == BLANK or is_letter(words, c) for c in pattern):
        raise InputError(f"{pattern!r} is not a pattern. Use letters, and _ . or ? for a blank.")
    if not all(is_letter(words, c) for c in wrong):
        raise InputError(f"The wrong guesses must be letters, not {wrong!r}.")
    if both := [letter for letter in wrong if letter in pattern]:
        raise InputError(f"{both[0]!r} is in the pattern, so it cannot also be a wrong guess.")
    (length,) = words.select_lengths(len(pattern))

    shown = "".join(sorted(set(pattern) - {BLANK}))
    position = Position(words, pattern, wrong, np.arange(len(words.of_length(length))))
    steps = [
        (shown, True, f"No word of {words.name} has the letters of {pattern}."),
        (
            shown,
            False,
            "A hit shows every copy of its letter, but each word that fits {} has more.",
        ),
        (wrong, False, "Each word that fits {} holds one of the wrong letters."),
    ]
    board = words.board(length)
    for letters, loose, complaint in steps:
        rows = position.rows
        for letter in letters:
            revealed = np.array(
                sum(1 << i for i, c in enumerate(pattern) if c == letter), np.uint64
            )
            if letter in words.alphabet:
                at = board.positions[rows, words.alphabet.index(letter)]
                rows = rows[fits(at, revealed, loose)]
            elif revealed:
                rows = rows[:0]
        if not len(rows):
            examples = f"{pattern} ({some_of(position.candidates(), 5)})"
            raise InputError(complaint.replace("{}", examples))
        position = Position(words, pattern, wrong, rows)
    return position


def is_letter(words: WordList, character: str) -> bool:
    return len(character) == 1 and (character.isalpha() or character in words.alphabet)


def masked(word: str, guessed: Iterable[str]) -> str:
    known = set(guessed)
    return "".join(letter if letter in known else BLANK for letter in word)


def by_count(alphabet: str, counts: Array) -> list[tuple[str, int]]:
    """The letters whose count is not zero, commonest first and then by code point."""
    return [(alphabet[i], int(counts[i])) for i in np.argsort(-counts, kind="stable") if counts[i]]
