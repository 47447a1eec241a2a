"""A letter model of a word list: the chance of each letter, given the few before it.

Smoothing is interpolated Kneser-Ney. The model is an automaton whose states are the contexts that
occur in the list, so that going on by one letter is one look-up. It is trained in the two arrays
that it ends up in, which first hold a trie of the contexts and their counts.

Released games depend on the last bit of these numbers, so the order of the arithmetic is frozen.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import helper, kernel

LONGEST_CONTEXT = 7
_DISCOUNTS = np.array([0, 0.85, 1.3, 1.7], dtype=np.float32)  # of a count of 0, 1, 2, or more
_MOST_CELLS = 40_000_000  # states times symbols, of 8 bytes each. Longer contexts are left out


class LetterModel(NamedTuple):
    """The last symbol stands for either end of a word. State 0 is the empty context."""

    chance: Array  # float32 [states, symbols]
    following: Array  # int32 [states, symbols]: the next state
    start: int  # the state before a word's first letter
    trigrams: Array  # float32 [symbols, symbols, symbols]: the same chances, from two symbols only


def train(words: Sequence[str], alphabet: str) -> LetterModel:
    symbols = len(alphabet) + 1
    numbers = {ord(letter): number for number, letter in enumerate(alphabet + "\n")}
    spelled = "\n".join(["", *words, ""]).translate(numbers)
    text = np.frombuffer(spelled.encode("latin-1"), dtype=np.uint8)
    room = min(_MOST_CELLS // symbols, LONGEST_CONTEXT * len(text))  # only what is used is touched
    following, shorter = np.zeros((room, symbols), dtype=np.int32), np.zeros(room, dtype=np.int32)
    context, longer = np.zeros((2, len(text)), dtype=np.int32)
    first, states = 0, 1  # the longest contexts so far are the states from `first` on
    for _ in range(LONGEST_CONTEXT):
        grown = _lengthen(text, context, first, states, following, shorter, longer)
        if grown == states:
            following[first:states] = 0
            break
        first, states, context, longer = states, grown, longer, context
    following, counts = following[:states], np.zeros((states, symbols), dtype=np.int32)
    chance = counts.view(np.float32)
    _count(text, context, shorter, counts)
    _smooth(counts, chance, following, shorter, np.empty((2, symbols), dtype=np.float32))
    pairs = following[following[0]]
    pairs[:, -1] = start = following[0, -1]  # nothing before a word's start matters
    return LetterModel(chance, following, int(start), chance[pairs])


@kernel
def _lengthen(
    text: Array, context: Array, first: int, states: int, trie: Array, shorter: Array, longer: Array
) -> int:
    """Add the contexts that are a symbol longer. Returns the states, as many as before if no room.

    `context` has the longest one before each place in the text, and `longer` gets the new ones.
    `shorter` has each context less its first symbol. A context may begin with a word's start, but
    reaches no further back.
    """
    grown, boundary = states, trie.shape[1] - 1
    for place in range(1, len(text)):
        earlier, symbol = np.uint32(context[place - 1]), text[place - 1]
        longer[place] = context[place]
        if earlier >= first and (symbol != boundary or first == 0):
            if not trie[earlier, symbol]:
                if grown == len(trie):
                    return states
                trie[earlier, symbol], shorter[grown] = grown, context[place]
                grown += 1
            longer[place] = trie[earlier, symbol]
    return grown


@kernel
def _count(text: Array, context: Array, shorter: Array, counts: Array) -> None:
    """Kneser-Ney counts each longer context once, however often it occurs."""
    for place in range(1, len(text)):
        counts[np.uint32(context[place]), text[place]] += 1
    for state in range(len(counts) - 1, 0, -1):
        own, parent = counts[state], counts[shorter[state]]
        for symbol in range(len(own)):
            parent[symbol] += own[symbol] > 0


@kernel
def _smooth(counts: Array, chance: Array, following: Array, shorter: Array, spare: Array) -> None:
    """Turn counts into chances, in the same memory, and the trie into the automaton."""
    symbols, discounts, uniform = counts.shape[1], spare[0], spare[1]
    for symbol in range(symbols):
        uniform[symbol] = 1 / symbols
    for state in range(len(counts)):
        own, total = counts[state], 0
        for symbol in range(symbols):
            total += own[symbol]
            discounts[symbol] = _DISCOUNTS[np.uint32(min(own[symbol], 3))]
        spared, fallback = _pairwise_sum(discounts), chance[shorter[state]] if state else uniform
        for symbol in range(symbols):
            kept = np.float64(own[symbol]) - discounts[symbol]
            discounts[symbol] = (kept + spared * fallback[symbol]) / total
        onward, inherited = following[state], following[shorter[state]]
        for symbol in range(symbols):
            chance[state, symbol] = discounts[symbol]
            onward[symbol] = max(onward[symbol], inherited[symbol])  # longer contexts come later


@helper
def _pairwise_sum(values: Array) -> np.float32:
    """In NumPy's order: eight running sums, added in pairs, and then what is left over."""
    whole, total = len(values) - len(values) % 8, np.float32(0)
    if whole:
        lower = _pair_of_sums(values, whole, 0) + _pair_of_sums(values, whole, 2)
        total = lower + (_pair_of_sums(values, whole, 4) + _pair_of_sums(values, whole, 6))
    for i in range(whole, len(values)):
        total += values[i]
    return total


@helper
def _pair_of_sums(values: Array, end: int, first: int) -> np.float32:
    one = other = np.float32(0)
    for i in range(first, end, 8):
        one, other = one + values[i], other + values[i + 1]
    return one + other
