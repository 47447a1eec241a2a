"""Verifies a proof against a word list. It does no search and shares no code with the solver.

Trusting a result takes only this file and the rules. docs/worst-case.md describes the format.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
from operator import and_, or_
from typing import Any, NamedTuple

from gpu_hangman.errors import HangmanError


class ProofError(HangmanError):
    """The proof does not hold, and the message says why."""


class Proved(NamedTuple):
    length: int
    lives: int


class Witnesses(NamedTuple):
    """All that the rules need to know of a set of words."""

    held: frozenset[str]  # the letters in any of them
    shared: frozenset[tuple[str, str]]  # (letter, its positions), where they all agree

    @property
    def splitting(self) -> frozenset[str]:
        """The letters that tell some of the words apart. A lone word has none."""
        return self.held - {letter for letter, _ in self.shared}


def check_proof(text: str, words_of_length: Callable[[int], Iterable[str]]) -> Proved:
    """Return what the proof proves, or raise ProofError."""
    try:
        proof = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ProofError(f"it is cut short, or is not JSON ({error})") from error
    ours = isinstance(proof, dict) and proof.get("format") == "gpu-hangman proof"
    _need(ours, "it is not a gpu-hangman proof")
    _need(proof.get("version") == 1, "this release reads version 1 of the format only")
    try:
        length, lives = _count(proof["length"]), _count(proof["lives"])
        words = sorted(words_of_length(length))
        _need(
            bool(words) and proof["words_sha256"] == _sha256("".join(w + "\n" for w in words)),
            f"it is for another word list: its {_count(proof['words']):,} words of length "
            f"{length} are not this list's {len(words):,}",
        )
        _need(proof["words"] == len(words), "its count of words is wrong")
        _need(isinstance(proof["strategy"], str), "its strategy is not a string of letters")
        guesses = iter(proof["strategy"])
        _play(words, lives, guesses)
        _need(next(guesses, None) is None, "the strategy has guesses left over")
        forced = _check_lemmas(proof["refutation"], words)
        _need(forced >= lives - 1, f"the refutation forces {forced} misses, not {lives - 1}")
        checksum = proof.pop("checksum")
        content = json.dumps(proof, ensure_ascii=False, separators=(",", ":"))
        _need(checksum == _sha256(content), "it was altered: its checksum does not match")
    except KeyError as error:
        raise ProofError(f"it lacks the field {error}") from error
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        raise ProofError(f"it is malformed ({error})") from error
    return Proved(length, lives)


def _play(words: list[str], lives: int, guesses: Iterator[str]) -> None:
    """Follow the strategy through every answer that the setter could give."""
    _need(lives > 0, f"the strategy runs out of lives when the word is {words[0]}")
    if len(words) <= lives:  # each miss of a splitting letter removes a word, and one remains
        return
    letter = next(guesses, "")
    _need(letter != "", "the strategy ends early")
    classes = defaultdict(list)
    for word in words:
        classes[_positions(word, letter) if letter in word else ""].append(word)
    _need(len(classes) > 1, f"the strategy guesses {letter!r} where that tells nothing")
    for positions in sorted(classes):
        _play(classes[positions], lives - (positions == ""), guesses)


def _check_lemmas(lemmas: list[Any], words: list[str]) -> int:
    """Each lemma shows that its witnesses force some misses. Return the last one's number."""
    listed = set(words)
    proved: list[tuple[int, Witnesses]] = []

    @cache
    def witness(word: str) -> Witnesses:
        _need(word in listed, f"{word!r} is not in the list")
        return Witnesses(frozenset(word), frozenset((c, _positions(word, c)) for c in set(word)))

    for number, lemma in enumerate(lemmas):
        try:
            match lemma:
                case ["family", str(pattern), str(fillers)]:
                    # A guess outside the pattern removes one member at most, and is a miss.
                    members = {pattern.replace(".", c) for c in set(fillers) - set(pattern)}
                    _need(0 < len(members) == len(fillers), "it is not a family")
                    misses, union = len(members) - 1, _union(map(witness, members))
                case ["denial", int(misses), str(letters), list(trail)]:
                    steps = iter(trail)
                    _deny(misses, list(letters), set(), steps)
                    _need(next(steps, None) is None, "it has words left over")
                    union = _union(map(witness, trail))
                    _need(union.splitting <= set(letters), "it leaves out a splitting letter")
                case ["branch", int(misses), list(numbers)]:
                    # Whatever splitting letter is guessed, the setter denies it, and keeps a case
                    # that lacks it and forces the rest of the misses.
                    _need(all(_count(n) < number for n in numbers), "it uses a later lemma")
                    _need(all(proved[n][0] >= misses - 1 for n in numbers), "a case is too weak")
                    cases = [proved[n][1] for n in numbers]
                    union = _union(cases)
                    unanswered = union.splitting.intersection(*(case.held for case in cases))
                    _need(not unanswered, f"no case answers {', '.join(sorted(unanswered))}")
                case _:
                    raise ProofError("it has no known form")
            _need(misses == 0 or bool(union.splitting), "one word forces no miss")
        except ProofError as error:
            raise ProofError(f"lemma {number} of the refutation fails: {error}") from None
        proved.append((misses, union))
    return proved[-1][0] if proved else 0


def _deny(misses: int, letters: list[str], denied: set[str], steps: Iterator[str]) -> None:
    """Show that some word lacks `denied` and any `misses` more of `letters`."""
    word = next(steps, "")
    _need(word != "", "it ends early")
    _need(denied.isdisjoint(word), f"{word!r} holds a letter that was denied")
    # Either the guesses spare this word, or one of them is the first of `letters` to touch it.
    for letter in [c for c in letters if c in word] if misses > 0 else []:
        letters = [c for c in letters if c != letter]
        _deny(misses - 1, letters, denied | {letter}, steps)


def _union(parts: Iterable[Witnesses]) -> Witnesses:
    held, shared = zip(*parts, strict=True)
    return Witnesses(reduce(or_, held), reduce(and_, shared))


def _positions(word: str, letter: str) -> str:
    """Where the letter is, as a binary number whose last digit is the word's first position."""
    return "".join(["1" if c == letter else "0" for c in reversed(word)])


def _count(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("a count must be a whole number")
    return value


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _need(condition: bool, otherwise: str) -> None:
    if not condition:
        raise ProofError(otherwise)
