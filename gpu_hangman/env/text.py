"""Rendering a game as a line of text."""

from itertools import compress
from typing import Any

from gpu_hangman.core.game import BLANK
from gpu_hangman.core.secrets import GAP
from gpu_hangman.errors import InputError

RENDER_MODES = ["ansi", "human"]


class RenderModeError(InputError, TypeError):
    """Stable-Baselines3 asks for "rgb_array", and goes on without it only after a TypeError."""


def checked_render_mode(mode: Any) -> str | None:
    if mode is not None and not (isinstance(mode, str) and mode in RENDER_MODES):
        raise RenderModeError(f'render_mode must be None, "ansi" or "human", not {mode!r}.')
    return mode


def game_line(alphabet: str, pattern: list[int], guessed: list[bool], lives_left: int) -> str:
    """As in `_ a _ _   missed: e s   lives: 4`."""
    symbols = {**dict(enumerate(alphabet)), BLANK: "_", GAP: " "}
    shown = " ".join(symbols[number] for number in pattern).rstrip()
    missed = [letter for letter in compress(alphabet, guessed) if letter not in shown]
    return f"{shown}   missed: {' '.join(missed) or '-'}   lives: {lives_left}"
