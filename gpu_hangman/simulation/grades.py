"""Grading: what the guesser knows of the secrets, their tiers, and the pack that a game loads."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.core.pools import CERTAIN
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import families, language_of
from gpu_hangman.simulation.job import Job, job_seconds
from gpu_hangman.simulation.runner import Execution, check_able, run
from gpu_hangman.simulation.selection import Selection, as_played, has_foreign_letter, select
from gpu_hangman.simulation.table import HARDEST, figures
from gpu_hangman.strategies.human import HUMAN, PERSON
from gpu_hangman.wording import option
from gpu_hangman.words.bundled import FROM_WORDFREQ
from gpu_hangman.words.frequency import familiarity, frequency_weights
from gpu_hangman.words.reading import Reading, quote
from gpu_hangman.words.spelling import words_in
from gpu_hangman.words.weights import added_up, playable
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

NO_CATEGORY = "words"  # a pack's key for entries that have none
# The share of players who know a word that the list lacks is `scale` times its familiarity over
# that of the list's rarest word, and at least `least`. data/fit_person.py fits the scale.
UNLISTED_SHARE = {"scale": 1.8, "least": 0.1}

_CLEAR_GAP = 2  # standard errors of the difference between two words


class Tiering(NamedTuple):
    tiers: int
    size: int | None  # of each
    by_category: bool
    told: bool  # the guesser is told each secret's category
    win_rate: float  # a percentage

    @property
    def in_each_category(self) -> bool:
        """An entry of several categories has a grade in each."""
        return self.by_category or self.told


@dataclass(frozen=True, eq=False)
class Grades:
    table: pl.DataFrame  # a row for each secret, or for each category that it is in
    tiers: pl.DataFrame  # `category` if by category, `tier`, `words`, and its `lives` as a whole
    origins: pl.DataFrame  # each `word` in each of its categories, and how it is `written` there
    tiering: Tiering

    def pack(self) -> dict[str, dict[str, list[str]]]:
        """Category, tier, and the entries as written, easiest first. A tier may be empty."""
        entries = self.table
        if not self.tiering.in_each_category:
            entries = entries.select("word", "tier").join(
                self.origins, "word", maintain_order="left"
            )
        numbers = range(1, self.tiering.tiers + 1)
        categories = self.origins["category"].fill_null(NO_CATEGORY).unique(maintain_order=True)
        pack: dict[str, dict[str, list[str]]] = {
            c: {str(n): [] for n in numbers} for c in categories
        }
        for category, tier, written in entries.select("category", "tier", "written").rows():
            pack[category or NO_CATEGORY][str(tier)].append(written)
        return {category: tiers for category, tiers in pack.items() if any(tiers.values())}

    def pack_json(self) -> bytes:
        return json.dumps(self.pack(), ensure_ascii=False, indent=1).encode() + b"\n"


def knowing_unlisted(job: Job) -> Job:
    """The job, with each word that the list lacks known in a share of its games.

    It then weighs what the list's rarest word does. Each word of a phrase has its own share.
    Only a list that goes by use ends at an arbitrary word: any other is all the guesser knows.
    """
    words, groups = job.words, job.selection.groups
    goes_by_use = words.name in FROM_WORDFREQ or words.options.by_use
    if job.selection.all_listed or not goes_by_use or job.rules.strategy not in (PERSON, HUMAN):
        return job
    unlisted = pl.concat(group.played for group in groups if group.played is not None)
    parts, listed = words_in(unlisted).explode(), words.sorted_words()
    language = str(words.options.language)
    uses = frequency_weights(pl.concat([listed, parts]), language, words.spelling, Reading(""))
    of_listed, of_parts = np.split(familiarity(uses), [len(listed)])
    rarest = np.ma.masked_equal(of_listed, 0).argmin()  # 0 is a word that wordfreq lacks
    weight = 1 if (weights := words.weights) is None else weights[rarest]
    shares = UNLISTED_SHARE["scale"] * of_parts / of_listed[rarest]
    shares = np.rint(CERTAIN * shares.clip(UNLISTED_SHARE["least"], 1)).astype(np.int64)
    shares[parts.is_in(listed.implode()).to_numpy()] = 0  # a phrase may have listed words
    extras, known = np.stack([np.full_like(shares, weight), shares], axis=1), []
    for group in groups:
        if not (secrets := group.secrets).listed:
            own, extras = np.split(extras, [len(secrets) * len(secrets.parts)])
            secrets = replace(secrets, extra_weights=own.reshape(len(secrets), -1, 2))
        known.append(group._replace(secrets=secrets))
    return replace(job, selection=Selection(known))


def with_topic(words: WordList, entries: pl.Series) -> WordList:
    """A list in which the words of these entries share half of the weight equally."""
    entries, usual = as_played(words, entries), words.sorted_words()
    topic = words_in(entries.filter(~has_foreign_letter(words, entries))).explode()
    weights = np.ones(len(usual), dtype=np.int64) if words.weights is None else words.weights
    # Each half is scaled by the other's total, so that all the weights stay whole.
    halves = weights * len(topic), np.full(len(topic), weights.sum())
    both = pl.concat([usual, topic])
    weights = playable(added_up(both, np.concatenate(halves)), Reading(""))
    return WordList(both.unique().sort(), words.name, words.spelling, words.reading, weights)


def graded(
    job: Job, given: pl.DataFrame, lives: Sequence[int], tiering: Tiering, how: Execution
) -> Grades:
    """Play the job, unless the tiers could not be made of its secrets.

    `given` is as `WordList.entries` gives it. A secret that it lacks is written as it is.
    """
    names = job.selection.names.to_frame()
    origins = given.join(names, "word", "right", maintain_order="left_right")
    origins = origins.with_columns(pl.col("written").fill_null(pl.col("word")))
    entries = _to_be_tiered(origins, tiering, job.words)
    if tiering.told:
        topics = entries.partition_by("category")
        entries, histogram = pl.concat(topics), np.concatenate([*_told(job, topics, given, how)])
    else:
        histogram = _histogram(job, entries["word"], how)

    # The guesser knows `café` if it is played as `cafe`, and the list has that.
    listed = as_played(job.words, entries["word"]).is_in(job.words.sorted_words().implode())
    table = figures(entries["word"], histogram, lives).hstack(entries.drop("word"))
    table = table.with_columns(listed=listed, lives=fewest_lives(histogram, tiering.win_rate))
    groups = _tiered_together(table.with_row_index("row"), tiering)
    table = pl.concat(_in_tiers(group, tiering.tiers, tiering.size) for group in groups)

    keys = ["category", "tier"] if tiering.by_category else ["tier"]
    tiers = table.group_by(keys, maintain_order=True).agg("row", words=pl.len())
    # Every word has had as many games, so a tier's are those of a word drawn from it at random.
    pooled = np.stack([histogram[rows].sum(axis=0) for rows in tiers["row"].to_list()])
    tiers = tiers.drop("row").with_columns(lives=fewest_lives(pooled, tiering.win_rate))
    first = "word", "tier", HARDEST, *(f"loss_{n}" for n in lives), "length", "listed", "games"
    table = table.select(*first, "std_mistakes", "written", "category", "lives")
    return Grades(table, tiers, origins, tiering)


def _tiered_together(entries: pl.DataFrame, tiering: Tiering) -> list[pl.DataFrame]:
    return entries.partition_by("category") if tiering.by_category else [entries]


def _to_be_tiered(origins: pl.DataFrame, tiering: Tiering, words: WordList) -> pl.DataFrame:
    """The entries that the tiers are made of. It is an error if they will not do."""
    if tiering.by_category and not origins["category"].count():
        raise InputError(
            f"{option('by_category')} needs secrets in categories. Put a heading such as "
            f'"Animals:" above each group, or give {option("secrets", "themes")}.'
        )
    entries = origins if tiering.in_each_category else origins.unique("word", keep="first")
    if tiering.size is None:
        return entries
    language, needed = language_of(words), tiering.tiers * tiering.size
    groups = [one_form_each(group, language) for group in _tiered_together(entries, tiering)]
    if (fewest := min(groups, key=len)).height < needed:
        raise InputError(
            f"{option('size', tiering.size)} needs {needed:,} words that are not forms of each "
            f"other, and there are {fewest.height:,}{_in_category(fewest)}. Give a smaller "
            f"{option('size')}, fewer {option('tiers')} or more secrets."
        )
    return pl.concat(groups)


def one_form_each(entries: pl.DataFrame, language: str | None) -> pl.DataFrame:
    """The shortest form of each `word` stays."""
    entries = entries.sort(pl.col("word").str.len_chars(), "word", maintain_order=True)
    return entries.filter(families(entries["word"], language).is_first_distinct())


def _in_category(entries: pl.DataFrame) -> str:
    """For a message, if they are all in one."""
    (name, *others) = entries["category"].unique()
    return "" if others or name is None else f" in {quote(name)}"


def _histogram(job: Job, names: pl.Series, how: Execution) -> Array:
    """A row for each of these secrets. None has a foreign letter, so no game misses every one."""
    slots = names.replace_strict(job.selection.names, np.arange(len(job.selection)))
    return run(job, how).histogram[slots.to_numpy(), : len(job.vocabulary.alphabet)]


def _told(
    job: Job, topics: list[pl.DataFrame], given: pl.DataFrame, how: Execution
) -> Iterator[Array]:
    """Each category's histogram. Its topic is all that was given in it, whether played or not."""
    check_able(how.backend, job)  # before the first category's games
    work = round(1e9 * job_seconds(job))
    each_entry, earlier = work / sum(map(len, topics)), 0

    def progress(done: int, total: int) -> None:
        if how.progress:
            how.progress(round(each_entry * (earlier + len(topic) * done / total)), work)

    for topic in topics:
        alike = given.filter(pl.col("category").eq_missing(topic["category"][0]))
        words = with_topic(job.words, alike["word"])
        own = Job.of(words, select(words, topic["word"].sort()), job.rules, job.games)
        yield _histogram(own, topic["word"], replace(how, progress=progress))
        earlier += len(topic)


