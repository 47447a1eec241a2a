"""Hangman for Gymnasium (the `gym` extra). Importing this registers "gpu_hangman/Hangman-v0"."""

from gpu_hangman.errors import HangmanError

try:
    import gymnasium
except ImportError as error:
    raise HangmanError('HangmanEnv needs Gymnasium. In a clone: pip install -e ".[gym]"') from error

from gpu_hangman.env.hangman import HangmanEnv, SingleHangmanEnv

__all__ = ["HangmanEnv", "SingleHangmanEnv"]

gymnasium.register(
    "gpu_hangman/Hangman-v0",
    entry_point="gpu_hangman.env:SingleHangmanEnv",
    vector_entry_point="gpu_hangman.env:HangmanEnv",
    # A wrapper would hide `as_policy`, `action_masks` and `alphabet`. The environment makes
    # these two wrappers' checks itself.
    order_enforce=False,
    disable_env_checker=True,
)
