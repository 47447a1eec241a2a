"""The secrets of a run: which are chosen, and their one fixed order.

A secret's *slot* is its place in that order.
"""

import hashlib
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Strategy
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.errors import InputError
from gpu_hangman.language.lists import filtered
from gpu_hangman.language.offensive import OffensiveFilter, holds_any
from gpu_hangman.wording import counted, option, some_of
from gpu_hangman.words.load import Source
from gpu_hangman.words.reading import quote
from gpu_hangman.words.secrets import SecretEntries, read_secrets, spell_phrases
from gpu_hangman.words.spelling import GAP, Spelling, letter_counts
from gpu_hangman.words.word_list import Lengths, WordList, parse_lengths

log = logging.getLogger(__name__)

# Marks a notice whose facts the caller is also handed, so that the page need not show both.
ALSO_RETURNED = {"also_returned": True}

_NAMED = 10
_UNPLAYABLE_NAMED = 200


class Group(NamedTuple):
    """Secrets that can share a batch."""

    names: pl.Series
    secrets: Secrets
    played: pl.Series | None = None  # unlisted ones, as they are to be guessed


def listed_groups(words: WordList, rows: Mapping[int, Array] | None = None) -> list[Group]:
    """`rows` has ascending rows for some lengths. Without it, every word is taken."""
    if rows is None:
        return [Group(words.of_length(n), Secrets.all_of(words.board(n))) for n in words.lengths]
    return [
        Group(words.of_length(n).gather(rows[n]), Secrets.on(words.board(n), rows[n]))
        for n in sorted(rows)
        if len(rows[n])
    ]


def _unlisted_groups(words: WordList, names: pl.Series) -> list[Group]:
    """One for each shape."""
    played, alphabet = as_played(words, names), words.alphabet
    shapes = played.str.replace_all(GAP, " ").str.replace_all("[^ ]", "x")
    table = pl.DataFrame({"name": names, "played": played, "shape": shapes})
    table = table.sort(pl.col("shape").str.len_chars(), "shape", "name")
    return [
        Group(alike["name"], Secrets.unlisted(alike["played"].to_list(), alphabet), alike["played"])
        for alike in table.partition_by("shape", maintain_order=True)
    ]


@dataclass(frozen=True, eq=False)
class Selection:
    """Words of the list come first, by length and then by code point. Stored runs rely on it."""

    groups: list[Group]

    def __len__(self) -> int:
        return self.slots[-1].stop if self.groups else 0

    @cached_property
    def slots(self) -> list[range]:
        """Those of each group."""
        ends = np.cumsum([len(group.secrets) for group in self.groups]).tolist()
        return list(map(range, [0, *ends], ends))

    @cached_property
    def names(self) -> pl.Series:
        return pl.concat(group.names for group in self.groups).rename("word")

    @property
    def all_listed(self) -> bool:
        return all(group.secrets.listed for group in self.groups)

    @cached_property
    def digest(self) -> str:
        listed = [group.secrets for group in self.groups if group.secrets.listed]
        digest = hashlib.sha256(repr([(s.length, len(s)) for s in listed]).encode())
        for secrets in listed:
            digest.update(secrets.rows.astype("<i4").tobytes())
        for group in self.groups[len(listed) :]:
            digest.update(group.names.str.join("\n").item().encode() + b"\n")
        return digest.hexdigest()

    def secrets(self, group: int, slots: range) -> Secrets:
        first = self.slots[group].start
        return self.groups[group].secrets[slots.start - first : slots.stop - first : slots.step]

    def in_alphabet(self, alphabet: str) -> "Selection":
        """The same secrets, for a guesser with further letters after those of the list."""

        def respelled(group: Group) -> Secrets:
            if group.played is None:
                return replace(group.secrets, alphabet_size=len(alphabet))
            return Secrets.unlisted(group.played.to_list(), alphabet)

        return Selection([group._replace(secrets=respelled(group)) for group in self.groups])

    def only(self, slots: Array) -> "Selection":
        """`slots` must ascend."""
        groups = []
        for group, own in zip(self.groups, self.slots, strict=True):
            if len(chosen := slots[(own.start <= slots) & (slots < own.stop)] - own.start):
                played = None if group.played is None else group.played.gather(chosen)
                groups.append(Group(group.names.gather(chosen), group.secrets[chosen], played))
        return Selection(groups)


