"""What each command can be asked: groups from options.py, and the options that are its own."""

from dataclasses import MISSING, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import count, option, optional, path, switch
from gpu_hangman.core.limits import MAX_ALPHABET, MAX_LENGTH
from gpu_hangman.errors import InputError

MOST_TIERS = 100

_LONG_RUNS = "Long runs"


@dataclass(frozen=True, kw_only=True)
class SimulateRequest(
    options.OutputOptions,
    options.TopOptions,
    options.BackendOptions,
    options.SeedOption,
    options.DeductionOption,
    options.SecretOptions,
):
    only: Any = options.named_secrets("Play only these words.")
    games: int = option(10, int, "Games against each word.", checks.games)
    strategy: Any = options.strategy(None, show_default="shuffled")
    lives: list[int] = option(
        (6, 8, 13), str, "Report the loss rate at each of these.", checks.several_lives
    )
    unlisted: str = options.unlisted("skip")
    exact: bool = switch("exact", "Work out the true figures for --strategy random.")
    refine: int | None = option(
        None,
        int,
        "Replay the leading 1,000 words with fresh games.",
        optional(partial(checks.games, name="--refine")),
        metavar="GAMES",
    )
    per_length: bool = switch("per_length", "Rank within each length, and show 3 of each.")
    sort: str = option(
        "mean_mistakes", str, "Rank by this column, greatest first.", metavar="COLUMN"
    )
    checkpoint: Path | None = path(
        "--checkpoint",
        "Keep finished work here; the same command resumes.",
        "DIR",
        rich_help_panel=_LONG_RUNS,
    )
    shard: Any = option(
        None, str, "Play part I of N, for `merge`.", metavar="I/N", rich_help_panel=_LONG_RUNS
    )
    scheduler: str | None = option(
        None,
        str,
        "Run on this Dask cluster.",
        optional(partial(checks.text, "--scheduler")),
        metavar="ADDRESS",
        rich_help_panel=_LONG_RUNS,
    )


@dataclass(frozen=True, kw_only=True)
class MergeRequest(options.OutputOption, options.SecretOptions):
    """The secrets' options are for a checkpoint, which holds only a hash of them."""

    unlisted: str = options.unlisted("skip")


def _win_rate(value: Any) -> float:
    if not 1 <= checks.number("--win-rate", value) <= 100:
        raise InputError(f"--win-rate is a percentage from 1 to 100, such as 70, not {value!r}.")
    return float(value)


@dataclass(frozen=True, kw_only=True)
class GradeRequest(
    options.OutputOption,
    options.OffensiveOption,
    options.BackendOptions,
    options.SeedOption,
    options.SecretOptions,
):
    only: Any = options.named_secrets("Words or phrases to grade.")
    lives: list[int] = option(6, str, "Report the loss rate with this many.", checks.several_lives)
    tiers: int = option(
        3, int, "How many tiers. Tier 1 is the easiest.", count("--tiers", 1, MOST_TIERS)
    )
    size: int | None = option(
        None,
        int,
        "Pick this many words a tier, with gaps between the tiers.",
        optional(count("--size", 1)),
    )
    games: int | None = option(
        None,
        int,
        "Games a secret.",
        optional(checks.games),
        show_default="1,000, or fewer for many",
    )
    strategy: Any = options.strategy("person")
    win_rate: float = option(
        70,
        float,
        "Give the fewest lives with which she wins this often.",
        _win_rate,
        metavar="PERCENT",
    )
    by_category: bool = switch("by_category", "Make the tiers within each category.")
    pack: Path | None = path(
        "--pack", "Write the entries by category and tier, for a game to load.", "FILE.json"
    )

    @property
    def has_secrets(self) -> bool:
        return self.only is not None or self.secrets is not None


@dataclass(frozen=True, kw_only=True)
class CompareRequest(
    options.OutputOptions,
    options.ThreadsOption,
    options.SeedOption,
    options.DeductionOption,
    options.SecretOptions,
):
    strategy: Any = option((), list[str], f"Give it once for each: {options.STRATEGIES}")
    unlisted: str = options.unlisted("play")
    lives: list[int] = option(
        6, str, "A win rate for each. The first picks the best.", checks.several_lives
    )
    games: int | None = option(
        None,
        int,
        "Games a secret.",
        optional(checks.games),
        show_default="enough for 20,000 in all",
    )
    sample: int | None = option(
        None, int, "Play only this many of the secrets.", optional(count("--sample", 1))
    )


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(options.SeedOption, options.DeductionOption):
    word: str = options.required("SECRET", "A word or a phrase.", "The word")
    strategy: Any = options.strategy("shuffled")
    game: int = option(
        0,
        int,
        "Which of simulate's games, counted from 0.",
        count("--game", 0, 2 * checks.MAX_GAMES),
    )
    add: bool = switch("add", "Add the word to the list for this run.")
    unlisted: str = options.unlisted("skip")


