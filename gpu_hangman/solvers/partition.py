"""How a letter parts a set of words, and the families of words that no letter parts well.

A family is a pattern (`.ill`) and the letters that fill its blanks: bill, fill, hill. `lill` is not
in `.ill`: its letter is one of the pattern's own, so a guess that cannot miss exposes it. Each
guess rules out one member at most, so a family of k words costs the guesser k - 1 misses.

`positions` is a board's position tensor.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gpu_hangman.core.bits import MAX_ALPHABET, Array
from gpu_hangman.core.board import Board
from gpu_hangman.words.word_list import WordList

ANY_LETTER = MAX_ALPHABET  # in place of a best letter, where any that splits the words will do
WILDCARD = "."


def classes(positions: Array, rows: Array, letter: int) -> list[tuple[int, Array]]:
    """The answers to a letter, as (its positions as bits, the rows left), in ascending order."""
    answers = positions[rows, letter].view(np.uint64)
    order = np.argsort(answers, kind="stable")
    answers, rows = answers[order], rows[order]
    edges = [0, *(np.flatnonzero(answers[1:] != answers[:-1]) + 1).tolist(), len(rows)]
    return [(int(answers[start]), rows[start:end]) for start, end in pairwise(edges)]


def hit_and_miss(positions: Array, rows: Array, letter: int, lives: int) -> list[tuple[Array, int]]:
    """A guess as two positions, each some rows and the lives left. An empty one is left out.

    The hit classes can stay together: among them the letter cannot miss, so a search asks it free.
    """
    holds = positions[rows, letter] != 0
    outcomes = (rows[holds], lives), (rows[~holds], lives - 1)
    return [outcome for outcome in outcomes if len(outcome[0])]


def commonest_splitter(positions: Array, rows: Array) -> int:
    """The letter in the most of two or more words, among those that tell some of them apart."""
    held = positions[rows]
    splits = (held != held[0]).any(axis=0)
    return int(np.argmax(np.count_nonzero(held, axis=0) * splits))


@dataclass(frozen=True)
class Family:
    pattern: str  # ".ays"
    words: tuple[str, ...]  # ("bays", "cays", ...)


@dataclass(frozen=True)
class Memberships:
    """Each word's place in each family of two or more, sorted by row."""

    rows: Array  # int [memberships]: the word
    letters: Array  # int [memberships]: its letter that fills the blanks
    families: Array  # int [memberships]: the family's number, counting from 0


def pattern_of(word: str, letter: str) -> str:
    return word.replace(letter, WILDCARD)


def largest_family(words: WordList, word: str) -> Family | None:
    """The largest family that a word of the list belongs to. None if it has no sibling."""
    word = words.normalise(word)
    row = words.row(word)
    if row is None:
        return None
    letters = words.board(len(word)).letters
    agrees = letters == letters[row]
    found = []
    for letter in dict.fromkeys(word):
        blanks = np.array([c == letter for c in word])
        near = np.flatnonzero(agrees[:, ~blanks].all(axis=1))
        filled = letters[near] == letters[near, word.index(letter), None]
        members = words.of_length(len(word)).gather(near[(filled == blanks).all(axis=1)])
        found.append(Family(pattern_of(word, letter), tuple(members)))
    largest = max(found, key=lambda family: len(family.words))
    return largest if len(largest.words) > 1 else None


def find_memberships(board: Board) -> Memberships:
    """Group every (word, letter) by the pattern that is left when the letter is blanked."""
    cells = np.flatnonzero(board.presence).astype(np.uint64)  # row * alphabet + letter
    cell_bits = np.uint64(board.presence.size.bit_length())
    # Sorting a hash with the cell in its low bits is several times quicker than an argsort.
    packed = np.sort(_pattern_hashes(board)[cells] >> cell_bits << cell_bits | cells)
    hashes = packed >> cell_bits
    repeats = np.r_[False, hashes[1:] == hashes[:-1]]
    shared = repeats | np.r_[repeats[1:], False]
    cells, firsts = (packed ^ hashes << cell_bits)[shared].astype(np.int64), ~repeats[shared]
    rows, letters = np.divmod(cells, board.alphabet_size)
    families = np.cumsum(firsts) - 1

    # A hash collision must not invent a sibling, so compare each pattern with its family's first.
    patterns = board.letters[rows]
    patterns[patterns == letters[:, None]] = board.alphabet_size
    genuine = np.flatnonzero((patterns == patterns[firsts][families]).all(axis=1))
    order = genuine[np.argsort(cells[genuine])]
    return Memberships(rows[order], letters[order], families[order])


def _pattern_hashes(board: Board) -> Array:
    """uint64 [words * alphabet]: a hash of the word without that letter."""
    shape = board.length, board.alphabet_size
    codes = np.random.default_rng(0).integers(2**64, size=shape, dtype=np.uint64)
    whole = np.zeros(board.size, dtype=np.uint64)
    blanked = np.zeros(board.size * board.alphabet_size, dtype=np.uint64)
    row_starts = np.arange(board.size) * board.alphabet_size
    for position, column in enumerate(board.letters.T):
        code = codes[position, column]
        whole += code
        blanked[row_starts + column] -= code
    return (blanked.reshape(board.size, -1) + whole[:, None]).ravel()
