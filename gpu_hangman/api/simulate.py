"""`simulate`: rank words by the mistakes that a guesser makes on them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import GAMES, STRATEGIES, table_of
from gpu_hangman.api.outputs import Finding, Outputs, guesser_title, list_title, secrets_title
from gpu_hangman.checks import FilePath, Option, checked
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import has_familiar_words
from gpu_hangman.language.offensive import OffensiveFilter, in_title
from gpu_hangman.plots.difficulty import COMPARABLE, plot_ranking, plot_words
from gpu_hangman.simulation.backends import BACKENDS, NUMBA, Backend
from gpu_hangman.simulation.checkpoint import Checkpoint, refined_games
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.playoff import PlayOff
from gpu_hangman.simulation.ranking import Ranking, View, ranking, settle
from gpu_hangman.simulation.runner import (
    Execution,
    Progress,
    Result,
    Summary,
    check_able,
    run,
    running_average,
    scores,
)
from gpu_hangman.simulation.selection import choose_secrets
from gpu_hangman.simulation.table import HARDEST, build_table, checked_sort, is_average
from gpu_hangman.strategies.most_frequent import EXACT, RANDOM
from gpu_hangman.strategies.policy import StrategyName
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.wording import option
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

_TRACED_GAMES = 20_000  # a running average is flat by then
_LONG_RUNS = "Long runs"


class Leaders(NamedTuple):
    """What the screen, the plot and the page show."""

    ranking: Ranking
    familiar: Ranking | None  # the hardest familiar word of each length
    replayed: int  # words, in the play-off
    games: int  # that they played there


@dataclass(eq=False)
class SimulationReport:
    first: Result  # before any play-off
    how: Execution
    lives: Sequence[int]
    view: View
    named: bool  # the secrets were given one by one
    table: pl.DataFrame = field(init=False)
    play_off: PlayOff | None = None

    def leaders(self, progress: Progress | None = None) -> Leaders:
        """The play-off is held on the first call, unless `refine` has had it held already."""
        job = self.first.job
        # Named words that are all shown were not picked by their luck.
        is_all_shown = self.named and len(job.selection) <= self.view.places
        if not (self.play_off or is_all_shown):
            self.play_off = self._held(self._views, progress)
        main, *familiar = (self._ranking(view, self.play_off) for view in self._views)
        fresh = self.play_off.fresh if self.play_off else np.zeros(0)
        return Leaders(main, next(iter(familiar), None), int((fresh > 0).sum()), int(fresh.sum()))

    def hardest_of_each_length(self) -> pl.DataFrame:
        view = self.view.hardest_of_each_length(familiar=False)
        play_off = self._held([view], self.how.progress) if self.play_off else None
        return self._ranking(view, play_off).rows

    def refined(self, games: int) -> Array:
        """The histograms, with the fresh games of a play-off in the place of their words' first."""
        views = [replace(self.view, sort=self.view.figure, top=self.view.top or None)]
        self.play_off = play_off = PlayOff(self.first, self.how, self.view.figure)
        if checkpoint := self.how.checkpoint:
            for stored in refined_games(checkpoint, self.first.job.selection, self.first.histogram):
                play_off.add(*stored)
        settle(play_off, [*views, *self._views[1:]], self.how.progress, games)
        histogram = self.first.histogram.astype(np.int64)
        histogram[play_off.replayed] = play_off.histogram
        return histogram

    @cached_property
    def _views(self) -> list[View]:
        words, view = self.first.job.words, self.view
        wanted = not self.named and view.places and has_familiar_words(words.sorted_words())
        return [view, view.hardest_of_each_length(familiar=True)] if wanted else [view]

    def _held(self, views: list[View], progress: Progress | None) -> PlayOff:
        """It is short, so it is not worth sending to a cluster."""
        play_off = PlayOff(self.first, replace(self.how, scheduler=None), self.view.figure)
        settle(play_off, [view for view in views if is_average(view.sort)], progress)
        return play_off

    def _ranking(self, view: View, play_off: PlayOff | None) -> Ranking:
        if not (play_off and is_average(view.sort) and len(slots := play_off.replayed)):
            return ranking(self.table, view)
        names = self.first.job.selection.names.gather(slots)
        fresh = build_table(names, play_off.histogram, self.lives, view.sort, None, False)
        return ranking(fresh, view)


