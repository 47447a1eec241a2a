"""The Numba scorer for `person` and `human`, on any secret: the twin of strategies/human.py."""

import numpy as np

from cpu_fallback.games import (
    TRIES,
    PoolScorer,
    QueuedGames,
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
from gpu_hangman.core.board import Vocabulary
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
    RECALL_TRIES,
    STEPS,
    HumanModel,
    TablesFor,
    human_model,
)
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.stop import Stop

_BYTE = np.uint64(255)
_THE_SECRET = np.uint32(2**32 - 1)  # in place of a row, when it comes to mind by its extra weight


class HumanScorer(PoolScorer):
    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tables: TablesFor
    ) -> None:
        super().__init__(vocabulary, length, rules, stop)
        self.tables = tables

    def play(
        self, words: Words, store: Store, work: Work, batch: QueuedGames, parts: list[range]
    ) -> None:
        set_bytes = 4 if len(self.vocabulary.alphabet) <= 32 else 8
        model = human_model(self.tables, self.vocabulary, tuple(parts), set_bytes)
        _play(words, store, work, batch, model)


@kernel
def _play(words: Words, store: Store, work: Work, batch: QueuedGames, model: HumanModel) -> None:
    queues = batch.queues
    starting, trying, recalled, stumped = queues[0], queues[1], queues[2], queues[3]
    moved, behind, arrived = queues[4], queues[5], queues[6]
    # Against a listed word a miss changes nothing. But a phrase goes back to its first part, and a
    # foreign letter stays blank until the alphabet is used up.
    only_hits_move, every_letter = work.listed, ALL >> np.uint64(64 - work.answers.shape[1])
    blanks = np.uint64(0)
    for part in work.parts:
        blanks |= part.positions
    for first in range(0, len(work.keys) * work.games, len(batch.games)):
        dealt = arrivals = deal(store, work, batch, first, arrived)
        starts = tries = waiting = signed(0)
        while arrivals or starts or tries or waiting:
            if work.stop[0]:
                return
            if not (arrivals or starts or tries):
                start_afresh(store, work, batch, behind[:waiting])
            for g in arrived[:arrivals]:
                _set_recall(model, batch.games[g], batch.pools[batch.games[g].pool])
                starts = add_if(starting, starts, g, True)

            stumps = recalls = moves = arrivals = signed(0)
            for g in starting[:starts]:
                game = batch.games[g]  # its `number` is always the first not spent on a word
                game.number = draw(game.key, np.uint64(game.try_number))
                wants = game.number % np.uint64(CERTAIN) < batch.pools[game.pool].recall
                tries = add_if(trying, tries, g, wants)
                stumps = add_if(stumped, stumps, g, not wants)

            count, tries, starts = tries, signed(0), signed(0)
            for g in trying[:count]:
                game = batch.games[g]
                found = _try(words, store, game, batch.pools[game.pool])
                again = game.try_number & TRIES < RECALL_TRIES
                recalls = add_if(recalled, recalls, g, found)
                tries = add_if(trying, tries, g, again & (not found))
                stumps = add_if(stumped, stumps, g, not (again | found))

            for g in recalled[:recalls]:
                game = batch.games[g]
                letter = _letter_of_word(words, work, model, game, batch.pools[game.pool])
                stays = only_hits_move & (not guess(work, game, letter))
                starts, moves = (
                    add_if(starting, starts, g, stays),
                    add_if(moved, moves, g, not stays),
                )

            for g in stumped[:stumps]:
                game, stays = batch.games[g], False
                if part_of(game) + 1 < len(work.parts):
                    game.try_number = (game.try_number | TRIES) + 1
                else:
                    letter = _from_habit(model, game)
                    stays = only_hits_move & (not guess(work, game, letter))
                starts, moves = (
                    add_if(starting, starts, g, stays),
                    add_if(moved, moves, g, not stays),
                )

            for g in moved[:moves]:
                game = batch.games[g]
                game.pool = np.uint64(g) * np.uint64(len(work.parts)) + part_of(game)
                pool = batch.pools[game.pool]
                goes_on = (game.shown != blanks) & (game.guessed != every_letter)
                # A listed secret stays in its pool, so a pool of that word alone cannot change.
                stale = (game.shown & pool.positions != pool.shown) & (pool.size > work.listed)
                arrivals = add_if(arrived, arrivals, g, goes_on & (not stale))
                waiting = add_if(behind, waiting, g, goes_on & stale)

            waiting, arrivals = update_pools(
                words, store, work, batch, behind, waiting, arrived, arrivals
            )
        tally(work, batch.games[:dealt])


