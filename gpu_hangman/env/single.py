"""One game at a time, which is what most training libraries take."""

from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from gymnasium import Env

from gpu_hangman import checks
from gpu_hangman.core.bits import Array
from gpu_hangman.env.agent import Act, Observations
from gpu_hangman.env.text import RENDER_MODES
from gpu_hangman.env.vector import HangmanEnv, checked_options, checked_seed
from gpu_hangman.errors import HangmanError
from gpu_hangman.strategies.policy import Policy
from gpu_hangman.words.load import Source
from gpu_hangman.words.word_list import Lengths


class SingleHangmanEnv(Env[Observations, int]):
    """A `HangmanEnv` of one game, without the batch axis and without autoreset.

    A seed gives the same secrets in both.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": RENDER_MODES, "render_fps": 1}  # type: ignore[misc]

    def __init__(
        self,
        words: Source = None,
        *,
        secrets: Source = None,
        length: Lengths = None,
        lives: int = 6,
        miss_reward: float = 0.0,
        device: str = "cpu",
        render_mode: str | None = None,
    ) -> None:
        self._batch = batch = HangmanEnv(
            words,
            num_envs=1,
            secrets=secrets,
            length=length,
            lives=lives,
            miss_reward=miss_reward,
            device=checks.one_of("For one game, device", device, ("cpu", "auto")),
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
        checked_options(options, known=())
        super().reset(seed=checked_seed(seed))
        observations, info = self._batch.reset(seed=seed)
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
