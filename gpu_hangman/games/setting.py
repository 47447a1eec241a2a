"""Which words to set a person, for `pick` and `play`. It changes no game that is solved."""

from contextlib import suppress
from functools import lru_cache

import polars as pl

from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.language.english import among, bundled_words, language_of
from gpu_hangman.language.forms import forms_of
from gpu_hangman.language.offensive import Filtered
from gpu_hangman.language.speaker import her_words, usual_secrets
from gpu_hangman.simulation.choice import select
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, run
from gpu_hangman.simulation.table import build_table
from gpu_hangman.words.word_list import WordList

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
        usual = usual_secrets(words)
        kinds = [] if usual is None else [kept.filter(kept.is_in(usual.implode()))]
    fair = next((kind for kind in kinds if len(kind) >= _ENOUGH), kept)
    if show_offensive:  # no bundled list has them, and they are to have their chance
        fair = pl.concat([fair, secrets.hidden]).sort()
    if fair.is_empty():
        raise InputError(
            "Every such word is offensive. Give --show-offensive to have one."
            if len(secrets.hidden)
            else "No word of that length is a base form. Drop --base-forms."
        )
    return fair


def hardest(her_list: WordList, secrets: pl.Series, strategy: Strategy) -> list[str]:
    """The hardest tenth, for a guesser who knows that list."""
    ranked = scored(her_list, secrets, strategy, _GAMES, lives=[])["word"]
    return ranked.head(min(max(len(ranked) // 10, _HARD_WORDS[0]), _HARD_WORDS[-1])).to_list()


def scored(
    her_list: WordList, secrets: pl.Series, strategy: Strategy, games: int, lives: list[int]
) -> pl.DataFrame:
    """`simulate`'s table, hardest first."""
    job = Job.of(her_list, select(her_list, secrets), Rules(strategy), games)
    return build_table(job.selection.names, run(job, Execution()).histogram, lives)


def friends_words(words: WordList, secrets: pl.Series) -> WordList:
    """A friend knows her language, and not the list. If that cannot be had, the list stands in."""
    if language := language_of(words):
        with suppress(InputError):  # there is no `known` in it
            known = _known(language, words.options.strip_accents, words.options.same_letters)
            if set("".join(secrets)) <= set(known.alphabet):
                return known
    return words


@lru_cache(maxsize=1)
def _known(language: str, strip_accents: bool, same_letter: tuple[str, ...]) -> WordList:
    spelling = {"strip_accents": strip_accents, "same_letter": same_letter}
    return her_words(None, True, language=language, quiet=True, **spelling)
