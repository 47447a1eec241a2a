"""The solvers' definitions, on strings, with no pruning."""

import itertools
import random
from functools import cache

import numpy as np
from scipy.optimize import linprog


def small_list(seed, most, letters="abcdefg"):
    """Words of one length, with weights. Few letters make families and repeated letters."""
    chance = random.Random(seed)
    length, letters = chance.randint(2, 4), letters[: chance.randint(3, len(letters))]
    words = {"".join(chance.choices(letters, k=length)) for _ in range(chance.randint(1, most))}
    heaviest = chance.choice([1, 3, 1000])
    return {word: chance.randint(1, heaviest) for word in sorted(words)}


def splits(words):
    """For each letter that tells them apart: the letter, and each class with whether it missed."""
    for letter in sorted(set("".join(words))):
        classes = {}
        for word in words:
            classes.setdefault(tuple(c == letter for c in word), []).append(word)
        if len(classes) > 1:
            yield letter, [(tuple(part), not any(shown)) for shown, part in classes.items()]


def losses_by_first_letter(weights, lives):
    """The least total of weight times mistakes, or with `lives` the least weight lost."""

    def after(parts, lives):
        if lives is None:
            missed = sum(weights[word] for part, miss in parts if miss for word in part)
            return missed + sum(least(part, None) for part, _ in parts)
        return sum(least(part, lives - miss) for part, miss in parts)

    @cache
    def least(words, lives):
        if lives == 0:
            return sum(map(weights.get, words))
        return min((after(parts, lives) for _, parts in splits(words)), default=0)

    return {letter: after(parts, lives) for letter, parts in splits(tuple(weights))}


def least_loss(weights, lives):
    return min(losses_by_first_letter(weights, lives).values(), default=0)


@cache
def _every_strategy(words):
    """Each pure strategy's mistakes on each word."""
    found = set() if len(words) > 1 else {(0,)}
    for _, parts in splits(words):
        for choice in itertools.product(*(_every_strategy(part) for part, _ in parts)):
            mistakes = {
                word: count + miss
                for (part, miss), counts in zip(parts, choice, strict=True)
                for word, count in zip(part, counts, strict=True)
            }
            found.add(tuple(map(mistakes.get, words)))
    return found


def loss_matrix(words, lives):
    """[pure strategies, words]"""
    mistakes = np.array(sorted(_every_strategy(tuple(words))))
    return (mistakes if lives is None else mistakes >= lives).astype(float)


def game_value(matrix):
    """Maximise v over the setter's mixes, where every strategy loses at least v."""
    strategies, words = matrix.shape
    found = linprog(
        c=[0] * words + [-1],
        A_ub=np.c_[-matrix, np.ones(strategies)],
        b_ub=np.zeros(strategies),
        A_eq=[[1] * words + [0]],
        b_eq=[1],
    )
    return -found.fun
