"""Setting a person a word, and a game in which they guess it or face a setter who cheats."""

import logging
import random
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import polars as pl

from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.core.stop import Stop
from gpu_hangman.errors import InputError
from gpu_hangman.games.position import UNDERSCORE, Position, masked, read_position
from gpu_hangman.language.forms import forms_of
from gpu_hangman.language.lists import (
    among,
    bundled_words,
    filtered,
    fit_to_set,
    language_of,
    speakers_words,
)
from gpu_hangman.language.offensive import SHOW_ALL, Filtered, OffensiveFilter, left_out
from gpu_hangman.minimax.moves import best_answer, safest_guess
from gpu_hangman.simulation.grades import knowing_unlisted
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, run
from gpu_hangman.simulation.selection import select
from gpu_hangman.simulation.table import build_table
from gpu_hangman.strategies.most_frequent import SHUFFLED
from gpu_hangman.wording import option
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

HONEST_LIVES = 8
THINKING_SECONDS = 5.0

_USUAL_LENGTHS = range(4, 9)
_ENOUGH = 20  # words of a kind; with fewer, the same ones would come up again and again
_HARD_WORDS = range(5, 201)  # a tenth of the secrets, within these limits
_GAMES = 200  # a word, to rank them


def fair_words(
    words: WordList, secrets: Filtered, show_offensive: bool, inflected: bool
) -> pl.Series:
    """The secrets that anyone knows, if there are enough of those. `inflected` allows `buzzing`."""
    kept = secrets.kept
    if language_of(words) == "en":
        familiar = kept.filter(among(kept, "familiar") | among(kept, "everyday"))
        everyday = among(familiar, "everyday")
        if inflected:
            everyday |= familiar.is_in(
                forms_of(bundled_words("everyday"), familiar, "en").implode()
            )
        kinds = [familiar.filter(everyday), familiar]
    else:
        kinds = [fit_to_set(words, kept, _ENOUGH)]
    fair = next((kind for kind in kinds if len(kind) >= _ENOUGH), kept)
    if show_offensive:  # no bundled list has them, and they are to have their chance
        fair = pl.concat([fair, secrets.hidden]).sort()
    if fair.is_empty():
        raise InputError(
            f"Every such word is offensive. Give {option('show_offensive', True)} to have one."
            if len(secrets.hidden)
            else f"No word of that length is a base form. Drop {option('base_forms')}."
        )
    return fair


