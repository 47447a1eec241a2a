"""The Numba scorer for `person` and `human`, on any secret: the twin of strategies/human.py."""

import numpy as np

from cpu_fallback.games import (
    TRIES,
    Batch,
    PoolScorer,
    Work,
    add_if,
    deal,
    guess,
    part_of,
    start_afresh,
    tally,
    update_pools,
)
from cpu_fallback.pools import Store, Words, word_at
from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.draws import below, below_wide, draw
from gpu_hangman.core.jit import (
    Record,
    either,
    helper,
    highest_bit,
    kernel,
    lowest_bit,
    nth_bit,
    popcount,
    signed,
)
from gpu_hangman.core.pools import (
    CERTAIN,
    KNOWS_SECRET,
    RECALL_TRIES,
    STEPS,
    HumanModel,
    TablesFor,
    human_model,
    try_number,
)
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.stop import Stop
from gpu_hangman.core.vocabulary import Vocabulary

_BYTE = np.uint64(255)
_THE_SECRET = np.uint32(2**32 - 1)  # in place of a row, when it comes to mind by its extra weight


class HumanScorer(PoolScorer):
    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tables: TablesFor
    ) -> None:
        super().__init__(vocabulary, length, rules, stop)
        self.tables = tables

    def play(
        self, words: Words, store: Store, work: Work, batch: Batch, parts: list[range]
    ) -> None:
        set_bytes = 4 if len(self.vocabulary.alphabet) <= 32 else 8
        model = human_model(self.tables, self.vocabulary, parts, set_bytes)
        _play(words, store, work, batch, model)


@kernel
def _play(words: Words, store: Store, work: Work, batch: Batch, model: HumanModel) -> None:
    queues = batch.queues
    starting, trying, recalled, stumped = queues[0], queues[1], queues[2], queues[3]
    chosen, behind = queues[4], queues[5]
    every_letter, blanks = ALL >> np.uint64(64 - work.answers.shape[1]), np.uint64(0)
    for part in work.parts:
        blanks |= part.positions
    for first in range(0, len(work.keys) * work.games, len(batch.games)):
        dealt = starts = deal(store, work, batch, first, starting)
        tries = waiting = signed(0)
        while starts or tries or waiting:
            if work.stop[0]:
                return
            if not (starts or tries):
                start_afresh(store, work, batch, behind[:waiting])

            stumps = recalls = choices = signed(0)
            for g in starting[:starts]:
                wants = _tries_to_recall(work, batch, model, batch.games[g])
                tries = add_if(trying, tries, g, wants)
                stumps = add_if(stumped, stumps, g, not wants)

            count, tries, starts = tries, signed(0), signed(0)
            for g in trying[:count]:
                game = batch.games[g]
                found = _try(words, store, work, batch, game)
                again = game.try_number & TRIES < RECALL_TRIES
                recalls = add_if(recalled, recalls, g, found)
                tries = add_if(trying, tries, g, again & (not found))
                stumps = add_if(stumped, stumps, g, not (again | found))

            for g in recalled[:recalls]:
                guess(work, batch.games[g], _letter_of_word(words, work, model, batch.games[g]))
                choices = add_if(chosen, choices, g, True)

            for g in stumped[:stumps]:
                game = batch.games[g]
                if part_of(game) + 1 < len(work.parts):
                    game.try_number = (game.try_number | TRIES) + 1
                    game.missed = game.guessed & ~work.letter_sets[game.slot, part_of(game)]
                else:
                    number = draw(game.key, np.uint64(game.try_number))
                    habits = model.habit_sums[np.uint64(popcount(game.shown))]
                    guess(work, game, _from_habit(habits, game.guessed, number))
                choices = add_if(chosen, choices, g, True)

            for g in chosen[:choices]:
                game = batch.games[g]
                game.pool = np.uint64(g) * np.uint64(len(work.parts)) + part_of(game)
                pool, part = batch.pools[game.pool], work.parts[part_of(game)]
                goes_on = (game.shown != blanks) & (game.guessed != every_letter)
                # A listed secret stays in its pool, so a pool of that word alone cannot change.
                stale = (game.shown & part.positions != pool.shown) & (pool.size > work.listed)
                starts = add_if(starting, starts, g, goes_on & (not stale))
                waiting = add_if(behind, waiting, g, goes_on & stale)

            waiting, starts = update_pools(
                words, store, work, batch, behind, waiting, starting, starts
            )
        tally(work, batch.games[:dealt])


