"""A compiled profile (3), which brains share and never change."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, Union

from .bindings import Game


class Source(NamedTuple):
    kind: str  # "gene", "sensor" or "signal"
    name: str


class Scaled(NamedTuple):
    source: Source
    scale: float
    offset: float


Value = Union[float, Scaled]


class Test(NamedTuple):
    source: Source
    above: Value | None
    below: Value | None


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


class Signal(NamedTuple):
    sensor: str
    base: float
    gene: str
    gain: float


class Action(NamedTuple):
    gene: str
    gate: list[Test]
    target: str | None
    terms: tuple[Value, Value, Value, Value]  # smell, demand, personal, bias
    hold: bool
    decide_on_end: bool
    nodes: list[Node]  # In preorder, so the root is first.


class Profile(NamedTuple):
    """The maps are by name, in declared order."""

    game: Game
    temperature: float
    cadence: float
    gene_defaults: dict[str, float]  # The core genes, then the extra ones.
    signals: dict[str, Signal]
    actions: dict[str, Action]
    fingerprint: int = 0
