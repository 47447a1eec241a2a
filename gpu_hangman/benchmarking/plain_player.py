"""The rules on strings, one game at a time: the benchmark's baseline and the tests' oracle.

It shares no code with the back ends, on purpose.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

_MASK = 2**64 - 1


def _draw(key: int, counter: int) -> int:
    z = (key + (counter + 1) * 0x9E3779B97F4A7C15) & _MASK
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _MASK
    return z ^ z >> 31


def survivors(candidates: Iterable[str], secret: str, letter: str, deduction: str) -> list[str]:
    shown = [i for i, c in enumerate(secret) if c == letter]
    if not shown:
        return [word for word in candidates if letter not in word]
    fitting = [word for word in candidates if all(word[i] == letter for i in shown)]
    return [word for word in fitting if deduction == "loose" or word.count(letter) == len(shown)]


def leaders(candidates: Iterable[str], guessed: Collection[str]) -> list[str]:
    counts = Counter(c for word in candidates for c in set(word) if c not in guessed)
    most = max(counts.values())
    return sorted(c for c in counts if counts[c] == most)


class PlainPlayer:
    def __init__(self, words: Iterable[str], strategy: str, deduction: str, seed: int) -> None:
        self.strategy, self.deduction, self.seed = strategy, deduction, seed
        self.groups: dict[int, list[str]] = defaultdict(list)
        for word in sorted(words):
            self.groups[len(word)].append(word)
        self.alphabet = sorted(set("".join(map("".join, self.groups.values()))))

    def guesses(self, secret: str, game: int) -> list[str]:
        candidates = self.groups[len(secret)]
        key = _draw(_draw(_draw(self.seed, len(secret)), candidates.index(secret)), game)
        guessed: list[str] = []
        attempt = 0
        while len(candidates) > 1:
            if self.strategy == "proportional":
                number, attempt = _draw(key, attempt), attempt + 1
                word = candidates[(number >> 32) * len(candidates) >> 32]
                position = (number & 0xFFFFFFFF) * len(word) >> 32
                letter = word[position]
                if letter in guessed or word.index(letter) != position:
                    continue
            else:
                letter = self._break_tie(leaders(candidates, guessed), key, turn=len(guessed))
            guessed.append(letter)
            candidates = survivors(candidates, secret, letter, self.deduction)
        return guessed

    def _break_tie(self, tied: list[str], key: int, turn: int) -> str:
        if self.strategy == "shuffled":
            return max(tied, key=lambda letter: _draw(key, self.alphabet.index(letter)))
        if self.strategy == "random":
            return tied[(_draw(key, turn) >> 32) * len(tied) >> 32]
        return tied[0]

    def histogram(self, secret: str, games: Iterable[int]) -> list[int]:
        counts = [0] * len(self.alphabet)
        for game in games:
            counts[sum(letter not in secret for letter in self.guesses(secret, game))] += 1
        return counts
