"""How a strategy's record names its compiled code."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gpu_hangman.core.rules import Rules, Scorer
    from gpu_hangman.core.stop import Stop
    from gpu_hangman.core.vocabulary import Vocabulary


class Kernel:
    """A ScorerFactory that is imported on first use, since Numba takes half a second to load.

    `settings` are passed after the factory's usual arguments.
    """

    def __init__(self, address: str, *settings: object) -> None:
        self.address, self.settings = address, settings

    def __call__(self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop) -> Scorer:
        scorer: Scorer = resolve_name(self.address)(vocabulary, length, rules, stop, *self.settings)
        return scorer
