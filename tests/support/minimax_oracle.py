"""The rules, written out literally with no pruning, and lists to try them on."""

import random
from functools import cache
from itertools import combinations

LATIN = "abcdefghijklmnopqrstuvwxyz"
SIXTY_FOUR = LATIN + "äöüéñç" + "абвгдежзийклмнопрстуфхцчшщъыьэюя"


def answers(words, letter):
    """The words, grouped by the positions of the letter."""
    groups = {}
    for word in words:
        groups.setdefault(tuple(i for i, c in enumerate(word) if c == letter), set()).add(word)
    return {positions: frozenset(group) for positions, group in groups.items()}


def misses_after(words, letter):
    return max(misses(group) + (not at) for at, group in answers(words, letter).items())


@cache
def misses(words):
    if len(words) == 1:
        return 0
    splitting = [c for c in set("".join(words)) if len(answers(words, c)) > 1]
    return min(misses_after(words, letter) for letter in splitting)


def lives_needed(words):
    return misses(frozenset(words)) + 1


def fewest_letters_touching(words):
    letters = sorted(set("".join(words)))
    for size in range(1, len(letters) + 1):
        if any(all(set(some) & set(w) for w in words) for some in combinations(letters, size)):
            return size
    raise AssertionError("all the letters touch every word")


def small_words(rng, length, alphabet=LATIN):
    """Up to 24 words over a few letters. Half are one edit from another, which makes families."""
    letters = rng.sample(alphabet, rng.randint(2, 8))
    words = ["".join(rng.choices(letters, k=length))]
    for _ in range(rng.randint(0, 23)):
        word = list(rng.choice(words))
        for position in range(length) if rng.random() < 0.5 else [rng.randrange(length)]:
            word[position] = rng.choice(letters)
        words.append("".join(word))
    return sorted(set(words))


def small_list(seed, lengths=(1, 2, 3, 4, 5, 7), alphabet=LATIN):
    """One independent small game at each length."""
    rng = random.Random(seed)
    return {length: small_words(rng, length, alphabet) for length in lengths}


def flat(by_length):
    return [word for words in by_length.values() for word in words]


def dense_words(seed, count, length, alphabet):
    rng = random.Random(seed)
    return sorted({"".join(rng.choices(alphabet, k=length)) for _ in range(count)})


def intractable_words():
    """Lengths 3 and 4 are far beyond any test's patience. Length 5 is trivial."""
    hard = dense_words(0, 8000, 3, SIXTY_FOUR) + dense_words(0, 8000, 4, SIXTY_FOUR)
    return [*hard, "bills", "fills", "hills"]
