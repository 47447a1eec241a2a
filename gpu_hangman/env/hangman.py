"""The environments: many games at once on the core's own turn, and one game at a time."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import compress
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, NamedTuple

import numpy as np
import polars as pl
from gymnasium import Env, spaces
from gymnasium.error import DependencyNotInstalled
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gpu_hangman import checks
from gpu_hangman.core import game
from gpu_hangman.core.bits import MAX_ALPHABET, Array, unpacked
from gpu_hangman.core.secrets import GAP, Secrets
from gpu_hangman.cuda.device import why_no_gpu
from gpu_hangman.env.agent import Act, AgentPolicy, Observations
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.simulation.selection import as_played, choose_secrets
from gpu_hangman.strategies.policy import Policy
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths

_RENDER_MODES = ["ansi", "human"]
_NO_STEP_LIMIT = np.iinfo(np.int64).max


class RenderModeError(InputError, TypeError):
    """Stable-Baselines3 asks for "rgb_array", and goes on without it only after a TypeError."""


class HangmanEnv(VectorEnv[Observations, Array, Array]):
    """`num_envs` games at once. An action is a letter's place in `alphabet`.

    An observation has `pattern`, `guessed` and `mistakes`, as a policy's has, with shorter secrets
    filled up by -2. `info["action_mask"]` marks the unguessed letters; another one is a mistake.
    A win earns 1, and each mistake `miss_reward`. A game that has ended shows its `info["secret"]`,
    and starts again on the next step, whose action it ignores. One that is truncated, after
    `max_episode_steps`, starts again likewise. All the secrets are dealt from `np_random`.

    With `device="cuda"`, every array of numbers is CuPy's, which Gymnasium's wrappers refuse.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": _RENDER_MODES,
        "render_fps": 1,
    }

    def __init__(
        self,
        words: Source = None,
        num_envs: int = 1024,
        *,
        secrets: Source = None,
        length: Lengths = None,
        lives: int = 6,
        miss_reward: float = 0.0,
        max_episode_steps: int | None = None,
        device: str = "cpu",
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = checks.whole_number("num_envs", num_envs, 1)
        self.lives = checks.whole_number("lives", lives, 1, MAX_ALPHABET)
        self.miss_reward = checks.number("miss_reward", miss_reward)
        if max_episode_steps is not None:
            max_episode_steps = checks.whole_number("max_episode_steps", max_episode_steps, 1)
        self.max_episode_steps = max_episode_steps
        if not isinstance(render_mode, str | None) or render_mode not in (None, *_RENDER_MODES):
            raise RenderModeError(
                f'render_mode must be None, "ansi" or "human", not {render_mode!r}.'
            )
        self.render_mode = render_mode
        self._on_gpu = checks.one_of("device", device, ("cpu", "cuda")) == "cuda"
        if self._on_gpu and (reason := why_no_gpu()):
            raise HangmanError(f'The environment cannot use a GPU: {reason}. Give device="cpu".')
        deck = _deck_for(words, secrets, length)
        self._deck = replace(deck, secrets=deck.secrets.moved(self.xp.asarray))
        self.alphabet, self.secrets = deck.alphabet, deck.names

        letters = len(self.alphabet)
        parts: dict[str, spaces.Space[Any]] = {
            "pattern": spaces.Box(GAP, letters - 1, (self._deck.secrets.length,), np.int8),
            "guessed": spaces.MultiBinary(letters),
            "mistakes": spaces.Discrete(self.lives + 1),
        }
        self.single_observation_space = _unsorted(parts)
        self.observation_space = _unsorted(
            {key: batch_space(part, self.num_envs) for key, part in parts.items()}
        )
        self.single_action_space = spaces.Discrete(letters)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        self._games: game.Games | None = None
        self._steps = self.xp.zeros(self.num_envs, dtype=np.int64)  # in each one's game so far
        self._ended = self.xp.zeros(0, dtype=np.int64)  # the places that start again next step

    @property
    def xp(self) -> ModuleType:
        """NumPy or CuPy. It is not stored, because a module cannot be pickled or copied."""
        return import_module("cupy") if self._on_gpu else np

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """`options` may hold a `reset_mask`, of the games that are to start again."""
        everyone = np.ones(self.num_envs, dtype=bool)
        mask = _checked_options(options, known=("reset_mask",)).get("reset_mask", everyone)
        chosen = self._one_each(mask, kinds="b")
        if chosen is None:
            raise InputError(f"reset_mask must be {self.num_envs} booleans.")
        super().reset(seed=_checked_seed(seed))
        if self._games is None:
            first = self.xp.zeros(self.num_envs, dtype=np.int64)
            self._games, chosen = game.start(self._deck.secrets, first), self.xp.asarray(everyone)
        self._begin(self._games, self.xp.flatnonzero(chosen))
        self._ended = self._ended[~chosen[self._ended]]
        return self._observe(self._games)

    def step(self, actions: Array) -> tuple[Observations, Array, Array, Array, dict[str, Any]]:
        before, letters = self._current("step"), self._one_each(actions, kinds="iu")
        if letters is not None:
            letters = letters.astype(np.int64, copy=False)
        # Read as unsigned, a negative number is a huge one, so one pass finds both faults.
        if letters is None or letters.view(np.uint64).max() >= len(self.alphabet):
            raise InputError(
                f"Give {self.num_envs} whole numbers from 0 to {len(self.alphabet) - 1} as actions."
            )
        games = game.step(self._deck.secrets, before, letters)
        self._steps += 1
        if len(self._ended):
            self._begin(games, self._ended)
        won = game.is_over(self._deck.secrets, games)
        rewards = won.astype(np.float64)
        if self.miss_reward:
            rewards += self.miss_reward * (games.mistakes > before.mistakes)
        terminated = won | (games.mistakes >= self.lives)
        # As under Gymnasium's TimeLimit, a game that ends on its last step is truncated too.
        truncated = self._steps >= (self.max_episode_steps or _NO_STEP_LIMIT)
        self._games, self._ended = games, (terminated | truncated).nonzero()[0]
        observations, info = self._observe(games)
        if len(places := self._ended[terminated[self._ended]]):
            which = games.secret[places]
            if self._on_gpu:
                places, which = places.get(), which.get()
            info["secret"] = self._deck.revealed(self.num_envs, places, which)
            info["_secret"] = terminated.copy()
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Array:
        """bool [games, letters]: those not yet guessed."""
        return ~unpacked(self._current("action_masks").guessed, len(self.alphabet))

    def render(self) -> tuple[Any, ...] | None:
        """A line for each game, under "ansi". Under "human", every reset and step prints them."""
        games = self._current("render")
        return self._lines(games) if self.render_mode == "ansi" else None

    def as_policy(self, act: Act) -> Policy:
        """A policy for `simulate` and `compare`, from an agent that was trained here.

        `act` is given a batch of this environment's observations, as NumPy arrays. It returns
        actions as [games], or scores as [games, letters].
        """
        return AgentPolicy(act, self.alphabet, self._deck.secrets.length, self.lives)

    def _current(self, caller: str) -> game.Games:
        if self._games is None:
            raise HangmanError(f"Call reset before {caller}.")
        return self._games

    def _one_each(self, given: Any, kinds: str) -> Array | None:
        """As an array on the device, if it is a value for each game, of one of NumPy's `kinds`."""
        try:
            values: Array = self.xp.asarray(given)
        except (TypeError, ValueError):
            return None
        return values if values.shape == (self.num_envs,) and values.dtype.kind in kinds else None

    def _begin(self, games: game.Games, places: Array) -> None:
        """Give some places a new secret."""
        which = self.np_random.integers(len(self._deck.texts), size=len(places))
        fresh = game.start(self._deck.secrets, self.xp.asarray(which))
        self._steps[places] = 0
        for column, values in zip(games, fresh, strict=True):
            column[places] = values

    def _observe(self, games: game.Games) -> tuple[Observations, dict[str, Any]]:
        if self.render_mode == "human":
            print(*self._lines(games), sep="\n")
        guessed = unpacked(games.guessed, len(self.alphabet)).view(np.int8)
        pattern = game.pattern(self._deck.secrets, games)
        observations = {"pattern": pattern, "guessed": guessed, "mistakes": games.mistakes.copy()}
        return observations, {
            "action_mask": guessed ^ np.int8(1),
            "_action_mask": self.xp.ones(self.num_envs, dtype=bool),
        }

    def _lines(self, games: game.Games) -> tuple[str, ...]:
        patterns = game.pattern(self._deck.secrets, games).tolist()
        guessed = unpacked(games.guessed, len(self.alphabet)).tolist()
        lives_left = (self.lives - games.mistakes).tolist()
        rows = zip(patterns, guessed, lives_left, strict=True)
        return tuple(_game_line(self.alphabet, *row) for row in rows)


class SingleHangmanEnv(Env[Observations, int]):
    """One game, which is what most training libraries take: no batch axis, and no autoreset."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": _RENDER_MODES, "render_fps": 1}  # type: ignore[misc]

    def __init__(
        self,
        words: Source = None,
        *,
        secrets: Source = None,
        length: Lengths = None,
        lives: int = 6,
        miss_reward: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        self._batch = batch = HangmanEnv(
            words,
            num_envs=1,
            secrets=secrets,
            length=length,
            lives=lives,
            miss_reward=miss_reward,
            render_mode=render_mode,
        )
        self.alphabet, self.secrets, self.lives = batch.alphabet, batch.secrets, batch.lives
        self.observation_space = batch.single_observation_space
        self.action_space = batch.single_action_space
        self.render_mode = render_mode
        self._ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        _checked_options(options, known=())
        super().reset(seed=_checked_seed(seed))
        self._batch.np_random = self.np_random
        observations, info = self._batch.reset()
        self._ended = False
        return _first(observations), _first(info)

    def step(self, action: int) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise HangmanError("The game has ended. Call reset before step.")
        if not isinstance(action, Integral) and getattr(action, "shape", None) == ():
            action = action.item()  # type: ignore[attr-defined]  # as a model returns it
        letter = checks.whole_number("An action", action, 0, len(self.alphabet) - 1)
        observations, rewards, ended, _, info = self._batch.step(np.array([letter]))
        self._ended = bool(ended[0])
        return _first(observations), float(rewards[0]), self._ended, False, _first(info)

    def action_masks(self) -> Array:
        """bool [letters]: those not yet guessed."""
        mask: Array = self._batch.action_masks()[0]
        return mask

    def render(self) -> Any:
        lines = self._batch.render()
        return lines and lines[0]

    def as_policy(self, act: Act) -> Policy:
        """As `HangmanEnv.as_policy`: `act` is given a batch of observations here too."""
        return self._batch.as_policy(act)


def _first(batch: dict[str, Array]) -> dict[str, Any]:
    """A key that starts with _ only says which games of a batch have the value."""
    return {key: values[0] for key, values in batch.items() if not key.startswith("_")}


def _checked_seed(seed: Any) -> int | None:
    return None if seed is None else checks.whole_number("seed", seed, 0, 2**64 - 1)


def _checked_options(options: Any, known: tuple[str, ...]) -> Mapping[str, Any]:
    if options is not None and not (isinstance(options, Mapping) and options.keys() <= set(known)):
        takes = f"only {', '.join(known)} in its" if known else "no"
        raise InputError(f"reset takes {takes} options, but was given {options!r}.")
    return options or {}


def _unsorted(parts: dict[str, spaces.Space[Any]]) -> spaces.Dict:
    """Gymnasium would sort the keys, but a flattened observation must keep its layout."""
    space = spaces.Dict(list(parts.items()))
    space.sort_keys = False  # for a batch that Gymnasium makes of it. Older releases ignore this
    return space


def _game_line(alphabet: str, pattern: list[int], guessed: list[bool], lives_left: int) -> str:
    """As in `_ a _ _   missed: e s   lives: 4`."""
    symbols = {**dict(enumerate(alphabet)), game.BLANK: "_", GAP: " "}
    shown = " ".join(symbols[number] for number in pattern).rstrip()
    missed = [letter for letter in compress(alphabet, guessed) if letter not in shown]
    return f"{shown}   missed: {' '.join(missed) or '-'}   lives: {lives_left}"


class Texts(np.ndarray[Any, Any]):
    """An array of strings, which no other library of arrays can hold."""


# Gymnasium's NumpyToTorch and its kin convert all of `info`. They are told to pass text through.
with suppress(ImportError, DependencyNotInstalled):
    from gymnasium.wrappers.array_conversion import array_conversion

    array_conversion.register(Texts | str, lambda text, *_, **__: text)


@dataclass(frozen=True, eq=False)
class Deck:
    """The secrets that an environment deals from."""

    alphabet: str
    names: pl.Series  # sorted
    texts: Array  # the same as Python's strings, made once so that no step has to
    secrets: Secrets  # in the same order

    @classmethod
    def of(cls, words: Source, secrets: Source, length: Lengths) -> "Deck":
        words = load_words(words)
        choice = choose_secrets(words, secrets=secrets, length=length)
        choice.refuse_foreign_letters()
        names = choice.selection().names.sort()
        encoded = Secrets.unlisted(as_played(words, names).to_list(), words.alphabet)
        return cls(words.alphabet, names, names.to_numpy(), encoded)

    def __deepcopy__(self, _: dict[int, Any]) -> "Deck":
        """It is large and never changes, and a tree search copies its environment often."""
        return self

    def revealed(self, games: int, places: Array, which: Array) -> Texts:
        """[games]: the secrets `which` at `places`, and None elsewhere."""
        texts = np.empty(games, dtype=object)
        texts[places] = self.texts.take(which)
        return texts.view(Texts)


class _Made(NamedTuple):
    process: int
    arguments: tuple[Source, Source, Lengths]
    deck: Deck


_last: _Made | None = None


def _deck_for(words: Source, secrets: Source, length: Lengths) -> Deck:
    """`Deck.of`, but also in a forked process, where Polars would wait for ever for its threads.

    Gymnasium's AsyncVectorEnv makes one environment before it forks, so its workers take that deck.
    """
    global _last
    arguments = words, secrets, length
    if _last is None or _last.process == os.getpid():
        _last = _Made(os.getpid(), arguments, Deck.of(*arguments))
    elif not all(map(_are_same, arguments, _last.arguments)):
        raise HangmanError(
            "A forked process can use only the words, secrets and length of the last environment "
            'that its parent made. For others, start it with multiprocessing\'s "spawn".'
        )
    return _last.deck


def _are_same(one: Any, other: Any) -> bool:
    """Arrays and Series are not compared, since that too may need Polars."""
    is_plain = isinstance(one, str | Path | int | range | list | tuple)
    return one is other or (is_plain and type(one) is type(other) and one == other)
