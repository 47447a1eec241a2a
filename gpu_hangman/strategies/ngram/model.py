"""A letter model of a word list: the chance of each letter, given the few before it.

Smoothing is interpolated Kneser-Ney. The model is an automaton whose states are the contexts that
occur in the list, so that going on by one letter is one look-up.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array

LONGEST_CONTEXT = 7
_DISCOUNTS = np.array([0, 0.85, 1.3, 1.7], dtype=np.float32)  # of a count of 0, 1, 2, or more
_MOST_CELLS = 40_000_000  # states times symbols, of 8 bytes each. Longer contexts are left out


class LetterModel(NamedTuple):
    """The last symbol stands for either end of a word."""

    chance: Array  # float32 [states, symbols]
    following: Array  # int32 [states, symbols]: the next state
    start: int  # the state before a word's first letter
    trigrams: Array  # float32 [symbols, symbols, symbols]: the same chances, from two symbols only


class _Level(NamedTuple):
    """The contexts of one length."""

    places: Array  # the places in the text that have one before them
    context: Array  # [places] which one
    shorter: Array  # [contexts] each less its first symbol, in the level before


def train(words: Sequence[str], alphabet: str) -> LetterModel:
    symbols = len(alphabet) + 1
    numbers = {ord(letter): number for number, letter in enumerate(alphabet + "\n")}
    spelled = "\n".join(["", *words, ""]).translate(numbers)
    text = np.frombuffer(spelled.encode("latin-1"), dtype=np.uint8)
    levels = _contexts(text, symbols)
    firsts = np.cumsum([0, *(len(level.shorter) for level in levels)])
    chance = np.empty((firsts[-1], symbols), dtype=np.float32)
    following = np.zeros((firsts[-1], symbols), dtype=np.int32)
    for size, level in enumerate(levels):
        own, longer = slice(*firsts[size : size + 2]), levels[size + 1 : size + 2]
        counts = _counts(text, symbols, level, *longer)
        discounts = _DISCOUNTS[np.minimum(counts, 3)]
        fallback: Array = np.full(symbols, 1 / symbols, dtype=np.float32)
        if size:
            fallback = chance[firsts[size - 1] + level.shorter]
            following[own] = following[firsts[size - 1] + level.shorter]
        spared = discounts.sum(axis=1, keepdims=True) * fallback
        chance[own] = (counts - discounts + spared) / counts.sum(axis=1, keepdims=True)
        for after in longer:
            context_at = np.zeros(len(text), dtype=np.int32)
            context_at[level.places] = level.context
            ends = after.places - 1
            following[own][context_at[ends], text[ends]] = firsts[size + 1] + after.context
    pairs = following[following[0]]
    pairs[:, -1] = start = following[0, -1]  # nothing before a word's start matters
    return LetterModel(chance, following, int(start), chance[pairs])


def _contexts(text: Array, symbols: int) -> list[_Level]:
    """A context may begin with a word's start, but reaches no further back."""
    places = np.arange(1, len(text), dtype=np.int32)
    levels = [_Level(places, np.zeros_like(places), np.zeros(1, dtype=np.intp))]
    for size in range(1, LONGEST_CONTEXT + 1):
        places, context, shorter = levels[-1]
        if size > 1:
            goes_on = text[places - size + 1] != symbols - 1
            places, context = places[goes_on], context[goes_on]
        keys = context * symbols + text[places - size]
        occurs = np.zeros(len(shorter) * symbols, dtype=bool)
        occurs[keys] = True
        found = np.flatnonzero(occurs)
        states = len(found) + sum(len(level.shorter) for level in levels)
        if not len(found) or states * symbols > _MOST_CELLS:
            break
        levels.append(_Level(places, occurs.cumsum(dtype=np.int32)[keys] - 1, found // symbols))
    return levels


def _counts(text: Array, symbols: int, level: _Level, longer: _Level | None = None) -> Array:
    """[contexts, symbols]. Kneser-Ney counts each longer context once, however often it occurs."""
    cells = level.context * symbols + text[level.places]
    if longer:
        extended = np.zeros(len(text), dtype=bool)
        extended[longer.places] = True
        occurs = np.zeros(len(longer.shorter) * symbols, dtype=bool)
        occurs[longer.context * symbols + text[longer.places]] = True
        contexts, symbol = np.divmod(np.flatnonzero(occurs), symbols)
        cells = np.r_[cells[~extended[level.places]], longer.shorter[contexts] * symbols + symbol]
    counts = np.bincount(cells, minlength=len(level.shorter) * symbols)
    return counts.astype(np.int32).reshape(-1, symbols)
