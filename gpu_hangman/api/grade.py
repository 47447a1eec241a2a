"""`grade`: sort secrets into tiers by the mistakes that a person might make on them."""

import logging
from collections.abc import Iterable

import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.outputs import Outputs
from gpu_hangman.checks import FilePath, Numbers
from gpu_hangman.core.rules import Strategy
from gpu_hangman.simulation.backends import named_backend
from gpu_hangman.simulation.choice import Wanted, holds_any, wanted_secrets
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.runner import Execution, Progress, run
from gpu_hangman.simulation.selection import Selection
from gpu_hangman.simulation.table import HARDEST, figures
from gpu_hangman.simulation.tiers import in_tiers, sampled_tiers
from gpu_hangman.strategies.lookup import StrategyName, checked_rules
from gpu_hangman.wording import counted, some_of
from gpu_hangman.words.bundled import BUNDLED
from gpu_hangman.words.download import PUBLISHED
from gpu_hangman.words.english import bundled_words
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths, WordList

log = logging.getLogger(__name__)

MOST_TIERS = 100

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
    lives, tiers = checks.several_lives(lives), checks.whole_number("--tiers", tiers, 1, MOST_TIERS)
    size = None if size is None else checks.whole_number("--size", size, 1)
    games = None if games is None else checks.games(games)
    how = Execution(
        named_backend(backend),
        checks.threads(threads),
        progress=checks.callback("progress", progress),
    )
    outputs = Outputs.checked(output)
    words = load_words("familiar" if words is None else words)
    rules = checked_rules(strategy, "full", seed, words)

    wanted = wanted_secrets(words, only, secrets, "play", lenient=True)
    wanted.keep_lengths(length)
    wanted.exclude(exclude)
    is_own = only is not None or not (
        secrets is None or (isinstance(secrets, str) and secrets in (*BUNDLED, *PUBLISHED))
    )
    if not checks.flag("show_offensive", show_offensive):
        _screen(wanted, is_own)
    wanted.keep_playable(rules.strategy)
    wanted.refuse_foreign_letters()
    outputs.spare(words.reading.files, wanted.files, rules.strategy.files)
    selection = wanted.selection()

    seconds = seconds_a_game(words, selection, rules.strategy)
    games = games or next((n for n in _GAMES if n * seconds <= _SECONDS), _GAMES[-1])
    job = Job.of(words, selection, rules, games)
    table = figures(selection.names, run(job, how).histogram, lives)
    listed = [pl.repeat(g.secrets.listed, len(g.secrets), eager=True) for g in selection.groups]
    table = table.with_columns(listed=pl.concat(listed))
    table = in_tiers(table, tiers) if size is None else sampled_tiers(table, tiers, size)
    losses = [f"loss_{n}" for n in lives]
    table = table.select(
        "word", "tier", HARDEST, *losses, "length", "listed", "games", "std_mistakes"
    )
    outputs.export(
        table, {"kind": "grade", "lives": lives, "tiers": tiers, "size": size} | job.identity()
    )
    return table


def _screen(wanted: Wanted, is_own: bool) -> None:
    """The user's own entries are all graded. Words that are only volunteered are left out."""
    offensive = bundled_words("offensive")
    if not is_own:
        wanted.leave_out(offensive, "that `offensive` holds; --show-offensive grades all")
    elif len(found := wanted.listing().filter(holds_any(wanted.listing(), offensive))):
        log.warning(
            "%s in `offensive`: %s. Give --exclude offensive to leave such entries out.",
            *(counted(len(found), "entry is", "entries are"), some_of(found.to_list(), 10)),
        )


def seconds_a_game(words: WordList, selection: Selection, strategy: Strategy) -> float:
    """Roughly, on one core, for a game against every secret.

    It goes by the strategy's stated cost and not by the clock, so that a command is repeatable.
    Unlisted, each word of a phrase has candidates of its own, and they grow with the list.
    """
    listed = strategy.listed_cost
    unlisted = strategy.cost.numpy * max(2, len(words) / 25_000)
    sets = (group.secrets for group in selection.groups)
    return sum(len(s) * (listed if s.listed else unlisted * len(s.parts)) for s in sets)
