"""The secrets of a run, in one fixed order. A secret's *slot* is its place in that order."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.words.phrases import GAP
from gpu_hangman.words.word_list import WordList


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


def unlisted_groups(alphabet: str, names: pl.Series, played: pl.Series) -> list[Group]:
    """One for each shape. `played` is each name as it is to be guessed."""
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
