"""Many games at once, as a Gymnasium VectorEnv on the core's own turn."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gpu_hangman import checks
from gpu_hangman.core import game
from gpu_hangman.core.bits import ONE, Array, unpacked
from gpu_hangman.core.draws import below, draw
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.core.secrets import GAP
from gpu_hangman.cuda.device import why_no_gpu
from gpu_hangman.env.agent import Act, AgentPolicy, Observations
from gpu_hangman.env.deck import deck_for
from gpu_hangman.env.text import RENDER_MODES, checked_render_mode, game_line
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.strategies.policy import Policy
from gpu_hangman.words.load import Source
from gpu_hangman.words.word_list import Lengths

Seeds = int | Sequence[int | None] | Array


class HangmanEnv(VectorEnv[Observations, Array, Array]):
    """`num_envs` games at once. An action is a letter's place in `alphabet`.

    An observation has `pattern`, `guessed` and `mistakes`, as a policy's has, with shorter secrets
    filled up by -2. `info["action_mask"]` marks the unguessed letters; another one is a mistake.
    A win earns 1, and each mistake `miss_reward`. A game that has ended shows its `info["secret"]`,
    and starts again on the next step, whose action it ignores.

    With `device="cuda"`, every array of numbers is CuPy's. "auto" is the CPU, since Gymnasium's
    wrappers refuse CuPy's arrays however many games there are.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": RENDER_MODES,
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
        device: str = "cpu",
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = checks.whole_number("num_envs", num_envs, 1)
        self.lives = checks.whole_number("lives", lives, 1, MAX_ALPHABET)
        self.miss_reward = checks.number("miss_reward", miss_reward)
        self.render_mode = checked_render_mode(render_mode)
        self._on_gpu = checks.one_of("device", device, ("cpu", "cuda", "auto")) == "cuda"
        if self._on_gpu and (reason := why_no_gpu()):
            raise HangmanError(f'The environment cannot use a GPU: {reason}. Give device="cpu".')
        self._deck = deck_for(words, secrets, length).moved(self.xp)
        self.alphabet, self.secrets = self._deck.alphabet, self._deck.names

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
        self._keys = self.xp.asarray(
            np.random.default_rng().integers(2**64, size=self.num_envs, dtype=np.uint64)
        )
        self._started = self.xp.zeros(self.num_envs, dtype=np.uint64)  # games, since its seed
        self._ended = self.xp.zeros(0, dtype=np.int64)  # the places whose games have ended

    @property
    def xp(self) -> ModuleType:
        """NumPy or CuPy. It is not stored, because a module cannot be pickled or copied."""
        return import_module("cupy") if self._on_gpu else np

    def reset(
        self, *, seed: Seeds | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """One seed gives the games seed, seed + 1, and so on. `options` may hold a `reset_mask`."""
        everyone = np.ones(self.num_envs, dtype=bool)
        mask = checked_options(options, known=("reset_mask",)).get("reset_mask", everyone)
        chosen = self._one_each(mask, kinds="b")
        if chosen is None:
            raise InputError(f"reset_mask must be {self.num_envs} booleans.")
        if seed is not None:
            self._seed(seed, chosen)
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
        if len(self._ended):
            self._begin(games, self._ended)
        won = game.is_over(self._deck.secrets, games)
        rewards = won.astype(np.float64)
        if self.miss_reward:
            rewards += self.miss_reward * (games.mistakes > before.mistakes)
        ended = won | (games.mistakes >= self.lives)
        self._games, self._ended = games, ended.nonzero()[0]
        observations, info = self._observe(games)
        if len(self._ended):
            places, which = self._ended, games.secret[self._ended]
            if self._on_gpu:
                places, which = places.get(), which.get()
            info["secret"] = self._deck.revealed(self.num_envs, places, which)
            info["_secret"] = ended.copy()
        return observations, rewards, ended, self.xp.zeros(self.num_envs, dtype=bool), info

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

    def _seed(self, seed: Seeds, chosen: Array) -> None:
        given: Any = seed.tolist() if isinstance(seed, np.ndarray) else seed
        seeds: Sequence[int | None]
        if isinstance(given, Sequence) and not isinstance(given, str | bytes):
            seeds = list(map(checked_seed, given))
            if len(seeds) != self.num_envs:
                raise InputError(f"Give one seed, or a list of {self.num_envs}.")
        else:
            super().reset(seed=checked_seed(given))
            seeds = range(int(given), int(given) + self.num_envs)
        keys = np.array([(one or 0) % 2**64 for one in seeds], dtype=np.uint64)
        seeded = chosen & self.xp.asarray(np.array([one is not None for one in seeds]))
        self._keys = self.xp.where(
            seeded, self.xp.asarray(draw(keys, np.zeros_like(keys))), self._keys
        )
        self._started = self._started * ~seeded

    def _begin(self, games: game.Games, places: Array) -> None:
        """Give some places a new secret. Each one's secrets depend only on its own seed."""
        started = self._started[places]
        self._started[places] = started + ONE
        which = below(draw(self._keys[places], started), np.uint64(len(self._deck.texts)))
        fresh = game.start(self._deck.secrets, which.astype(np.int64))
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
        return tuple(game_line(self.alphabet, *row) for row in rows)


def checked_seed(seed: Any) -> int | None:
    return None if seed is None else checks.whole_number("seed", seed, 0, 2**64 - 1)


def checked_options(options: Any, known: tuple[str, ...]) -> Mapping[str, Any]:
    if options is not None and not (isinstance(options, Mapping) and options.keys() <= set(known)):
        takes = f"only {', '.join(known)} in its" if known else "no"
        raise InputError(f"reset takes {takes} options, but was given {options!r}.")
    return options or {}


def _unsorted(parts: dict[str, spaces.Space[Any]]) -> spaces.Dict:
    """Gymnasium would sort the keys, but a flattened observation must keep its layout."""
    space = spaces.Dict(list(parts.items()))
    space.sort_keys = False  # for a batch that Gymnasium makes of it. Older releases ignore this
    return space
