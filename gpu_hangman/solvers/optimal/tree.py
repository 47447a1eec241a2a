"""A strategy, read out of the search: one position after another, parents first."""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import kernel, signed
from gpu_hangman.solvers.optimal.problem import NO_LIMIT, UNBOUNDED
from gpu_hangman.solvers.optimal.search import STOPPED, Search, solve
from gpu_hangman.solvers.partition import ANY_LETTER

POSITION = np.dtype(
    [
        ("key", "u8"),  # a hash of its words and lives
        ("start", "i4"),  # of its rows
        ("size", "i4"),
        ("lives", "i4"),
        ("parent", "i4"),
        ("missed", "i4"),  # is it the parent's miss class?
        ("letter", "i4"),  # ANY_LETTER at the end: one word, no life left, or no way to lose
    ]
)


class Tree(NamedTuple):
    positions: Array  # POSITION
    rows: Array  # uint32: each position's words are a slice


def best_tree(
    search: Search, rows: Array, lives: int, narrow: Search, counts: Array
) -> Tree | None:
    """None if the search was stopped.

    `search` sees only the words that `counts` marks. Where those are settled, `narrow` chooses.
    """
    positions = np.zeros(2 * len(rows), POSITION)  # every guess splits its words
    positions[0]["size"], positions[0]["lives"], positions[0]["parent"] = len(rows), lives, -1
    tree, ends = Tree(positions, rows.astype(np.uint32)), np.zeros(search.problem.answers, np.int64)
    count = _grow(search, narrow, counts, tree, ends, np.empty_like(tree.rows))
    return Tree(positions[:count], tree.rows) if count else None


@kernel
def _grow(
    search: Search, narrow: Search, counts: Array, tree: Tree, ends: Array, spare: Array
) -> int:
    at, count, met = 0, 1, search.stack.met
    while at < count:
        position = tree.positions[at]
        rows = tree.rows[position.start : position.start + position.size]
        position.key = np.uint64(position.lives + 2) * np.uint64(0x9E3779B97F4A7C15)
        counted = 0
        for row in rows:
            position.key += search.problem.words[row].check
            spare[counted] = row
            counted += counts[row]
        lives, ceiling = signed(position.lives), signed(UNBOUNDED)
        _, position.letter = solve(search, spare[:counted], lives, ceiling)
        if position.letter == ANY_LETTER and counted < len(rows):
            _, position.letter = solve(narrow, rows, lives, ceiling)
        if position.letter == STOPPED:
            return 0
        at += 1
        if position.letter == ANY_LETTER:
            continue
        answers, kinds, start = search.problem.answer[position.letter], 0, 0
        for i in range(len(rows)):
            spare[i] = rows[i]
            met[kinds] = answers[rows[i]]
            kinds += ends[answers[rows[i]]] == 0
            ends[answers[rows[i]]] += 1
        for answer in met[:kinds]:
            child = tree.positions[count]
            child.start, child.size, child.parent = position.start + start, ends[answer], at - 1
            child.missed = answer == 0
            child.lives = position.lives - (answer == 0 and position.lives != NO_LIMIT)
            ends[answer], start, count = start, start + child.size, count + 1
        for row in spare[: len(rows)]:
            rows[ends[answers[row]]] = row
            ends[answers[row]] += 1
        for answer in met[:kinds]:
            ends[answer] = 0
    return count
