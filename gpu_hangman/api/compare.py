"""`compare`: several strategies on the same secrets."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs, Result, about_list, list_title, secrets_title
from gpu_hangman.api.requests import CompareRequest
from gpu_hangman.api.secrets import secrets_for
from gpu_hangman.checks import FilePath, Numbers
from gpu_hangman.core.draws import draw
from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.plots.comparison import plot_comparison
from gpu_hangman.simulation.comparison import comparison
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, Progress, run
from gpu_hangman.simulation.selection import Selection
from gpu_hangman.simulation.table import figures
from gpu_hangman.strategies.policy import StrategyName
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths, WordList

_ENOUGH_GAMES = 20_000  # for each strategy, unless the number is given
_MOST_GAMES = 100  # a secret, likewise
_STEPS = 1000  # of progress, for each strategy


def compare(
    words: Source = None,
    strategy: StrategyName | Iterable[StrategyName] | Mapping[str, StrategyName] = (),
    *,
    secrets: Source = None,
    unlisted: str = "play",
    lives: Numbers = 6,
    games: int | None = None,
    sample: int | None = None,
    deduction: str = "full",
    seed: int = 0,
    length: Lengths = None,
    exclude: Source = None,
    commonest: int | None = None,
    base_forms: bool = False,
    threads: int | None = None,
    output: FilePath | None = None,
    plot: FilePath | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """One row a strategy: its win rates and mean mistakes with 95% intervals, and `by_length`.

    `strategy` is a list of names and policies, or a mapping that labels them. `sample` plays only
    that many of the secrets, drawn by `seed`.
    """
    return run_comparison(words, CompareRequest.among(locals()), progress)


def run_comparison(
    source: Source, request: CompareRequest, progress: Progress | None
) -> pl.DataFrame:
    lives, deduction, seed = request.lives, request.deduction, request.seed
    if not lives:
        raise InputError("--lives needs at least one number.")
    progress, outputs = checks.callback("progress", progress), Outputs.checked(request)
    words = load_words(source)
    strategies = _labelled(request.strategy, words)
    choice = secrets_for(words, request, None, request.unlisted)
    for found in strategies.values():
        choice.keep_playable(found)
    choice.warn_of_foreign_letters()
    selection, saved = choice.selection(), (found.files for found in strategies.values())
    outputs.refuse_overwriting(words.reading.files, choice.files, *saved)
    selection = selection if request.sample is None else _sampled(selection, request.sample, seed)
    games = request.games or min(-(-_ENOUGH_GAMES // len(selection)), _MOST_GAMES)

    played, most_mistakes = {}, 0
    for number, (label, found) in enumerate(strategies.items()):

        def report(done: int, total: int, before: int = number * _STEPS) -> None:
            if progress:
                progress(before + _STEPS * done // total, _STEPS * len(strategies))

        job = Job.of(words, selection, Rules(found, deduction, seed), games)
        result = run(job, Execution(threads=request.threads, progress=report))
        played[label] = figures(selection.names, result.histogram, lives)
        most_mistakes = max(most_mistakes, result.histogram.shape[1] - 1)
    table = comparison(played, lives, most_mistakes)

    about = {
        "kind": "compare",
        "lives": lives,
        "deduction": deduction,
        "seed": seed,
        "games": games,
    }
    about |= about_list(words) | {"secrets": len(selection), "secrets_sha256": selection.digest}
    title = f"{list_title(words)}: {secrets_title(request.secrets, False, len(selection))}"
    plot = partial(plot_comparison, table, lives[0], title)
    return outputs.write(Result(table, table, about, plot))


def _labelled(given: Any, words: WordList) -> dict[str, Strategy]:
    if isinstance(given, Mapping):
        labelled = {checks.text("A label", k): find_strategy(v, words) for k, v in given.items()}
    else:
        labelled = {}
        several = isinstance(given, Iterable) and not isinstance(given, str | os.PathLike)
        for found in [find_strategy(one, words) for one in (given if several else [given])]:
            labels = (found.name + f" ({n})" * (n > 1) for n in range(1, len(labelled) + 2))
            labelled[next(label for label in labels if label not in labelled)] = found
    if not labelled:
        raise InputError(
            "Name the strategies to compare, as in --strategy shuffled --strategy ngram."
        )
    return labelled


def _sampled(selection: Selection, size: int, seed: int) -> Selection:
    """By the project's own draws, which no release of NumPy can change."""
    ranks = draw(np.array([seed], dtype=np.uint64), np.arange(len(selection), dtype=np.uint64))
    return selection.only(np.sort(np.argsort(ranks)[:size]))
