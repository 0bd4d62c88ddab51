"""Breeding (2.9)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from .arithmetic import clamp01
from .document import Field
from .genomes import Genome
from .stream import Stream

T = TypeVar("T")


class Settings(NamedTuple):
    cull_percent: int
    parents: int
    rate: float
    step: float


class Offspring(NamedTuple):
    genome: Genome
    parent_ranks: tuple[int, ...] = ()  # Empty for a survivor.


def read_settings(field: Field, most_parents: float) -> Settings:
    return Settings(
        cull_percent=field.get("cullPercent", 30).whole(0, 100),
        parents=field.get("parents", 5).whole(1, most_parents),
        rate=field.get("rate", 0.25).number(0, 1),
        step=field.get("step", 0.15).number(0, 1),
    )


def rank(items: Sequence[T], fitnesses: Sequence[float]) -> list[T]:
    """Fittest first; ties keep their order."""
    return [item for item, _ in sorted(zip(items, fitnesses), key=lambda pair: -pair[1])]


def nudge(genome: Genome, settings: Settings, stream: Stream) -> Genome:
    nudged = dict(genome)
    for gene in sorted(genome):
        if stream.draw() < settings.rate:
            nudged[gene] = clamp01(genome[gene] + (2 * stream.draw() - 1) * settings.step)
    return nudged


def nudged_child(ranked: Sequence[Genome], settings: Settings, stream: Stream) -> Offspring:
    k = min(settings.parents, len(ranked))
    a = b = math.floor(stream.draw() * k)
    if k > 1:
        b = math.floor(stream.draw() * (k - 1))
        if b >= a:
            b += 1
    first, second = ranked[a], ranked[b]
    blend = {
        gene: clamp01(first[gene] + (second[gene] - first[gene]) * stream.draw()) for gene in sorted(first)
    }
    return Offspring(nudge(blend, settings, stream), (a, b))


def breed(ranked: Sequence[Genome], settings: Settings, stream: Stream) -> list[Offspring]:
    """Takes one or more genomes with the same ids, and returns what takes the place of each."""
    n = len(ranked)
    culled = min(n - 1, n * settings.cull_percent // 100)
    survivors = ranked[: n - culled]
    bred = [Offspring(survivors[0])]
    bred += [Offspring(nudge(genome, settings, stream)) for genome in survivors[1:]]
    bred += [nudged_child(survivors, settings, stream) for _ in range(culled)]
    return bred
