"""`grade`: sort secrets into tiers by the mistakes that a person might make on them."""

import difflib
import logging
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, NamedTuple

import polars as pl

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import GAMES, table_of
from gpu_hangman.api.outputs import Finding, Outputs
from gpu_hangman.checks import FilePath, Option, between, checked
from gpu_hangman.core.rules import Rules
from gpu_hangman.errors import InputError
from gpu_hangman.files import write_whole
from gpu_hangman.language.forms import has_base_forms, is_ordinary
from gpu_hangman.language.lists import among, language_of, speakers_words, usual_secrets
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.simulation.backends import BACKENDS
from gpu_hangman.simulation.grades import (
    UNLISTED_SHARE,
    Grades,
    Tiering,
    graded,
    knowing_unlisted,
    one_form_each,
)
from gpu_hangman.simulation.job import Job, most_games, round_seconds
from gpu_hangman.simulation.runner import Execution
from gpu_hangman.simulation.selection import ALSO_RETURNED, SecretChoice, as_played, choose_secrets
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.wording import counted, option, some_of
from gpu_hangman.words.bundled import is_named
from gpu_hangman.words.frequency import known_entries, wordfreq_code, wordfreq_list
from gpu_hangman.words.load import Source, names_in
from gpu_hangman.words.spelling import words_in

log = logging.getLogger(__name__)

MOST_TIERS = 100

_GAMES = (1000, 500, 200, 100, 50, 20)  # the most of these that fit in the time
_SECONDS = 10  # of one core
_NAMED = 10
_MOST_SUSPECTS = 1000  # words that are checked for slips, which bounds the time that takes
_SHORTEST_SUSPECT = 5  # letters; nearly any shorter name is one slip from some word
_COMMON = 20_000  # words of the language
_RARER = 100  # a slip is written that many times less often than its word, and a name seldom is


class GradeReport(NamedTuple):
    grades: Grades
    choice: SecretChoice
    offensive: list[str]  # entries of the user's own, which were graded all the same

    @property
    def table(self) -> pl.DataFrame:
        return self.grades.table


def _percentage(name: str, value: Any) -> float:
    if not 1 <= checks.number(name, value) <= 100:
        raise InputError(f"{name} is a percentage from 1 to 100, such as 70, not {value!r}.")
    return float(value)


@checked
def run_grading(
    words: Source = None,
    *,
    only: options.Only = None,
    secrets: options.SecretList = None,
    lives: options.SeveralLives = 6,
    tiers: Annotated[int, Option("How many. Tier 1 is the easiest.", between(1, MOST_TIERS))] = 3,
    size: Annotated[
        int | None, Option("Pick this many words a tier, with gaps between the tiers.", between(1))
    ] = None,
    games: Annotated[
        int | None, Option("Games a secret.", GAMES, shown_default="1,000, or fewer for many")
    ] = None,
    strategy: options.Guesser = "person",
    seed: options.Seed = 0,
    length: options.Length = None,
    exclude: options.Exclude = None,
    commonest: options.Commonest = None,
    base_forms: options.BaseForms = False,
    show_offensive: options.ShowOffensive = False,
    backend: options.BackendName = "auto",
    threads: options.Threads = None,
    output: options.Output = None,
    win_rate: Annotated[
        float, Option("Give the fewest lives that win this often.", _percentage, "PERCENT")
    ] = 70,
    by_category: Annotated[bool, Option("Make the tiers within each category.")] = False,
    told: Annotated[bool, Option("Players are told each secret's category.")] = False,
    pack: Annotated[
        FilePath | None,
        Option("Write the entries by category and tier, for a game.", checks.path, "FILE.json"),
    ] = None,
    progress: options.OnProgress = None,
) -> GradeReport:
    """One row a secret, easiest first: word, tier, mean_mistakes, loss_6 and so on.

    The guesser knows `words`, which is `known` with `familiarity` unless given. The secrets are
    `only` or `secrets`, listed or not, or else its own words; for `known` in English, `familiar`.
    `size` picks that many for each tier. If `told`, entries with no category are one topic.
    """
    outputs = Outputs.checked(output=output, pack=pack)
    has_secrets = only is not None or secrets is not None
    words = speakers_words(words, has_secrets)
    rules = Rules(find_strategy(strategy, words), seed=seed)
    if told and not (has_secrets or words.entries()["category"].count()):
        example = option("secrets", "themes")
        raise InputError(f"{option('told')} needs a topic. Name its words, or give {example}.")
    usual, language = None if has_secrets else usual_secrets(words), str(language_of(words))
    if usual is not None and language != "en" and "everyday" in names_in(language):
        secrets, usual = "everyday", None  # read by name, they keep their capitals and accents
        log.info("Grading the words of `everyday`; %s gives another list.", option("secrets"))
    choice = choose_secrets(
        words,
        only=only,
        secrets=secrets,
        exclude=exclude,
        length=length,
        commonest=commonest,
        base_forms=base_forms,
        usual=usual,
        lenient=True,
    )
    outputs.refuse_overwriting(words.reading.files, choice.files, rules.strategy.files)
    if usual is not None and size and language == "en":
        _prefer_everyday(choice, tiers * size)
    is_own = has_secrets and not is_named(secrets)
    offensive = _screened(choice, show_offensive, is_own)
    choice.keep_playable(rules.strategy, lenient=True)
    choice.refuse_foreign_letters()
    if choice.read and len(repeats := choice.read.repeats):
        log.info("Dropped %s: %s", counted(len(repeats), "repeat"), some_of(list(repeats), _NAMED))
    if is_own and (slips := list(_slips(choice))):
        log.warning("Did you mean %s?", some_of(slips, _NAMED))

    job = Job.of(words, choice.selection(), rules, games=1)
    games = games or most_games(_GAMES, round_seconds(job), _SECONDS)
    job = Job.of(words, job.selection, rules, games)
    job = job if told else knowing_unlisted(job)  # a topic has every word of its entries
    how = Execution(BACKENDS.get(backend), threads, progress=progress)
    tiering = Tiering(tiers, size, by_category, told, win_rate)
    origins = words.entries() if choice.read is None else choice.read.origins
    grades = graded(job, origins, lives, tiering, how)
    report = GradeReport(grades, choice, offensive)
    about = {"kind": "grade", "lives": lives} | tiering._asdict() | job.identity()
    if any(group.extra_weights is not None for group in job.groups):
        about["unlisted_share"] = UNLISTED_SHARE
    return outputs.write(
        Finding(
            report, grades.table, about, pack=lambda path: write_whole(path, grades.pack_json())
        )
    )


