"""Which hangman word is hardest?

import gpu_hangman as gh
table = gh.simulate(gh.load_words(), games=10)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.version import __version__

if TYPE_CHECKING:
    from gpu_hangman.api.benchmark import benchmark
    from gpu_hangman.api.compare import compare
    from gpu_hangman.api.equilibrium import equilibrium
    from gpu_hangman.api.explain import explain
    from gpu_hangman.api.grade import grade
    from gpu_hangman.api.hint import hint
    from gpu_hangman.api.merge import merge
    from gpu_hangman.api.optimal import optimal
    from gpu_hangman.api.pick import pick
    from gpu_hangman.api.review import review
    from gpu_hangman.api.simulate import simulate
    from gpu_hangman.api.split import split
    from gpu_hangman.api.verify import verify
    from gpu_hangman.api.worst_case import worst_case
    from gpu_hangman.env import HangmanEnv as HangmanEnv
    from gpu_hangman.strategies.policy import Observation, StrategyName
    from gpu_hangman.words.load import load_words
    from gpu_hangman.words.word_list import WordList

__all__ = [
    "HangmanError",
    "InputError",
    "Observation",
    "StrategyName",
    "WordList",
    "__version__",
    "benchmark",
    "compare",
    "equilibrium",
    "explain",
    "grade",
    "hint",
    "load_words",
    "merge",
    "optimal",
    "pick",
    "review",
    "simulate",
    "split",
    "verify",
    "worst_case",
]

# HangmanEnv is public too, but `import *` must work without Gymnasium.

# These load on first use, so that `--help` imports none of Numba, Polars and CuPy.
_HOMES = {
    "Observation": "strategies.policy",
    "HangmanEnv": "env",
    "StrategyName": "strategies.policy",
    "compare": "api.compare",
    "grade": "api.grade",
    "optimal": "api.optimal",
    "equilibrium": "api.equilibrium",
    "pick": "api.pick",
    "WordList": "words.word_list",
    "benchmark": "api.benchmark",
    "explain": "api.explain",
    "hint": "api.hint",
    "load_words": "words.load",
    "merge": "api.merge",
    "review": "api.review",
    "simulate": "api.simulate",
    "split": "api.split",
    "verify": "api.verify",
    "worst_case": "api.worst_case",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
