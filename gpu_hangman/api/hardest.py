"""`hardest`: the words that stay hard, whatever the guesser knows and however it plays."""

import logging
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import count, product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.api import options
from gpu_hangman.api.options import GAMES, labelled, table_of
from gpu_hangman.api.outputs import Finding, Outputs, list_title
from gpu_hangman.checks import Option, checked
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import among, has_familiar_words, speakers_words
from gpu_hangman.language.offensive import OffensiveFilter, in_title
from gpu_hangman.plots.difficulty import plot_ranks
from gpu_hangman.simulation.backends import BACKENDS
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.playoff import Contest, PlayOff
from gpu_hangman.simulation.ranking import TOP, places
from gpu_hangman.simulation.runner import Execution, part_of, run
from gpu_hangman.simulation.selection import SecretChoice, choose_secrets, select
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.wording import counted, option
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths, WordList

log = logging.getLogger(__name__)

_FINALISTS = 4  # for each word to be shown
_PLACES = 50  # that are settled in each setting, since they decide the finalists' ranks


class HardestReport(NamedTuple):
    table: pl.DataFrame
    lists: list[str]
    guessers: list[str]
    rows: pl.DataFrame  # those shown, with `rank` and `tied`
    hidden: int  # offensive words that would have been among them


def usual_lists(**list_options: Any) -> list[WordList]:
    """A dictionary, the words that most people know, and running text by how well it is known."""
    known = speakers_words(None, False, **list_options)
    if known.options.language != "en":
        return [known]
    return [load_words("scowl", **list_options), load_words("familiar", **list_options), known]


@checked
def run_hardest(
    words: Source | Iterable[Source] | Mapping[str, Source] = None,
    strategy: options.Guessers = ("shuffled", "proportional", "person"),
    *,
    secrets: Annotated[
        Source, Option("Rank this list's words.", metavar="NAME|FILE", shown_default="familiar")
    ] = None,
    length: options.Length = None,
    games: Annotated[int, Option("Games a word in each setting, before its play-off.", GAMES)] = 40,
    seed: options.Seed = 0,
    top: options.Top = None,
    show_offensive: options.ShowOffensive = False,
    backend: options.BackendName = "auto",
    threads: options.Threads = None,
    output: options.Output = None,
    plot: options.Plot = None,
    progress: options.OnProgress = None,
) -> HardestReport:
    """Rank words in every setting: a list that the guesser knows, and a strategy.

    There is a row for each word that all the lists hold, in order of `typical_rank`, the geometric
    mean of its ranks. `words` and `strategy` take several, or a mapping that labels them. The first
    `top` rows are settled by a play-off.
    """
    outputs, top = Outputs.checked(output=output, plot=plot), TOP if top is None else top
    given = usual_lists() if words is None else words
    lists = labelled(given, load_words, lambda found: Path(found.name).stem, "words")
    choice = _shared_secrets(list(lists.values()), secrets, length)
    guessers = {
        name: labelled(strategy, partial(find_strategy, words=own), lambda s: s.name, "strategy")
        for name, own in lists.items()
    }
    for name, own in lists.items():
        for found in guessers[name].values():
            choice.keep_playable(found)
            outputs.refuse_overwriting(own.reading.files, choice.files, found.files)
    jobs = {
        (name, label): Job.of(own, select(own, choice.listing()), Rules(found, seed=seed), games)
        for name, own in lists.items()
        for label, found in guessers[name].items()
    }
    names = next(iter(jobs.values())).selection.names  # every job has them in this order
    hidden = OffensiveFilter.for_list(choice.words, show_offensive).split(names).is_hidden

    steps, play_offs = (part_of(progress, n, 1, 2 * len(jobs)) for n in count()), {}
    for setting, job in jobs.items():
        how = Execution(BACKENDS.get(backend), threads, progress=next(steps))
        play_offs[setting] = PlayOff(run(job, how), how)
    finalists = np.sort(np.argsort(_log_ranks(play_offs.values())[0])[: _FINALISTS * top])
    for play_off in play_offs.values():
        contests = Contest(np.arange(len(names)), _PLACES), Contest(finalists, len(finalists))
        play_off.settle(contests, progress=next(steps))

    table = _table(names, play_offs).with_columns(hidden=hidden).sort("typical_rank", "word")
    kept = table.filter(~pl.col("hidden"))
    ranks, tied, _ = places(-kept["typical_rank"].log().to_numpy(), kept["error"].to_numpy(), top)
    left_out = int((table["hidden"] & ((~table["hidden"]).cum_sum() < top)).sum())
    rows = kept.head(top).with_columns(rank=ranks, tied=tied).drop("hidden", "error")
    labels = list(lists), list(dict.fromkeys(label for _, label in jobs))
    report = HardestReport(table.drop("hidden", "error"), *labels, rows, left_out)

    known = "; ".join(map(list_title, lists.values()))
    caption = f"Ranks among {counted(len(names), 'word')}. Lists: {known}. Seed {seed}"
    chart = partial(plot_ranks, rows, list(product(*labels)), caption + in_title(left_out))
    about = {"kind": "hardest", "seed": seed, "games": games}
    about["words_sha256"] = {name: own.digest for name, own in lists.items()}
    return outputs.write(Finding(report, report.table, about, chart))