grade = table_of(run_grading, "grade")


def _prefer_everyday(choice: SecretChoice, needed: int) -> None:
    """Whoever asks for so many words a tier means to set them."""
    names = choice.listing()
    everyday = names.filter(among(names, "everyday"))
    if one_form_each(everyday.to_frame("word"), "en").height >= needed:
        log.info(
            "Choosing among the words of `everyday`; %s gives another list.", option("secrets")
        )
        choice.names = everyday
    elif len(names) >= needed:  # or else the size is about to be refused
        log.warning("`everyday` has too few words for this, so read these before you set them.")


def _screened(choice: SecretChoice, show_offensive: bool, is_own: bool) -> list[str]:
    """A named list loses its offensive words. The user's own are graded, and are returned."""
    origins = choice.read.origins if choice.read else None
    found = OffensiveFilter.for_list(choice.words, show_offensive, origins).split(choice.listing())
    if not is_own:
        remedy = f"{option('show_offensive', True)} grades all"
        choice.leave_out(found.is_hidden, f"that may offend; {remedy}")
    elif entries := found.hidden.to_list():
        count = counted(len(entries), "entry may be", "entries may be")
        log.warning("%s offensive: %s.", count, some_of(entries, _NAMED), extra=ALSO_RETURNED)
        return entries
    return []


def _slips(choice: SecretChoice) -> Iterator[str]:
    """As "friend for freind": each word that no list has, if it is one slip from a common one."""
    words = choice.words
    typed = words_in(as_played(words, choice.listing())).explode().unique(maintain_order=True)
    typed = typed.filter(~typed.is_in(words.sorted_words().implode()))
    suspects = typed.filter((typed.str.len_chars() >= _SHORTEST_SUSPECT) & ~among(typed, "scowl"))
    if suspects.is_empty() or not (language := language_of(words)) or not has_base_forms(language):
        return
    from wordfreq import word_frequency

    try:
        known = words.spelling.of_entries(known_entries(language, wordfreq_list(language)))
    except InputError:  # wordfreq lacks the language
        return
    uses = partial(word_frequency, lang=wordfreq_code(language))
    common = OffensiveFilter.for_list(words).split(known.head(_COMMON)).kept
    for word in suspects.filter(~suspects.is_in(known.implode())).head(_MOST_SUSPECTS):
        # Few slips are in the first letter. The cutoff would let two missing letters pass.
        alike = common.filter(common.str.contains(f"^{word[0]}.{{0,{len(word)}}}$"))
        near = difflib.get_close_matches(word, alike, cutoff=(len(word) - 1) / len(word))
        meant = max([word, *near], key=uses)
        if uses(meant) > _RARER * uses(word) and not is_ordinary(pl.Series([word]), language)[0]:
            yield f"{meant} for {word}"
