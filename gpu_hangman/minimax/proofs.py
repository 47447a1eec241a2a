"""Writes out why a length needs the lives it does. docs/worst-case.md describes the format."""

import hashlib
import json
from typing import Any

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.minimax.search import BRANCH, FAMILY, HEAD, Solver
from gpu_hangman.solvers.partition import ANY_LETTER, classes, commonest_splitter, pattern_of
from gpu_hangman.solvers.schedule import ShouldStop
from gpu_hangman.words.word_list import WordList

FORMAT = "gpu-hangman proof"
VERSION = 1

Lemma = tuple[Any, ...]


class _UnfinishedError(Exception):
    """The search was stopped, or its log is full."""


def build_proof(
    words: WordList, length: int, solver: Solver, lives: int, stopped: ShouldStop
) -> str | None:
    """The text of the proof that exactly `lives` are needed. None if it could not be finished."""
    listed = words.of_length(length).to_list()
    try:
        guesses = _strategy(solver, np.arange(len(listed)), lives, stopped)
        lemmas = _refutation(solver, listed, words.alphabet, lives - 1, stopped)
    except _UnfinishedError:
        return None
    proof = {
        "format": FORMAT,
        "version": VERSION,
        "length": length,
        "words": len(listed),
        "words_sha256": _sha256("".join(f"{word}\n" for word in listed)),
        "lives": lives,
        "strategy": "".join(words.alphabet[letter] for letter in guesses),
    }
    checksum = _sha256(_compact({**proof, "refutation": lemmas}))
    lines = [f"{_compact(name)}:{_compact(value)}," for name, value in proof.items()]
    lines += ['"refutation":[', ",\n".join(map(_compact, lemmas)), "],"]
    return "\n".join(["{", *filter(None, lines), f'"checksum":"{checksum}"', "}\n"])


_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _strategy(solver: Solver, rows: Array, lives: int, stopped: ShouldStop) -> list[int]:
    """The guesses in preorder, down to where the words are no more than the lives."""
    if len(rows) <= lives:
        return []
    decision = solver.decide(rows, lives - 1, stopped)
    if decision is None:
        raise _UnfinishedError
    letter = decision.letter
    guesses = [
        commonest_splitter(solver.listed.positions, rows) if letter == ANY_LETTER else letter
    ]
    for answer, left in classes(solver.listed.positions, rows, guesses[0]):
        guesses += _strategy(solver, left, lives - (answer == 0), stopped)
    return guesses


def _refutation(
    solver: Solver, listed: list[str], alphabet: str, lives: int, stopped: ShouldStop
) -> list[Lemma]:
    """The lemmas that beat `lives`, each after those that it uses."""
    if lives == 0:
        return []
    # Searching again with a log costs less memory than logging every question that was asked.
    logger = Solver(solver.listed, table_bytes=solver.table_bytes, log=True)
    decision = logger.decide(np.arange(len(listed)), lives - 1, stopped)
    if decision is None:
        raise _UnfinishedError
    numbers: dict[Lemma, int] = {}  # the log repeats itself, and the proof need not
    number_at: dict[int, int] = {}

    def quote(place: int) -> int:
        if place not in number_at:
            if stopped():
                raise _UnfinishedError
            number_at[place] = numbers.setdefault(read(place), len(numbers))
        return number_at[place]

    def read(place: int) -> Lemma:
        kind, value, size = logger.log[place : place + HEAD].tolist()
        body = logger.log[place + HEAD : place + HEAD + size].tolist()
        if kind == FAMILY:
            row, filler, bits = body
            fillers = "".join(c for number, c in enumerate(alphabet) if bits >> number & 1)
            return "family", pattern_of(listed[row], alphabet[filler]), fillers
        if kind == BRANCH:
            return "branch", value, tuple(sorted(map(quote, body)))
        order, trail = body[1 : 1 + body[0]], body[1 + body[0] :]
        letters = "".join(alphabet[letter] for letter in order)
        return "denial", value, letters, tuple(listed[row] for row in trail)

    quote(decision.lemma)
    return list(numbers)
