"""The rules on strings, one game at a time: the benchmark's baseline and the tests' oracle.

It shares no code with the back ends, on purpose.
"""

import hashlib
import json
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import TypeVar
from unicodedata import category

Thing = TypeVar("Thing")

_MASK = 2**64 - 1
_FITTED = {
    name: json.loads((files("gpu_hangman.strategies") / f"{name}.json").read_bytes())
    for name in ("human", "person")
}


def _draw(key: int, counter: int) -> int:
    z = (key + (counter + 1) * 0x9E3779B97F4A7C15) & _MASK
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _MASK
    return z ^ z >> 31


def _below(number: int, bound: int) -> int:
    return (number >> 32) * bound >> 32


def _at(amount: int, masses: Iterable[tuple[Thing, int]]) -> Thing:
    """With the masses laid end to end, the one at this amount."""
    for name, mass in masses:
        if (amount := amount - mass) < 0:
            return name
    raise ValueError("the amount is beyond the masses")


def survivors(candidates: Iterable[str], secret: str, letter: str, deduction: str) -> list[str]:
    shown = [i for i, c in enumerate(secret) if c == letter]
    if not shown:
        return [word for word in candidates if letter not in word]
    fitting = [word for word in candidates if all(word[i] == letter for i in shown)]
    return [word for word in fitting if deduction == "loose" or word.count(letter) == len(shown)]


def leaders(
    candidates: Iterable[str], guessed: Collection[str], weights: Mapping[str, int] | None = None
) -> list[str]:
    counts: Counter[str] = Counter()
    for word in candidates:
        for letter in set(word).difference(guessed):
            counts[letter] += weights[word] if weights else 1
    most = max(counts.values(), default=0)
    return sorted(c for c in counts if counts[c] == most)


@dataclass
class _Game:
    key: int
    parts: list[str]  # the secret's words
    candidates: list[list[str]]  # for each of them; under three strategies, its pool
    guessed: list[str] = field(default_factory=list)

    def number(self, part: int, tries: int) -> int:
        return _draw(self.key, len(self.guessed) << 24 | part << 16 | tries)

    def offers(self, part: str, word: str) -> list[str]:
        """The unguessed letters of a word of the part's pool, or none if it holds a missed one."""
        if any(letter in self.guessed and letter not in part for letter in word):
            return []
        return [letter for letter in word if letter not in self.guessed]