@dataclass(frozen=True, kw_only=True)
class HintRequest(options.Options):
    pattern: str = options.required(
        "PATTERN", "_ . or ? for each blank. Quote a phrase.", "The pattern"
    )
    wrong: str = option(
        "",
        str,
        "The guesses that missed.",
        lambda typed: "" if typed is None else "".join(checks.texts("--wrong", typed)),
        metavar="LETTERS",
    )
    timeout: float = option(10, float, "Seconds for each search.", checks.timeout)
    lives: int | None = option(
        None,
        int,
        "Lives left: also find the letter with the best chance to win.",
        optional(checks.lives),
    )


def _guesses(typed: Any) -> str:
    """Commas keep two letters of a list from being composed into a third."""
    return ",".join(checks.texts("The guesses", typed))


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(options.Options):
    secret: str = options.required("SECRET", "The word or phrase that was set.", "The secret")
    guesses: str = option(
        MISSING,
        str,
        "The letters, in the order guessed.",
        _guesses,
        metavar="GUESSES",
        positional=True,
    )
    lives: int = option(6, int, "Lives at the start.", checks.lives)
    timeout: float = option(
        6, float, "Seconds of search for the whole game.", checks.timeout, metavar="SECONDS"
    )


@dataclass(frozen=True, kw_only=True)
class OptimalRequest(options.GuesserSearchOptions, options.LengthOption):
    width: int | None = option(
        None,
        int,
        "Try only this many letters a turn: a quick upper bound.",
        optional(count("--width", 1, MAX_ALPHABET)),
    )
    memory: int = option(
        1024, int, "For the table of positions.", count("--memory", 1, 200_000), metavar="MB"
    )


_one_length = optional(count("--length", 1, MAX_LENGTH))


@dataclass(frozen=True, kw_only=True)
class EquilibriumRequest(options.OffensiveOption, options.GuesserSearchOptions):
    length: int | None = option(None, int, "Letters in the word.", _one_length)
    gap: float = option(
        0.01,
        float,
        "Stop once the bounds are this close.",
        partial(checks.amount, "--gap", zero=True),
    )


@dataclass(frozen=True, kw_only=True)
class PickRequest(options.OffensiveOption, options.FilterOptions):
    length: int | None = option(None, int, "Letters.", _one_length, show_default="4")
    lives: int = option(6, int, "Your friend's lives.", checks.lives)
    seed: int | None = option(None, int, "Repeat the same draw.", optional(checks.seed))


@dataclass(frozen=True, kw_only=True)
class WorstCaseRequest(options.SearchOptions, options.LengthOption):
    lives: int | None = option(
        None,
        int,
        "Answer only whether the guesser wins with this many.",
        optional(count("--lives", 1)),
    )
    method: str = option(
        "search",
        str,
        "The exact search, or a quick lower bound from denying every guess.",
        partial(checks.one_of, "--method", choices=("search", "always-no")),
        metavar="search|always-no",
    )
    proofs: Path | None = path("--proofs", "Write each length's proof in this folder.", "DIR")


@dataclass(frozen=True, kw_only=True)
class VerifyRequest(options.SeedOption):
    games: int = option(40, int, "Games against each word.", checks.games)
    sample: int = option(20, int, "Words of each length.", count("--sample", 1, 10**9))


@dataclass(frozen=True, kw_only=True)
class BenchmarkRequest(options.OutputOptions, options.DeductionOption):
    games: list[int] = option(
        (10, 1000),
        str,
        "Games a word; a set of rows for each.",
        partial(checks.whole_numbers, "--games", least=1, most=checks.MAX_GAMES),
    )
    strategy: Any = options.strategy("shuffled")
    seconds: float = option(
        10.0,
        float,
        "A back end that needs longer for three runs plays a sample.",
        partial(checks.amount, "--seconds"),
    )
    backends: Any = option(None, str, "Time only these.", metavar="numba,cuda", show_default="all")
