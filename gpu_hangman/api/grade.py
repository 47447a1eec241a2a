"""`grade`: sort secrets into tiers by the mistakes that a person might make on them."""

import logging
from collections.abc import Iterable
from functools import cached_property

import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs, Result
from gpu_hangman.api.requests import GradeRequest
from gpu_hangman.api.secrets import secrets_for
from gpu_hangman.checks import FilePath, Numbers
from gpu_hangman.core.rules import Rules
from gpu_hangman.files import write_whole
from gpu_hangman.language.english import among, language_of
from gpu_hangman.language.forms import roots
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.language.speaker import her_words, usual_secrets
from gpu_hangman.simulation.backends import BACKENDS
from gpu_hangman.simulation.estimate import most_games, round_seconds
from gpu_hangman.simulation.grades import Grades, Tiering, graded
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, Progress, run
from gpu_hangman.strategies.policy import StrategyName
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.wording import counted, some_of
from gpu_hangman.words.bundled import is_named
from gpu_hangman.words.load import Source
from gpu_hangman.words.word_list import Lengths, WordList

log = logging.getLogger(__name__)

_GAMES = (1000, 500, 200, 100, 50, 20)  # the most of these that fit in the time
_SECONDS = 30  # of one core
_NAMED = 10


def grade(
    words: Source = None,
    *,
    only: str | Iterable[str] | None = None,
    secrets: Source = None,
    lives: Numbers = 6,
    tiers: int = 3,
    size: int | None = None,
    games: int | None = None,
    strategy: StrategyName = "person",
    seed: int = 0,
    length: Lengths = None,
    exclude: Source = None,
    commonest: int | None = None,
    base_forms: bool = False,
    show_offensive: bool = False,
    backend: str = "auto",
    threads: int | None = None,
    output: FilePath | None = None,
    win_rate: float = 70,
    by_category: bool = False,
    pack: FilePath | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """One row a secret, easiest first: word, tier, mean_mistakes, loss_6 and so on.

    The guesser knows `words`, which is `known` with `familiarity` unless given. The secrets are
    `only` or `secrets`, listed or not, or else her own words; for `known` in English, `familiar`.
    `size` picks that many for each tier.
    """
    request = GradeRequest.among(locals())
    Outputs.checked(request)
    return run_grading(her_words(words, request.has_secrets), request, progress).table


def run_grading(words: WordList, request: GradeRequest, progress: Progress | None) -> Grades:
    grading, outputs = Grading(words, request), Outputs.checked(request)
    inputs = words.reading.files, grading.choice.files, grading.rules.strategy.files
    outputs.refuse_overwriting(*inputs)
    if len(found := grading.offensive):
        log.warning(
            "%s offensive: %s. Give --exclude offensive to leave such entries out.",
            *(
                counted(len(found), "entry may be", "entries may be"),
                some_of(found.to_list(), _NAMED),
            ),
        )
    if (read := grading.choice.read) and len(repeats := read.repeats):
        shown = some_of(repeats.to_list(), _NAMED)
        log.info("Dropped %s: %s", counted(len(repeats), "repeat"), shown)
    grades = grading.grades(progress)
    about = {
        key: getattr(request, key) for key in ("lives", "tiers", "size", "win_rate", "by_category")
    }
    about = {"kind": "grade"} | about | grading.job.identity()
    return outputs.write(
        Result(grades, grades.table, about, pack=lambda path: write_whole(path, grades.pack_json()))
    )


class Grading:
    """The secrets are chosen at once, so that a caller can look at them before any is played."""

    def __init__(self, words: WordList, request: GradeRequest) -> None:
        self.words, self.request = words, request
        self.rules = Rules(find_strategy(request.strategy, words), seed=request.seed)
        usual = None if request.has_secrets else usual_secrets(words)
        self.choice = choice = secrets_for(words, request, request.only, "play", True, usual)
        if usual is not None and request.size and language_of(words) == "en":
            self._prefer_everyday(request.tiers * request.size)
        self.filter = OffensiveFilter.for_list(words, request.show_offensive)
        found = self.filter.split(choice.listing())
        # The user's own entries are all graded. Those of a named list are left out.
        is_named_list = not request.has_secrets or is_named(request.secrets)
        self.offensive = found.hidden.clear() if is_named_list else found.hidden  # yet graded
        self.left_out = len(found.hidden) - len(self.offensive)
        if is_named_list:
            choice.leave_out(found.is_hidden, "that may offend; --show-offensive grades all")
        choice.keep_playable(self.rules.strategy, lenient=True)
        choice.refuse_foreign_letters()

    def _prefer_everyday(self, needed: int) -> None:
        """Whoever asks for so many words a tier means to set them."""
        names = self.choice.listing()
        everyday = names.filter(among(names, "everyday"))
        if roots(everyday, "en").n_unique() >= needed:
            log.info("Choosing among the words of `everyday`; --secrets gives another list.")
            self.choice.names = everyday
        else:
            log.warning("`everyday` has too few words for this, so read these before you set them.")

    @cached_property
    def job(self) -> Job:
        job = Job.of(self.words, self.choice.selection(), self.rules, games=1)
        games = self.request.games or most_games(_GAMES, round_seconds(job), _SECONDS)
        return Job.of(self.words, job.selection, self.rules, games)

    def grades(self, progress: Progress | None) -> Grades:
        request, read = self.request, self.choice.read
        backend, progress = BACKENDS.get(request.backend), checks.callback("progress", progress)
        result = run(self.job, Execution(backend, request.threads, progress=progress))
        tiering = Tiering(request.tiers, request.size, request.by_category, request.win_rate)
        origins = self.words.entries() if read is None else read.origins
        return graded(self.job, result.histogram, origins, request.lives, tiering)
