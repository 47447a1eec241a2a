"""The Numba scorer for `human`: the twin of strategies/human.py."""

import numpy as np

from cpu_fallback.answers import answer_of
from cpu_fallback.bitsets import nth_bit
from cpu_fallback.staked import NO_HIT_YET, Pool, StakedScorer, Work, locate, narrow, total_stake
from gpu_hangman.core.bits import ONE, Array
from gpu_hangman.core.draws import below, below_wide, draw
from gpu_hangman.core.jit import helper, highest_bit, kernel, popcount, signed
from gpu_hangman.core.recall import CERTAIN, STEPS, HumanTables, TablesFor
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary


class HumanScorer(StakedScorer):
    by_letter = False

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tables: TablesFor
    ) -> None:
        super().__init__(vocabulary, length, rules, stop)
        self.tables = tables(vocabulary, length)

    def play(self, pool: Pool, work: Work) -> None:
        _play(pool, work, self.tables)


@kernel
def _play(pool: Pool, work: Work, model: HumanTables) -> None:
    for slot in range(len(work.secrets)):
        for game in range(work.first_game, work.first_game + work.games):
            if work.stop[0]:
                return
            key = draw(work.keys[slot], np.uint64(game))
            work.histogram[slot, _mistakes(pool, model, work.secrets[slot], key)] += 1


@helper
def _mistakes(pool: Pool, model: HumanTables, secret: int, key: np.uint64) -> int:
    size, mistakes = signed(NO_HIT_YET), 0
    guessed = shown = np.uint64(0)
    while popcount(shown) < pool.letters.shape[1]:
        number = draw(key, np.uint64(popcount(guessed)))
        weight = np.uint64(total_stake(pool, size, guessed))
        top = highest_bit(weight)
        magnitude = STEPS * (top - 1) + signed(weight * np.uint64(STEPS) >> np.uint64(top))
        chance = model.recall[shown & ONE, np.uint64(popcount(shown)), np.uint64(magnitude)]
        if signed(number) & CERTAIN - 1 < chance:
            word, _ = locate(pool, size, guessed, signed(below_wide(number, weight)))
            letter = _from_word(pool, model, word, guessed, signed(number) >> 16 & CERTAIN - 1)
        else:
            letter = _from_habit(model.habits[np.uint64(popcount(shown))], guessed, number)
        answer = answer_of(pool.letters, secret, letter)
        guessed, shown = guessed | ONE << np.uint64(letter), shown | answer
        mistakes += answer == 0
        if size != 1:
            size = narrow(pool, size, guessed, letter, answer)
    return mistakes


@helper
def _from_word(pool: Pool, model: HumanTables, word: int, guessed: np.uint64, which: int) -> int:
    left = pool.letter_sets[word] & ~guessed
    if which >= model.leftmost:
        return nth_bit(
            left, (which - model.leftmost) * popcount(left) // (CERTAIN - model.leftmost)
        )
    position = 0
    while not left >> np.uint64(pool.letters[word, position]) & ONE:
        position += 1
    return signed(pool.letters[word, position])


@helper
def _from_habit(habits: Array, guessed: np.uint64, number: np.uint64) -> int:
    total = 0
    for letter in range(len(habits)):
        total += habits[letter] * signed(~guessed >> np.uint64(letter) & ONE)
    amount, chosen = signed(below(number, np.uint64(total))), 0
    for letter in range(len(habits)):
        amount -= habits[letter] * signed(~guessed >> np.uint64(letter) & ONE)
        chosen += amount >= 0
    return chosen