@dataclass
class SecretChoice:
    """Secrets on their way to being a Selection."""

    words: WordList
    names: pl.Series | None  # sorted and distinct; None is every word of the list
    named: bool = False  # one by one, so that none may be left out in passing
    files: tuple[Path, ...] = ()  # those that were read for them
    unplayable: list[tuple[str, str]] = field(default_factory=list)  # each with its reason
    read: SecretEntries | None = None  # the file or the entries that they came from

    def listing(self) -> pl.Series:
        return self.words.sorted_words() if self.names is None else self.names

    def leave_out(self, going: pl.Series, what: str) -> None:
        """`going` says of each secret whether it is to go."""
        if going.any():
            log.info("Left out %s %s.", counted(int(going.sum()), "secret"), what)
            self.names = self.listing().filter(~going)

    def exclude(self, source: Source) -> None:
        if source is not None:
            read = read_secrets(self.words, source, phrases=True)
            going = holds_any(self.listing(), read.entries)
            if read.name == "offensive" and self.words.options.language not in (None, "en"):
                going = OffensiveFilter.for_list(self.words).split(self.listing()).is_hidden
            self.leave_out(going, f"that {read.name} holds")
            self.files += read.reading.files

    def keep_lengths(self, length: Lengths) -> None:
        if length is None:
            return
        lengths = (
            parse_lengths(length) if self.names is not None else self.words.select_lengths(length)
        )
        names = self.listing()
        fits = letter_counts(names).is_in(lengths)
        if self.named and not fits.all():
            word = names.filter(~fits)[:1]
            letters = letter_counts(word).item()
            raise InputError(
                f"{option('length')} leaves out {word.item()!r}, which has {letters} letters."
            )
        if not fits.any():
            raise InputError(
                f"None of the secrets has length {length}. Change {option('length')} or "
                f"{option('secrets')}."
            )
        self.names = names.filter(fits)

    def keep_filtered(self, commonest: int | None, base_forms: bool) -> None:
        if commonest is None and not base_forms:
            return
        names = self.listing()
        self.names = filtered(self.words, names, commonest, base_forms)
        if self.named and len(self.names) < len(names):
            word = names.filter(~names.is_in(self.names.implode()))[0]
            raise InputError(
                f"{option('commonest')} or {option('base_forms')} leaves out {word!r}, which was "
                "named."
            )

    def keep_playable(self, strategy: Strategy, *, lenient: bool = False) -> None:
        """A saved strategy knows only single words, of the lengths that were solved."""
        if strategy.lengths is None:
            return
        names = self.listing()
        fits = names.str.len_chars().is_in(strategy.lengths) & ~names.str.contains(GAP)
        lengths = ", ".join(map(str, strategy.lengths))
        known = f"{strategy.name} has only single words of {lengths} letters"
        if not fits.any() or (self.named and not (lenient or fits.all())):
            raise InputError(f"Cannot play {names.filter(~fits)[0]!r}: {known}.")
        if not fits.all():
            log.info("Left out %s, as %s.", counted(len(names) - int(fits.sum()), "secret"), known)
            self.names = names.filter(fits)

    def with_foreign_letters(self) -> pl.Series:
        """Those that hold a letter which the list lacks, even once their accents are stripped."""
        if self.names is None:
            return pl.Series(dtype=pl.String)
        return self.names.filter(has_foreign_letter(self.words, as_played(self.words, self.names)))

    def warn_of_foreign_letters(self) -> None:
        if len(odd := self.with_foreign_letters()):
            log.warning(
                "%s a letter that no word of %s has, which the guesser tries last: %s",
                counted(len(odd), "secret has", "secrets have"),
                self.words.name,
                some_of(odd.to_list(), _NAMED),
            )

    def refuse_foreign_letters(self) -> None:
        """Where a score that only says "every other letter was tried first" would mislead."""
        if len(odd := self.with_foreign_letters()):
            reason = "has a letter that no word of the guesser's list has"
            self.unplayable += [(name, reason) for name in odd]
            self.names = self.listing().filter(~self.listing().is_in(odd.implode()))

    def selection(self) -> Selection:
        shown = [f"{quote(entry)} ({reason})" for entry, reason in self.unplayable]
        lost = f"Cannot play {counted(len(shown), 'entry', 'entries')}: "
        lost += some_of(shown, _UNPLAYABLE_NAMED)
        if self.names is None:
            return Selection(listed_groups(self.words))
        if self.names.is_empty():
            raise InputError("No secret is left to play." + f" {lost}" * bool(shown))
        if shown:
            log.warning("%s", lost, extra=ALSO_RETURNED)
        if len(changed := self.names.filter(self.names != as_played(self.words, self.names))):
            named = some_of(changed.to_list(), _NAMED)
            log.info("Played without the accents that the guesser's list lacks: %s", named)
        return select(self.words, self.names)


