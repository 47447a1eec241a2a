"""`ngram`: the likeliest letter under a letter model of the list. It looks at no candidates.

It uses nothing but the public Observation, as a user's policy would. Its record is in policy.py.
Stored runs depend on the last bit of these numbers, so the order of all the arithmetic is frozen.
"""

import threading
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.jit import allocating_kernel, helper, kernel, lowest_bit, prefetch
from gpu_hangman.strategies.policy import Observation

BEAM = 400  # partial words kept at each position
LONGEST_CONTEXT = 7
_DISCOUNTS = np.array([0, 0.85, 1.3, 1.7], dtype=np.float32)  # of a count of 0, 1, 2, or more
_MOST_CELLS = 40_000_000  # states times symbols, of 8 bytes each. Longer contexts are left out


class LetterModel(NamedTuple):
    """The chance of each letter, given the few before it, by interpolated Kneser-Ney smoothing.

    It is an automaton whose states are the contexts that occur in the list, so that going on by one
    letter is one look-up. State 0 is the empty context. The last symbol is either end of a word.
    """

    chance: Array  # float32 [states, symbols]
    following: Array  # int32 [states, symbols]: the next state
    start: int  # the state before a word's first letter
    trigrams: Array  # float32 [symbols, symbols, symbols]: the same chances, from two symbols only


class Beam(NamedTuple):
    """Partial words. Each array has the same length."""

    weight: Array
    state: Array  # the model's, after its letters
    last: Array  # letter
    used: Array  # uint64: the set of its letters


class Ngram:
    """Trains on the first list that it sees, and again when that changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._trained: tuple[tuple[str, ...], LetterModel] | None = None

    def __call__(self, seen: Observation) -> Array:
        model = self._model(seen)
        scores = np.zeros(seen.guessed.shape)  # the chance of a hit in some word of the phrase
        gaps = np.flatnonzero(seen.pattern[0] == -2)
        for before, end in pairwise([-1, *gaps, seen.pattern.shape[1]]):
            pattern = seen.pattern[:, before + 1 : end]
            if not pattern.size:
                continue
            both = np.c_[pattern, seen.guessed].astype(np.int8, order="C")
            rows = both.view(f"V{both.shape[1]}").ravel()  # far quicker to sort than by axis
            _, distinct, same = np.unique(rows, return_index=True, return_inverse=True)
            chances = np.zeros((len(distinct), len(seen.alphabet)))
            hit_chances(model, pattern[distinct], seen.guessed[distinct], BEAM, chances)
            scores += (1 - scores) * chances[same]
        return scores

    def _model(self, seen: Observation) -> LetterModel:
        with self._lock:
            if self._trained is None or not (
                self._trained[0] is seen.words or self._trained[0] == seen.words
            ):
                self._trained = None  # frees the old one first
                self._trained = seen.words, train(seen.words, seen.alphabet)
            self._trained = seen.words, self._trained[1]
            return self._trained[1]


policy = Ngram()


def train(words: Sequence[str], alphabet: str) -> LetterModel:
    """The model's two large arrays first hold a trie of the contexts, and their counts."""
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


@allocating_kernel
def hit_chances(
    model: LetterModel, patterns: Array, guessed: Array, beam: int, chances: Array
) -> None:
    """Fill chances [words, letters] with each letter's chance to be in the word. Blanks are -1.

    A beam of partial words is spelled from left to right, through the known letters and with only
    unguessed ones in the blanks. Each is judged by its chance so far, times a trigram estimate of
    how well the rest of the pattern can follow. When there are too many, the heavy ones are kept
    and the light ones sampled at even steps, which is unbiased and needs no random number.
    """
    symbols, length, room = model.chance.shape[1], patterns.shape[1], beam + 2
    onwards = np.empty((length + 1, symbols, symbols), np.float32)
    backwards = np.ascontiguousarray(model.trigrams.transpose(1, 2, 0))
    offered, offers = np.empty((length, symbols), np.uint8), np.empty(length, np.int64)
    weight, state = np.empty((2, room)), np.empty((2, room), np.uint32)
    last, used = np.empty((2, room), np.uint8), np.empty((2, room), np.uint64)
    promise, kept = np.empty(room * symbols), np.empty(room, np.uint32)
    for word in range(len(patterns)):
        _offer(patterns[word], guessed[word], offered, offers)
        _look_ahead(backwards, offered, offers, onwards)
        weight[0, 0], state[0, 0], last[0, 0], used[0, 0] = 1, model.start, symbols - 1, 0
        now = Beam(weight[0, :1], state[0, :1], last[0, :1], used[0, :1])
        for position in range(length):
            letters, ahead = offered[position, : offers[position]], onwards[position + 1]
            promised = promise[: len(now.weight) * len(letters)]
            step = _step(promised, _weigh(model, now, letters, ahead, promised), beam)
            size, side = _sample(promised, step, kept), ~position & 1
            longer = Beam(
                weight[side, :size], state[side, :size], last[side, :size], used[side, :size]
            )
            _extend(model, now, letters, ahead, promised, step, kept, longer)
            now = longer
        _tally(model, now, chances[word])