def _in_tiers(table: pl.DataFrame, tiers: int, size: int | None) -> pl.DataFrame:
    """Easiest first. With no size, tiers are about equally large, and words that tie share one."""
    table = table.sort(HARDEST, "word", maintain_order=True)
    if size is not None:
        return _sampled_tiers(table, tiers, size)
    place = pl.col(HARDEST).rank("min").cast(pl.Int64) - 1
    if table.height < tiers:  # too few to fill them, so the hardest still goes in the last
        return table.with_columns(tier=place * (tiers - 1) // max(table.height - 1, 1) + 1)
    return table.with_columns(tier=place * tiers // table.height + 1)


def _sampled_tiers(table: pl.DataFrame, tiers: int, size: int) -> pl.DataFrame:
    """`size` words a tier, spread evenly over the part of it that is furthest from the others."""
    band = max(size, table.height // (2 * tiers)) if tiers > 1 else table.height
    starts = np.linspace(0, table.height - band, tiers).astype(int)
    rows = starts[:, None] + (2 * np.arange(size) + 1) * band // (2 * size)
    chosen: pl.DataFrame = table[rows.ravel()]
    for tier in range(1, tiers):
        below, above = chosen[tier * size - 1 : tier * size + 1].to_dicts()
        error = sum(row["std_mistakes"] ** 2 / row["games"] for row in (below, above)) ** 0.5
        if above[HARDEST] - below[HARDEST] <= _CLEAR_GAP * error:
            log.warning(
                "Tiers %d and %d%s have no clear gap. Give a smaller %s, fewer %s or more %s.",
                *(tier, tier + 1, _in_category(table), *map(option, ["size", "tiers", "games"])),
            )
    return chosen.with_columns(tier=np.arange(1, tiers + 1).repeat(size))


def fewest_lives(histogram: Array, win_rate: float) -> Array:
    """For each row: with which that percentage is won. A win has fewer mistakes than lives."""
    wins = histogram.cumsum(axis=1, dtype=np.float64)
    lives: Array = (100 * wins >= win_rate * wins[:, -1:]).argmax(axis=1) + 1
    return lives
