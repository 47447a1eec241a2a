"""The `human` strategy's numbers, as the whole-number tables that every back end looks up.

In each turn, part p of the secret has the number r = draw(game key, turn + 64 * p):

    bits 0-15    a candidate comes to mind if these are below `recall`
    bits 32-63   which one, by below_wide over the weights of those with a letter left to guess
    bits 16-31   its leftmost unguessed letter if these are below `leftmost`, or else any of them

The first part that recalls a word gives the letter. If none does, bits 32-63 of the first part's
number draw an unguessed letter from `habits`.
"""

from collections.abc import Callable
from typing import NamedTuple

from gpu_hangman.core.bits import Array
from gpu_hangman.core.vocabulary import Vocabulary

CERTAIN = 1 << 16
PART_STRIDE = 64
STEPS = 8  # of `magnitude` in each doubling


class HumanTables(NamedTuple):
    """For one length. A weight's *magnitude* is 8 times its top bit's place, plus the next 3."""

    recall: Array  # int32 [first letter shown, letters shown, magnitude of the candidates' weight]
    habits: Array  # int32 [letters shown, alphabet]
    leftmost: int


TablesFor = Callable[[Vocabulary, int], HumanTables]