def hardest(vocabulary: WordList, secrets: pl.Series, strategy: Strategy) -> list[str]:
    """The hardest tenth, for a guesser who knows that list."""
    ranked = scored(vocabulary, secrets, strategy, _GAMES, lives=[])["word"]
    return ranked.head(min(max(len(ranked) // 10, _HARD_WORDS[0]), _HARD_WORDS[-1])).to_list()


def scored(
    vocabulary: WordList, secrets: pl.Series, strategy: Strategy, games: int, lives: list[int]
) -> pl.DataFrame:
    """`simulate`'s table, hardest first."""
    job = knowing_unlisted(Job.of(vocabulary, select(vocabulary, secrets), Rules(strategy), games))
    return build_table(job.selection.names, run(job, Execution()).histogram, lives)


def friends_words(words: WordList, secrets: pl.Series) -> WordList:
    """A friend knows the language, and not the list. If that cannot be had, the list stands in."""
    if language := language_of(words):
        with suppress(InputError):  # there is no `known` in it
            known = _known(language, words.options.strip_accents, words.options.same_letters)
            if set("".join(secrets)) <= set(known.alphabet):
                return known
    return words


@lru_cache(maxsize=1)
def _known(language: str, strip_accents: bool, same_letter: tuple[str, ...]) -> WordList:
    spelling = {"strip_accents": strip_accents, "same_letter": same_letter}
    return speakers_words(None, True, language=language, quiet=True, **spelling)


@dataclass(frozen=True)
class Round:
    position: Position
    lives: int  # at the start
    secret: str | None = None  # None for the setter who cheats, and commits to no word
    perfect: bool = True  # False once that setter has had to answer before its search ended
    lives_proved: bool = True  # False if the lives were to be just enough, and fewer may do

    @property
    def lives_left(self) -> int:
        return max(0, self.lives - len(self.position.wrong))

    @property
    def won(self) -> bool:
        return UNDERSCORE not in self.position.pattern and self.lives_left > 0

    @property
    def over(self) -> bool:
        return self.won or self.lives_left == 0

    def word(self, offensive: OffensiveFilter = SHOW_ALL) -> str | None:
        """The secret, or else a word that fits every answer given, a familiar one if there is one.

        None if only offensive words fit, unless the player has spelled one out.
        """
        if self.secret:
            return self.secret
        fitting = offensive.but_for([self.position.pattern]).split(self.position.candidates()).kept
        return fitting[among(fitting, "familiar").arg_max() or 0] if len(fitting) else None

    def guess(self, typed: str, stop: Stop | None = None) -> "Round":
        """The round after a guess. A guess that is refused costs no life."""
        position, words = self.position, self.position.words
        letter = words.normalise(typed)
        if self.over:
            raise InputError("This game is over.")
        if not words.is_letter(letter):
            raise InputError("Guess one letter.")
        if letter not in words.alphabet:
            raise InputError(f"No word of this list has {letter!r}. Try another letter.")
        if letter in position.guessed:
            raise InputError(f"You have already guessed {letter!r}.")
        word, proved = (self.secret, True) if self.secret else self._hardest_after(letter, stop)
        pattern = masked(word, position.guessed | {letter})
        # Side by side, two misses could be composed into a third letter, as in Bengali.
        wrong = ",".join(position.wrong + ("" if letter in word else letter))
        position = read_position(words, pattern, wrong)
        return replace(self, position=position, perfect=self.perfect and proved)

    def _hardest_after(self, letter: str, stop: Stop | None) -> tuple[str, bool]:
        """Any word that gives the answer which costs the guesser most."""
        words, length, rows = self.position.words, len(self.position.pattern), self.position.rows
        if self.lives_left == 1:  # a miss wins at once, whatever a hit might cost later
            fitting = words.of_length(length).gather(rows)
            if len(lacking := fitting.filter(~fitting.str.contains(letter, literal=True))):
                return lacking[0], True
        answer = best_answer(words, length, rows, letter, timeout=THINKING_SECONDS, stop=stop)
        return words.of_length(length)[int(answer.rows[0])], answer.proved


def evil_round(
    words: WordList,
    length: int | None,
    lives: int | None,
    seed: int | None = None,
    stop: Stop | None = None,
) -> Round:
    """By default the guesser gets just the lives that perfect play needs."""
    if length is None:
        length = random.Random(seed).choice(_usual_lengths(words))
    (length,) = words.select_lengths(length)
    position = read_position(words, UNDERSCORE * length)
    if lives is not None:
        return Round(position, lives)
    needed = safest_guess(words, length, position.rows, timeout=THINKING_SECONDS, stop=stop)
    return Round(position, needed.lives, lives_proved=needed.proved)


def honest_round(
    words: WordList,
    length: int | None,
    lives: int | None,
    seed: int | None = None,
    show_offensive: bool = False,
    commonest: int | None = None,
    base_forms: bool = False,
) -> Round:
    """The secret is one of the hardest words that anyone knows."""
    lives = lives or HONEST_LIVES
    lengths = _usual_lengths(words) if length is None else words.select_lengths(length)
    secrets = pl.concat(words.of_length(n) for n in lengths).sort()
    found = OffensiveFilter.for_list(words).split(filtered(words, secrets, commonest, base_forms))
    secrets = fair_words(words, found, show_offensive, inflected=False)
    if len(found.hidden) and not show_offensive:
        log.info("%s", left_out(len(found.hidden)))
    secret = random.Random(seed).choice(hardest(words, secrets, SHUFFLED))
    return Round(read_position(words, UNDERSCORE * len(secret)), lives, secret)


def _usual_lengths(words: WordList) -> list[int]:
    return [length for length in words.lengths if length in _USUAL_LENGTHS] or words.lengths