def choose_secrets(
    words: WordList,
    *,
    only: Any = None,
    secrets: Source = None,
    unlisted: str = "play",
    exclude: Source = None,
    length: Lengths = None,
    commonest: int | None = None,
    base_forms: bool = False,
    usual: pl.Series | None = None,
    lenient: bool = False,
) -> SecretChoice:
    """By the options of these names. `usual` are the secrets if none are given, and not all words.

    If `lenient`, a named secret that cannot be played is reported and the others go on.
    """
    choice = _given_secrets(words, only, secrets, unlisted == "play", lenient)
    if choice.names is None:
        choice.names = usual
    choice.keep_lengths(length)
    choice.exclude(exclude)
    choice.keep_filtered(commonest, base_forms)
    return choice


def _given_secrets(
    words: WordList, only: Any, secrets: Source, play_unlisted: bool, lenient: bool
) -> SecretChoice:
    if only is not None:
        if secrets is not None:
            raise InputError(f"Name the words to play or give {option('secrets')}, not both.")
        if not (typed := checks.texts("A word to play", only)):
            raise InputError("No word was named. Name at least one.")
        if not lenient:
            return SecretChoice(words, _named(words, typed, play_unlisted), named=True)
        secrets = typed
    if secrets is None:
        return SecretChoice(words, None)
    read = read_secrets(words, secrets, phrases=play_unlisted)
    if not play_unlisted:
        listed = _only_listed(words, read.entries, read.name)
        return SecretChoice(words, listed, files=read.reading.files)
    files, is_named = read.reading.files, only is not None
    return SecretChoice(words, read.entries, is_named, files, read.unplayable, read)


def select(words: WordList, names: pl.Series) -> Selection:
    """`names` are spelled as the list is, distinct and sorted."""
    is_asked = words.sorted_words().is_in(names.implode()).to_numpy()
    rows = {length: np.flatnonzero(is_asked[words.places(length)]) for length in words.lengths}
    others = names.filter(~names.is_in(words.sorted_words().filter(is_asked).implode()))
    return Selection(listed_groups(words, rows) + _unlisted_groups(words, others))


def as_played(words: WordList, names: pl.Series) -> pl.Series:
    """`café` is played as `cafe` against a list that has no é, as a hangman game would show it."""
    stripped = Spelling(strip_accents=True, turkish=words.spelling.turkish).of_entries
    letters = pl.Series(
        sorted(set("".join(names.filter(has_foreign_letter(words, names))))), dtype=pl.String
    )
    pairs = zip(letters, stripped(letters), strict=True)
    folds = {
        old: new
        for old, new in pairs
        if old not in words.alphabet and len(new) == 1 and new in words.alphabet
    }
    return names.str.replace_many(folds) if folds else names


def has_foreign_letter(words: WordList, names: pl.Series) -> pl.Series:
    return names.str.replace_all(GAP, "").str.strip_chars(words.alphabet) != ""


def _named(words: WordList, typed: list[str], play: bool) -> pl.Series:
    names = spell_phrases(words, typed) if play else list(map(words.normalise, typed))
    pairs = zip(typed, names, strict=True)
    if not play and (unknown := [repr(given) for given, name in pairs if words.row(name) is None]):
        raise InputError(
            f"Not in {words.name}: {some_of(unknown, _NAMED)}.\n"
            f"Check the spelling, choose another list with {option('words')}, or give "
            f"{option('unlisted', 'play')}."
        )
    return pl.Series(sorted(set(names)))


def _only_listed(words: WordList, names: pl.Series, source: str) -> pl.Series:
    known = names.is_in(words.sorted_words().implode())
    missing = some_of(names.filter(~known).to_list(), _NAMED)
    if not known.any():
        raise InputError(
            f"None of the words of {source} ({missing}) is in {words.name}. "
            f"Give {option('unlisted', 'play')}, or {option('words')} a list that holds them."
        )
    if not known.all():
        counts = f"{len(names) - known.sum():,} of the {len(names):,}"
        log.warning(
            "Left out %s secrets, which %s lacks: %s. Give %s to play them.",
            *(counts, words.name, missing, option("unlisted", "play")),
        )
    return names.filter(known)
