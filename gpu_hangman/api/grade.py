"""`grade`: sort secrets into tiers by the mistakes that a person might make on them."""

import logging
from collections.abc import Iterable
from functools import cached_property

import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs
from gpu_hangman.api.requests import GradeRequest
from gpu_hangman.api.secrets import secrets_for
from gpu_hangman.checks import FilePath, Numbers
from gpu_hangman.core.rules import Rules
from gpu_hangman.language.english import language_of
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.simulation.backends import BACKENDS
from gpu_hangman.simulation.estimate import most_games, round_seconds
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, Progress, run
from gpu_hangman.simulation.table import HARDEST, figures
from gpu_hangman.simulation.tiers import in_tiers, sampled_tiers
from gpu_hangman.strategies.lookup import StrategyName, find_strategy
from gpu_hangman.wording import counted, some_of
from gpu_hangman.words.bundled import BUNDLED
from gpu_hangman.words.download import PUBLISHED
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths, WordList

log = logging.getLogger(__name__)

_GAMES = (1000, 500, 200, 100, 50, 20)  # the most of these that fit in the time
_SECONDS = 30  # of one core


def grade(
    words: Source = None,
    *,
    only: str | Iterable[str] | None = None,
    secrets: Source = None,
    lives: Numbers = 6,
    tiers: int = 3,
    size: int | None = None,
    games: int | None = None,
    strategy: StrategyName = "human",
    seed: int = 0,
    length: Lengths = None,
    exclude: Source = None,
    commonest: int | None = None,
    base_forms: bool = False,
    show_offensive: bool = False,
    backend: str = "auto",
    threads: int | None = None,
    output: FilePath | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """One row a secret, easiest first: word, tier, mean_mistakes, loss_6 and so on.

    The guesser knows `words`, which is `familiar` unless given. The secrets are `only` or
    `secrets`, listed or not, or else her own words. `size` picks that many for each tier.
    """
    return run_grading(words, GradeRequest.among(locals()), progress)


def run_grading(source: Source, request: GradeRequest, progress: Progress | None) -> pl.DataFrame:
    Outputs.checked(request)
    grading = Grading(load_words("familiar" if source is None else source), request)
    if len(found := grading.offensive):
        log.warning(
            "%s in `offensive`: %s. Give --exclude offensive to leave such entries out.",
            *(counted(len(found), "entry is", "entries are"), some_of(found.to_list(), 10)),
        )
    return grading.table(progress)


class Grading:
    """The secrets are chosen at once, so that a caller can look at them before any is played."""

    def __init__(self, words: WordList, request: GradeRequest) -> None:
        self.words, self.request = words, request
        self.rules = Rules(find_strategy(request.strategy, words), seed=request.seed)
        self.choice = choice = secrets_for(words, request, request.only, "play", lenient=True)
        found = OffensiveFilter.for_list(words, request.show_offensive).split(choice.listing())
        # The user's own entries are all graded. Those of a named list are left out.
        is_named_list = isinstance(request.secrets, str | None) and (
            request.only is None and request.secrets in (None, *BUNDLED, *PUBLISHED)
        )
        self.offensive = found.hidden.clear() if is_named_list else found.hidden  # yet graded
        if is_named_list:
            choice.leave_out(found.is_hidden, "that `offensive` holds; --show-offensive grades all")
        choice.keep_playable(self.rules.strategy, lenient=True)
        choice.refuse_foreign_letters()

    @cached_property
    def job(self) -> Job:
        job = Job.of(self.words, self.choice.selection(), self.rules, games=1)
        games = self.request.games or most_games(_GAMES, round_seconds(job), _SECONDS)
        return Job.of(self.words, job.selection, self.rules, games)

    def table(self, progress: Progress | None) -> pl.DataFrame:
        request, outputs = self.request, Outputs.checked(self.request)
        inputs = self.words.reading.files, self.choice.files, self.rules.strategy.files
        outputs.refuse_overwriting(*inputs)
        job, progress = self.job, checks.callback("progress", progress)
        result = run(
            job, Execution(BACKENDS.get(request.backend), request.threads, progress=progress)
        )
        listed = [pl.repeat(group.listed, len(group), eager=True) for group in job.groups]
        table = figures(job.selection.names, result.histogram, request.lives)
        table = table.with_columns(listed=pl.concat(listed))
        tiers, size = request.tiers, request.size
        table = (
            in_tiers(table, tiers)
            if size is None
            else sampled_tiers(table, tiers, size, language_of(self.words))
        )
        losses = [f"loss_{n}" for n in request.lives]
        table = table.select(
            "word", "tier", HARDEST, *losses, "length", "listed", "games", "std_mistakes"
        )
        about = {"kind": "grade", "lives": request.lives, "tiers": tiers, "size": size}
        outputs.export(table, about | job.identity())
        return table
