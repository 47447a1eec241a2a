"""A game in which a person guesses, against a hard word or against a setter who cheats."""

import random
from dataclasses import dataclass, replace

import polars as pl

from gpu_hangman import checks
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import InputError
from gpu_hangman.games.position import BLANK, Position, is_letter, masked, read_position
from gpu_hangman.simulation.choice import choose_secrets
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, run
from gpu_hangman.simulation.table import build_table
from gpu_hangman.solvers.worst_case.moves import best_answer, safest_guess
from gpu_hangman.strategies.most_frequent import SHUFFLED
from gpu_hangman.words.load import load_words
from gpu_hangman.words.word_list import WordList

HONEST_LIVES = 8
THINKING_SECONDS = 5.0

_USUAL_LENGTHS = range(4, 9)
_HARD_WORDS = 200


@dataclass(frozen=True)
class Round:
    position: Position
    lives: int  # at the start
    secret: str | None = None  # None for the setter who cheats, and commits to no word
    perfect: bool = True  # False once that setter has had to answer before its search ended

    @property
    def lives_left(self) -> int:
        return max(0, self.lives - len(self.position.wrong))

    @property
    def won(self) -> bool:
        return BLANK not in self.position.pattern and self.lives_left > 0

    @property
    def over(self) -> bool:
        return self.won or self.lives_left == 0

    @property
    def word(self) -> str:
        """The secret, or else a word that fits every answer given, and a common one if any does."""
        if self.secret:
            return self.secret
        candidates = self.position.candidates()
        common = set(load_words("common").of_length(len(self.position.pattern)))
        return next((word for word in candidates if word in common), candidates[0])

    def guess(self, typed: str) -> "Round":
        """The round after a guess. A guess that is refused costs no life."""
        position, words = self.position, self.position.words
        letter = words.normalise(typed)
        if self.over:
            raise InputError("This game is over.")
        if not is_letter(words, letter):
            raise InputError("Guess one letter.")
        if letter not in words.alphabet:
            raise InputError(f"No word of this list has {letter!r}. Try another letter.")
        if letter in position.guessed:
            raise InputError(f"You have already guessed {letter!r}.")
        word, proved = (self.secret, True) if self.secret else self._hardest_word_after(letter)
        pattern = masked(word, position.guessed | {letter})
        wrong = position.wrong + ("" if letter in word else letter)
        position = read_position(words, pattern, wrong)
        return replace(self, position=position, perfect=self.perfect and proved)

    def _hardest_word_after(self, letter: str) -> tuple[str, bool]:
        """Any word that gives the answer which costs the guesser most."""
        words, length = self.position.words, len(self.position.pattern)
        answer = best_answer(words, length, self.position.rows, letter, timeout=THINKING_SECONDS)
        return words.of_length(length)[int(answer.rows[0])], answer.proved


def evil_round(
    words: WordList, length: int | None, lives: int | None, seed: int | None = None
) -> Round:
    """By default the guesser gets just the lives that perfect play needs."""
    if length is None:
        length = random.Random(seed).choice(_usual_lengths(words))
    (length,) = words.select_lengths(length)
    position = read_position(words, BLANK * length)
    if lives is None:
        lives = safest_guess(words, length, position.rows, timeout=THINKING_SECONDS).lives
    return Round(position, checks.lives(lives))


def honest_round(
    words: WordList, length: int | None, lives: int | None, seed: int | None = None
) -> Round:
    """The secret is one of the hardest words, taken from the common ones if the list has many."""
    lives = checks.lives(HONEST_LIVES if lives is None else lives)
    lengths = _usual_lengths(words) if length is None else words.select_lengths(length)
    secrets = pl.concat(words.of_length(n) for n in lengths)
    common = common_among(secrets)
    secrets = common if len(common) >= min(_HARD_WORDS, max(1, len(secrets) // 20)) else secrets
    job = Job(
        words, choose_secrets(words, None, secrets.to_list(), None), Rules(SHUFFLED), games=30
    )
    ranked = build_table(job.selection.names, run(job, Execution()).histogram, lives=[])["word"]
    hardest = ranked.head(min(_HARD_WORDS, max(1, len(ranked) // 10))).to_list()
    secret = random.Random(seed).choice(hardest)
    return Round(read_position(words, BLANK * len(secret)), lives, secret)


def common_among(words: pl.Series) -> pl.Series:
    return words.filter(words.is_in(list(load_words("common"))))


def _usual_lengths(words: WordList) -> list[int]:
    return [length for length in words.lengths if length in _USUAL_LENGTHS] or words.lengths
