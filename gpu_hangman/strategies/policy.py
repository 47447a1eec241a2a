"""A strategy from a function that scores the letters of a batch of games."""

import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import Array
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.errors import BackendError, InputError
from gpu_hangman.strategies.observation import Observation
from gpu_hangman.strategies.printing import printing_to_stderr

Policy = Callable[[Observation], Any]

_BATCH_GAMES = 4096  # few enough for the scores to stay in the cache
# For eight letters at once, by which are guessed. np.where mispredicts, and is five times slower.
_CEILINGS = np.where(np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], 1), -np.inf, np.inf)


def from_policy(policy: Policy, name: str | None = None) -> Strategy:
    name = name or getattr(policy, "__name__", None) or type(policy).__name__
    return Strategy(
        name,
        "your own",
        printing_to_stderr()(partial(choose, policy, name)),
        cost=Cost(numpy=2e-5),
        batch_games=_BATCH_GAMES,
        foreign_code=True,
    )


def choose(policy: Policy, name: str, batch: Batch) -> Array:
    """The highest unguessed score in each game. The first of equals wins."""
    try:
        returned = policy(Observation(batch))
    except BackendError:  # `ngram` is compiled
        raise
    except (Exception, SystemExit) as error:
        raise failure(f"The policy {name} failed", error) from error
    scores = _checked(returned, name, batch.guessed.shape)
    ceilings = _CEILINGS.take(np.packbits(batch.guessed), axis=0).ravel()[: scores.size]
    ceilings = ceilings.reshape(scores.shape)
    letters: Array = np.minimum(scores, ceilings, out=ceilings).argmax(axis=1)
    hopeless = np.flatnonzero(batch.guessed[np.arange(len(letters)), letters])  # all minus infinity
    letters[hopeless] = batch.guessed[hopeless].argmin(axis=1)
    return letters


def failure(what: str, error: BaseException) -> InputError:
    """With the user's own part of the traceback."""
    frames = error.__traceback__
    while frames and _is_ours(frames.tb_frame.f_globals.get("__package__") or ""):
        frames = frames.tb_next
    shown = "".join(traceback.format_exception(type(error), error, frames))
    return InputError(f"{what}:\n{shown.rstrip()}")


def _is_ours(package: str) -> bool:
    return package.partition(".")[0] in ("gpu_hangman", "importlib")


def _checked(returned: Any, name: str, shape: tuple[int, ...]) -> Array:
    wanted = f"It must return numbers of shape [games, letters], here {shape}."
    try:
        scores = np.asarray(returned)
        if returned is None or scores.dtype.kind not in "biufO":
            raise TypeError("None" if returned is None else f"an array of {scores.dtype}")
        scores = scores.astype(np.float64, copy=False)
    except Exception as error:  # each library of arrays refuses in its own way
        raise InputError(f"The policy {name} did not return scores ({error}). {wanted}") from error
    if scores.shape != shape:
        raise InputError(f"The policy {name} returned the shape {scores.shape}. {wanted}")
    if np.isnan(scores.max()):
        raise InputError(
            f"The policy {name} returned NaN. If it divides by a count, that may be 0: "
            "an unlisted secret can leave no candidate."
        )
    return scores
