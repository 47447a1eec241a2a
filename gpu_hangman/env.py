"""Hangman as a Gymnasium VectorEnv (the `gym` extra), on the core's own turn."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from gpu_hangman import checks
from gpu_hangman.core import game
from gpu_hangman.core.bits import ONE, Array, unpacked
from gpu_hangman.core.draws import below, draw
from gpu_hangman.core.secrets import GAP, Secrets
from gpu_hangman.cuda.device import why_no_gpu
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.simulation.choice import as_played, chosen_secrets
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import Lengths

try:
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise HangmanError('HangmanEnv needs Gymnasium. In a clone: pip install -e ".[gym]"') from error

Observations = dict[str, Array]


class HangmanEnv(VectorEnv[Observations, Array, Array]):
    """`num_envs` games at once. An action is a letter's place in `alphabet`.

    An observation has `pattern`, `guessed` and `mistakes`, as a policy's has, with shorter secrets
    filled up by -2. `info["action_mask"]` marks the unguessed letters; another one is a mistake.
    A win earns 1, and each mistake `miss_reward`. A game that has ended starts again on the next
    step, whose action it ignores.

    With `device="cuda"`, or "auto" where there is a GPU, every array is CuPy's.
    """

    metadata: ClassVar[dict[str, Any]] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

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
    ) -> None:
        self.num_envs = checks.whole_number("num_envs", num_envs, 1)
        self.lives, self.miss_reward = (
            checks.lives(lives),
            checks.number("miss_reward", miss_reward),
        )
        self.xp = _array_module(checks.one_of("device", device, ("cpu", "cuda", "auto")))
        words = load_words(words)
        choice = chosen_secrets(words, None, secrets, play_unlisted=True)
        choice.keep_lengths(length)
        choice.refuse_foreign_letters()
        self.alphabet, self.secrets = words.alphabet, choice.selection().names.sort()
        on_host = Secrets.unlisted(as_played(words, self.secrets).to_list(), self.alphabet)
        self._secrets = on_host.moved(self.xp.asarray)

        letters = len(self.alphabet)
        self.single_action_space = spaces.Discrete(letters)
        self.single_observation_space = spaces.Dict(
            pattern=spaces.Box(GAP, letters - 1, (on_host.length,), np.int8),
            guessed=spaces.MultiBinary(letters),
            mistakes=spaces.Discrete(self.lives + 1),
        )
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._games: game.Games | None = None
        self._keys = self.xp.asarray(
            np.random.default_rng().integers(2**64, size=self.num_envs, dtype=np.uint64)
        )
        self._started = self.xp.zeros(
            self.num_envs, dtype=np.uint64
        )  # games, since each was seeded
        self._ended = self.xp.zeros(self.num_envs, dtype=bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, dict[str, Any]]:
        """One seed gives the games seed, seed + 1, and so on. `options` may hold a `reset_mask`."""
        chosen = self.xp.asarray(
            (options or {}).get("reset_mask", np.ones(self.num_envs, dtype=bool))
        )
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise InputError(f"reset_mask must be {self.num_envs} booleans.")
        if seed is not None:
            self._seed(seed, chosen)
        if self._games is None:
            self._games = game.start(self._secrets, self.xp.zeros(self.num_envs, dtype=np.int64))
            chosen = self.xp.ones_like(chosen)
        self._begin(self._games, chosen)
        self._ended = self._ended & ~chosen
        return self._observe(self._games)

    def step(self, actions: Array) -> tuple[Observations, Array, Array, Array, dict[str, Any]]:
        if self._games is None:
            raise HangmanError("Call reset before step.")
        letters = self.xp.asarray(actions)
        is_valid = letters.shape == (self.num_envs,) and letters.dtype.kind in "iu"
        if not is_valid or letters.min() < 0 or letters.max() >= len(self.alphabet):
            raise InputError(
                f"Give {self.num_envs} whole numbers from 0 to {len(self.alphabet) - 1} as actions."
            )
        before, games = (
            self._games,
            game.step(self._secrets, self._games, letters.astype(np.int64, copy=False)),
        )
        self._begin(games, self._ended)
        won = game.is_over(self._secrets, games)
        rewards = won.astype(np.float64)
        if self.miss_reward:
            rewards += self.miss_reward * (games.mistakes > before.mistakes)
        self._games, self._ended = games, won | (games.mistakes >= self.lives)
        observations, info = self._observe(games)
        return observations, rewards, self._ended.copy(), self.xp.zeros_like(won), info

    def _seed(self, seed: int | Sequence[int | None], chosen: Array) -> None:
        seeds: Sequence[int | None]
        if isinstance(seed, Sequence):
            seeds = [None if one is None else checks.seed(one) for one in seed]
            if len(seeds) != self.num_envs:
                raise InputError(f"Give one seed, or a list of {self.num_envs}.")
        else:
            super().reset(seed=checks.seed(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        keys = np.array([(one or 0) % 2**64 for one in seeds], dtype=np.uint64)
        given = chosen & self.xp.asarray(np.array([one is not None for one in seeds]))
        self._keys = self.xp.where(
            given, self.xp.asarray(draw(keys, np.zeros_like(keys))), self._keys
        )
        self._started = self._started * ~given

    def _begin(self, games: game.Games, chosen: Array) -> None:
        """Give some places a new secret. Each one's secrets depend only on its own seed."""
        places = self.xp.flatnonzero(chosen)
        started = self._started[places]
        self._started[places] = started + ONE
        which = below(draw(self._keys[places], started), np.uint64(len(self.secrets)))
        for column, fresh in zip(
            games, game.start(self._secrets, which.astype(np.int64)), strict=True
        ):
            column[places] = fresh

    def _observe(self, games: game.Games) -> tuple[Observations, dict[str, Any]]:
        guessed = unpacked(games.guessed, len(self.alphabet)).view(np.int8)
        pattern = game.pattern(self._secrets, games)
        observations = {"guessed": guessed, "mistakes": games.mistakes.copy(), "pattern": pattern}
        return observations, {
            "action_mask": guessed ^ np.int8(1),
            "_action_mask": self.xp.ones_like(self._ended),
        }


def _array_module(device: str) -> ModuleType:
    reason = "" if device == "cpu" else why_no_gpu()
    if reason is None:
        import cupy

        module: ModuleType = cupy
        return module
    if device == "cuda":
        raise HangmanError(f'The environment cannot use a GPU: {reason}. Give device="cpu".')
    return np
