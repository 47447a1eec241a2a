"""From a request's options to the secrets of its run."""

from typing import Any

import polars as pl

from gpu_hangman.api.options import SecretOptions
from gpu_hangman.simulation.choice import SecretChoice, chosen_secrets
from gpu_hangman.words.word_list import WordList


def secrets_for(
    words: WordList,
    request: SecretOptions,
    only: Any,
    unlisted: str,
    lenient: bool = False,
    usual: pl.Series | None = None,
) -> SecretChoice:
    """`usual` are the secrets if none are given, in place of the whole list."""
    choice = chosen_secrets(words, only, request.secrets, unlisted == "play", lenient=lenient)
    if choice.names is None:
        choice.names = usual
    choice.keep_lengths(request.length)
    choice.exclude(request.exclude)
    choice.keep_filtered(request.commonest, request.base_forms)
    return choice
