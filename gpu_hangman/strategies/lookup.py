"""From what the user gave as --strategy to its record."""

from typing import Any

from gpu_hangman import checks
from gpu_hangman.core.rules import Rules, Strategy
from gpu_hangman.strategies.registry import BUILT_IN, built_in
from gpu_hangman.words.word_list import WordList


def find_strategy(given: Any, words: WordList) -> Strategy:
    return built_in(checks.one_of("--strategy", given, list(BUILT_IN)))


def checked_rules(strategy: Any, deduction: Any, seed: Any, words: WordList) -> Rules:
    return Rules(find_strategy(strategy, words), checks.deduction(deduction), checks.seed(seed))
