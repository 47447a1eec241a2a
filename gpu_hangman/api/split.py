"""`split`: words to train a guesser on, and others to test her on."""

import numpy as np

from gpu_hangman import checks
from gpu_hangman.errors import InputError
from gpu_hangman.language.english import language_of
from gpu_hangman.language.forms import roots
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList


def split(words: Source = None, share: float = 0.2, seed: int = 0) -> tuple[WordList, WordList]:
    """The words to train on, and about `share` of them held out as secrets to test on.

    The forms of one word stay on one side, so that knowing `jump` does not give away `jumped`.
    """
    if not 0 < checks.number("share", share) < 1:
        raise InputError(f"share must be between 0 and 1, not {share!r}.")
    whole = load_words(words)
    family = roots(whole.sorted_words(), language_of(whole)).rank("dense").to_numpy() - 1
    sizes = np.bincount(family)
    if len(sizes) < 2:
        raise InputError(f"{whole.name} has only the forms of one word, so it cannot be split.")
    order = np.random.default_rng(checks.seed(seed)).permutation(len(sizes))
    held = np.searchsorted(sizes[order].cumsum(), share * len(whole)) + 1
    is_secret = np.isin(family, order[: min(held, len(sizes) - 1)])
    return (
        whole.subset(~is_secret, f"{whole.name} (train)"),
        whole.subset(is_secret, f"{whole.name} (test)"),
    )