@checked
def run_simulation(
    words: Source = None,
    *,
    games: options.Games = 10,
    strategy: Annotated[StrategyName | None, Option(STRATEGIES, shown_default="shuffled")] = None,
    deduction: options.Deducing = "full",
    lives: options.SeveralLives = (6, 8, 13),
    seed: options.Seed = 0,
    only: options.Only = None,
    secrets: options.SecretList = None,
    unlisted: options.Unlisted = "skip",
    exclude: options.Exclude = None,
    commonest: options.Commonest = None,
    base_forms: options.BaseForms = False,
    length: options.Length = None,
    backend: options.BackendName = "auto",
    threads: options.Threads = None,
    sort: Annotated[
        str, Option("Rank by this column, greatest first.", metavar="COLUMN")
    ] = HARDEST,
    exact: Annotated[bool, Option("Work out the true figures for --strategy random.")] = False,
    refine: Annotated[
        int | None,
        Option("Give the leaders so many fresh games, and export those.", GAMES, "GAMES"),
    ] = None,
    checkpoint: Annotated[
        FilePath | None,
        Option("Keep finished work here, to resume.", checks.path, "DIR", panel=_LONG_RUNS),
    ] = None,
    shard: Annotated[
        str | tuple[int, int] | None,
        Option("Play part I of N, for `merge`.", metavar="I/N", panel=_LONG_RUNS),
    ] = None,
    scheduler: Annotated[
        str | None, Option("Run on this Dask cluster.", checks.text, "ADDRESS", panel=_LONG_RUNS)
    ] = None,
    output: options.Output = None,
    plot: options.Plot = None,
    top: options.Top = None,
    per_length: Annotated[bool, Option("Rank within each length, and show 3 of each.")] = False,
    show_offensive: options.ShowOffensive = False,
    histogram: Annotated[bool, Option(None)] = True,
    progress: options.OnProgress = None,
    on_summary: Annotated[Callable[[Summary], None] | None, Option(None, checks.callback)] = None,
) -> SimulationReport:
    """Play `games` games against each word, and return one row a word, hardest first.

    The keywords are the options of `gpu-hangman simulate`; `only` is its named words. `strategy`
    is "shuffled" unless `exact` makes it "random", and may be a policy. `top`, `per_length` and
    `show_offensive` choose the rows to plot and to `refine`; the table always has every row.
    After few games its first rows owe their places partly to luck, unless `refine` is given.
    `histogram=False` leaves that column, most of the table's memory, out of what is returned.

    `progress(done, total)` is called as the work goes on, and `on_summary` once with the games
    played, the back ends used and the time taken.
    """
    sort, outputs = checked_sort(sort, lives), Outputs.checked(checkpoint, output=output, plot=plot)
    part = None if shard is None else _checked_shard(shard, outputs, refine)
    words = load_words(words)
    guesser = _checked_guesser(words, strategy, exact, refine)
    if guesser.foreign_code and (checkpoint or shard or scheduler):
        name = "checkpoint" if checkpoint else "shard" if shard else "scheduler"
        raise InputError(
            f"{option(name)} cannot be used with the policy {guesser.name}: nothing shows that "
            "another process would run the same code, and two policies' games must not mix."
        )

    started = time.perf_counter()
    choice = choose_secrets(
        words,
        only=only,
        secrets=secrets,
        unlisted=unlisted,
        exclude=exclude,
        length=length,
        commonest=commonest,
        base_forms=base_forms,
    )
    choice.keep_playable(guesser)
    choice.warn_of_foreign_letters()
    job = Job.of(words, choice.selection(), Rules(guesser, deduction, 0 if exact else seed), games)
    outputs.refuse_overwriting(words.reading.files, choice.files, guesser.files)
    record = {"refine": refine, "shard": part and str(part)}
    record |= job.identity() if output or checkpoint else {}  # its digests take time
    how = Execution(
        _checked_backend(backend, job), threads, scheduler, part or Shard(), None, progress
    )
    if checkpoint:
        how = replace(how, checkpoint=Checkpoint.to_resume(Path(checkpoint), record))
    result = run(job, how)
    # Words that the user named are never left out.
    offensive = OffensiveFilter.for_list(words, show_offensive or only is not None)
    view = View(sort, top, per_length, offensive)
    report = SimulationReport(result, how, lives, view, named=only is not None)
    names = job.selection.names
    counts = result.histogram if refine is None else report.refined(refine)
    if part:
        played = np.flatnonzero(counts.any(axis=1))
        table = build_table(names.gather(played), counts[played], lives, sort)
    else:
        whole = bool(histogram or outputs.paths)
        table = build_table(names, counts, lives, sort, job.by_word(), with_histogram=whole)
    report.table = table if histogram else table.drop("histogram", strict=False)
    if report.play_off:
        result.summary += report.play_off.summary
    result.summary.seconds = time.perf_counter() - started

    def draw(path: Path) -> None:
        caption = _caption(job, secrets_title(secrets, only is not None, table.height))
        if only is not None and table.height <= COMPARABLE and not per_length:
            plot_words(table.head(top or COMPARABLE), _running_averages(job, refine), caption, path)
        else:
            shown = report.leaders(progress).ranking
            everyone = table.filter(~offensive.split(table["word"]).is_hidden)
            of_each, caption = report.hardest_of_each_length(), caption + in_title(shown.hidden)
            plot_ranking(shown.rows, everyone, of_each, sort, per_length, caption, path)

    about = {"kind": "simulate", "lives": lives, "sort": sort} | record
    outputs.write(Finding(report, table, about, draw))
    if on_summary:
        on_summary(result.summary)
    return report


