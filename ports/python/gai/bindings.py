"""What a game supplies (3). Each callback first receives the game's own value for the agent."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .stream import Stream


class VerbCall(NamedTuple):
    args: list[float]
    dt: float
    target: int
    first: bool
    stream: Stream

    def random(self) -> float:
        """A draw in [0, 1) from the brain's verb stream."""
        return self.stream.draw()


class Verb(NamedTuple):
    run: Callable[[Any, VerbCall], str]  # Anything but "running" or "success" is a failure.
    halted: Callable[[Any, int], None]  # Receives the target that the verb ran with.


class Game(NamedTuple):
    sensors: Mapping[str, Callable[[Any], float]]
    verbs: Mapping[str, Verb]
