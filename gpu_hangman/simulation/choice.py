"""From the words named, --secrets, --unlisted, --exclude and --length to the secrets of a run."""

import logging
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.core.rules import Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.language.filters import filtered
from gpu_hangman.simulation.selection import Selection, listed_groups, unlisted_groups
from gpu_hangman.wording import counted, some_of
from gpu_hangman.words.load import Source
from gpu_hangman.words.phrases import GAP, holds_any, letter_counts
from gpu_hangman.words.reading import quote
from gpu_hangman.words.secrets import SecretEntries, read_secrets, spell_phrases
from gpu_hangman.words.spelling import Spelling
from gpu_hangman.words.word_list import Lengths, WordList, parse_lengths

log = logging.getLogger(__name__)

_NAMED = 10
_UNPLAYABLE_NAMED = 200
_PLAY_THEM = "--unlisted play"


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
            self.leave_out(holds_any(self.listing(), read.entries), f"that {read.name} holds")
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
            raise InputError(f"--length leaves out {word.item()!r}, which has {letters} letters.")
        if not fits.any():
            raise InputError(
                f"None of the secrets has length {length}. Change --length or --secrets."
            )
        self.names = names.filter(fits)

    def keep_filtered(self, commonest: int | None, base_forms: bool) -> None:
        if commonest is None and not base_forms:
            return
        names = self.listing()
        self.names = filtered(self.words, names, commonest, base_forms)
        if self.named and len(self.names) < len(names):
            word = names.filter(~names.is_in(self.names.implode()))[0]
            raise InputError(f"--commonest or --base-forms leaves out {word!r}, which was named.")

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
        return self.names.filter(_has_foreign_letter(self.words, as_played(self.words, self.names)))

    def without_accents(self) -> pl.Series:
        """Those that are played without an accent, which the list lacks."""
        if self.names is None:
            return pl.Series(dtype=pl.String)
        return self.names.filter(self.names != as_played(self.words, self.names))

    def warn_of_foreign_letters(self) -> None:
        if len(odd := self.with_foreign_letters()):
            log.warning(
                "%s a letter that no word of %s has, which the guesser tries last: %s",
                counted(len(odd), "secret has", "secrets have"),
                self.words.name,
                some_of(odd.to_list(), _NAMED),
            )

    def refuse_foreign_letters(self) -> None:
        """Where a score that only says "she tried every other letter first" would mislead."""
        if len(odd := self.with_foreign_letters()):
            reason = f"has a letter that no word of {self.words.name} has"
            self.unplayable += [(name, reason) for name in odd]
            self.names = self.listing().filter(~self.listing().is_in(odd.implode()))

    def selection(self) -> Selection:
        if self.unplayable:
            shown = [f"{quote(entry)} ({reason})" for entry, reason in self.unplayable]
            log.warning(
                "Cannot play %s: %s",
                counted(len(shown), "entry", "entries"),
                some_of(shown, _UNPLAYABLE_NAMED),
            )
        if self.names is None:
            return Selection(listed_groups(self.words))
        if self.names.is_empty():
            raise InputError("No secret is left to play.")
        return select(self.words, self.names)


def chosen_secrets(
    words: WordList, only: Any, secrets: Source, play_unlisted: bool, *, lenient: bool = False
) -> SecretChoice:
    """If `lenient`, a named secret that cannot be played is reported and the others go on."""
    if only is not None:
        if secrets is not None:
            raise InputError("Name the words to play or give --secrets, not both.")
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
    rows, listed = {}, []
    for length in sorted(set(names.str.len_chars().unique()) & set(words.lengths)):
        asked = names.filter(names.str.len_chars() == length)
        rows[length] = np.flatnonzero(words.of_length(length).is_in(asked.implode()))
        listed.append(words.of_length(length).gather(rows[length]))
    others = names.filter(~names.is_in(pl.concat(listed).implode())) if listed else names
    played = as_played(words, others)
    if len(changed := others.filter(others != played)):
        shown = some_of(changed.to_list(), _NAMED)
        log.info("Played without the accents that %s lacks: %s", words.name, shown)
    return Selection(listed_groups(words, rows) + unlisted_groups(words.alphabet, others, played))


def as_played(words: WordList, names: pl.Series) -> pl.Series:
    """`café` is played as `cafe` against a list that has no é, as a hangman game would show it."""
    stripped = Spelling(strip_accents=True, turkish=words.spelling.turkish).of_entries
    letters = pl.Series(
        sorted(set("".join(names.filter(_has_foreign_letter(words, names))))), dtype=pl.String
    )
    pairs = zip(letters, stripped(letters), strict=True)
    folds = {
        old: new
        for old, new in pairs
        if old not in words.alphabet and len(new) == 1 and new in words.alphabet
    }
    return names.str.replace_many(folds) if folds else names


def _has_foreign_letter(words: WordList, names: pl.Series) -> pl.Series:
    return names.str.replace_all(GAP, "").str.strip_chars(words.alphabet) != ""


def _named(words: WordList, typed: list[str], play: bool) -> pl.Series:
    names = spell_phrases(words, typed) if play else list(map(words.normalise, typed))
    pairs = zip(typed, names, strict=True)
    if not play and (unknown := [repr(given) for given, name in pairs if words.row(name) is None]):
        raise InputError(
            f"Not in {words.name}: {some_of(unknown, _NAMED)}.\n"
            f"Check the spelling, choose another list with --words, or give {_PLAY_THEM}."
        )
    return pl.Series(sorted(set(names)))


def _only_listed(words: WordList, names: pl.Series, source: str) -> pl.Series:
    known = names.is_in(words.sorted_words().implode())
    missing = some_of(names.filter(~known).to_list(), _NAMED)
    if not known.any():
        raise InputError(
            f"None of the words of {source} ({missing}) is in {words.name}. "
            f"Give {_PLAY_THEM}, or --words a list that holds them."
        )
    if not known.all():
        counts = f"{len(names) - known.sum():,} of the {len(names):,}"
        log.warning(
            "Left out %s secrets, which %s lacks: %s. Give %s to play them.",
            *(counts, words.name, missing, _PLAY_THEM),
        )
    return names.filter(known)
