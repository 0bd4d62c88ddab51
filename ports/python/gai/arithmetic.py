"""Arithmetic that gives the same bits everywhere (1)."""

from __future__ import annotations

import math
from collections.abc import Iterable

P1 = 0.16666666666666602
P2 = -0.0027777777777015593
P3 = 6.613756321437934e-05
P4 = -1.6533902205465252e-06
P5 = 4.1381367970572385e-08


def clamp(x: float, low: float, high: float) -> float:
    """NaN gives low."""
    return float(high if x > high else x if x > low else low)


def clamp01(x: float) -> float:
    return clamp(x, 0, 1)


def ordered_sum(terms: Iterable[float]) -> float:
    """Rounds after each term, which the built-in sum does not do from Python 3.12."""
    total = 0.0
    for term in terms:
        total += term
    return total


def exp(x: float) -> float:
    """For x <= 0. math.exp can differ in the last bit."""
    if x < -700:
        return 0.0
    if x > -(2**-28):
        return 1 + x
    k = math.trunc(1.4426950408889634 * x - 0.5)
    hi = x - k * 0.6931471803691238
    lo = k * 1.9082149292705877e-10
    r = hi - lo
    t = r * r
    c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))))
    return math.ldexp(1 - ((lo - (r * c) / (2 - c)) - hi), k)
