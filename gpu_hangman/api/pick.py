"""`pick`: a word to set for a friend."""

import logging
import math
import random
from dataclasses import dataclass

import polars as pl

from gpu_hangman.api.equilibrium import Equilibrium, quick_equilibrium
from gpu_hangman.api.requests import PickRequest
from gpu_hangman.games.setting import fair_words, friends_words, hardest, scored
from gpu_hangman.language.filters import filtered
from gpu_hangman.language.offensive import OffensiveFilter, left_out
from gpu_hangman.simulation.runner import Progress
from gpu_hangman.strategies.registry import built_in
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

PICK_LENGTH = 4

_LEAST_SHARE = 0.1  # of the mix. The few words of a smaller part are not hard for being in it
_GAMES = 1000  # as `grade` plays


@dataclass(frozen=True)
class Pick:
    word: str
    chance: float  # that it was drawn
    equilibrium: Equilibrium  # of the whole list, whichever of its words were on offer
    choices: int  # how many words it was drawn from
    from_mix: bool  # otherwise those were the hardest for `person`, equally likely
    person_loss: float  # the share of games that `person` loses on it, with the lives given
    person_mistakes: float  # her mean, if she plays on to the end


def pick(
    words: Source = None,
    *,
    length: int | None = None,
    lives: int = 6,
    seed: int | None = None,
    commonest: int | None = None,
    base_forms: bool = False,
    show_offensive: bool = False,
    progress: Progress | None = None,
) -> Pick:
    """Draw a word to set, from the best mix that some seconds find. The list is `familiar`.

    Only words that anyone knows are drawn. Where a perfect guesser never loses, or the mix has
    few such words, the draw is among those that are hardest for a person.
    """
    return run_pick(words, PickRequest.among(locals()), progress)


def run_pick(source: Source, request: PickRequest, progress: Progress | None) -> Pick:
    words, length = load_words("familiar" if source is None else source), request.length
    if length is None:
        length = min(words.lengths, key=lambda n: abs(n - PICK_LENGTH - 0.1))
    (length,) = words.select_lengths(length)
    offensive = OffensiveFilter.for_list(words)
    allowed = offensive.split(
        filtered(words, words.of_length(length), request.commonest, request.base_forms)
    )
    plain = fair_words(words, allowed, request.show_offensive, inflected=False)

    found = quick_equilibrium(words, length, request.lives, progress)
    # Beyond four letters a mix is nearly all inflections, whose shared endings make families.
    offered = set(fair_words(words, allowed, request.show_offensive, inflected=True))
    chances = {word: chance for word, chance in found.setter.items() if word in offered}
    friend, person = friends_words(words, pl.Series(sorted(offered))), built_in("person")
    if from_mix := found.lower > 0 and sum(chances.values()) >= _LEAST_SHARE:
        _say_left_out(found, words, request)
    else:
        chances = dict.fromkeys(hardest(friend, plain, person), 1.0)
    (word,) = random.Random(request.seed).choices(list(chances), list(chances.values()))
    figures = scored(friend, pl.Series([word]), person, _GAMES, [request.lives])
    loss, mistakes = figures.select(f"loss_{request.lives}", "mean_mistakes").row(0)
    chance = chances[word] / math.fsum(chances.values())
    return Pick(word, chance, found, len(chances), from_mix, loss, mistakes)


def _say_left_out(found: Equilibrium, words: WordList, request: PickRequest) -> None:
    kept, hidden = found.shown(OffensiveFilter.for_list(words, request.show_offensive))
    if hidden:
        share = 100 * (1 - sum(kept.values()))
        log.info("%s That is %.2g%% of the mix.", left_out(hidden), share)