@helper
def _set_recall(model: HumanModel, game: Record, pool: Record) -> None:
    weight = pool.weight + pool.extra
    top = highest_bit(weight | ONE)
    magnitude = STEPS * (top - 1) + signed(max(weight, ONE) * np.uint64(STEPS) >> np.uint64(top))
    row = pool.start + np.uint64(popcount(game.shown & pool.positions))
    chance = model.recall[row, game.shown >> pool.start & ONE, np.uint64(magnitude)]
    pool.recall = chance * (weight != 0)


@helper
def _try(words: Words, store: Store, game: Record, pool: Record) -> bool:
    """Draw a word into `game.word`. Is it a candidate with a letter left to guess?"""
    amount = below_wide(game.number, pool.weight + pool.extra)
    game.which = game.number >> np.uint64(16)
    game.try_number += 1
    game.number = draw(game.key, np.uint64(game.try_number))
    if amount >= pool.weight:
        game.word = _THE_SECRET
        return True
    game.word = word_at(store, pool, amount)
    letters = words.letter_sets[game.word]
    return bool((letters & game.guessed & ~pool.letters == 0) & (letters & ~game.guessed != 0))


@helper
def _letter_of_word(words: Words, work: Work, model: HumanModel, game: Record, pool: Record) -> int:
    position = np.uint64(lowest_bit(~game.shown >> pool.start))
    if game.word == _THE_SECRET:
        letters, leftmost = pool.letters, signed(work.letters[game.slot, pool.start + position])
    else:
        letters, spelled = words.letter_sets[game.word], words.letters[game.word]
        while game.guessed >> spelled[position] & ONE:  # only under loose deduction
            position += ONE
        leftmost = signed(spelled[position])
    offers, beyond = letters & ~game.guessed, signed(game.which) - model.leftmost
    n = np.uint32(max(beyond, 0) * popcount(offers)) // np.uint32(CERTAIN - model.leftmost)
    return either(beyond < 0, leftmost, nth_bit(offers, signed(n)))


@helper
def _from_habit(model: HumanModel, game: Record) -> int:
    if model.habit_sums.shape[1] == 4:  # a copy of its own, whose loops are unrolled
        return _from_bytes(model.habit_sums, 4, game)
    return _from_bytes(model.habit_sums, 8, game)


@helper
def _from_bytes(habit_sums: Array, size: int, game: Record) -> int:
    """Without a branch: the byte of the unguessed letters that the draw falls in, then the bit."""
    # With one flat index, every stride is a constant.
    sums, unguessed = habit_sums.flat, game.guessed ^ ALL
    first, total = np.uint64(popcount(game.shown) * size * 256), 0
    for byte in range(size):
        total += sums[first + np.uint64(256 * byte) + (unguessed >> np.uint64(8 * byte) & _BYTE)]
    amount, chosen, passed, running = signed(below(game.number, np.uint64(total))), 0, 0, 0
    for byte in range(size - 1):
        running += sums[first + np.uint64(256 * byte) + (unguessed >> np.uint64(8 * byte) & _BYTE)]
        chosen, passed = chosen + (running <= amount), either(running <= amount, running, passed)
    first, bits, within = first + np.uint64(256 * chosen), unguessed >> np.uint64(8 * chosen), 0
    for step in (4, 2, 1):
        before = sums[first + (bits & (ONE << np.uint64(within + step)) - ONE)]
        within = either(before <= amount - passed, within + step, within)
    return 8 * chosen + within
