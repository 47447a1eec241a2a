"""`hint`, `review` and `pick`: help with a game against a friend."""

import logging
import math
import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

import polars as pl

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import LIVES, SEEDS
from gpu_hangman.api.solve import Equilibrium, quick_equilibrium
from gpu_hangman.checks import Option, between, checked
from gpu_hangman.core.bits import MAX_LENGTH
from gpu_hangman.games.advice import Hint, advise
from gpu_hangman.games.play import fair_words, friends_words, hardest, scored
from gpu_hangman.games.position import advisers_words
from gpu_hangman.games.review import Review, review_game
from gpu_hangman.language.lists import filtered
from gpu_hangman.language.offensive import OffensiveFilter, left_out
from gpu_hangman.strategies.registry import built_in
from gpu_hangman.words.load import Source, load_words

log = logging.getLogger(__name__)

PICK_LENGTH = 4

_LEAST_SHARE = 0.1  # of the mix. The few words of a smaller part are not hard for being in it
_GAMES = 1000  # as `grade` plays


def _letters(name: str, typed: Any) -> str:
    """Commas keep two letters of a list from being composed into a third."""
    return ",".join(checks.texts(name, typed))


@checked
def hint(
    words: Source,
    pattern: Annotated[
        str, Option("_ . or ? for each blank. Quote a phrase.", checks.text, positional=True)
    ],
    wrong: Annotated[
        str | Iterable[str] | None, Option("The guesses that missed.", _letters, "LETTERS")
    ] = "",
    *,
    timeout: options.Timeout = 10,
    lives: Annotated[
        int | None, Option("Lives left: also find the letter with the best chance to win.", LIVES)
    ] = None,
    show_offensive: options.ShowOffensive = False,
) -> Hint:
    """`pattern` has _, . or ? for each blank, and may be a phrase. `lives` are those left.

    With `words` None, the secret is taken to be a word that people set. `timeout` bounds each
    search: for the safest letter, and with `lives` for the winning one.
    """
    words, wrong = advisers_words(words), str(wrong or "")
    return advise(words, pattern, wrong, timeout or math.inf, lives, show_offensive)


@checked
def review(
    words: Source,
    secret: Annotated[
        str, Option("The word or phrase that was set.", checks.text, positional=True)
    ],
    guesses: Annotated[
        str | Iterable[str], Option("The letters, in the order guessed.", _letters, positional=True)
    ],
    *,
    lives: Annotated[int, Option("Lives at the start.", LIVES)] = 6,
    timeout: options.Timeout = 6,
    evil: Annotated[
        bool, Option("The game was against the cheating setter, whose default list is scowl.")
    ] = False,
) -> Review:
    """For each guess, in order: what it cost in chance to win, and how lucky it was.

    With `evil`, it is the lives that were needed instead. `timeout` bounds the search of the whole
    game. What it leaves unproved is marked so.
    """
    words = load_words(words) if evil else advisers_words(words)
    return review_game(words, secret, str(guesses), lives, timeout or math.inf, evil)


@dataclass(frozen=True)
class Pick:
    word: str
    chance: float  # that it was drawn
    equilibrium: Equilibrium  # of the whole list, whichever of its words were on offer
    choices: int  # how many words it was drawn from
    from_mix: bool  # otherwise those were the hardest for `person`, equally likely
    person_loss: float  # the share of games that `person` loses on it, with the lives given
    person_mistakes: float  # its mean, if it plays on to the end


@checked
def pick(
    words: Source = None,
    *,
    length: Annotated[
        int | None, Option("Letters.", between(1, MAX_LENGTH), shown_default=str(PICK_LENGTH))
    ] = None,
    lives: Annotated[int, Option("Your friend's lives.", LIVES)] = 6,
    seed: Annotated[int | None, Option("Repeat the same draw.", SEEDS)] = None,
    commonest: options.Commonest = None,
    base_forms: options.BaseForms = False,
    show_offensive: options.ShowOffensive = False,
    progress: options.OnProgress = None,
) -> Pick:
    """Draw a word to set, from the best mix that some seconds find. The list is `familiar`.

    Only words that anyone knows are drawn. Where a perfect guesser never loses, or the mix has
    few such words, the draw is among those that are hardest for a person.
    """
    words = load_words("familiar" if words is None else words)
    if length is None:
        length = min(words.lengths, key=lambda n: abs(n - PICK_LENGTH - 0.1))
    (length,) = words.select_lengths(length)
    offensive = OffensiveFilter.for_list(words)
    allowed = offensive.split(filtered(words, words.of_length(length), commonest, base_forms))
    plain = fair_words(words, allowed, show_offensive, inflected=False)

    found = quick_equilibrium(words, length, lives, progress)
    # Beyond four letters a mix is nearly all inflections, whose shared endings make families.
    offered = set(fair_words(words, allowed, show_offensive, inflected=True))
    chances = {word: chance for word, chance in found.setter.items() if word in offered}
    friend, person = friends_words(words, pl.Series(sorted(offered))), built_in("person")
    found = found.shown(OffensiveFilter.for_list(words, show_offensive))
    from_mix = found.lower > 0 and sum(chances.values()) >= _LEAST_SHARE
    if not from_mix:
        chances = dict.fromkeys(hardest(friend, plain, person), 1.0)
    elif found.hidden:
        share = 100 * (1 - sum(found.setter.values()))
        log.info("%s That is %.2g%% of the mix.", left_out(found.hidden), share)
    (word,) = random.Random(seed).choices(list(chances), list(chances.values()))
    figures = scored(friend, pl.Series([word]), person, _GAMES, [lives])
    loss, mistakes = figures.select(f"loss_{lives}", "mean_mistakes").row(0)
    chance = chances[word] / math.fsum(chances.values())
    return Pick(word, chance, found, len(chances), from_mix, loss, mistakes)
