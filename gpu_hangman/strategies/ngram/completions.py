"""Which letters does the model expect in a pattern's blanks?

A beam of partial words is spelled from left to right, through the known letters and with only
unguessed ones in the blanks. Each is judged by its chance so far, times a trigram estimate of how
well the rest of the pattern can follow. When there are too many, the heavy ones are kept and the
light ones sampled at even steps, so the estimate is unbiased and needs no random number.

Released games depend on the last bit of these numbers, so the order of every sum is frozen.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.jit import allocating_kernel, helper, lowest_bit, prefetch
from gpu_hangman.strategies.ngram.model import LetterModel


class Beam(NamedTuple):
    """Partial words. Each array has the same length."""

    weight: Array
    state: Array  # the model's, after its letters
    last: Array  # letter
    used: Array  # uint64: the set of its letters


@allocating_kernel
def hit_chances(
    model: LetterModel, patterns: Array, guessed: Array, beam: int, chances: Array
) -> None:
    """Fill chances [words, letters] with each letter's chance to be in the word. Blanks are -1."""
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
