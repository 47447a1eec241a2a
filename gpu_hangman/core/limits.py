"""What the rules allow. Options are checked against these before NumPy has loaded."""

from typing import Literal

MAX_ALPHABET = 64  # a set of letters is one 64-bit mask
MAX_LENGTH = 64  # so is a set of positions

Deduction = Literal["full", "loose"]
