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
from unicodedata import category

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


def _at(amount: int, masses: Iterable[tuple[str, int]]) -> str:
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
    candidates: list[list[str]]  # for each of them
    guessed: list[str] = field(default_factory=list)
    attempts: int = 0


class PlainPlayer:
    STRATEGIES = ("shuffled", "alphabetical", "random", "proportional", *_FITTED)

    def __init__(
        self,
        words: Iterable[str],
        strategy: str,
        deduction: str,
        seed: int,
        weights: Mapping[str, int] | None = None,
    ) -> None:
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
                for part, candidates in zip(parts, state.candidates, strict=True)
            ]
        return state.guessed

    def histogram(self, secret: str, games: Iterable[int]) -> list[int]:
        scores = Counter(sum(c not in secret for c in self.guesses(secret, game)) for game in games)
        return [scores[mistakes] for mistakes in range(max(len(self.alphabet), max(scores) + 1))]

    def _choose(self, game: _Game) -> str | None:
        """None if she has no candidate to go by."""
        if self.strategy.startswith("order:"):
            order = [*self.strategy.removeprefix("order:"), *self.alphabet]
            return next((letter for letter in order if letter not in game.guessed), None)
        if self.strategy == "proportional":
            return self._proportional(game)
        if self.strategy in _FITTED:
            return self._recalled(game) or self._habitual(game)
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
        if all(set(word) <= set(game.guessed) for part in game.candidates for word in part):
            return None
        if len(game.parts) > 1 or self.total_weight > len(self.weights):
            offers = [
                (letter, self.weights[word])
                for part in game.candidates
                for word in part
                for letter in sorted(set(word).difference(game.guessed))
            ]
            total = sum(weight for _, weight in offers)
            return _at(_below(_draw(game.key, len(game.guessed)), total), offers)
        while True:
            number, game.attempts = _draw(game.key, game.attempts), game.attempts + 1
            word = game.candidates[0][_below(number, len(game.candidates[0]))]
            position = (number & 0xFFFFFFFF) * len(word) >> 32
            if word[position] not in game.guessed and word.index(word[position]) == position:
                return word[position]

    def _recalled(self, game: _Game) -> str | None:
        numbers = _FITTED[self.strategy]
        fit, leftmost = numbers["recall"], round(65536 * numbers["leftmost"])
        floor = numbers.get("share_floor", 0)
        floor *= min(len(self.weights) / numbers.get("floor_words", 1), 1)
        for place, (part, candidates) in enumerate(zip(game.parts, game.candidates, strict=True)):
            live = [(w, self.weights[w]) for w in candidates if set(w).difference(game.guessed)]
            if not (weight := sum(mass for _, mass in live)):
                continue
            dropped = max(weight.bit_length() - 4, 0)  # only four binary digits of it count
            share = (weight >> dropped << dropped) / self.total_weight
            logit = (
                fit["constant"]
                + fit["share_shown"] * sum(c in game.guessed for c in part) / len(part)
                + fit["log_share_of_weight"] * math.log(share + floor)
                + fit["first_letter_shown"] * (part[0] in game.guessed)
            )
            number = _draw(game.key, len(game.guessed) + 64 * place)
            if number % 65536 < round(65536 / (1 + math.exp(-logit))):
                left = [c for c in _at(_below(number, weight), live) if c not in game.guessed]
                if (beyond := (number >> 16) % 65536 - leftmost) < 0:
                    return left[0]
                return sorted(set(left))[int(beyond * len(set(left)) // (65536 - leftmost))]
        return None

    def _habitual(self, game: _Game) -> str | None:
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
        amount = _below(_draw(game.key, len(game.guessed)), sum(mass for _, mass in masses))
        return _at(amount, masses) if masses else None
