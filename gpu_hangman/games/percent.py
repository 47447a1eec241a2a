"""Chances as a player reads them, rounded so that they stay true."""

import math

NOTICEABLE = 0.0005  # a chance to win is shown to a tenth of a per cent


def chance_text(chance: float, proved: bool = True) -> str:
    """Only a certainty is 100% or 0%. One that is not proved is rounded down, to stay a bound."""
    if not proved:
        return f"at least {math.floor(chance * 1000) / 1000:.1%}"
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def hit_text(chance: float) -> str:
    """Only a certainty is 100%, and only an impossibility would be 0%."""
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def points(change: float, proved: bool = True, sign: str = "") -> str:
    """A change in a chance, in percentage points. An estimate has a ~ before it."""
    digits = f"{100 * change:{sign}.1f}" if abs(change) >= NOTICEABLE else "0.0" if change else "0"
    return digits if proved else f"~{digits}"
