"""Drawing from pools: what `proportional`, `person` and `human` share on every back end.

A game's *pool* is the words that fit its hits, whatever its misses. The guesser draws a word of the
pool by weight, and tries again if it holds a missed letter. A pool depends only on the pattern, so
games and secrets share it, and no game keeps a set of candidates. Each word of a phrase, a *part*,
has a pool of its own.

A try spends one random number, `draw(game key, try_number(turn, part, tries made))`. Its upper half
picks the word, with the pool's weights laid end to end in the order of the board.

`proportional` lays the parts' pools end to end, and calls them part 0. The lower half of the number
picks a blank, and the try succeeds if the word has that many unguessed letters. So each candidate
offers each of them equally often. After `tries_before_scan` failures the next number draws among
all the offers, by a scan of the pool.

`person` and `human` go through the parts in order:

    bits 0-15    of a part's first number: a word comes to mind if these are below `recall`
    bits 16-31   its leftmost unguessed letter if these are below `leftmost`, or else any of them

After RECALL_TRIES failures they go on to the next part. After the last part, the upper half of its
first number not spent on a word draws an unguessed letter from `habits`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array, unpacked
from gpu_hangman.core.board import Vocabulary

# The kernels in gpu_hangman/cuda have twins of these.
RECALL_TRIES = 16
KNOWS_SECRET = 255  # the try of turn 0 whose bits 0-15 decide whether an extra weight counts
CERTAIN = 1 << 16
STEPS = 8  # of a weight's magnitude in each doubling
MAGNITUDES = 42 * STEPS  # enough for any list's weight, and a secret's extra weight on top


def try_number(turn: Any, part: Any, tries: Any) -> Any:
    return turn << 24 | part << 16 | tries


def tries_before_scan(pool_words: Any) -> Any:
    """About as many as would cost what the scan does, in multiples of 32, and at most 1,024."""
    return np.minimum((pool_words | 31) + 1, 1024)


class HumanTables(NamedTuple):
    """The fitted numbers for one length, as the whole numbers that every back end looks up."""

    # A weight's *magnitude* is 8 times its top bit's place, plus the next 3 bits.
    recall: Array  # int32 [letters shown, first letter shown, magnitude of the pool's weight]
    habits: Array  # int32 [letters shown, alphabet]
    leftmost: int


TablesFor = Callable[[Vocabulary, int], HumanTables]


class HumanModel(NamedTuple):
    """The same for secrets of one shape, laid out for the compiled back ends."""

    recall: Array  # int32 [positions, 2, MAGNITUDES]: each part's rows start where the part does
    habit_sums: Array  # int32 [letters shown, bytes, 256]: the habits in each byte of a letter set
    leftmost: int


@lru_cache(maxsize=8)
def human_model(
    tables: TablesFor, vocabulary: Vocabulary, parts: tuple[range, ...], set_bytes: int
) -> HumanModel:
    recall = np.zeros((parts[-1].stop + 1, 2, MAGNITUDES), dtype=np.int32)
    for part in parts:  # a gap has a row of zeros, which its part comes to when it is all shown
        recall[part.start : part.stop] = tables(vocabulary, len(part)).recall[:-1]
    whole = tables(vocabulary, sum(map(len, parts)))
    by_byte = np.pad(whole.habits, [(0, 0), (0, 8 * set_bytes - whole.habits.shape[1])])
    members = unpacked(np.arange(256), 8).T.astype(np.int32)
    return HumanModel(recall, by_byte.reshape(len(by_byte), -1, 8) @ members, whole.leftmost)


@dataclass(frozen=True, eq=False)
class JoinedBoards:
    """The boards of a phrase's lengths, one after another, so that one kernel plays any shape."""

    letters: Array  # uint8 [words, greatest length], filled up with `alphabet_size`
    letter_sets: Array  # uint64 [words]
    weights: Array  # int64 [words]
    rows: dict[int, range]  # of each length
    alphabet_size: int

    def answers(self, dtype: type[np.unsignedinteger[Any]], first_position: int = 0) -> Array:
        """[alphabet, words]: the position tensor, for as many positions as `dtype` has bits."""
        tensor = np.zeros((self.alphabet_size + 1, len(self.letters)), dtype=dtype)
        words = np.arange(len(self.letters))
        for position, column in enumerate(self.letters.T[first_position:][: 8 * tensor.itemsize]):
            tensor.ravel()[column * np.intp(len(words)) + words] |= dtype(1 << position)
        return tensor[:-1]


def joined_boards(vocabulary: Vocabulary, lengths: frozenset[int]) -> JoinedBoards:
    boards, alphabet_size = list(map(vocabulary.board, sorted(lengths))), len(vocabulary.alphabet)
    ends = np.cumsum([board.size for board in boards]).tolist()
    rows = {b.length: range(end - b.size, end) for b, end in zip(boards, ends, strict=True)}
    letters = np.full((ends[-1], max(lengths)), alphabet_size, dtype=np.uint8)
    for board in boards:
        letters[rows[board.length].start : rows[board.length].stop, : board.length] = board.letters
    letter_sets = np.concatenate([board.letter_sets for board in boards])
    weights = np.concatenate([board.weight for board in boards])
    return JoinedBoards(letters, letter_sets, weights, rows, alphabet_size)
