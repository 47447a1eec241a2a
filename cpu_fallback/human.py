"""The Numba scorer for `human`, on any word or phrase: the twin of strategies/human.py."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cpu_fallback.bitsets import nth_bit
from cpu_fallback.sampling import Pool, SamplingScorer, Work, locate, padded, set_secret, total_mass
from gpu_hangman.core.bits import ALL, ONE, Array, unpacked
from gpu_hangman.core.draws import below, below_wide, draw
from gpu_hangman.core.jit import either, helper, highest_bit, kernel, popcount, signed
from gpu_hangman.core.recall import CERTAIN, PART_STRIDE, STEPS, TablesFor
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary

_BYTE = np.uint64(255)


class Model(NamedTuple):
    recall: Array  # int32 [parts, ...]: that of HumanTables, for each part's length
    habit_sums: Array  # int32 [letters shown, bytes, 256]: the habits of each byte of a letter set
    leftmost: int


class HumanScorer(SamplingScorer):
    most_offers = 1

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tables: TablesFor
    ) -> None:
        super().__init__(vocabulary, length, rules, stop)
        self.tables = tables

    def play(self, pool: Pool, work: Work) -> None:
        lengths = pool.parts["length"].tolist()
        recall = padded([self.tables(self.vocabulary, length).recall for length in lengths])
        sums = _habit_sums(self.tables, self.vocabulary, sum(lengths))
        _play(pool, work, Model(recall, sums, self.tables(self.vocabulary, lengths[0]).leftmost))


@lru_cache(maxsize=32)
def _habit_sums(tables: TablesFor, vocabulary: Vocabulary, length: int) -> Array:
    habits = tables(vocabulary, length).habits
    by_byte = np.pad(habits, [(0, 0), (0, -habits.shape[1] % 8)]).reshape(len(habits), -1, 8)
    sums: Array = by_byte @ unpacked(np.arange(256), 8).T.astype(np.int32)
    return sums


@kernel
def _play(pool: Pool, work: Work, model: Model) -> None:
    for slot in range(len(work.secrets)):
        set_secret(pool, work.secrets[slot])
        for game in range(work.first_game, work.first_game + work.games):
            if work.stop[0]:
                return
            key = draw(work.keys[slot], np.uint64(game))
            work.histogram[slot, _mistakes(pool, model, key)] += 1


@helper
def _mistakes(pool: Pool, model: Model, key: np.uint64) -> int:
    blanks, in_secret = 0, np.uint64(0)
    for part in pool.parts:
        part.shown = part.applied = 0
        part.magnitude = model.recall.shape[3] - 1
        blanks, in_secret = blanks + part.length, in_secret | part.letters
    guessed, shown = np.uint64(0), 0
    for turn in range(pool.answers.shape[1]):  # a foreign letter stays blank to the end
        letter = -1
        for p in range(len(pool.parts)):
            letter = _recalled(
                pool, p, model, guessed, draw(key, np.uint64(turn + PART_STRIDE * p))
            )
            if letter >= 0:
                break
        if letter < 0:
            letter = _from_habit(model.habit_sums[shown], guessed, draw(key, np.uint64(turn)))
        guessed |= ONE << np.uint64(letter)
        for p in range(len(pool.parts)):
            pool.parts[p].shown |= pool.answers[p, np.uint64(letter)]
            shown += popcount(pool.answers[p, np.uint64(letter)])
        if shown == blanks:
            break
    return popcount(guessed & ~in_secret)


@helper
def _recalled(pool: Pool, p: int, model: Model, guessed: np.uint64, number: np.uint64) -> int:
    """A letter of a word that comes to mind for one part, or -1."""
    part, luck = pool.parts[p], signed(number) & CERTAIN - 1
    chances = model.recall[p, part.shown & ONE, np.uint64(popcount(part.shown))]
    # The candidates' weight only falls, and her chance to recall falls with it. So where no word
    # would come to mind at the old weight, the new one is not needed.
    if part.magnitude < 0 or luck >= chances[np.uint64(part.magnitude)]:
        return -1
    weight = np.uint64(total_mass(pool, p, guessed))
    part.magnitude = _magnitude(weight) if weight else -1
    if not weight or luck >= chances[np.uint64(part.magnitude)]:
        return -1
    word, _ = locate(pool, p, guessed, signed(below_wide(number, weight)))
    left, which = pool.letter_sets[p, word] & ~guessed, signed(number) >> 16 & CERTAIN - 1
    if which >= model.leftmost:
        n = (which - model.leftmost) * popcount(left) // (CERTAIN - model.leftmost)
        return nth_bit(left, n)
    spelled, position = pool.letters[p, word], 0
    while not left >> np.uint64(spelled[position]) & ONE:
        position += 1
    return signed(spelled[position])


@helper
def _magnitude(weight: np.uint64) -> int:
    top = highest_bit(weight)
    return STEPS * (top - 1) + signed(weight * np.uint64(STEPS) >> np.uint64(top))


@helper
def _from_habit(sums: Array, guessed: np.uint64, number: np.uint64) -> int:
    """Without a branch: the byte of the unguessed letters that the draw falls in, then the bit."""
    unguessed, total = guessed ^ ALL, 0
    for byte in range(len(sums)):
        total += sums[byte, unguessed >> np.uint64(8 * byte) & _BYTE]
    amount, chosen, passed, running = signed(below(number, np.uint64(total))), 0, 0, 0
    for byte in range(len(sums) - 1):
        running += sums[byte, unguessed >> np.uint64(8 * byte) & _BYTE]
        chosen, passed = chosen + (running <= amount), either(running <= amount, running, passed)
    own, bits, letter = sums[np.uint64(chosen)], unguessed >> np.uint64(8 * chosen), 8 * chosen
    for count in range(1, 8):
        letter += own[bits & np.uint64((1 << count) - 1)] <= amount - passed
    return letter
