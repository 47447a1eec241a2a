"""Which hangman word is hardest?

import gpu_hangman as gh
table = gh.simulate(gh.load_words(), games=10)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.version import __version__

if TYPE_CHECKING:
    from gpu_hangman.benchmarking.compare import benchmark
    from gpu_hangman.games.explain import explain
    from gpu_hangman.games.hint import hint
    from gpu_hangman.simulation.merge import merge
    from gpu_hangman.simulation.simulate import simulate
    from gpu_hangman.simulation.verify import verify
    from gpu_hangman.solvers.worst_case.table import worst_case
    from gpu_hangman.words.load import load_words
    from gpu_hangman.words.word_list import WordList

__all__ = [
    "HangmanError",
    "InputError",
    "WordList",
    "__version__",
    "benchmark",
    "explain",
    "hint",
    "load_words",
    "merge",
    "simulate",
    "verify",
    "worst_case",
]

# These load on first use, so that `--help` imports none of Numba, Polars and CuPy.
_HOMES = {
    "WordList": "words.word_list",
    "benchmark": "benchmarking.compare",
    "explain": "games.explain",
    "hint": "games.hint",
    "load_words": "words.load",
    "merge": "simulation.merge",
    "simulate": "simulation.simulate",
    "verify": "simulation.verify",
    "worst_case": "solvers.worst_case.table",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
