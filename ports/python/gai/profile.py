"""A compiled profile (3, 11.1), which brains share and never change."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Union

from .bindings import Game
from .genomes import fnv1a
from .profile_text import ProfileText

LATEST_FORMAT = 2  # Of profiles and of brains' saves.


class Source(NamedTuple):
    kind: str  # "gene", "sensor" or "signal"
    name: str


class Curved(NamedTuple):
    source: Source
    points: list[tuple[float, float]]  # By rising x.


class Scaled(NamedTuple):
    source: Source | Curved
    scale: float
    offset: float


class Product(NamedTuple):
    factors: list[float | Scaled]


Value = Union[float, Scaled, Product]


class Comparison(NamedTuple):
    source: Source
    above: Value | None
    below: Value | None


class AnyOf(NamedTuple):
    tests: list[Comparison]


Test = Union[Comparison, AnyOf]


@dataclass(eq=False)  # Hashed by identity, as the key to an agent's state for the node.
class Node:
    kind: str
    parent: Node | None
    children: list[Node] = field(default_factory=list)
    verb: str = ""
    args: list[Value] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)  # A condition's one test.
    reactive: bool = False
    amount: Value = 0.0  # The need, times, wait or seconds.
    endless: bool = False  # A repeat with no times.
    used: str = ""  # The tree that a "use" names. An action's tree has none, as it is expanded.
    number: int = 0  # In its action's tree (3.3).

    def shape_words(self) -> str:
        if self.kind == "verb":
            return f"verb {self.verb} "
        if self.kind in ("sequence", "selector", "parallel"):
            return f"{self.kind} {len(self.children)} "
        if self.kind == "repeat":
            return f"repeat {not self.endless:d} "
        return f"{self.kind} "


class Signal(NamedTuple):
    sensor: str
    base: float
    gene: str
    gain: float
    rise: float | None


@dataclass(frozen=True)
class Action:
    gene: str
    gate: list[Test]
    target: str | None
    terms: tuple[Value, Value, Value, Value]  # smell, demand, personal, bias
    hold: bool
    decide_on_end: bool
    cooldown: Value | None
    nodes: list[Node]  # In preorder, so the root is first.

    @cached_property
    def shape(self) -> int:
        """The hash by which a save recognises this tree, whatever its numbers (11.5)."""
        return fnv1a("".join(node.shape_words() for node in self.nodes))


class Profile(NamedTuple):
    """The maps are by name, in declared order."""

    game: Game
    format: int
    temperature: float
    cadence: float
    gene_defaults: dict[str, float]  # The core genes, then the extra ones.
    signals: dict[str, Signal]
    actions: dict[str, Action]
    text: ProfileText
    fingerprint: int = 0