@helper
def _offer(pattern: Array, guessed: Array, offered: Array, offers: Array) -> None:
    for position in range(len(pattern)):
        offered[position, 0], offers[position] = pattern[position], pattern[position] >= 0
        for letter in range(len(guessed)):
            if pattern[position] < 0 and not guessed[letter]:
                offered[position, offers[position]] = letter
                offers[position] += 1


@helper
def _look_ahead(backwards: Array, offered: Array, offers: Array, onwards: Array) -> None:
    """onwards[p, b, a]: how likely the pattern is from p on, after a and b, up to a factor.

    backwards[b, c, a] is the chance of c after a and b.
    """
    length, symbols = offered.shape
    for b in range(symbols):
        for a in range(symbols):
            onwards[length, b, a] = backwards[b, symbols - 1, a]
    for position in range(length - 1, 0, -1):
        most = np.float32(1e-30)
        for b in offered[position - 1, : offers[position - 1]]:
            sums = onwards[position, b]
            for a in range(symbols):
                sums[a] = 0
            for c in offered[position, : offers[position]]:
                later, chances = onwards[position + 1, c, b], backwards[b, c]
                for a in range(symbols):
                    sums[a] += chances[a] * later
            for a in range(symbols):
                most = max(most, sums[a])
        for b in offered[position - 1, : offers[position - 1]]:
            for a in range(symbols):
                onwards[position, b, a] /= most


@helper
def _weigh(model: LetterModel, beam: Beam, letters: Array, ahead: Array, promise: Array) -> float:
    """Fill in what each partial word promises with each letter added, and return the total."""
    total, scale = 0.0, 0.0
    for weight in beam.weight:
        scale += weight
    for i in range(len(beam.weight)):
        chances, share, last = model.chance[beam.state[i]], beam.weight[i] / scale, beam.last[i]
        own = promise[np.uint64(i * len(letters)) :]
        for k in range(len(letters)):
            own[k] = worth = share * chances[letters[k]] * ahead[letters[k], last]
            total += worth
    return total


@helper
def _step(promise: Array, total: float, beam: int) -> float:
    """The step at which about `beam` of the longer words are kept."""
    if len(promise) <= beam:
        return 0.0
    step = total / beam
    for _ in range(2):  # those above the step take one place each, which leaves more for the rest
        heavy, light = 0, 0.0
        for i in range(len(promise)):
            heavy += promise[i] >= step
            light += promise[i] * (promise[i] < step)
        step = light / max(beam - heavy, 1)
    return step


@helper
def _sample(promise: Array, step: float, kept: Array) -> int:
    """Systematic resampling: list every heavy one, and a light one at each step of their total."""
    count, owed = 0, step / 2
    for i in range(len(promise)):
        worth = promise[i]
        if worth < step:
            owed += worth
            if owed < step or not worth:
                continue
            owed -= step
        if worth and count < len(kept):
            kept[np.uint64(count)] = i
            count += 1
    return count


@helper
def _extend(
    model: LetterModel,
    beam: Beam,
    letters: Array,
    ahead: Array,
    promise: Array,
    step: float,
    kept: Array,
    longer: Beam,
) -> None:
    """The model is far larger than the cache, so its entries are prefetched a loop ahead."""
    symbols, width = model.chance.shape[1], np.uint32(len(letters))
    for n in range(len(longer.weight)):
        i = kept[n] // width
        longer.last[n] = letter = letters[np.uint32(kept[n] - i * width)]
        longer.state[n] = cell = beam.state[i] * symbols + letter
        prefetch(model.following, cell)
        longer.weight[n] = max(promise[kept[n]], step) / ahead[letter, beam.last[i]]
        longer.used[n] = beam.used[i] | ONE << np.uint64(letter)
    for n in range(len(longer.weight)):
        longer.state[n] = state = model.following.flat[longer.state[n]]
        prefetch(model.chance, state * symbols)
        prefetch(model.chance, state * symbols + symbols // 2)
        prefetch(model.chance, state * symbols + symbols - 1)


@helper
def _tally(model: LetterModel, beam: Beam, chances: Array) -> None:
    total = 1e-300
    for i in range(len(beam.weight)):
        whole, rest = beam.weight[i] * model.chance[beam.state[i], -1], beam.used[i]
        total += whole
        while rest:
            chances[lowest_bit(rest)] += whole
            rest &= rest - ONE
    for letter in range(len(chances)):
        chances[letter] /= total