@helper
def _weight(work: Work, batch: Batch, game: Record) -> np.uint64:
    """Of the current part's pool, with the secret's extra weight if this game has it."""
    weight, part = np.uint64(batch.pools[game.pool].weight), part_of(game)
    if work.listed:
        return weight
    luck = draw(game.key, np.uint64(try_number(0, signed(part), KNOWS_SECRET))) % np.uint64(CERTAIN)
    extra, share = work.extras[game.slot, part, 0], work.extras[game.slot, part, 1]
    return weight + np.uint64(extra * (signed(luck) < share))


@helper
def _tries_to_recall(work: Work, batch: Batch, model: HumanModel, game: Record) -> bool:
    part, weight = work.parts[part_of(game)], _weight(work, batch, game)
    top = highest_bit(weight | ONE)
    magnitude = STEPS * (top - 1) + signed((weight | (weight == 0)) * STEPS >> np.uint64(top))
    row = np.uint64(part.start + popcount(game.shown & part.positions))
    chance = model.recall[row, game.shown >> np.uint64(part.start) & ONE, np.uint64(magnitude)]
    luck = signed(draw(game.key, np.uint64(game.try_number)) % np.uint64(CERTAIN))
    return bool((luck < chance) & (weight != 0))


@helper
def _try(words: Words, store: Store, work: Work, batch: Batch, game: Record) -> bool:
    """Draw a word into `game.word`. Is it a candidate with a letter left to guess?"""
    game.number, pool = draw(game.key, np.uint64(game.try_number)), batch.pools[game.pool]
    game.try_number += 1
    amount = below_wide(game.number, _weight(work, batch, game))
    if amount >= pool.weight:
        game.word = _THE_SECRET
        return True
    game.word = word_at(store, pool, amount)
    letters = words.letter_sets[game.word]
    return bool((letters & game.missed == 0) & (letters & ~game.guessed != 0))


@helper
def _letter_of_word(words: Words, work: Work, model: HumanModel, game: Record) -> int:
    start = np.uint64(work.parts[part_of(game)].start)
    position = np.uint64(lowest_bit(~game.shown >> start))
    if game.word == _THE_SECRET:
        letters = work.letter_sets[game.slot, part_of(game)]
        leftmost = signed(work.letters[game.slot, start + position])
    else:
        letters, spelled = words.letter_sets[game.word], words.letters[game.word]
        while game.guessed >> spelled[position] & ONE:  # only under loose deduction
            position += ONE
        leftmost = signed(spelled[position])
    offers, beyond = letters & ~game.guessed, (signed(game.number) >> 16) % CERTAIN - model.leftmost
    n = np.uint32(max(beyond, 0) * popcount(offers)) // np.uint32(CERTAIN - model.leftmost)
    return either(beyond < 0, leftmost, nth_bit(offers, signed(n)))


@helper
def _from_habit(sums: Array, guessed: np.uint64, number: np.uint64) -> int:
    """Without a branch: the byte of the unguessed letters that the draw falls in, then the bit."""
    if len(sums) == 4:  # a copy of its own, whose loops are unrolled
        return _from_bytes(sums, signed(4), guessed ^ ALL, number)
    return _from_bytes(sums, signed(8), guessed ^ ALL, number)


@helper
def _from_bytes(sums: Array, size: int, unguessed: np.uint64, number: np.uint64) -> int:
    total = 0
    for byte in range(size):
        total += sums[byte, unguessed >> np.uint64(8 * byte) & _BYTE]
    amount, chosen, passed, running = signed(below(number, np.uint64(total))), 0, 0, 0
    for byte in range(size - 1):
        running += sums[byte, unguessed >> np.uint64(8 * byte) & _BYTE]
        chosen, passed = chosen + (running <= amount), either(running <= amount, running, passed)
    own, bits, letter = sums[np.uint64(chosen)], unguessed >> np.uint64(8 * chosen), 8 * chosen
    for count in range(1, 8):
        letter += own[bits & np.uint64((1 << count) - 1)] <= amount - passed
    return letter
