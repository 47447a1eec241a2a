"""The user's own guessers: a policy, which scores the letters of a batch of games, or an order."""

import importlib.util
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from gpu_hangman.checks import with_home
from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import MAX_ALPHABET, Array
from gpu_hangman.core.draws import draw
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.errors import BackendError, InputError
from gpu_hangman.strategies.registry import Kernel
from gpu_hangman.words.word_list import WordList

_BATCH_GAMES = 4096  # few enough for the scores to stay in the cache
# For eight letters at once, by which are guessed. np.where mispredicts, and is five times slower.
_CEILINGS = np.where(np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], 1), -np.inf, np.inf)
_search_path_lock = threading.Lock()


class Observation:
    """What a policy is shown: a batch of games as their guesser sees them, and never the secrets.

    The secrets of one batch have the same length, and a phrase's gaps in the same places.

    alphabet   the letters of the guesser's list, by code point
    pattern    int [games, length]: a letter's place in `alphabet`, -1 for a blank, -2 for a gap
    guessed    bool [games, letters]
    mistakes   int [games]

    The arrays are the policy's own, to keep or change.
    """

    def __init__(self, batch: Batch) -> None:
        self.alphabet = batch.vocabulary.alphabet
        self.pattern = batch.pattern.astype(np.int64)
        self.guessed = batch.guessed.copy()
        self.mistakes = batch.games.mistakes.copy()
        self._vocabulary, self._knowledge = batch.vocabulary, batch.knowledge
        self._keys = batch.keys
        self._next_stream = batch.turn << 32

    def __len__(self) -> int:
        return len(self._keys)

    @property
    def words(self) -> tuple[str, ...]:
        """The guesser's list. It is the same object in every batch of a run."""
        return self._vocabulary.words

    @cached_property
    def letter_counts(self) -> Array:
        """int [games, letters]: the candidates that hold each unguessed letter, or their weight.

        No candidate is looked at unless this or `candidates` is asked for.
        """
        states = self._knowledge.states
        counts: Array = states.letter_counts[states.of_game]
        return counts

    @cached_property
    def candidates(self) -> Array:
        """int [games]: how many words of the list still fit, or their weight."""
        states = self._knowledge.states
        weights = np.sum([part.total_weights for part in states.parts], axis=0)
        totals: Array = weights.astype(np.int64)[states.of_game]
        return totals

    def random(self, columns: int | None = None) -> Array:
        """Floats from 0 to 1, as [games] or [games, columns].

        A game's numbers depend only on the seed, the game, the turn and this turn's earlier calls.
        """
        streams = draw(self._keys, np.array([self._next_stream], dtype=np.uint64))
        self._next_stream += 1
        numbers = draw(
            streams[:, None], np.arange(1 if columns is None else columns, dtype=np.uint64)
        )
        floats: Array = (numbers >> np.uint64(11)) * 2.0**-53
        return floats[:, 0] if columns is None else floats


Policy = Callable[[Observation], Any]
StrategyName = str | os.PathLike[str] | Policy  # all that `find_strategy` takes


def from_policy(policy: Policy, name: str | None = None) -> Strategy:
    name = name or getattr(policy, "__name__", None) or type(policy).__name__
    return Strategy(
        name,
        "your own",
        partial(choose, policy, name),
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
        raise _failure(f"The policy {name} failed", error) from error
    scores = _checked(returned, name, batch.guessed.shape)
    ceilings = _CEILINGS.take(np.packbits(batch.guessed), axis=0).ravel()[: scores.size]
    ceilings = ceilings.reshape(scores.shape)
    letters: Array = np.minimum(scores, ceilings, out=ceilings).argmax(axis=1)
    hopeless = np.flatnonzero(batch.guessed[np.arange(len(letters)), letters])  # all minus infinity
    letters[hopeless] = batch.guessed[hopeless].argmin(axis=1)
    return letters


def _failure(what: str, error: BaseException) -> InputError:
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


def load_policy(given: str) -> Strategy:
    """From FILE.py:NAME or MODULE:NAME."""
    where, _, name = given.rpartition(":")
    is_file, path = where.lower().endswith(".py"), with_home(Path(where))
    if is_file and not path.is_file():
        raise InputError(f"Cannot load the policy {given}: there is no file {where}.")
    folder = str(path.resolve().parent if is_file else Path.cwd())
    try:
        with _importing_from(folder):
            module = _run_file(path.resolve()) if is_file else importlib.import_module(where)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{where}.".startswith(f"{error.name}."):
            raise InputError(
                f"Cannot load the policy {given}: there is no module {where}. "
                "For a file, write FILE.py:NAME."
            ) from None
        raise _failure(f"Cannot load the policy {given}", error) from error
    policy = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)  # type: ignore[arg-type,return-value]
    if not callable(policy):
        raise InputError(f"Cannot load the policy {given}: {where} has no function {name!r}.")
    strategy, source = from_policy(policy, given), getattr(module, "__file__", None)
    files = (Path(source),) if source else ()
    return replace(strategy, choose=_importing_from(folder)(strategy.choose), files=files)


def _run_file(path: Path) -> ModuleType:
    """As a script would be run, but its name is not __main__."""
    specification = importlib.util.spec_from_file_location(f"_policy_{path.stem}", path)
    module = importlib.util.module_from_spec(specification)  # type: ignore[arg-type]
    sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
    exec(compile(path.read_bytes(), path, "exec"), vars(module))  # no stale bytecode after an edit
    return module


@contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """Let a policy import its neighbours while it loads or runs, and only then.

    Each use adds an entry and takes away the last such, so that neither the user's own entry nor
    that of a run on another thread is lost.
    """
    sys.path.append(folder)
    try:
        yield
    finally:
        with _search_path_lock:
            if places := [place for place, entry in enumerate(sys.path) if entry == folder]:
                del sys.path[places[-1]]


def in_order(typed: str, words: WordList) -> Strategy:
    """`order:LETTERS`: the same letters in every game, from a guesser who knows no words."""
    letters = words.typed_letters(typed)
    if not all(map(words.is_letter, letters)):
        raise InputError(f"order: takes letters only, as in order:etaoin, not {typed!r}.")
    if len({*letters, *words.alphabet}) > MAX_ALPHABET:
        raise InputError(f"order:{typed} and the list have more than {MAX_ALPHABET} letters.")
    return Strategy(
        f"order:{letters}",
        "these letters in turn, and then the others in alphabetical order",
        partial(_next_in_order, letters),
        is_random=False,
        cost=Cost(numpy=1e-6, has_candidates=False),
        extra_letters=letters,
    )


def _next_in_order(first: str, batch: Batch) -> Array:
    alphabet = batch.vocabulary.alphabet
    order = [*first, *sorted(set(alphabet) - set(first))]
    return np.full(len(batch), alphabet.index(order[batch.turn]))


# The one built-in policy. Its record is here because its own module loads Numba.
NGRAM = Strategy(
    "ngram",
    "the likeliest letter under a model of spelling, which suits words that are not on the list",
    partial(choose, Kernel("gpu_hangman.strategies.ngram:policy"), "ngram"),
    is_random=False,
    cost=Cost(numpy=1.5e-3, has_candidates=False),
    batch_games=512,
)
