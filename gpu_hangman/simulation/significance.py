"""Student's t, for intervals and for telling two figures apart."""

import math
from functools import cache
from statistics import NormalDist

LEVEL = 0.05
_NORMAL_FROM = 5000  # degrees of freedom


def two_sided_p(t: float, freedom: int) -> float:
    """The chance of a statistic as far from 0. For whole degrees of freedom the series ends."""
    if freedom >= _NORMAL_FROM:
        return 2 * NormalDist().cdf(-abs(t))
    angle, odd = math.atan(abs(t) / math.sqrt(freedom)), freedom % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    inside = math.sin(angle) * total
    return max(0.0, 1 - (2 / math.pi * (angle + inside) if odd else inside))


@cache
def critical_t(freedom: int) -> float:
    """The half-width of a 95% interval, in standard errors."""
    low, high = 0.0, 13.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if two_sided_p(middle, freedom) > LEVEL else (low, middle)
    return high