simulate = table_of(run_simulation, "simulate")


def _caption(job: Job, secrets: str) -> str:
    strategy = job.rules.strategy
    how = "exact" if job.exact else f"seed {job.rules.seed}" if strategy.is_random else "no luck"
    loose = ", loose deduction" * job.rules.loose
    return f"{list_title(job.words)}: {secrets}. {guesser_title(strategy)}{loose}, {how}"


def _running_averages(job: Job, refine: int | None) -> dict[str, Array]:
    first, games = (job.games, refine) if refine else (0, job.games)
    traced = range(first, first + min(games, _TRACED_GAMES))
    named = enumerate(job.selection.names) if games > 1 else ()
    return {name: running_average(scores(job, slot, traced)) for slot, name in named}


def _checked_guesser(
    words: WordList, given: StrategyName | None, exact: bool, refine: int | None
) -> Strategy:
    strategy = find_strategy(("random" if exact else "shuffled") if given is None else given, words)
    if refine is not None and (exact or not strategy.is_random):
        cause = option("exact") if exact else strategy.name
        raise InputError(f"{cause} leaves nothing to luck. Drop {option('refine')}.")
    if exact and strategy is not RANDOM:
        raise InputError(
            f"{option('exact')} works for {option('strategy', 'random')} only. "
            f"Drop it, or {option('strategy', strategy.name)}."
        )
    return EXACT if exact else strategy


def _checked_backend(name: str, job: Job) -> Backend | None:
    """None is `auto`. No fallback could stand in for exact figures, so they get a named one."""
    backend = BACKENDS.get(name, NUMBA if job.exact else None)
    if job.exact and backend is not NUMBA:
        raise InputError(
            f"{option('exact')} runs on the numba back end only. Drop {option('backend', name)}."
        )
    check_able(backend, job)
    return backend


def _checked_shard(shard: object, outputs: Outputs, refine: int | None) -> Shard:
    parsed = Shard.parse(shard)
    if refine or "plot" in outputs.paths:
        name = option("refine" if refine else "plot")
        raise InputError(f"{name} needs the whole ranking, which one shard lacks. Drop either.")
    if outputs.paths.get("output", Path()).suffix.lower() != ".parquet":
        wanted = option("output", "FILE.parquet")
        raise InputError(f"{option('shard')} needs {wanted}, which is what `merge` reads.")
    return parsed