hardest = table_of(run_hardest, "hardest")


def _shared_secrets(lists: list[WordList], secrets: Source, length: Lengths) -> SecretChoice:
    """An unlisted word is hard for another reason, so every list must hold each secret."""
    choice = choose_secrets(lists[0], secrets=secrets, length=length)
    names = choice.listing()
    if secrets is None and has_familiar_words(names):
        names = names.filter(among(names, "familiar"))
    shared = names.filter(np.all([names.is_in(own.sorted_words().implode()) for own in lists], 0))
    if shared.is_empty():
        change = f"{option('words')} or {option('secrets')}" if length is None else option("length")
        raise InputError(f"No secret is on every list. Change {change}.")
    if secrets is not None and (lacking := len(names) - len(shared)):
        log.warning("Left out %s that not every list holds.", counted(lacking, "secret"))
    choice.names = shared
    return choice


def _ranks(values: Array, among_values: Array) -> Array:
    """1 is the greatest, and equal values have the same rank."""
    ranks: Array = 1 + np.sort(-among_values).searchsorted(-values)
    return ranks


def _log_ranks(play_offs: Iterable[PlayOff]) -> tuple[Array, Array]:
    """The mean of each word's log ranks, and its standard error.

    A rank's error is found by moving the word's mean two errors either way. Its neighbours' means
    are about as unsure as its own, so that is √2 times as far.
    """
    logs, errors = [], []
    for one in play_offs:
        # A word whose fresh games all agree stays level with the many that may have its score.
        unsure = 2**0.5 * one.errors
        unsure[one.replayed[np.count_nonzero(one.histogram, axis=1) == 1]] = 0
        best, own, worst = (
            np.log(_ranks(one.values + step * unsure, one.values)) for step in (2, 0, -2)
        )
        logs.append(own)
        errors.append((worst - best) / 4)
    return np.mean(logs, axis=0), np.linalg.norm(errors, axis=0) / len(errors)


def _table(names: pl.Series, play_offs: Mapping[tuple[str, str], PlayOff]) -> pl.DataFrame:
    ranks = {setting: _ranks(one.values, one.values) for setting, one in play_offs.items()}
    logs, errors = _log_ranks(play_offs.values())
    every = np.array(list(ranks.values()))
    columns = {"word": names, "best_rank": every.min(axis=0), "worst_rank": every.max(axis=0)}
    columns |= {"typical_rank": np.exp(logs).round(9), "error": errors}
    for (name, label), one in play_offs.items():
        columns[f"rank_{name}_{label}"] = ranks[name, label]
        columns[f"mean_mistakes_{name}_{label}"] = one.values
    return pl.DataFrame(columns)
