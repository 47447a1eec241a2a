"""Which letters does the model expect in a pattern's blanks?

A beam of partial words is spelled from left to right, through the known letters and with only
unguessed ones in the blanks. Each is judged by its chance so far, times a trigram estimate of how
well the rest of the pattern can follow. When there are too many, the heavy ones are kept and the
light ones sampled at even steps, so the estimate is unbiased and needs no random number.
"""

import numpy as np

from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.jit import allocating_kernel, helper, lowest_bit
from gpu_hangman.strategies.ngram.model import LetterModel


@allocating_kernel
def hit_chances(
    model: LetterModel, patterns: Array, guessed: Array, beam: int, chances: Array
) -> None:
    """Fill chances [words, letters] with each letter's chance to be in the word. Blanks are -1."""
    symbols, length = model.chance.shape[1], patterns.shape[1]
    onwards = np.empty((length + 1, symbols, symbols), np.float32)
    backwards = np.ascontiguousarray(model.trigrams.transpose(1, 2, 0))
    offered, offers = np.empty((length, symbols), np.uint8), np.empty(length, np.int64)
    weight = np.empty((2, beam + 2))
    state = np.empty((2, beam + 2), np.uint32)
    last = np.empty((2, beam + 2), np.uint8)
    used = np.empty((2, beam + 2), np.uint64)
    promise = np.empty((beam + 2) * symbols)
    for word in range(len(patterns)):
        _offer(patterns[word], guessed[word], offered, offers)
        _look_ahead(backwards, offered, offers, onwards)
        now, size = 0, 1
        weight[0, 0], state[0, 0], last[0, 0], used[0, 0] = 1, model.start, symbols - 1, 0
        for position in range(length):
            letters, ahead = offered[position, : offers[position]], onwards[position + 1]
            step = _weigh(
                model, weight[now, :size], state[now], last[now], letters, ahead, promise, beam
            )
            kept, owed = 0, step / 2
            for i in range(size):
                for k in range(len(letters)):
                    worth = promise[i * len(letters) + k]
                    owed += worth if worth < step else 0.0
                    if (worth >= step or owed >= step) and worth > 0 and kept < beam + 2:
                        owed -= step if worth < step else 0.0
                        letter = letters[k]
                        weight[1 - now, kept] = max(worth, step) / ahead[letter, last[now, i]]
                        state[1 - now, kept] = model.following[state[now, i], letter]
                        last[1 - now, kept] = letter
                        used[1 - now, kept] = used[now, i] | ONE << np.uint64(letter)
                        kept += 1
            now, size = 1 - now, kept
        _tally(model, weight[now, :size], state[now], used[now], chances[word])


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
def _weigh(
    model: LetterModel,
    weight: Array,
    state: Array,
    last: Array,
    letters: Array,
    ahead: Array,
    promise: Array,
    beam: int,
) -> float:
    """Fill in what each longer word promises. Returns the step at which `beam` of them are kept."""
    count, total, scale = 0, 0.0, 0.0
    for i in range(len(weight)):
        scale += weight[i]
    for i in range(len(weight)):
        chances, share = model.chance[state[i]], weight[i] / scale
        for letter in letters:
            promise[count] = share * chances[letter] * ahead[letter, last[i]]
            total += promise[count]
            count += 1
    if count <= beam:
        return 0.0
    step = total / beam
    for _ in range(2):  # those above the step take one place each, which leaves more for the rest
        heavy, light = 0, 0.0
        for i in range(count):
            heavy += promise[i] >= step
            light += promise[i] * (promise[i] < step)
        step = light / max(beam - heavy, 1)
    return step


@helper
def _tally(model: LetterModel, weight: Array, state: Array, used: Array, chances: Array) -> None:
    total = 1e-300
    for i in range(len(weight)):
        whole, rest = weight[i] * model.chance[state[i], -1], used[i]
        total += whole
        while rest:
            chances[lowest_bit(rest)] += whole
            rest &= rest - ONE
    for letter in range(len(chances)):
        chances[letter] /= total
