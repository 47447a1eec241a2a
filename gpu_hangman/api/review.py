"""`review`: where a game was won or lost."""

from collections.abc import Iterable

from gpu_hangman.api.requests import ReviewRequest
from gpu_hangman.games.review import review_game
from gpu_hangman.games.verdict import Review
from gpu_hangman.words.load import Source, load_words


def review(
    words: Source,
    secret: str,
    guesses: str | Iterable[str],
    *,
    lives: int = 6,
    timeout: float | None = 6,
) -> Review:
    """For each guess, in order: what it cost in chance to win, and how lucky it was.

    `timeout` bounds the search of the whole game. What it leaves unproved is marked so.
    """
    return run_review(words, ReviewRequest.among(locals()))


def run_review(source: Source, request: ReviewRequest) -> Review:
    words = load_words(source)
    return review_game(words, request.secret, request.guesses, request.lives, request.timeout)