class PlainPlayer:
    STRATEGIES = ("shuffled", "alphabetical", "random", "proportional", *_FITTED)

    def __init__(
        self,
        words: Iterable[str],
        strategy: str,
        deduction: str,
        seed: int,
        weights: Mapping[str, int] | None = None,
        extra_weights: Mapping[str, tuple[int, int]] | None = None,
    ) -> None:
        """`extra_weights` has an unlisted word's weight, and its share of games out of 65,536."""
        self.extra_weights = extra_weights or {}
        self.strategy, self.deduction, self.seed = strategy, deduction, seed
        self.groups: dict[int, list[str]] = defaultdict(list)
        self.holders: Counter[str] = Counter()
        for word in (listed := sorted(words)):
            self.groups[len(word)].append(word)
            self.holders.update(set(word))
        self.alphabet = sorted(self.holders)
        common = math.gcd(*weights.values()) if weights else 1
        self.weights = {word: weights[word] // common if weights else 1 for word in listed}
        self.total_weight = sum(self.weights.values())

    def guesses(self, secret: str, game: int) -> list[str]:
        """Every guess, until the secret is fully revealed."""
        if secret in self.weights:
            label = self.groups[len(secret)].index(secret)
        else:
            label = int.from_bytes(hashlib.sha256(secret.encode()).digest()[:8], "little")
        parts = "".join(c if category(c)[0] in "LM" else " " for c in secret).split()
        key = _draw(_draw(_draw(self.seed, len(secret)), label), game)
        state = _Game(key, parts, [self.groups[len(part)] for part in parts])
        while hidden := set("".join(parts)).difference(state.guessed):
            letter = self._choose(state) or self._commonest(state.guessed) or min(hidden)
            state.guessed.append(letter)
            state.candidates = [
                survivors(candidates, part, letter, self.deduction)
                if letter in part or self.strategy not in ("proportional", *_FITTED)
                else candidates
                for part, candidates in zip(parts, state.candidates, strict=True)
            ]
        return state.guessed

    def histogram(self, secret: str, games: Iterable[int]) -> list[int]:
        scores = Counter(sum(c not in secret for c in self.guesses(secret, game)) for game in games)
        return [scores[mistakes] for mistakes in range(max(len(self.alphabet), max(scores) + 1))]

    def _choose(self, game: _Game) -> str | None:
        """None if there is no candidate to go by."""
        if self.strategy.startswith("order:"):
            order = [*self.strategy.removeprefix("order:"), *self.alphabet]
            return next((letter for letter in order if letter not in game.guessed), None)
        if self.strategy == "proportional":
            return self._proportional(game)
        if self.strategy in _FITTED:
            return self._human(game)
        everyone = [word for candidates in game.candidates for word in candidates]
        if not (tied := leaders(everyone, game.guessed, self.weights)):
            return None
        if self.strategy == "shuffled":
            return max(tied, key=lambda letter: _draw(game.key, self.alphabet.index(letter)))
        if self.strategy == "random":
            return tied[_below(_draw(game.key, len(game.guessed)), len(tied))]
        return tied[0]

    def _commonest(self, guessed: list[str]) -> str | None:
        left = [letter for letter in self.alphabet if letter not in guessed]
        return max(left, key=self.holders.__getitem__, default=None)

    def _proportional(self, game: _Game) -> str | None:
        pools = [
            ((part, word), self.weights[word])
            for part, pool in zip(game.parts, game.candidates, strict=True)
            for word in pool
        ]
        total = sum(weight for _, weight in pools)
        blanks = sum(letter not in game.guessed for letter in "".join(game.parts))
        most_tries = min(32 * (len(pools) // 32 + 1), 1024)
        for tries in range(most_tries if pools else 0):
            number = game.number(0, tries)
            offers = sorted(set(game.offers(*_at(_below(number, total), pools))))
            if (blank := _below(number << 32 & _MASK, blanks)) < len(offers):
                return offers[blank]
        offered = [(sorted(set(game.offers(*found))), weight) for found, weight in pools]
        masses = [(offers, len(offers) * weight) for offers, weight in offered if offers]
        if not masses:
            return None
        number = game.number(0, most_tries)
        offers = _at(_below(number, sum(mass for _, mass in masses)), masses)
        return offers[_below(number << 32 & _MASK, len(offers))]

    def _human(self, game: _Game) -> str | None:
        leftmost = round(65536 * _FITTED[self.strategy]["leftmost"])
        for place, (part, words) in enumerate(zip(game.parts, game.candidates, strict=True)):
            pool = [(word, self.weights[word]) for word in words]
            extra, share = self.extra_weights.get(part, (0, 0))
            if _draw(game.key, place << 16 | 255) % 65536 < share and set(part) <= {*self.alphabet}:
                pool.append((part, extra))
            weight = sum(mass for _, mass in pool)
            tries = 16 * (game.number(place, 0) % 65536 < self._recall(game, part, weight))
            for number in (game.number(place, made) for made in range(tries)):
                if left := game.offers(part, _at(_below(number, weight), pool)):
                    if (beyond := (number >> 16) % 65536 - leftmost) < 0:
                        return left[0]
                    return sorted(set(left))[int(beyond * len(set(left)) // (65536 - leftmost))]
        return self._habitual(game, game.number(place, tries))

    def _recall(self, game: _Game, part: str, weight: int) -> int:
        """The chance to try to think of a word, out of 65,536."""
        if not weight or set(part) <= set(game.guessed):
            return 0
        numbers = _FITTED[self.strategy]
        fit, floor = numbers["recall"], numbers.get("share_floor", 0)
        floor *= min(len(self.weights) / numbers.get("floor_words", 1), 1)
        dropped = max(weight.bit_length() - 4, 0)  # only four binary digits of it count
        share = min((weight >> dropped << dropped) / self.total_weight, 1)
        logit = (
            fit["constant"]
            + fit["share_shown"] * sum(c in game.guessed for c in part) / len(part)
            + fit["log_share_of_weight"] * math.log(share + floor)
            + fit["first_letter_shown"] * (part[0] in game.guessed)
        )
        return round(65536 / (1 + math.exp(-logit)))

    def _habitual(self, game: _Game, number: int) -> str | None:
        numbers = _FITTED[self.strategy]
        letters, everyone = "".join(game.parts), self.holders.total()
        fading = math.exp(
            numbers["vowel_fading"] * sum(c in game.guessed for c in letters) / len(letters)
        )
        habits = {
            c: numbers["habits"].get(c, 0) * (fading if c in "aeiou" else 1) for c in self.alphabet
        }
        if sum(self.holders[c] for c in numbers["habits"]) < 0.99 * everyone:
            habits = {c: self.holders[c] / everyone for c in self.alphabet}
        masses = [(c, max(round(2**24 * h), 1)) for c, h in habits.items() if c not in game.guessed]
        amount = _below(number, sum(mass for _, mass in masses))
        return _at(amount, masses) if masses else None
