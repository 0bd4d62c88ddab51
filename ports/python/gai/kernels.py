"""Score, order strength, pick, signal, fitness and curve (2.4 to 2.8, 11.2)."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from .arithmetic import clamp, clamp01, exp, ordered_sum

DEFAULT_TEMPERATURE = 0.14


class Terms(NamedTuple):
    gene: float
    order: float
    smell: float
    demand: float
    personal: float = 1.0
    bias: float = 1.0

    def clamped(self) -> Terms:
        return Terms(
            clamp01(self.gene),
            clamp01(self.order),
            clamp01(self.smell),
            clamp01(self.demand),
            clamp(self.personal, 0, 1e6),
            clamp(self.bias, 0, 1e6),
        )

    def score(self) -> float:
        """For terms that have been clamped."""
        pull = 0.5 + 0.55 * self.order + 0.4 * self.smell + 0.2 * self.demand
        return (0.05 + 2.2 * self.gene) * pull * self.personal * self.bias


def order_strength(teamwork: float) -> float:
    return 0.35 + 0.65 * clamp01(teamwork)


def pick(scores: Sequence[float | None], temperature: float, draw: float) -> tuple[list[float], int | None]:
    """Returns the probabilities and the picked index, if any. A gated action's score is None."""
    best = max((score for score in scores if score is not None), default=None)
    weights = [0.0] * len(scores)
    if best is None:
        return weights, None
    if temperature > 0:
        weights = [0.0 if score is None else exp((score - best) / temperature) for score in scores]
    else:
        weights[scores.index(best)] = 1.0
    total = ordered_sum(weights)
    picked = next(index for index, so_far in enumerate(accumulate(weights)) if so_far > draw * total)
    return [weight / total for weight in weights], picked


def signal_tau(base: float, gene: float, gain: float) -> float:
    return max(0.05, base * (0.6 + clamp01(gene) * gain))


def step_signal(value: float, target: float, dt: float, tau: float) -> float:
    value = clamp01(value)
    value += (clamp01(target) - value) * (1 - exp(-dt / tau))
    return 0.0 if value < 1e-30 else value


def curve(points: Sequence[tuple[float, float]], x: float) -> float:
    """For points in order of rising x."""
    if x <= points[0][0]:
        return points[0][1]
    if x >= points[-1][0]:
        return points[-1][1]
    following = bisect_right(points, (x, math.inf))
    (x0, y0), (x1, y1) = points[following - 1], points[following]
    return y0 + (y1 - y0) * ((x - x0) / (x1 - x0))


def fitness(weights: Mapping[str, float], stats: Mapping[str, float]) -> float:
    return max(0.0, ordered_sum(weights[name] * stats.get(name, 0.0) for name in sorted(weights)))
