"""`compare`: several strategies on the same secrets. `split`: secrets that they do not know."""

from functools import partial
from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import GAMES, labelled, table_of
from gpu_hangman.api.outputs import Finding, Outputs, about_list, list_title, secrets_title
from gpu_hangman.checks import Option, between, checked
from gpu_hangman.core.draws import draw
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import families, language_of
from gpu_hangman.plots.comparison import plot_comparison
from gpu_hangman.simulation.comparison import comparison
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, part_of, run
from gpu_hangman.simulation.selection import Selection, choose_secrets
from gpu_hangman.simulation.table import figures
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.wording import counted, option
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

_ENOUGH_GAMES = 20_000  # for each strategy, unless the number is given
_MOST_GAMES = 100  # a secret, likewise


def _share(name: str, value: Any) -> float:
    if not 0 < checks.number(name, value) < 1:
        raise InputError(f"{name} must be between 0 and 1, not {value!r}.")
    return float(value)


@checked
def split(
    words: Source = None,
    share: Annotated[float, Option(None, _share)] = 0.2,
    seed: options.Seed = 0,
) -> tuple[WordList, WordList]:
    """The words to train on, and about `share` of them held out as secrets to test on.

    The forms of one word stay on one side, so that knowing `jump` does not give away `jumped`.
    """
    whole = load_words(words)
    family = families(whole.sorted_words(), language_of(whole)).rank("dense").to_numpy() - 1
    sizes = np.bincount(family)
    if len(sizes) < 2:
        raise InputError(f"{whole.name} has only the forms of one word, so it cannot be split.")
    order = np.random.default_rng(seed).permutation(len(sizes))
    held = np.searchsorted(sizes[order].cumsum(), share * len(whole)) + 1
    is_secret = np.isin(family, order[: min(held, len(sizes) - 1)])
    return (
        whole.subset(~is_secret, f"{whole.name} (train)"),
        whole.subset(is_secret, f"{whole.name} (test)"),
    )


class CompareReport(NamedTuple):
    table: pl.DataFrame
    knew: str  # a sentence on how many of the secrets the guessers knew


@checked
def run_comparison(
    words: Source = None,
    strategy: options.Guessers = (),
    *,
    secrets: options.SecretList = None,
    held_out: Annotated[
        float | None,
        Option("Keep this share of the list from the guessers, as the secrets.", _share, "SHARE"),
    ] = None,
    unlisted: options.Unlisted = "play",
    lives: options.SeveralLives = 6,
    games: Annotated[
        int | None, Option("Games a secret.", GAMES, shown_default="enough for 20,000 in all")
    ] = None,
    sample: Annotated[int | None, Option("Play only this many secrets.", between(1))] = None,
    deduction: options.Deducing = "full",
    seed: options.Seed = 0,
    length: options.Length = None,
    exclude: options.Exclude = None,
    commonest: options.Commonest = None,
    base_forms: options.BaseForms = False,
    threads: options.Threads = None,
    output: options.Output = None,
    plot: options.Plot = None,
    progress: options.OnProgress = None,
) -> CompareReport:
    """One row a strategy: its win rates and mean mistakes with 95% intervals, and `by_length`.

    `strategy` is a list of names and policies, or a mapping that labels them. `sample` plays only
    that many of the secrets, drawn by `seed`. The first of `lives` picks the best.
    `listed` is how many of the secrets were on the guessers' list.
    """
    if not lives:
        raise InputError(f"{option('lives')} needs at least one number.")
    outputs, words = Outputs.checked(output=output, plot=plot), load_words(words)
    inputs, unseen = words.reading.files, None
    if held_out is not None:
        if secrets is not None or unlisted == "skip":
            other = option("secrets") if secrets is not None else option("unlisted", "skip")
            raise InputError(
                f"{option('held_out')} makes secrets that the list lacks. Drop {other}."
            )
        words, unseen = split(words, held_out, seed)
    find = partial(find_strategy, words=words)
    strategies = labelled(strategy, find, lambda found: found.name, "strategy")
    choice = choose_secrets(
        words,
        secrets=secrets if unseen is None else unseen,
        unlisted=unlisted,
        exclude=exclude,
        length=length,
        commonest=commonest,
        base_forms=base_forms,
    )
    for found in strategies.values():
        choice.keep_playable(found)
    choice.warn_of_foreign_letters()
    selection = choice.selection()
    saved = (found.files for found in strategies.values())
    outputs.refuse_overwriting(inputs, choice.files, *saved)
    selection = selection if sample is None else _sampled(selection, sample, seed)
    games = games or min(-(-_ENOUGH_GAMES // len(selection)), _MOST_GAMES)

    played, most_mistakes = {}, 0
    for number, (label, found) in enumerate(strategies.items()):
        job = Job.of(words, selection, Rules(found, deduction, seed), games)
        result = run(
            job, Execution(threads=threads, progress=part_of(progress, number, 1, len(strategies)))
        )
        played[label] = figures(selection.names, result.histogram, lives)
        most_mistakes = max(most_mistakes, result.histogram.shape[1] - 1)
    listed = sum(len(group.secrets) for group in selection.groups if group.secrets.listed)
    table = comparison(played, lives, most_mistakes).with_columns(listed=pl.lit(listed, pl.Int64))
    report = CompareReport(table, _what_was_known(listed, len(selection)))

    about = {
        "kind": "compare",
        "lives": lives,
        "deduction": deduction,
        "seed": seed,
        "games": games,
        "held_out": held_out,
    }
    about |= about_list(words) | {"secrets": len(selection), "secrets_sha256": selection.digest}
    whose = secrets_title(secrets if unseen is None else unseen, False, len(selection))
    caption = f"{list_title(words)}: {whose}, seed {seed}. {report.knew}"
    return outputs.write(
        Finding(report, table, about, partial(plot_comparison, table, lives[0], caption))
    )


compare = table_of(run_comparison, "compare")


def _what_was_known(listed: int, secrets: int) -> str:
    share = {0: "none", secrets: "every one"}.get(listed, f"{listed:,}")
    return f"The guessers knew {share} of the {counted(secrets, 'secret')}."


def _sampled(selection: Selection, size: int, seed: int) -> Selection:
    """By the project's own draws, which no release of NumPy can change."""
    ranks = draw(np.array([seed], dtype=np.uint64), np.arange(len(selection), dtype=np.uint64))
    return selection.only(np.sort(np.argsort(ranks)[:size]))
