"""What `review` and `pick` can be asked."""

from dataclasses import MISSING, dataclass
from typing import Any

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.api.options import option


def _guesses(typed: Any) -> str:
    """Commas keep two letters of a list from being composed into a third."""
    return ",".join(checks.texts("The guesses", typed))


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(options.Options):
    secret: str = options.required("SECRET", "The word or phrase that was set.", "The secret")
    guesses: str = option(
        MISSING,
        str,
        "The letters, in the order guessed.",
        _guesses,
        metavar="GUESSES",
        positional=True,
    )
    lives: int = option(6, int, "Lives at the start.", checks.lives)
    timeout: float = option(
        6, float, "Seconds of search for the whole game.", checks.timeout, metavar="SECONDS"
    )
